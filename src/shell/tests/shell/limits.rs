//! Runaway scripts end with an error or by cancellation, and leave the shell usable.

use domshell_shell::Shell;

use crate::host::{run, run_in};

/// The stack that the engine has in wasm.
const STACK: usize = 1 << 20;

fn assert_stopped(source: String, message: &'static str) {
    let check = move || {
        let mut shell = Shell::default();
        run_in(&mut shell, "kept=yes");
        let outcome = run_in(&mut shell, &source);
        let start: String = source.chars().take(60).collect();
        assert!(outcome.status > Some(0), "{start}: {:?}", outcome.status);
        assert_eq!(outcome.stderr.matches(message).count(), 1, "{start}: {}", outcome.stderr);
        assert_eq!(run_in(&mut shell, "ls $kept $#").stdout, "[ls][yes][0]\n");
    };
    assert!(std::thread::Builder::new().stack_size(STACK).spawn(check).is_ok_and(|thread| thread.join().is_ok()));
}

#[test]
fn deep_nesting_is_refused() {
    for opener in ["( ", "$(", "{ ", "ls ${a:-", "if ", "ls $((", "f() ", "ls \"$(", "for a : ", "case a in a) "] {
        assert_stopped(opener.repeat(50_000), "nested more than");
    }
    assert_stopped(format!("ls $(({}1))", "-".repeat(50_000)), "nested more than");
    assert_stopped(format!("ls $(({}1{}))", "(".repeat(50_000), ")".repeat(50_000)), "nested more than");
}

#[test]
fn endless_recursion_is_reported_once() {
    for body in [
        "f",
        "f; f",
        "f | f",
        "f 2>&1 | drain",
        "ls $(f 2>&1)",
        "(f); (f)",
        "ls $(f) $(f)",
        "again f; again f",
        "ls ${a:-$(($(f)))}",
        "while f; do f; done",
    ] {
        assert_stopped(format!("f() {{ {body}; }}; f a"), "endless recursion");
    }
}

#[test]
fn text_cannot_grow_without_bound() {
    assert_stopped("x=a; while :; do x=$x$x; done".into(), "over the limit");
    assert_stopped("x=a; while :; do x+=$x; done".into(), "over the limit");
    assert_stopped("f() { while :; do set -- $@ $@; done; }; f a".into(), "words");
    assert_stopped("ls {1..999}{1..999}".into(), "words");
    assert_stopped(format!("while :; do ls {}; done | drain", "a".repeat(100_000)), "too much output");
}

#[test]
fn cancelling_undoes_what_was_temporary() {
    let mut shell = Shell::default();
    assert_eq!(run_in(&mut shell, "x=1; f() { local x=2; z=3; again hang; }; y=2 f a b").status, None);
    assert_eq!(run_in(&mut shell, "ls $x ${y:-none} $z $#").stdout, "[ls][1][none][3][0]\n");
}

#[test]
fn every_loop_pauses() {
    for source in ["while :; do :; done", "until ! :; do continue; done", "for i in {1..9999}; do :; done"] {
        assert_eq!(run(source).status, None, "{source}");
    }
}
