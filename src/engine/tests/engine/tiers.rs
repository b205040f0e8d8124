//! Tiers hold however a command is reached.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_protocol::{Grant, Tier};
use domshell_shell::{Append, Destination, Host, Io, Reader, Shell, Status, Writer, quote};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, ready};
use serde_json::json;

use super::bench::Bench;
use crate::commands;

/// Notes the commands of a line, and runs none. Each prints a word, for an example that substitutes it.
#[derive(Clone, Default)]
struct Listener(Rc<RefCell<Vec<Vec<String>>>>);

impl Host for Listener {
    fn run<'a>(&'a self, argv: Vec<String>, _: &'a mut Shell, io: Io) -> LocalBoxFuture<'a, Status> {
        io.stdout.write("1\n").unwrap();
        self.0.borrow_mut().push(argv);
        ready(0).boxed_local()
    }

    fn glob<'a>(&'a self, _: &'a str) -> LocalBoxFuture<'a, Result<Vec<String>, String>> {
        ready(Ok(Vec::new())).boxed_local()
    }

    fn read_file<'a>(&'a self, _: &'a str) -> LocalBoxFuture<'a, Result<String, String>> {
        ready(Ok(String::new())).boxed_local()
    }

    fn open_file<'a>(&'a self, _: Destination<'a>, _: bool) -> LocalBoxFuture<'a, Result<Append, String>> {
        ready(Ok(Box::new(|_: &str| Ok(())) as Append)).boxed_local()
    }

    fn flush_files(&self) -> LocalBoxFuture<'_, Result<(), String>> {
        ready(Ok(())).boxed_local()
    }

    fn subshell(&self) -> Rc<dyn Host> {
        Rc::new(self.clone())
    }

    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        ready(()).boxed_local()
    }
}

/// From the examples of every command, one call for each tier above read that it can have.
fn guarded_calls() -> Vec<(Tier, Vec<String>)> {
    let mut calls = Vec::new();
    for command in commands::registry().all() {
        let listener = Listener::default();
        let io = Io { stdin: Reader::empty(), stdout: Writer::capture().0, stderr: Writer::capture().0 };
        for example in command.examples {
            futures::executor::block_on(Shell::default().run(example, &listener.subshell(), &io));
        }
        let own = listener.0.take().into_iter().filter(|argv| command.spellings().any(|name| name == argv[0]));
        let needs = own.filter_map(|argv| Some((command.parse(argv[1..].to_vec()).ok()?.needs, argv)));
        let mut tiers: Vec<_> =
            needs.flat_map(|(needs, argv)| needs.tiers().map(move |tier| (tier, argv.clone()))).collect();
        tiers.sort_by_key(|(tier, _)| *tier);
        tiers.dedup_by_key(|(tier, _)| *tier);
        assert!(
            command.needs.is_empty() || !tiers.is_empty(),
            "{} needs an example that uses its tier",
            command.name()
        );
        calls.extend(tiers);
    }
    calls
}

/// Every way to run `argv`. Each is a series of calls, of which the last runs it.
fn indirections(argv: &[String]) -> Vec<Vec<String>> {
    // In quotes, so that `js` takes no more than its argument.
    let args: String = argv[1..].iter().map(|word| format!("'{}' ", word.replace('\'', r"'\''"))).collect();
    let (name, line) = (&argv[0], format!("{} {args}", argv[0]));
    let quoted = quote(&line);
    let in_one_call = [
        line.clone(),
        format!("{} {args}", name.to_uppercase()),
        format!("'{name}' {args}"),
        format!("c={name}; $c {args}"),
        format!("$(echo {name}) {args}"),
        format!("set -- {line}; \"$@\""),
        format!("command {line}"),
        format!("x=$({line})"),
        format!("true | {line}"),
        format!("({line})"),
        format!("for i in 1; do {line}; done"),
        format!("f() {{ {line}; }}; f"),
        format!("cat <<EOF\n$({line})\nEOF"),
        format!("true | xargs {line}"),
        format!("for seq 1 : {quoted}"),
        format!("for {quoted} : true"),
        format!("each {quoted}"),
        format!("watch --times 1 {quoted}"),
        format!("batch {quoted}"),
        format!("batch <<'EOF'\n{}\nEOF", json!([argv])),
        format!("script save s {quoted}\nscript run s"),
    ];
    in_one_call.into_iter().map(|script| vec![script]).chain([vec![format!("({line})"), "!!".into()]]).collect()
}

fn lacking(tier: Tier) -> Grant {
    Grant {
        navigate: tier != Tier::Navigate,
        write: tier != Tier::Write,
        sensitive: tier != Tier::Sensitive,
        ..Grant::all()
    }
}

#[test]
fn no_indirection_raises_a_tier() {
    let mut bench = Bench::new();
    let calls = guarded_calls();
    assert!(calls.iter().any(|(_, argv)| argv[0] == "open"));
    for (tier, argv) in calls {
        for scripts in indirections(&argv) {
            let reply = scripts.iter().map(|script| bench.run_as(&lacking(tier), script)).last().unwrap();
            assert!(reply.stderr.contains(": not allowed: this"), "{scripts:?}: {reply:?}");
        }
    }
}

#[test]
fn what_a_weaker_client_leaves_gains_nothing() {
    let (mut bench, weak) = (Bench::new(), Grant::default());
    bench.run_as(&weak, "close 7");
    assert_eq!(bench.run("!1").status, 126);

    bench.run_as(&weak, "script save s 'pwd() { close 7; }; close 7'; bookmark b ~/tmp; c=close; echo() { close 7; }");
    assert!(bench.run("script run s").stderr.contains("fewer permissions"));
    assert!(bench.run("cd @b").stderr.contains("fewer permissions"));
    assert_eq!(bench.ok("pwd; echo ${c:-unset}"), "~\nunset\n");
}

#[test]
fn what_a_stronger_client_leaves_lends_nothing_and_stays() {
    let (mut bench, weak) = (Bench::new(), Grant::default());
    bench.run("close 7");
    assert_eq!(bench.run_as(&weak, "!1").status, 126);
    bench.ok("script save s close 7\nbookmark b ~/tmp");
    for line in ["script run s", "script save s pwd", "script delete s", "bookmark b ~", "bookmark -d b"] {
        assert_eq!(bench.run_as(&weak, line).status, 126, "{line}");
    }
    assert_eq!(bench.run_as(&weak, "cd @b; pwd; script show s").stdout, "~/tmp\nclose 7\n");
}
