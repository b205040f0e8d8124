//! A lane has its own tabs and state, and keeps them for as long as they mean the same.

use super::bench::{Bench, SHOP};
use super::client::Client;
use super::scripted::Effect::{OpenTab, OpenWindow};
use super::scripted::{LOAD, NEVER, Page};

const TAB_IDS: &str = "tabs --json | jq -c '[.tabs[].id]'";

fn lane(name: &str) -> Client {
    Client::cli().in_lane(name)
}

fn no_tab(command: &str, id: i64) -> String {
    format!("{command}: no tab {id} here: it was closed or is outside this lane; `tabs` lists them")
}

/// Lane `a` is in the shop, in tab 2.
fn with_lane() -> Bench {
    let mut bench = Bench::new();
    let shop = Page::new("<title>Shop</title><main><button id=help>Help</button><button id=pay>Pay</button></main>");
    bench.browser().serve(SHOP, shop.on_click("#help", &[OpenTab("/")]).on_click("#pay", &[OpenWindow("/")]));
    bench.ok_by(&lane("a"), "open shop.localhost");
    bench
}

#[test]
fn a_lane_reaches_only_its_own_tabs() {
    let mut bench = with_lane();
    bench.ok_by(&lane("b"), "open shop.localhost");
    assert_eq!([bench.ok_by(&lane("a"), TAB_IDS), bench.ok_by(&lane("b"), TAB_IDS)], ["[2]\n", "[3]\n"]);
    assert_eq!(bench.run_by(&lane("b"), "text ~/tabs/2").failure(), (1, &*no_tab("text", 2)));
    assert_eq!(bench.run_by(&lane("b"), "close 1").failure(), (1, &*no_tab("close", 1)));
    assert_eq!(bench.browser().tab_ids(), [1, 2, 3]);
}

#[test]
fn a_lane_works_in_its_group_behind_the_users_tab() {
    let mut bench = with_lane();
    bench.ok_by(&lane("a"), "open shop.localhost");
    let browser = bench.browser();
    assert_eq!([1, 2, 3].map(|tab| browser.group_title(tab).unwrap_or_default()), ["", "🐚 a", "🐚 a"]);
    assert_eq!(browser.tab_in_front(), Some(1));
}

#[test]
fn a_lane_has_its_own_directory_variables_and_files() {
    let mut bench = with_lane();
    bench.ok_by(&lane("a"), "cd main; x=1; echo a > ~/tmp/note");
    let look = "pwd; echo ${x:-unset}; ls ~/tmp";
    assert_eq!(bench.ok_by(&lane("b"), look), "~/tabs\nunset\n");
    assert_eq!(bench.ok_by(&lane("a"), look), "~/tabs/2/main\n1\nnote\n");
}

#[test]
fn a_popup_joins_the_lane_that_opened_it() {
    let mut bench = with_lane();
    let report = bench.ok_by(&lane("a"), "click help_btn");
    assert_eq!(report, format!("✓ Clicked: help_btn (button)\n  New tab: ~/tabs/3 {SHOP}\n"));
    assert_eq!([bench.ok_by(&lane("a"), TAB_IDS), bench.ok_by(&lane("b"), TAB_IDS)], ["[2,3]\n", "[]\n"]);
    assert_eq!(bench.ok_by(&lane("a"), "group close"), "✓ Closed lane 1 and 2 tabs\n");
}

#[test]
fn a_popup_window_joins_the_lane_but_not_its_group() {
    let mut bench = with_lane();
    bench.ok_by(&lane("a"), "click pay_btn");
    assert_eq!(bench.ok_by(&lane("a"), "tabs --json | jq -c '.tabs[] | [.id, .windowId]'"), "[2,1]\n[3,3]\n");
    assert_eq!(bench.browser().group_title(3), None);
}

#[test]
fn the_user_can_lend_a_lane_a_tab_and_take_one_away() {
    let mut bench = with_lane();
    bench.browser().group_as_user(1, "🐚 a");
    assert_eq!(bench.ok_by(&lane("a"), TAB_IDS), "[1,2]\n");
    bench.browser().set_group(2, None).unwrap();
    assert_eq!(bench.run_by(&lane("a"), "text").failure(), (1, &*no_tab("text", 2)));
}

#[test]
fn closing_a_lane_closes_only_the_tabs_that_it_opened() {
    let mut bench = with_lane();
    bench.ok_by(&lane("b"), "open shop.localhost");
    bench.browser().group_as_user(1, "🐚 a");
    assert_eq!(bench.ok("group close a"), "✓ Closed lane 1 and 1 tab\n");
    assert_eq!(bench.browser().tab_ids(), [1, 3]);
    assert_eq!(bench.browser().group_title(1), None);
    assert!(!bench.stored().contains("\"lane/1\""), "{}", bench.stored());
}

#[test]
fn a_lane_that_waits_holds_up_no_other() {
    let mut bench = with_lane();
    bench.browser().serve("http://slow.localhost/", Page::new("").timed(NEVER, 0, 0));
    let stuck = bench.begin(&lane("a"), "navigate slow.localhost");
    let other = bench.run_by(&lane("b"), "open shop.localhost");
    assert_eq!((other.status, other.took), (0, LOAD));
    assert_eq!(bench.finish(stuck).took, 20_000);
}

#[test]
fn a_new_worker_goes_on_where_the_lane_was() {
    let mut bench = with_lane();
    bench.ok_by(&lane("a"), "cd main; click pay_btn");
    bench.restart_worker();
    assert_eq!(bench.ok_by(&lane("a"), &format!("pwd; {TAB_IDS}")), "~/tabs/2/main\n[2,3]\n");
    bench.ok_by(&lane("a"), "click help_btn");
    assert_eq!(bench.ok_by(&lane("a"), "group close"), "✓ Closed lane 1 and 3 tabs\n");
}

#[test]
fn after_the_browser_restarts_old_ids_claim_no_tab() {
    let mut bench = with_lane();
    bench.ok_by(&lane("a"), "echo kept > ~/tmp/note");
    bench.restart_browser();
    // The same ids as the lane's tab and group had.
    assert_eq!(bench.browser().open_as_user(SHOP), 2);
    bench.browser().group_as_user(2, "Holiday");
    assert_eq!(bench.ok_by(&lane("a"), &format!("cat ~/tmp/note; {TAB_IDS}")), "kept\n[]\n");
    let lost = "text: no tab is entered any more: the browser has restarted, or another client has taken this one's \
                place; `open URL`, `here` or `tabs` leads on";
    assert_eq!(bench.run_by(&lane("a"), "text").failure(), (1, lost));
    assert_eq!(bench.ok_by(&lane("a"), "group close"), "✓ Closed lane 1 and 0 tabs\n");
}

#[test]
fn a_lane_takes_back_the_group_that_chrome_restores() {
    let mut bench = with_lane();
    bench.restart_browser();
    let [other, restored] = [SHOP; 2].map(|url| bench.browser().open_as_user(url));
    bench.browser().group_as_user(other, "Holiday");
    bench.browser().group_as_user(restored, "🐚 a");
    assert_eq!(bench.ok_by(&lane("a"), TAB_IDS), "[3]\n");
}
