//! A script that stops names its line and command.

use domshell_protocol::{Grant, Input};

use super::bench::Bench;
use super::client::Reply;

/// What the reply says of where it stopped.
fn stop_in(reply: &Reply) -> String {
    let lines = reply
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("domshell: stopped at ").or(line.strip_prefix("  in ")));
    lines.collect::<Vec<_>>().join(" < ")
}

fn stop_of(script: &str) -> String {
    stop_in(&Bench::new().run(script))
}

#[test]
fn the_innermost_command_is_named_as_it_was_written() {
    for (script, stop) in [
        ("set -e\n# note\n\nn=3; [ \"$n\" = 2 ] # why\necho on", "line 4: [ \"$n\" = 2 ]"),
        ("\u{feff}#!/bin/domshell\r\nset -e\r\ncat <<END\r\na\r\nEND\r\necho 'b\r\nc'\r\nfalse\r\n", "line 8: false"),
        ("set -e\nfor i in 1 2; do\n  if true; then\n    [ $i = 1 ]\n  fi\ndone", "line 4: [ $i = 1 ]"),
        ("set -e\nseq 2 | while read -r i; do\n  (\n  false\n  )\ndone", "line 4: false"),
        ("set -eo pipefail\ntrue &&\n  false | cat", "line 3: false | cat"),
        ("set -e\nx=`true; false`\n:", "line 2: x=`true; false`"),
        ("set -e\nf() {\n  false\n}\ng() { f; }\ng", "line 3: false < f, called at line 5 < g, called at line 6"),
        ("set -e\nf() {\n  return 3\n}\nf", "line 5: f"),
        ("set -e\nfor seq 2 : [ {} = 3 ]\n:", "line 2: for seq 2 : [ {} = 3 ]"),
        (":\necho $unset\n:", "line 2: echo $unset"),
        (":\n: \"${1:?give a name}\"", "line 2: : \"${1:?give a name}\""),
        (":\ncd ~/no", "line 2: cd ~/no"),
    ] {
        assert_eq!(stop_of(script), stop, "{script}");
    }
    assert!(stop_of(&format!("set -e\nfalse {}", "x".repeat(999))).len() < 200);
}

#[test]
fn nothing_is_said_of_one_line_or_of_an_ending_that_was_meant() {
    for script in ["set -e; false\n", "set -e\nfalse || exit 3", "cd ~/no\n:", ":\n[ a = b ]", "set -e\n! true\n:"] {
        assert_eq!(stop_of(script), "", "{script}");
    }
}

#[test]
fn a_stored_script_is_named_and_stops_even_where_its_status_is_tested() {
    let mut bench = Bench::new();
    bench.ok("script save inner 'set -e\nfalse\necho on'; script save outer 'set -e\n:\nscript run inner'");
    let stops = "line 2 of script inner: false < line 3 of script outer: script run inner";
    assert_eq!(stop_in(&bench.run("script run outer")), stops);
    assert_eq!(stop_in(&bench.run("set -e\nscript run outer\n:")), format!("{stops} < line 2: script run outer"));
    assert_eq!(bench.ok("script run inner && echo passed || echo failed"), "failed\n");
    bench.ok("script save lost 'set -e\ncd ~/no'");
    assert!(!bench.call(&Grant::all(), Input::Lines("script run lost || true\n:".into())).failed);
}

#[test]
fn a_function_of_an_earlier_call_counts_its_own_lines() {
    let mut bench = Bench::new();
    bench.ok(":\n:\nf() {\n  false\n}");
    for _ in 0..2 {
        assert_eq!(stop_in(&bench.run("set -e\nf")), "line 2 of function f: false < f, called at line 2");
        bench.restart_worker();
    }
}

#[test]
fn an_mcp_call_names_the_action_that_made_it_skip() {
    for (lines, stop) in [
        ("# note\n\ncd ~/no; pwd\npwd", "line 3: cd ~/no"),
        ("f() {\n  cd ~/no\n  pwd\n}\nf\npwd", "line 2: cd ~/no < f, called at line 5"),
        ("set -e\n[ a = b ]\npwd", "line 2: [ a = b ]"),
        ("cat ~/tmp/no\npwd", ""),
    ] {
        assert_eq!(stop_in(&Bench::new().call(&Grant::all(), Input::Lines(lines.into()))), stop, "{lines}");
    }
}

#[test]
fn what_may_be_a_secret_is_masked() {
    for (command, shown) in [
        (r#"fill Password "hun"'ter'\$2"#, "fill Password ***"),
        ("fill Password hunter2 --in $unset", "fill Password *** --in $unset"),
        ("p=hunter2; fill Password \"$p\"", "fill Password \"$p\""),
        ("x=$(fill Password ${p:-hunter2})", "x=$(fill Password ***)"),
        ("echo hunter2 | xargs fill Password", "echo *** | xargs fill Password"),
        ("batch 'fill Password hunter2'", "batch ***"),
        ("fil Password hunter2", "fil *** ***"),
        ("script run login hunter2", "script run login ***"),
        ("[ a.test/?token=hunter2 = b ]", "[ a.test/?token=*** = b ]"),
    ] {
        let reply = Bench::new().call(&Grant::all(), Input::Lines(format!("set -e\n{command}\nfill Code hunter3")));
        assert_eq!(stop_in(&reply), format!("line 2: {shown}"));
        assert!(reply.stderr.contains("skipped 1 line: fill Code ***"), "{reply:?}");
    }
}

#[test]
fn a_no_break_space_is_named_as_the_cause() {
    assert!(Bench::new().run("echo\u{a0}hello").failure().1.contains("no-break space"));
}
