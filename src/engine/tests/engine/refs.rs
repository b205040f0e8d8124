//! A ref means one element for as long as that stands for the same thing, and never another.

use super::bench::Bench;
use super::client::Client;
use super::scripted::Effect::{Fill, Prepend, Remove};
use super::scripted::Page;

const BASKET: &str =
    "<ul><li id=tea><b>Tea</b> <button>Remove</button><li id=jam><b>Jam</b> <button>Remove</button></ul>";

/// `@e1` removes the tea, and `@e2` the jam.
fn basket() -> Bench {
    let page = Page::new(BASKET).on_click("#tea button", &[Remove("#tea")]).on_click("#jam button", &[Remove("#jam")]);
    let mut bench = Bench::on(page);
    assert_eq!(refs(&mut bench), "@e1 @e2");
    bench
}

fn refs(bench: &mut Bench) -> String {
    bench.ok("snapshot -i | grep -o '@e[0-9]*'").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn gone(reference: &str) -> String {
    format!("click: {reference} is gone from the page; `snapshot -i` gives fresh refs")
}

#[test]
fn a_ref_stays_with_its_element_when_rows_move() {
    let mut bench = basket();
    bench.browser().cause(2, Prepend("ul", "<li><b>Oats</b> <button>Remove</button>"));
    assert_eq!(refs(&mut bench), "@e3 @e1 @e2");
    bench.ok("click @e1");
    assert_eq!(bench.ok("text | grep -o 'Oats\\|Tea\\|Jam'"), "Oats\nJam\n");
}

#[test]
fn a_ref_follows_a_redraw_of_its_own_row_only() {
    let mut bench = basket();
    bench.browser().cause(
        2,
        Fill(
            "body",
            "<ul><li id=oats><b>Oats</b> <button>Remove</button><li id=jam><b>Jam</b> <button>Remove</button></ul>",
        ),
    );
    assert_eq!(bench.run("click @e1").failure(), (1, &*gone("@e1")));
    bench.ok("click @e2");
    assert_eq!(bench.ok("text | grep -o 'Oats\\|Tea\\|Jam'"), "Oats\n");
}

#[test]
fn a_ref_is_refused_when_its_element_serves_another_row() {
    let mut bench = basket();
    bench.browser().cause(2, Fill("#tea b", "Oats"));
    let refusal = "click: @e1 now stands for something else: /list/oats_item/remove_btn \"Remove\" @e3";
    assert_eq!(bench.run("click @e1").failure(), (1, refusal));
    assert_eq!(refs(&mut bench), "@e3 @e2");
}

#[test]
fn a_ref_does_not_carry_over_to_the_next_document() {
    let mut bench = basket();
    bench.ok("reload");
    assert_eq!(bench.run("click @e1").failure(), (1, &*gone("@e1")));
    assert_eq!(refs(&mut bench), "@e3 @e4");
}

#[test]
fn a_ref_leads_to_its_own_tab_but_not_out_of_a_lane() {
    let mut bench = basket();
    assert_eq!(bench.run_by(&Client::cli().in_lane("a"), "click @e1").failure(), (1, &*gone("@e1")));
    bench.ok("open shop.localhost; click @e1");
    assert_eq!(bench.ok("for tab in 2 3; do text ~/tabs/$tab | grep -c Tea; done"), "0\n1\n");
}

#[test]
fn no_later_worker_repeats_a_ref() {
    let mut bench = basket();
    bench.restart_worker();
    assert_eq!(refs(&mut bench), "@e2002 @e2003");
    assert_eq!(bench.run("click @e1").failure(), (1, &*gone("@e1")));
    bench.restart_browser();
    bench.ok("open shop.localhost");
    assert_eq!(refs(&mut bench), "@e4003 @e4004");
}
