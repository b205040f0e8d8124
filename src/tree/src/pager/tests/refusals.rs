//! What looks like a pager and is none, or is another list's.

use super::{assert_below, at, judged};

const OTHER: &str = "<table><tr><td>Rake<tr><td>Spade</table>";
const PAGER: &str = "<div class=pagination><button>Previous</button><button>Next</button></div>";

#[test]
fn steps_of_a_form() {
    assert_below(&[
        ("<button>Continue</button>", "none"),
        ("<button>Zurück</button><button>Weiter</button>", "none"),
        ("<button>Next step</button>", "none"),
        ("<button class=next>Place order</button>", "none"),
        ("<button>Next: Payment</button>", "none"),
        ("<a href=/checkout/address>Next</a>", "none"),
        ("<a href=?step=2>Next</a>", "none"),
        ("<button>Back</button><button>Next</button>", "unsure Next"),
        ("<form method=post><button>Next</button></form>", "unsure Next"),
        ("<form method=post>Page 1 of 3 <button>Previous</button><button>Next</button></form>", "unsure Next"),
        ("<form>Page 1 of 3 <input name=email><button type=button>Next</button></form>", "unsure Next"),
        ("2 / 4 <button>Zurück</button><button>Weiter</button>", "unsure Weiter"),
        ("<div class=wizard-footer><button>Previous</button><button>Next</button></div>", "none"),
        ("1–3 of 57 <div><button>Back</button><button>Save</button><button>Next</button></div>", "unsure Next"),
    ]);
    assert_eq!(at("https://shop.test/checkout/2", "LIST<button>Previous</button><button>Next</button>"), "unsure Next");
    assert_eq!(judged("<p>Step 2 of 4</p>LIST<button>Previous</button><button>Next</button>"), "unsure Next");
    assert_eq!(
        judged("<h1>Checkout</h1><div class=checkout>LIST<button>Previous</button><button>Next</button></div>"),
        "unsure Next"
    );
}

#[test]
fn a_pager_within_a_form_of_steps_is_still_found() {
    let page = "<p>Step 2 of 4</p>LIST<div class=pagination>1–3 of 9 <button>‹</button><button>›</button></div>\
                <div><button>Back</button><button>Next</button></div>";
    assert_eq!(judged(page), "next ›");
}

#[test]
fn carousels_calendars_and_articles() {
    assert_below(&[
        ("<div class=carousel><button>Previous</button> 1 / 5 <button>Next</button></div>", "none"),
        ("<div class=swiper-pagination><button class=active>1</button><button>2</button></div>", "none"),
        ("1 / 5 <button aria-label='Next slide'>›</button>", "none"),
        ("<div><img src=a.jpg><button>‹</button> 1 / 5 <button>›</button></div>", "none"),
        ("<button>‹</button> 1 – 7 March 2027 <button>›</button>", "none"),
        ("<button>Previous</button><button title='Next month'>Next</button>", "none"),
        ("<button>Previous</button> March 2027 <button>Next</button>", "unsure Next"),
        ("2016-01-03 <button>›</button>", "none"),
        ("<a href=/t/8>Next</a> <b>1</b> <a href=?page=2>2</a>", "next 2"),
        ("<a href=?month=4>Next</a>", "none"),
        ("<a rel=next href=?p=2>Next post</a>", "none"),
        ("<nav class=pagination><a rel=next href=/guide/setup>Next page</a></nav>", "none"),
    ]);
    assert_eq!(judged("<article>LIST<button>Previous</button><button>Next</button></article>"), "unsure Next");
    let cards = "<div id=list><div class=item><img src=a.jpg>Rake</div><div class=item><img src=b.jpg>Hoe</div></div>";
    assert_eq!(judged(&format!("{cards}<button name=on aria-label='Next page'></button>")), "unsure on");
    assert_eq!(judged("<div class=calendar>LIST<button>Previous</button><button>Next</button></div>"), "none");
}

#[test]
fn more_of_something_else() {
    assert_below(&[
        ("<button>Read more</button>", "none"),
        ("<button aria-haspopup=menu>More</button>", "none"),
        ("<button>Show more filters</button>", "none"),
        ("<a href=/offers>See more</a>", "none"),
        ("<div class=filters><button>Show more</button></div>", "none"),
        ("<aside><button>Show more</button></aside>", "none"),
        ("<h3>Brand</h3><button>Show more</button>", "none"),
        ("<p>We have sold garden tools to the whole valley for sixty years.</p><button>Show more</button>", "none"),
        ("<button title=More><svg></svg></button>", "none"),
        ("<button>More</button>", "unsure More"),
    ]);
    assert_eq!(judged("<button>Show more</button>LIST"), "none");
    assert_eq!(judged("<ul id=list><li class=item>Ann<li class=item>Bo <button>Load more</button></ul>"), "none");
}

#[test]
fn sizes_and_other_sites() {
    assert_below(&[
        ("Show <b>10</b> <a href=?size=25>25</a> <a href=?size=50>50</a>", "none"),
        ("Per page: <b>1</b> <a href=?per_page=2>2</a> <a href=?per_page=3>3</a>", "unsure 2"),
        ("<b>2026</b> <a href=?y=2027>2027</a>", "none"),
        ("Rate this <button>1</button><button>2</button><button>3</button>", "none"),
        ("<a rel=next href=https://other.test/orders?page=2>Next</a>", "none"),
        ("<button hidden>Load more</button>", "none"),
    ]);
}

#[test]
fn the_pager_of_another_list() {
    assert_eq!(judged(&format!("<section>LIST</section><section>{OTHER}{PAGER}</section>")), "none");
    assert_eq!(judged(&format!("<section>LIST</section><section>{PAGER}{OTHER}</section>")), "none");
    assert_eq!(judged(&format!("<section>{OTHER}{PAGER}</section><section>LIST</section>")), "none");
    assert_eq!(judged(&format!("LIST<h2>Tools</h2>{OTHER}{PAGER}")), "none");
    assert_eq!(judged(&format!("{OTHER}{PAGER}<h2>People</h2>LIST")), "none");
    assert_eq!(judged(&format!("LIST{OTHER}{PAGER}")), "unsure Next");
    assert_eq!(judged(&format!("<dialog open>LIST</dialog>{PAGER}")), "none");
    assert_eq!(
        judged(&format!("LIST<a href=?a_page=2>Next ›</a><h2>Tools</h2>{OTHER}<a href=?b_page=2>Next</a>")),
        "next Next ›"
    );
}

#[test]
fn two_pagers_must_agree() {
    let link = |name: &str, href: &str| format!("<p><a name={name} href={href}>Next</a></p>");
    assert_eq!(judged(&format!("{}LIST{}", link("top", "?page=2"), link("end", "?page=2"))), "next end");
    assert_eq!(judged(&format!("{}LIST{}", link("top", "?a_page=2"), link("end", "?b_page=2"))), "unsure end, top");
}

#[test]
fn a_next_that_wraps_round_is_not_taken() {
    assert_eq!(at("https://shop.test/?page=2", "LIST<a href=?page=1>1</a> <b>2</b> <a href=?page=1>Next</a>"), "last");
}
