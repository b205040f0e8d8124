//! What a call writes follows what it has changed, and not what the lane holds.

use domshell_protocol::{Grant, Input};

use super::bench::Bench;
use super::client::Client;

/// A page of history at each end, and the lane's own record.
const OVERHEAD: usize = 6000;

fn bytes_written(bench: &mut Bench, work: impl FnOnce(&mut Bench)) -> usize {
    bench.idle(10);
    bench.browser().local_storage.bytes_written = 0;
    work(bench);
    bench.idle(10);
    bench.browser().local_storage.bytes_written
}

/// 300 variables and functions, a file of 1 MB and a full history.
fn laden() -> Bench {
    let mut bench = Bench::new();
    let padding = "x".repeat(1000);
    bench.ok(&(0..300).map(|n| format!("v{n}={padding}; f{n}() {{ echo {n} {padding}; }}\n")).collect::<String>());
    bench.ok("for n in $(seq 1000); do echo $v0; done > ~/tmp/log");
    bench.ok(&"true\n".repeat(500));
    bench
}

#[test]
fn a_small_change_is_a_small_write() {
    let mut bench = laden();
    for is_restarted in [false, true] {
        if is_restarted {
            bench.idle(10);
            bench.restart_worker();
        }
        for line in [
            "a=1",
            "v1+=y",
            "v2=$v2",
            "unset v3",
            "f4() { echo new; }",
            "unset -f f5",
            "false || cd ~/tmp",
            "echo one >> ~/tmp/log",
            "echo two | tee -a ~/tmp/log",
            "echo other > ~/tmp/other",
        ] {
            let bytes = bytes_written(&mut bench, |bench| drop(bench.ok(line)));
            assert!((1..OVERHEAD).contains(&bytes), "{line}: {bytes}");
        }
    }
    bench.restart_browser();
    let kept =
        "echo $a ${#v1} ${#v299} ${v3-gone}; f4; command -v f5 f6; wc -c < ~/tmp/log; tail -n 3 ~/tmp/log | cut -c-3";
    assert_eq!(bench.run(kept).stdout, "1 1002 1000 gone\nnew\nf6\n1001016\ntwo\none\ntwo\n");
}

#[test]
fn a_call_that_changes_nothing_writes_nothing() {
    let mut bench = laden();
    // Neither leaves a line in the history.
    let long_line = format!("v1=$v1; (v2=other); echo $v3 | wc -c; true >> ~/tmp/log; : {}", "x".repeat(5000));
    assert_eq!(bytes_written(&mut bench, |bench| drop(bench.ok(&long_line))), 0);
    assert_eq!(bytes_written(&mut bench, |bench| drop(bench.call(&Grant::all(), Input::Commands(Vec::new())))), 0);
}

#[test]
fn thousands_of_appends_leave_few_pieces_and_write_each_byte_a_few_times() {
    const APPENDS: usize = 2000;
    let mut bench = Bench::new();
    let line = |number: usize| format!("{number} {}\n", "é🍵".repeat(number * 7 % 50));
    let whole: String = (0..APPENDS).map(line).collect();
    // Such long lines stay out of the history, so that only the file's bytes are counted.
    let bytes = bytes_written(&mut bench, |bench| {
        for number in 0..APPENDS {
            bench.ok(&format!("printf '{}' >> ~/tmp/log # {}", line(number), "x".repeat(4096)));
        }
    });
    assert!(bytes < 10 * whole.len(), "{bytes} for {}", whole.len());
    let pieces = bench.records().keys().filter(|key| key.contains("/log")).count();
    assert!((2..15).contains(&pieces), "{pieces}");
    bench.restart_worker();
    assert!(bench.ok("cat ~/tmp/log") == whole);
}

#[test]
fn what_is_removed_leaves_no_key() {
    let mut bench = Bench::new();
    let lane = Client::cli().in_lane("work");
    bench.ok("true");
    let before: Vec<_> = bench.records().keys().cloned().collect();
    bench.ok_by(&lane, "gone=1; gone() { :; }; grown=1; kept=1; seq 60000 > ~/tmp/gone; seq 60000 > ~/tmp/kept");
    bench.ok_by(&lane, "seq 60000 > ~/tmp/shrunk; echo more >> ~/tmp/gone");
    bench.ok_by(&lane, "unset gone; unset -f gone; rm ~/tmp/gone; grown=$(seq 60000); echo > ~/tmp/shrunk");
    let named = |bench: &mut Bench, name| bench.records().keys().filter(|key| key.contains(name)).count();
    assert_eq!(["gone", "grown", "shrunk", "kept"].map(|name| named(&mut bench, name)), [0, 0, 1, 3]);
    // The next worker has not read the lane's history.
    bench.restart_worker();
    bench.ok("group close work");
    let mut left: Vec<_> = bench.records().keys().cloned().collect();
    left.retain(|key| !before.contains(key));
    assert_eq!(left, [""; 0]);
}

#[test]
fn a_long_history_keeps_its_last_lines_in_few_records() {
    let mut bench = Bench::new();
    for call in 0..40 {
        bench.ok(&(0..33).map(|line| format!(": {}\n", call * 33 + line + 1)).collect::<String>());
    }
    assert_eq!(bench.records().keys().filter(|key| key.starts_with("history/")).count(), 51);
    bench.restart_browser();
    let wanted: String = (821..=1320).map(|number| format!("{number:5}  : {number}\n")).collect();
    assert_eq!(bench.ok("history -n 1000"), wanted);
}

#[test]
fn scripts_and_bookmarks_are_listed_without_going_through_storage() {
    let mut bench = Bench::new();
    bench.ok("script save a pwd\nscript save b pwd\nbookmark here ~/tmp");
    bench.restart_worker();
    bench.browser().local_storage.listings = 0;
    bench.ok("script save c ls\nscript delete a");
    assert_eq!(bench.ok("script; bookmark"), "b  pwd\nc  ls\n@here  ~/tmp\n");
    assert_eq!(bench.browser().local_storage.listings, 0);
}
