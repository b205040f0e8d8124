mod libraries;
mod refusals;
mod signs;

use super::{Pager, is_first_page, of};
use crate::view::tree_of_html;
use crate::{DomNode, Extent, Tree};

const TABLE: &str = "<table id=list><tr><th>Name<tr class=item><td>Ann Reed<tr class=item><td>Bo Marsh\
                     <tr class=item><td>Di Fenn</table>";
const ADDRESS: &str = "https://shop.test/orders";

/// In `markup`, `LIST` stands for a table of three rows. A list of its own has the id `list` and items of class `item`.
fn page(markup: &str, address: &str) -> (Tree, Extent, Vec<Extent>) {
    let tree = tree_of_html(&markup.replace("LIST", TABLE), address).unwrap();
    let list = tree.dom().nodes(tree.dom().extent()).find(|it| it.attr_is("id", "list")).unwrap();
    let items = list.descendants().filter(|it| it.attr_is("class", "item")).map(DomNode::extent).collect();
    let list = list.extent();
    (tree, list, items)
}

/// A control is told by its `name`, or else by its text.
fn at(address: &str, markup: &str) -> String {
    let (tree, list, items) = page(markup, address);
    let told = |control: DomNode| {
        let text = || control.descendants().filter_map(DomNode::text).collect::<String>().trim().to_owned();
        control.attr("name").map_or_else(text, str::to_owned)
    };
    match of(&tree, list, &items) {
        Pager::Next(control) => format!("next {}", told(control)),
        Pager::More(control) => format!("more {}", told(control)),
        Pager::Last => "last".to_owned(),
        Pager::Unsure(controls) => format!("unsure {}", controls.into_iter().map(told).collect::<Vec<_>>().join(", ")),
        Pager::None => "none".to_owned(),
    }
}

fn judged(markup: &str) -> String {
    at(ADDRESS, markup)
}

/// Each case is what follows the list, and the verdict.
#[track_caller]
fn assert_below(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(markup, wanted)| (markup, wanted, judged(&format!("LIST{markup}"))));
    let wrong: Vec<_> = found.filter(|(_, wanted, found)| wanted != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_first_page_is_the_one_that_shows_no_earlier() {
    let is_first = |address, markup: &str| {
        let (tree, list, items) = page(&format!("LIST{markup}"), address);
        is_first_page(&tree, list, &items)
    };
    assert!(is_first(ADDRESS, ""));
    assert!(is_first(ADDRESS, "<b>1</b> <a href=?page=2>2</a>"));
    assert!(is_first(ADDRESS, "<button disabled>Previous</button><button>Next</button>"));
    assert!(is_first(ADDRESS, "<a href=/>Back</a> <button>Load more</button>"));
    assert!(is_first(ADDRESS, "<a href=/one rel=prev>Previous</a> <a href=/three rel=next>Next</a>"));
    assert!(!is_first(ADDRESS, "<button>Previous</button><button>Next</button>"));
    assert!(!is_first(ADDRESS, "4–6 of 57 <button>‹</button><button>›</button>"));
    assert!(!is_first("https://shop.test/orders?page=2", "<a href=?page=1>1</a> <b>2</b>"));
    assert!(!is_first("https://shop.test/orders?page=2", "<a href=/orders>Previous</a>"));
}

#[test]
fn the_usual_three_are_found() {
    assert_below(&[
        ("<a href=?page=2>Next</a>", "next Next"),
        ("<button>Load more</button>", "more Load more"),
        ("<button>Previous</button><button disabled>Next</button>", "last"),
        (
            "<p>So far you have looked at 3 of the 1,200 products in this range</p><button>Show more</button>",
            "more Show more",
        ),
        ("", "none"),
    ]);
    assert_eq!(judged("LIST<p>The end"), "none");
}

#[test]
fn a_long_page_of_would_be_pagers_is_judged_by_the_nearest() {
    let others = "<div><h3>Tools</h3><b>1</b> <button>2</button> <button>›</button></div>".repeat(3000);
    assert_eq!(judged(&format!("LIST<a href=?page=2>Next</a>{others}")), "next Next");
}

#[test]
fn huge_numbers_and_empty_lists_are_harmless() {
    let huge = "9".repeat(30);
    assert_eq!(judged(&format!("LIST<b>{huge}</b> <a href=?page={huge}>{huge}</a> 0–{huge} of {huge}")), "none");
    assert_eq!(judged("<ul id=list></ul><a href=?page=2>Next</a>"), "next Next");
    let (tree, ..) = page("LIST", ADDRESS);
    let end = tree.dom().extent().end;
    assert!(matches!(of(&tree, end..end, &[]), Pager::None));
}
