use super::*;
use crate::fixture::parsed;
use crate::{ElementRef, Frame};

fn plain(html: &str) -> String {
    written(&page(html), TextOptions::default())
}

fn markdown(html: &str) -> String {
    written(&page(html), TextOptions { format: Format::Markdown, ..Default::default() })
}

#[test]
fn blocks_are_lines_and_white_space_collapses() {
    let html = "<h1> Tea </h1><p>one\n <b>t</b>wo&nbsp;th&shy;ree<br>four</p><div>five</div><div><div>six</div></div>";
    assert_eq!(plain(html), "Tea\n\none two three\nfour\n\nfive\nsix");
}

#[test]
fn preformatted_text_keeps_its_indentation() {
    assert_eq!(plain("<pre>if a:\n    <b>b</b> <i>c</i>\n\nd</pre>"), "if a:\n    b c\n\nd");
}

#[test]
fn empty_cells_keep_their_columns() {
    assert_eq!(plain("<table><tr><td></td><td>a</td><td></td><td><p>b</p></td><tr><td>c</table>"), "\ta\t\tb\nc");
}

#[test]
fn hidden_text_comes_only_on_request() {
    let tree = page("<p>seen</p><div hidden>unseen</div>");
    assert_eq!(written(&tree, TextOptions::default()), "seen");
    assert_eq!(written(&tree, TextOptions { hidden: true, ..Default::default() }), "seen\n\nunseen");
}

#[test]
fn markdown_has_every_kind_of_block() {
    let html = "<h2>A <em>b</em></h2><p><strong>c </strong><a href='x_(y)'>d</a> <code>e*</code> <img alt=f src=/f.png></p>
        <ol start=3><li>g<ul><li>h</ul><li><p>i</ol><blockquote><p>j<p>k</blockquote><hr>
        <pre><code class=language-sh>l ```</code></pre><table><tr><th>m<th>n<tr><td>o|p<td><a href=/q><img alt=q></a></table>";
    let expected = "## A *b*\n\n**c** [d](http://localhost/docs/x_(y)) `e*` ![f](http://localhost/f.png)\n\n\
        3. g\n    - h\n4. i\n\n> j\n>\n> k\n\n---\n\n````sh\nl ```\n````\n\n\
        | m | n |\n| --- | --- |\n| o\\|p | [q](http://localhost/q) |";
    assert_eq!(markdown(html), expected);
}

#[test]
fn text_that_looks_like_markdown_stays_text() {
    let html = "<p># a *b* snake_case _c_ &lt;img> [d](e) [f]<b></b>(g)<p>1. h<p><a href='/i)'>[j]</a> <a href='javascript:k'>k</a>";
    let expected =
        "\\# a \\*b\\* snake_case \\_c\\_ \\<img> [d\\](e) [f]\\(g)\n\n1\\. h\n\n[\\[j\\]](http://localhost/i%29) k";
    assert_eq!(markdown(html), expected);
}

#[test]
fn an_article_keeps_its_title_and_loses_the_furniture() {
    let prose = "Tea has been carried along this quay for longer than anybody who works here can now remember.";
    let tree = page(&format!(
        "<div class=has-sidebar><header><h1><a href=/>Shop</a></h1></header><nav>Menu</nav><h1>Tea</h1>
         <div><p>{prose}</p><div class=share-bar>Share</div><h2>More</h2><p>{prose}</p></div>
         <div id=comments><p>{prose}</p></div><div>Imprint</div></div>"
    ));
    let omit = furniture(&tree, tree.dom().extent());
    assert_eq!(
        written(&tree, TextOptions { omit: &omit, ..Default::default() }),
        format!("Tea\n\n{prose}\n\nMore\n\n{prose}")
    );
}

#[test]
fn visible_frames_that_failed_are_reported_even_from_parts_that_are_not_walked() {
    let failed = |id, reason: &str| Frame::child(ElementRef { frame: 0, id }, Err(reason.into()));
    let tree = Tree::build(vec![
        Frame::top(parsed("<iframe/><pre><iframe/></pre><iframe facts='n'/>")),
        failed(3, "plain"),
        failed(5, "in code"),
        failed(6, "hidden"),
    ]);
    for format in [Format::Plain, Format::Markdown] {
        let options = TextOptions { format, hidden: true, ..TextOptions::default() };
        assert_eq!(text_report(&tree, tree.dom().extent(), options).frame_errors, ["plain", "in code"]);
    }
}
