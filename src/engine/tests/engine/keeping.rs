//! What outlasts a call and the browser.

use super::bench::Bench;

#[test]
fn scripts_bookmarks_history_and_variables_survive_a_restart() {
    let mut bench = Bench::new();
    bench.ok("script save greet echo $0 $# $1 ; echo bye");
    bench.ok("bookmark files ~/tmp; export A=1; f() { echo f$A; }");
    // History is written a moment after the reply.
    bench.idle(10);
    bench.restart_browser();
    assert_eq!(bench.ok("history | cut -c5-20"), "1  script save g\n2  bookmark file\n");
    assert_eq!(bench.ok("script run GREET you; cd @files; echo $PWD; f"), "GREET 1 you\nbye\n~/tmp\nf1\n");
    assert_eq!(bench.ok("script; bookmark; env | grep ^A="), "greet  echo $0 $# $1 ; echo bye\n@files  ~/tmp\nA=1\n");
    bench.ok("script delete greet; bookmark --delete files; history clear");
    bench.idle(10);
    assert!(!bench.stored().contains("bye") && !bench.stored().contains("bookmark/"));
    assert!(bench.run("script run greet").stderr.contains("No such script"));
}

#[test]
fn history_entries_run_again() {
    let mut bench = Bench::new();
    bench.ok("echo one");
    bench.ok("echo two");
    assert_eq!([bench.ok("!1"), bench.ok("!!"), bench.ok("!-2")], ["one\n", "two\n", "one\n"]);
    assert!(bench.run("!9").stderr.contains("No such entry"));
    bench.ok(&"true\n".repeat(600));
    assert_eq!(bench.ok("history -n 1000 | wc -l"), "500\n");
}

#[test]
fn a_script_with_a_mistake_is_not_saved() {
    let mut bench = Bench::new();
    assert!(bench.run("script save a 'if true'").stderr.contains("syntax error"));
    assert!(bench.run("x=$(pwd); script save a ''\"$x\"").stderr.contains("never run"));
    assert!(bench.run("bookmark e12").stderr.contains("ref"));
    assert_eq!(bench.ok("script; bookmark"), "");
}

#[test]
fn a_script_that_calls_itself_is_stopped() {
    let recurse = || Bench::new().run("script save a 'script run a; script run a'; script run a; echo after");
    // Unoptimised native frames outgrow a test thread's stack. The e2e tests prove the limit on wasm's.
    let reply = std::thread::Builder::new().stack_size(8 << 20).spawn(recurse).unwrap().join().unwrap();
    assert_eq!((reply.status, reply.stderr.matches("endless recursion").count()), (1, 1));
    assert!(!reply.stdout.contains("after"));
}

#[test]
fn a_mistyped_line_that_may_hold_a_secret_is_not_kept() {
    let mut bench = Bench::new();
    for line in [
        "set credentials ada hunter2 --orign shop.localhost",
        "auth save shop --url shop.localhost --username ada --password hunter2 --bogus",
        "cookies set session hunter2 --bogus",
        "open shop.localhost --header hunter2",
        "ls --bogus",
    ] {
        assert_eq!(bench.run(line).status, 2, "{line}");
    }
    assert_eq!(bench.ok("history"), "    1  ls --bogus\n");
    bench.idle(1000);
    assert!(bench.stored().contains("ls --bogus") && !bench.stored().contains("hunter2"));
}

#[test]
fn set_takes_json_anywhere_and_mistakes_no_off_for_a_secret() {
    let mut bench = Bench::new();
    bench.ok("echo turn off");
    for line in ["set headers off --json", "set --json headers off", "set --json off headers"] {
        assert_eq!(bench.ok(line), "{\"done\":\"Turned off headers\"}\n");
    }
    assert!(bench.ok("history").contains("echo turn off"));
}
