//! Where the language differs from bash on purpose.

use domshell_shell::{Shell, is_incomplete, statements, words_before_cursor};

use crate::host::{run, run_in};

fn assert_words(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let outcome = run(source);
        assert_eq!(outcome.stdout.trim_end(), *expected, "{source}: {}", outcome.stderr);
    }
}

#[test]
fn targets_and_urls_are_plain_words() {
    assert_words(&[
        ("CLICK main/p[0] @e1 css=#a #id %here% {} ~/x", "[click][main/p[0]][@e1][css=#a][#id][%here%][{}][~/x]"),
        ("open http://x/?a=1&b=*#c", "[open][http://x/?a=1&b=*#c]"),
        ("open x.org/wiki/Rust_(language) # a comment", "[open][x.org/wiki/Rust_(language)]"),
        ("click css=li:nth-child(2) css=a[href*=x]", "[click][css=li:nth-child(2)][css=a[href*=x]]"),
        ("type Tom & Jerry", "[type][Tom][&][Jerry]"),
        ("call f {a:1,b:2}", "[call][f][{a:1,b:2}]"),
        ("ls '*'/p[0]/*_btn '*'", r"[ls][glob \*/p[0]/*_btn][*]"),
        ("\u{feff}#!/usr/bin/env domshell\r\nls a\r\n\r\nls b\r\n", "[ls][a]\n[ls][b]"),
        ("pwd | read -d 2 main; read -n 5 main", "[read][-d][2][main]\n[read][-n][5][main]"),
        ("pwd | read -n 5 ./main; pwd | read main -n 5", "[read][-n][5][./main]\n[read][main][-n][5]"),
        ("read main; set viewport 1 2", "[read][main]\n[set][viewport][1][2]"),
    ]);
}

#[test]
fn unquoted_code_takes_the_rest_of_the_line() {
    assert_words(&[
        ("js $$('a').length > 1 || x; y\nls", "[js][$$('a').length > 1 || x; y]\n[ls]"),
        ("EVAL 'a' + \"b\"", "[eval]['a' + \"b\"]"),
        ("js 'a'.length", "[js]['a'.length]"),
        ("js (() => 1)()", "[js][(() => 1)()]"),
        ("js -1 * 2", "[js][-1 * 2]"),
        ("js --json [1, 2]", "[js][--json][[1, 2]]"),
        ("x=1; js \"f($x)\" && js 'g()' | drain", "[js][f(1)]\n[js][g()]"),
        ("code='f( )'; js $code", "[js][f( )]"),
        ("js -b YQ== | drain", "[js][-b][YQ==]"),
        ("js --stdin <<EOF\nf()\nEOF", "[js][--stdin]"),
        ("ls \"$(js f(')').g)\" b", "[ls][[js][f(')').g]][b]"),
        ("for i in 1; do js a(); b(); done; ls", "[js][a(); b()]\n[ls]"),
        ("each --limit 2 js f(1)", "[each][--limit][2][js][f(1)]"),
        ("p='a b'; each grep js $p", "[each][grep][js][a][b]"),
        ("type js a; ls", "[type][js][a]\n[ls]"),
        ("script save s js f(1) ; type 'a ; b' $1", "[script][save][s][js f(1)\ntype 'a ; b' $1]"),
        (r#"script save s "open $1; ls \$2" && ls"#, "[script][save][s][open $1; ls $2]\n[ls]"),
    ]);
}

#[test]
fn a_template_loop_keeps_both_sides_as_text() {
    assert_words(&[
        ("for ls | grep 'a : b' : cat \"{}\" $x; pwd", "[for][ls | grep 'a : b'][:][cat \"{}\" $x]\n[pwd]"),
        ("for \"find -n 3\" : 'cat {} | head'", "[for][find -n 3][:][cat {} | head]"),
        ("for --help > /dev/null; ls", "[ls]"),
        ("for js a ? b : c : js f('{}')", "[for][js a ? b : c][:][js f('{}')]"),
        ("template 'cat {}/x \"<{}>\"'", "[cat][a'b */x][<a'b *>]"),
        ("template \"js f('{}')\"", r"[js][f('a\u{27}b\u{20}\u{2a}')]"),
    ]);
}

#[test]
fn the_output_of_a_command_is_never_run() {
    for source in [
        "$(text)",
        "x=$(text); $x",
        "x=$(text); y=${x%;*}; $y",
        "for word in $(text); do $word; done",
        "text | { read -r line; $line; }",
        "f() { \"$@\"; }; f $(text)",
        "f() { \"${@:2}\"; }; f a $(text)",
        "export x=$(text); again \"$x\"",
        "again \"ls $(text)\"",
        "template {}",
        "*",
    ] {
        let outcome = run(source);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(126), ""), "{source}");
        assert!(outcome.stderr.contains("is never run"), "{source}");
    }
    assert_words(&[("x=$(text); again 'ls \"$x\"'", "[ls][click buy; $(click buy) `click buy`]")]);
}

#[test]
fn what_is_missing_is_refused_by_name() {
    for (source, name) in [
        ("type costs $5", "$5 is not set"),
        ("[[ a = a ]]", "`[[`"),
        ("a=(1 2)", "array"),
        ("a[0]=1", "array"),
        ("local a=(1)", "array"),
        ("ls ${a[0]}", "array"),
        ("ls ${!a}", "indirect"),
        ("ls <(pwd)", "process substitution"),
        ("ls &", "background job"),
        ("(ls) & pwd", "background job"),
        ("ls 3>x", "file descriptor"),
        ("ls $$", "`$$`"),
        ("ls a@(b|c)", "extended glob"),
        ("cat <<''\n\n", "empty here-document"),
        ("for ((;;)); do ls; done", "C-style"),
        ("case a in a) ls ;& esac", "`;&`"),
        ("trap x EXIT", "`trap`"),
        ("set -a", "-a is not supported"),
        ("pwd | read -sn1 x", "-s is not supported"),
        ("pwd | read -t5 x", "-t is not supported"),
        ("pwd | read -a x", "-a is not supported"),
    ] {
        let outcome = run(source);
        assert!(outcome.stderr.contains(name), "{source}: {outcome:?}");
        assert!(outcome.stdout.is_empty() && outcome.status > Some(0), "{source}: {outcome:?}");
    }
}

#[test]
fn a_function_named_like_echo_gives_data() {
    for name in ["echo", "Echo"] {
        let source = format!("{name}() {{ text; }}; $({name})");
        assert_eq!(run_in(&mut Shell::default(), &source).status, Some(126), "{source}");
    }
}

#[test]
fn state_survives_storage() {
    let mut shell = Shell::default();
    run_in(&mut shell, "a=1; page=$(text); f() {\n drain <<EOF\n$1$a\nEOF\n}");
    let mut restored: Shell = serde_json::from_value(serde_json::to_value(&shell).unwrap()).unwrap();
    for (name, definition) in shell.changes_since(&Shell::default()) {
        restored.define(name, &serde_json::from_value(serde_json::to_value(definition).unwrap()).unwrap());
    }
    assert_eq!(run_in(&mut restored, "f x").stdout, "x1\n");
    assert_eq!(run_in(&mut restored, "$page").status, Some(126));
}

#[test]
fn appending_keeps_data_as_data_and_leaves_copies_alone() {
    for source in ["x=l; x+=$(text); $x", "x=$(text); x+=s; $x"] {
        assert_eq!(run_in(&mut Shell::default(), source).status, Some(126), "{source}");
    }
    let source = "x+=a; y=$x; (x+=b); x+=c ls; x+=d; x+=$x; ls $x $y";
    assert_eq!(run_in(&mut Shell::default(), source).stdout, "[ls]\n[ls][adad][a]\n");
}

#[test]
fn a_script_splits_into_its_lines() {
    let script = "# note\nls; pwd\n\nif a\nthen b; fi\ncat <<E\nx\nE\njs it's\n";
    assert_eq!(statements(script).unwrap(), ["ls; pwd", "if a\nthen b; fi", "cat <<E\nx\nE", "js it's"]);
    assert!(statements("ls\ntype it's\nls").unwrap_err().to_string().contains("line 2"));
}

#[test]
fn a_prompt_knows_when_more_must_follow() {
    for open in ["ls 'a", "ls \"a", "ls |", "ls &&", "if a; then", "for x in a; do", "f() {", "ls $(a", "a <<E", "a \\"]
    {
        assert!(is_incomplete(open), "{open}");
    }
    for closed in ["", "ls", "ls )", "js f('", "fi", "ls \\\\"] {
        assert!(!is_incomplete(closed), "{closed}");
    }
}

#[test]
fn completion_sees_the_command_under_the_cursor() {
    for (line, before, current, start) in [
        ("cl", "", "cl", 0),
        ("ls; if x=1 click 'a b", "click", "a b", 17),
        ("echo \"$(text -n 3 ma", "text -n 3", "ma", 18),
        ("ls > f && cd ", "cd", "", 13),
    ] {
        let words = words_before_cursor(line);
        assert_eq!((words.before.join(" ").as_str(), words.current.as_str(), words.start), (before, current, start));
    }
}
