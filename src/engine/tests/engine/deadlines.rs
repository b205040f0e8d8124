//! Every wait ends at its limit, and says why.

use super::bench::{Bench, SHOP};
use super::client::Client;
use super::scripted::Effect::{After, Fill, Hang};
use super::scripted::{LOAD, Millis, NEVER, Page};

const HUNG: &str = "the page did not answer in 25 s: a script keeps it busy, or it shows a dialog from before domshell \
                    attached; `reload`, `navigate` or `close` frees the tab";

fn shop() -> Bench {
    Bench::on(Page::new("<p>Open</p><button>Pay</button><a href=/slow>Slow</a>"))
}

fn serve_slowly(bench: &Bench, commit: Millis, parse: Millis, finish: Millis) {
    bench.browser().serve("http://shop.localhost/slow", Page::new("<title>Slow</title>").timed(commit, parse, finish));
}

#[test]
fn a_server_gets_twenty_seconds_to_answer() {
    let mut bench = shop();
    serve_slowly(&bench, NEVER, 0, 0);
    let reply = bench.run("navigate /slow");
    let silence = "navigate: no page came in 20 s: the server is not answering; try again or go elsewhere";
    assert_eq!((reply.failure(), reply.took), ((1, silence), 20_000));
    let elsewhere = bench.run("navigate /");
    assert_eq!((elsewhere.status, elsewhere.took), (0, LOAD));
}

#[test]
fn a_page_that_never_finishes_is_handed_over_as_it_stands() {
    let mut bench = shop();
    let arrived = "✓ Navigated\n  URL:   http://shop.localhost/slow\n  Title: Slow\n  AX Nodes: 0\n";
    serve_slowly(&bench, 100, 20, NEVER);
    let parsed = bench.run("navigate /slow");
    assert_eq!((parsed.output(), parsed.took), (arrived, 120 + 1500));
    serve_slowly(&bench, 100, NEVER, 0);
    let unparsed = bench.run("navigate /slow");
    let warning = format!("{arrived}  Still loading; `wait --load load` waits for the rest\n");
    assert_eq!((unparsed.output(), unparsed.took), (&*warning, 100 + 5000));
}

#[test]
fn a_hung_page_is_given_up_and_a_reload_frees_it() {
    let mut bench = shop();
    bench.browser().cause(2, Hang);
    let reply = bench.run("text");
    assert_eq!((reply.failure(), reply.took), ((1, &*format!("text: {HUNG}")), 25_000));
    assert_eq!(bench.ok("reload > /dev/null; get url; get text paragraph"), format!("{SHOP}\nOpen\n"));
}

#[test]
fn closing_the_tab_ends_the_wait_for_it() {
    let mut bench = shop();
    bench.browser().cause(2, Hang);
    let call = bench.begin(&Client::cli(), "text");
    bench.idle(700);
    bench.browser().close(2).unwrap();
    let reply = bench.finish(call);
    assert_eq!((reply.failure(), reply.took), ((1, "text: tab 2 was closed"), 700));
}

#[test]
fn a_command_gets_thirty_seconds_whatever_its_steps_take() {
    let mut bench = Bench::on(Page::new("<button>Pay</button>").on_click("button", &[Hang]));
    let reply = bench.run("click pay_btn");
    let doubt = "click: gave up after 30 s; it may have taken effect, so look at the page before trying again";
    assert_eq!((reply.failure(), reply.took), ((1, doubt), 30_000));
}

#[test]
fn wait_ends_soon_after_its_condition_holds() {
    let mut bench = shop();
    bench.browser().cause(2, After(3000, &[Fill("p", "Closed")]));
    let reply = bench.run("wait --text closed");
    // Seven growing pauses take 318 ms, and each one after them 150 ms.
    assert_eq!((reply.output(), reply.took), ("✓ Found paragraph @e3\n", 318 + 18 * 150));
}

#[test]
fn wait_gives_up_one_poll_after_its_timeout() {
    let mut bench = shop();
    for (line, seconds) in [("wait receipt", 5), ("wait receipt --timeout 90", 90)] {
        let reply = bench.run(line);
        let failure = format!("wait: gave up after {seconds} s of waiting for receipt; `snapshot` shows what is there");
        assert_eq!((reply.failure(), reply.took), ((1, &*failure), seconds * 1000 + 150));
    }
}

#[test]
fn a_call_with_a_time_limit_says_where_it_was_stopped() {
    let (mut bench, line) = (Bench::new(), "echo a; sleep 50; echo b; sleep 150; echo c");
    let reply = bench.run_by(&Client::mcp(), line);
    let failure = "domshell: out of time during `sleep 150`; what came before has run, and nothing further runs. \
        Go on in another call";
    assert_eq!(reply.failure(), (124, failure));
    assert_eq!((reply.stdout.as_str(), reply.took), ("a\nb\n", 55_000));
    let reply = bench.run(line);
    assert_eq!((reply.output(), reply.took), ("a\nb\nc\n", 200_000));
}

#[test]
fn the_debugger_comes_for_input_and_leaves_when_there_is_no_more() {
    let mut bench = shop();
    bench.ok("text");
    assert!(!bench.browser().is_attached(2));
    // It looks every 5 s from when it attached, so 55 s is the first look more than 30 s after the second click.
    let busy = bench.run("click pay_btn; sleep 22; click pay_btn; sleep 20; text");
    bench.idle(55_000 - busy.took - 1);
    assert!(bench.browser().is_attached(2));
    bench.idle(1);
    assert!(!bench.browser().is_attached(2));
}

#[test]
fn the_users_cancel_keeps_the_debugger_away_for_ten_seconds() {
    let mut bench = shop();
    bench.ok("click pay_btn");
    bench.browser().cancel_debugging(2);
    bench.idle(9000);
    let refusal = "click: the user ended the debugger session with Cancel on Chrome's bar. Reading still works; if \
                   they want you to go on acting, try again in 1 s";
    assert_eq!(bench.run("click pay_btn").failure(), (1, refusal));
    bench.idle(1000);
    bench.ok("click pay_btn");
}

#[test]
#[should_panic(expected = "the call never ends")]
fn the_bench_fails_a_call_that_waits_for_ever() {
    Bench::new().run("while true; do sleep 60; done");
}

#[test]
#[should_panic(expected = "the call spins")]
fn the_bench_fails_a_call_that_spins_for_ever() {
    Bench::new().run("while true; do :; done");
}

fn hundred_frames(each_takes: Millis) -> Bench {
    let mut bench = shop();
    bench.browser().serve("http://shop.localhost/frames", Page::new("<iframe src=/></iframe>".repeat(100).leak()));
    bench.ok("navigate /frames > /dev/null");
    bench.browser().frame_answer = each_takes;
    bench
}

#[test]
fn frames_that_wait_for_each_other_are_all_read() {
    let reply = hundred_frames(100).run("find --type button | wc -l");
    assert_eq!((reply.output(), reply.took), ("100\n", 10_000));
}

#[test]
fn frames_that_all_hang_are_given_up_together() {
    let mut bench = hundred_frames(1_000_000);
    let (first, next) = (bench.run("find --type button | wc -l"), bench.run("ls > /dev/null"));
    assert_eq!((first.output(), first.took, next.took), ("0\n", 3000, 500));
}
