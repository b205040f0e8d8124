//! From a path to the element that it names.

use super::bench::Bench;
use super::scripted::Effect::{Fill, Remove};
use super::scripted::Page;

const FORM: &str = "<form id=order aria-label=Order><button id=send>Send</button></form>";

fn shop() -> Bench {
    let page = Page::new(
        "<title>Shop</title>\
         <nav><a href=/>Home</a> <a href=/help>Help</a></nav>\
         <main><div><form id=order aria-label=Order><button id=send>Send</button></form></div>\
         <a href=/faq>Help</a> <button hidden>Admin</button></main>\
         <footer><button id=feedback>Send</button></footer>",
    );
    Bench::on(page.on_click("#send", &[Fill("title", "Ordered")]).on_click("#feedback", &[Fill("title", "Thanks")]))
}

#[test]
fn a_name_is_found_at_any_depth_below_the_directory() {
    let mut bench = shop();
    assert_eq!(bench.ok("cd ORDER; pwd"), "~/tabs/2/main/order\n");
    assert_eq!(bench.ok("click send_btn"), "✓ Clicked: send_btn (button)\n  Title: Ordered\n");
    let elsewhere = "click: home_link: No such element in /main/order; did you mean /navigation/home_link?";
    assert_eq!(bench.run("click home_link").failure(), (1, elsewhere));
}

#[test]
fn a_name_that_fits_two_elements_acts_on_neither() {
    let mut bench = shop();
    let choice = "click: send_btn: 2 matches; name one by its ref, or add --in WORDS:\n  @e4 main/order/send_btn \"Send\" in \"Help\"\n  \
                  @e3 contentinfo/send_btn \"Send\"";
    assert_eq!(bench.run("click send_btn").failure(), (1, choice));
    assert_eq!(bench.ok("get title"), "Shop\n");
}

#[test]
fn dots_climb_out_of_the_page() {
    let mut bench = shop();
    assert_eq!(bench.ok("cd main/order; cd ../../navigation; pwd"), "~/tabs/2/navigation\n");
    assert_eq!(bench.ok("for i in 1 2 3 4; do cd ..; pwd; done"), "~/tabs/2\n~/tabs\n~\n~\n");
    assert_eq!(bench.ok("cd ~/windows/1/2/main > /dev/null; cd ../..; pwd"), "~/windows/1\n");
}

#[test]
fn an_index_counts_a_role_in_reading_order() {
    let mut bench = shop();
    for (path, href) in [("link[0]", "/"), ("link[1]", "/help"), ("link[-1]", "/faq"), ("main/link[0]", "/faq")] {
        assert_eq!(bench.ok(&format!("get attr {path} href")), format!("{href}\n"), "{path}");
    }
    assert_eq!(bench.run("click button[2]").failure(), (1, "click: button[2]: No such element; the last is button[1]"));
}

#[test]
fn ids_selectors_and_words_are_steps_too() {
    let mut bench = shop();
    for (path, id) in [("#order/button", "send"), ("css=footer button", "feedback"), ("main/text=Send", "send")] {
        assert_eq!(bench.ok(&format!("get attr '{path}' id")), format!("{id}\n"), "{path}");
    }
}

#[test]
fn a_glob_gives_paths_in_reading_order() {
    let mut bench = shop();
    assert_eq!(bench.ok("echo navigation/*"), "navigation/home_link navigation/help_link\n");
    assert_eq!(bench.ok("echo */help_*"), "navigation/help_link main/help_link\n");
    assert_eq!(bench.ok("echo **/*_btn"), "main/order/send_btn contentinfo/send_btn\n");
    assert_eq!(bench.ok("echo ~/tabs/*"), "~/tabs/1 ~/tabs/2\n");
}

#[test]
fn nothing_is_done_from_a_directory_that_has_vanished() {
    let mut bench = shop();
    bench.ok("cd order");
    bench.browser().cause(2, Remove("#order"));
    let refusal = "click: the current directory /main/order has vanished, so nothing was done; you are now at /";
    assert_eq!(bench.run("click send_btn").failure(), (1, refusal));
    assert_eq!(bench.ok("pwd; get title"), "~/tabs/2\nShop\n");
}

#[test]
fn the_directory_follows_a_redraw() {
    let mut bench = shop();
    bench.ok("cd order");
    bench.browser().cause(2, Fill("div", FORM));
    assert_eq!(
        bench.ok("click send_btn; pwd"),
        "✓ Clicked: send_btn (button)\n  Title: Ordered\n~/tabs/2/main/order\n"
    );
}
