//! A worker that is stopped between two writes, and storage that fails.

use super::bench::Bench;
use super::client::Client;

const LOOK: &str = "echo ${a-} ${b-}; command -v f; ls ~/tmp; cat ~/tmp/log; true";

#[test]
fn a_stopped_worker_leaves_a_call_stored_whole_or_not_at_all() {
    let mut bench = Bench::new();
    for line in [
        "a=1; f() { :; }; seq 1000 > ~/tmp/log",
        "seq 200 >> ~/tmp/log",
        // As long as the first piece, so that the second would fit behind it.
        "seq 1000 | tr 1 x > ~/tmp/log; unset a; b=2",
        "seq 200 >> ~/tmp/log",
        "seq 2000 >> ~/tmp/log; unset -f f",
        "echo end >> ~/tmp/log",
        "rm ~/tmp/log; a=3",
    ] {
        let before = bench.ok(LOOK);
        let moments = bench.moments_of(|bench| drop(bench.ok(line)));
        let (after, keys) = (bench.ok(LOOK), keys_of_log(&mut bench));
        for moment in moments {
            let mut next = Bench::with_stored(moment);
            let found = next.ok(LOOK);
            assert!(found == before || found == after, "{line}: {found}");
            assert!(found == before || keys_of_log(&mut next) == keys, "{line}");
        }
        assert!(Bench::with_stored(bench.records()).ok(LOOK) == after, "{line}");
    }
}

fn keys_of_log(bench: &mut Bench) -> Vec<String> {
    let mut keys: Vec<_> = bench.records().keys().filter(|key| key.contains("/log")).cloned().collect();
    keys.sort();
    keys
}

#[test]
fn what_is_written_while_its_removal_is_under_way_stays() {
    let mut bench = Bench::new();
    bench.ok("echo old > ~/tmp/log");
    let calls =
        ["rm ~/tmp/log", "echo new > ~/tmp/log"].map(|line| bench.begin(&Client::cli(), &format!("sleep 1; {line}")));
    assert_eq!(calls.map(|call| bench.finish(call).status), [0, 0]);
    assert_eq!(Bench::with_stored(bench.records()).ok("cat ~/tmp/log"), "new\n");
}

#[test]
fn a_lane_that_was_being_closed_is_whole_or_leaves_nothing() {
    let mut bench = Bench::new();
    let lane = Client::cli().in_lane("work");
    bench.ok_by(&lane, "mine=1; seq 60000 > ~/tmp/mine");
    let moments = bench.moments_of(|bench| drop(bench.ok("group close work")));
    let mut outcomes = Vec::new();
    for moment in moments {
        let mut next = Bench::with_stored(moment);
        next.idle(10);
        let is_there = next.stored().contains("mine");
        assert!(!is_there || next.ok_by(&lane, "echo $mine; wc -l < ~/tmp/mine") == "1\n60000\n");
        outcomes.push(is_there);
    }
    outcomes.dedup();
    assert_eq!(outcomes, [true, false]);
}

#[test]
fn what_a_full_disk_has_refused_is_written_with_the_next_call() {
    let mut bench = Bench::new();
    bench.ok("a=1; seq 1000 > ~/tmp/log");
    bench.ok("seq 200 >> ~/tmp/log");
    let before = bench.ok(LOOK);
    bench.browser().local_storage.is_full = true;
    bench.ok("unset a; b=2; seq 2000 >> ~/tmp/log");
    assert!(Bench::with_stored(bench.records()).ok(LOOK) == before);
    bench.browser().local_storage.is_full = false;
    bench.ok("echo end >> ~/tmp/log");
    assert!(Bench::with_stored(bench.records()).ok(LOOK) == bench.ok(LOOK));
}

#[test]
fn a_file_that_lacks_a_piece_is_not_passed_off_as_whole() {
    let mut bench = Bench::new();
    bench.ok("seq 100000 > ~/tmp/log; echo fine > ~/tmp/other");
    let mut records = bench.records();
    records.remove("piece/1/log/262144").unwrap();
    let mut next = Bench::with_stored(records);
    assert_eq!(next.run("cat ~/tmp/other; cat ~/tmp/log").stdout, "fine\n");
    next.ok("echo anew >> ~/tmp/log");
    assert_eq!(keys_of_log(&mut next), ["lane/1/log"]);
}
