//! An action waits for what it has set off, and no longer.

use super::bench::Bench;
use super::client::Reply;
use super::scripted::Effect::{self, After, Alert, Confirm, Fetch, Fill, Navigate};
use super::scripted::{FRAME, LOAD, Millis, NEVER, Page};

const PAID: Effect = Fill("title", "Paid");

fn shop(effects: &'static [Effect]) -> Bench {
    Bench::on(Page::new("<title>Shop</title><button>Pay</button>").on_click("button", effects))
}

/// What a click that succeeded reports below its headline, and how long it took.
#[track_caller]
fn news(reply: &Reply) -> (&str, Millis) {
    (reply.output().strip_prefix("✓ Clicked: pay_btn (button)\n").unwrap().trim(), reply.took)
}

fn click(effects: &'static [Effect]) -> Reply {
    shop(effects).run("click pay_btn")
}

#[test]
fn a_click_that_sets_nothing_off_takes_one_frame() {
    assert_eq!(news(&click(&[])), ("Nothing changed on the page", FRAME));
    assert_eq!(news(&click(&[PAID])), ("Title: Paid", FRAME));
}

#[test]
fn a_click_waits_for_its_request_and_the_one_that_follows() {
    assert_eq!(news(&click(&[Fetch("/pay", 300, &[PAID])])), ("Title: Paid", 300 + FRAME));
    assert_eq!(news(&click(&[Fetch("/pay", 300, &[Fetch("/receipt", 400, &[PAID])])])), ("Title: Paid", 700 + FRAME));
    assert_eq!(news(&click(&[After(200, &[Fetch("/pay", 300, &[PAID])])])), ("Title: Paid", 500 + FRAME));
}

#[test]
fn requests_get_two_seconds_in_all() {
    assert_eq!(news(&click(&[Fetch("/pay", 1999, &[PAID])])), ("Title: Paid", 1999 + FRAME));
    assert_eq!(news(&click(&[Fetch("/pay?card=1", NEVER, &[])])), ("Still waiting for GET /pay", 2000 + FRAME));
    let two_slow = click(&[Fetch("/pay", 1500, &[Fetch("/receipt", 1500, &[PAID])])]);
    assert_eq!(news(&two_slow), ("Still waiting for GET /receipt", 2000 + FRAME));
}

#[test]
fn a_request_from_before_the_click_is_not_waited_for() {
    let mut bench = shop(&[]);
    bench.ok("click pay_btn");
    bench.browser().cause(2, Fetch("/feed", NEVER, &[]));
    assert_eq!(news(&bench.run("click pay_btn")), ("Nothing changed on the page", FRAME));
}

#[test]
fn a_page_that_polls_does_not_hold_the_click() {
    static POLL: [Effect; 1] = [Fetch("/status", 100, &POLL)];
    assert_eq!(news(&click(&POLL)), ("Nothing changed on the page", 200 + FRAME));
}

#[test]
fn a_click_follows_a_navigation_to_the_new_page() {
    let late: &[Effect] = &[Fetch("/pay", 300, &[Navigate("/done")])];
    for (effects, delay) in [(&[Navigate("/done")][..], 0), (late, 300)] {
        let mut bench = shop(effects);
        bench.browser().serve("http://shop.localhost/done", Page::new("<title>Done</title><p>Thank you"));
        let report = "URL:   http://shop.localhost/done\n  Title: Done\n| Thank you";
        assert_eq!(news(&bench.run("click pay_btn")), (report, delay + LOAD + FRAME));
    }
}

#[test]
fn a_click_fails_if_its_page_does_not_load() {
    let failure = "click: it was done, but the page that it led to did not load (net::ERR_NAME_NOT_RESOLVED)";
    assert_eq!(click(&[Navigate("http://absent.localhost/")]).failure(), (1, failure));
}

#[test]
fn an_alert_is_accepted_and_the_page_goes_on() {
    assert_eq!(news(&click(&[Alert("Hello"), PAID])), ("Title: Paid\n  Accepted the alert dialog: \"Hello\"", FRAME));
}

#[test]
fn a_question_ends_the_wait_and_holds_the_page_until_it_is_answered() {
    let mut bench = shop(&[Confirm("Sure?", &[Fetch("/pay", 300, &[PAID])])]);
    let open = "A confirm dialog is open: \"Sure?\"; `dialog accept` or `dialog dismiss`";
    assert_eq!(news(&bench.run("click pay_btn")), (open, 0));
    let held = "text: a confirm dialog is open: \"Sure?\"; answer it with `dialog accept` or `dialog dismiss`";
    assert_eq!(bench.run("text").failure(), (1, held));
    let answer = bench.run("dialog accept");
    assert_eq!((answer.output(), answer.took), ("✓ Accepted the confirm\n  Title: Paid\n", 300 + FRAME));
}
