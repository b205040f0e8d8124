//! Calls of several lines, and the commands that run other commands.

use domshell_protocol::{Grant, Input};

use super::bench::Bench;
use super::client::Reply;

fn lines(text: &str) -> Reply {
    Bench::new().call(&Grant::all(), Input::Lines(text.into()))
}

#[test]
fn each_of_several_lines_is_echoed() {
    assert_eq!(lines("echo a").stdout, "a\n");
    assert_eq!(lines("printf a\r\n\r\n# note\r\necho 'b\nc'").stdout, "$ printf a\na\n$ echo 'b\nc'\nb\nc\n");
}

#[test]
fn a_failed_action_skips_the_rest() {
    let failures = ["cd ~/no", "cd ~/no | head", "cd ~/no; pwd", "close 7 2>/dev/null", "nosuch"];
    let refusals = ["pwd > a/b", "pwd < no", "pwd $x", "pwd $x | head", "pwd | awk 1 | head", "echo $(date)"];
    for failure in failures.into_iter().chain(refusals) {
        let reply = lines(&format!("{failure}\necho one\necho two"));
        assert!(reply.failed && !reply.stdout.contains("one"), "{failure}: {reply:?}");
        assert!(reply.stderr.contains("skipped 2 lines: echo one; echo two"), "{failure}: {reply:?}");
    }
}

#[test]
fn other_outcomes_let_the_rest_run() {
    for (first, is_failure) in [
        ("echo a | grep b", false),
        ("[ a = b ]", false),
        ("cd ~/no || true", false),
        ("(pwd $x) || true", false),
        ("if for seq 1 : cd ~/no; then :; fi", false),
        ("seq 99999 | head -n 1", false),
        ("false; true", false),
        ("cat ~/tmp/no", true),
        ("cat ~/tmp/no | grep a", true),
    ] {
        let reply = lines(&format!("{first}\necho last"));
        assert!(reply.stdout.ends_with("\nlast\n") && reply.failed == is_failure, "{first}: {reply:?}");
    }
}

#[test]
fn grep_is_lenient_only_straight_after_a_browser_command() {
    let mut bench = Bench::new();
    assert_eq!(bench.ok("cd ~/tmp; pwd | grep TMP; pwd | head | grep '~' -n 1 | grep Tmp"), "~/tmp\n~/tmp\n");
    for strict in
        ["echo tmp | grep TMP", "pwd | grep -c TMP", "pwd > f; cat f | grep TMP", "pwd | grep --no-ignore-case TMP"]
    {
        assert_eq!(bench.run(strict).status, 1, "{strict}");
    }
    assert_eq!(bench.ok("seq 30 | grep 1 -n 2; seq 30 | grep -n 1 a || seq 3 | grep -n 2"), "1\n10\n2:2\n");
    assert_eq!(bench.run("pwd | grep nothing").stderr, "(no matches)\n");
}

#[test]
fn a_template_takes_each_line_as_data() {
    let mut bench = Bench::new();
    bench.ok(r#"printf '%s\n' '[d] a/b/ (list)' '[x] link   c_link' '' '$(echo x); echo * "' > items"#);
    for spelling in
        ["for cat items : echo '<{}>'", r#"for "cat items" : "echo '<{}>'""#, "for cat items | head : echo \\<{}\\>"]
    {
        assert_eq!(bench.ok(spelling), "<a/b>\n<c_link>\n<$(echo x); echo * \">\n", "{spelling}");
    }
    let words = ["for", "seq 2", ":", "echo", "a  {}"].map(String::from).to_vec();
    assert_eq!(bench.call(&Grant::all(), Input::Commands(vec![words])).stdout, "a  1\na  2\n");
    assert_eq!(bench.run("for echo pwd : {}").status, 126);
    assert_eq!(bench.run("echo pwd | xargs -I{} {}").status, 126);
    assert_eq!(bench.run("for seq 3 : cd ~/{}").stderr.lines().count(), 1);
}

#[test]
fn watch_repeats_and_sees_a_change() {
    let mut bench = Bench::new();
    assert_eq!(bench.ok("watch echo a --times 2 | wc -l"), "2\n");
    assert_eq!(bench.ok("i=0; watch --until-change 'echo $((i++ / 3))' | cat"), "0\n1\n");
    let unchanged = bench.run("watch pwd --until-change --times 3");
    assert_eq!((unchanged.status, unchanged.stderr.as_str()), (1, "No change in 3 runs\n"));
    assert_eq!(bench.ok("watch --times 1000000000 echo a | head -n 1"), "a\n");
}

#[test]
fn batch_goes_on_unless_told_to_bail() {
    let mut bench = Bench::new();
    let reply = bench.run(r#"batch false '["echo", "$a; b"]'"#);
    assert_eq!((reply.status, reply.stdout.as_str()), (1, "$a; b\n"));
    assert_eq!(bench.run("batch --bail false 'echo a'").stdout, "");
    assert_eq!(
        bench.ok(r#"echo '[["echo", "a"]]' | batch --json"#).trim_end(),
        r#"[{"command":["echo","a"],"success":true,"result":"a","error":null}]"#
    );
}

#[test]
fn a_number_is_greps_limit_only_straight_after_n() {
    let mut bench = Bench::new();
    for line in ["grep -n 2 4", "grep 4 -n 2", "grep -n 2 -- 4"] {
        assert_eq!(bench.ok(&format!("seq 50 | {line}")), "4\n14\n", "{line}");
    }
    assert_eq!(bench.ok("seq 30 | grep -n 2 2"), "2\n12\n");
    assert_eq!(bench.ok("seq 3 > 5; grep -n 2 5"), "2:2\n");
}

#[test]
fn the_advice_for_absent_programs_works() {
    let mut bench = Bench::new();
    for (program, before, after) in [
        ("base64", "printf hi", "aGk=\n"),
        ("nl", "echo a", "1:a\n"),
        ("paste", "seq 2", "1,2,"),
        ("tac", "seq 2", "2\n1\n"),
        ("date", "true", "2001-09-09T01:46:40Z\n"),
    ] {
        let refusal = bench.run(program).stderr;
        assert_eq!(bench.ok(&format!("{before} | {}", refusal.split('`').nth(3).unwrap())), after, "{refusal}");
    }
}

#[test]
fn a_variable_from_printf_is_data() {
    let reply = lines("printf -v x %s $(echo pwd | head); $x");
    assert!(reply.stderr.contains("is never run"), "{reply:?}");
}

#[test]
fn help_explains_the_commands_that_take_no_help_flag() {
    for name in ["echo", "test", "[", "true", "false"] {
        assert!(lines(&format!("help {name}")).stdout.contains("Usage:"), "{name}");
    }
}
