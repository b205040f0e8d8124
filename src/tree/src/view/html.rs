//! A tree from HTML that was only fetched, so that it can be shown like a page that a browser drew.

use std::fmt::Write;
use std::rc::Rc;

use ego_tree::iter::Edge;
use html5ever::ParseOpts;
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use scraper::node::Element;
use scraper::{Html, HtmlTreeSink, Node};

use crate::capture::{FIELD_END, Fact, VERSION};
use crate::dom::usual_display;
use crate::{Capture, Display, DomNode, Frame, Tree};

/// The parser's time grows with the depth times the length, so both are checked after every few tags.
const MAX_DEPTH: usize = 2500;
const MAX_NODES: usize = 600_000;
const TAGS_BETWEEN_CHECKS: usize = 200;
/// A page with no more text than this is read with its `noscript`, if that adds the second amount.
const MAX_SHELL_BYTES: usize = 1000;
const MIN_FALLBACK_BYTES: usize = 500;

/// The steps below in one, for a caller that may carry the HTML parser. The engine does not.
pub fn tree_of_html(html: &str, url: &str) -> Result<Tree, String> {
    let read = |with_noscript| tree_of_capture(capture_of_html(html, url, with_noscript)?);
    read(false).map(|tree| if may_be_shell(&tree, html) { fuller_of(tree, read(true).ok()) } else { tree })
}

pub fn tree_of_capture(source: String) -> Result<Tree, String> {
    let capture = Capture::parse(source).map_err(|error| error.to_string())?;
    Ok(Tree::build(vec![Frame::top(Rc::new(capture))]))
}

/// A shell that scripts would fill may have the whole page in `noscript`.
pub fn may_be_shell(tree: &Tree, html: &str) -> bool {
    shown_bytes(tree) <= MAX_SHELL_BYTES && html.contains("<noscript")
}

/// The shell stays if `noscript` holds only a plea to turn scripts on.
pub fn fuller_of(shell: Tree, with_noscript: Option<Tree>) -> Tree {
    with_noscript.filter(|tree| shown_bytes(tree) > shown_bytes(&shell) + MIN_FALLBACK_BYTES).unwrap_or(shell)
}

fn shown_bytes(tree: &Tree) -> usize {
    let shown = tree.dom().nodes(tree.dom().extent()).filter(|node| node.is_visible());
    shown.filter_map(DomNode::text).map(|text| text.trim().len()).sum()
}

/// What the probe would send. No script runs and no style sheet applies, so each tag has its usual layout.
pub fn capture_of_html(html: &str, url: &str, with_noscript: bool) -> Result<String, String> {
    let document = parse(html, !with_noscript)?;
    let named = |tag| document.root_element().descendent_elements().find(|element| element.value().name() == tag);
    let title: String = named("title").into_iter().flat_map(|title| title.text()).collect();
    let base = named("base").and_then(|base| url::Url::parse(url).ok()?.join(base.attr("href")?).ok());
    let mut source = String::new();
    let mut field = |parts: &[&str]| {
        source.extend(parts.iter().flat_map(|part| part.split(FIELD_END)));
        source.push(FIELD_END);
    };
    for header in [VERSION, "", url, "", url, base.as_ref().map_or(url, |base| base.as_str()), title.trim()] {
        field(&[header]);
    }
    let (mut count, mut preformatted, mut skipped) = (0_u32, 0_usize, None);
    for edge in document.root_element().traverse() {
        match edge {
            Edge::Close(node) if skipped == Some(node.id()) => skipped = None,
            _ if skipped.is_some() => {}
            Edge::Open(node) => match node.value() {
                Node::Element(element) if is_unseen(element, with_noscript) => skipped = Some(node.id()),
                Node::Element(element) => {
                    (count, preformatted) = (count + 1, preformatted + usize::from(element.name() == "pre"));
                    field(&[&opening(element, count, preformatted > 0)]);
                    element.attrs().for_each(|(name, value)| field(&["@", name.trim_start_matches('.'), " ", value]));
                }
                Node::Text(text) => field(&["\"", text]),
                _ => {}
            },
            Edge::Close(node) => {
                if let Node::Element(element) = node.value() {
                    preformatted -= usize::from(element.name() == "pre");
                    field(&[">"]);
                }
            }
        }
    }
    Ok(source)
}

fn parse(html: &str, scripting_enabled: bool) -> Result<Html, String> {
    let options =
        ParseOpts { tree_builder: TreeBuilderOpts { scripting_enabled, ..Default::default() }, ..Default::default() };
    let mut parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options);
    for (index, piece) in html.split_inclusive('>').enumerate() {
        parser.process(piece.into());
        if index % TAGS_BETWEEN_CHECKS == 0 {
            let so_far = parser.tokenizer.sink.sink.0.borrow();
            let depth = so_far.tree.nodes().next_back().map_or(0, |last| last.ancestors().count());
            if depth > MAX_DEPTH || so_far.tree.nodes().len() > MAX_NODES {
                return Err(format!("its HTML has over {MAX_NODES} nodes or {MAX_DEPTH} levels"));
            }
        }
    }
    Ok(parser.finish())
}

fn is_unseen(element: &Element, with_noscript: bool) -> bool {
    matches!(element.name(), "head" | "script" | "style" | "template" | "iframe" | "title")
        || element.name() == "noscript" && !with_noscript
}

/// Hidden only until a script runs: the whole page, or a part that React streams in late.
fn awaits_script(element: &Element) -> bool {
    matches!(element.name(), "html" | "body") || element.attr("id").is_some_and(|id| id.starts_with("S:"))
}

fn opening(element: &Element, id: u32, preformatted: bool) -> String {
    let is_hidden = element.attr("hidden").is_some()
        || element.attr("type") == Some("hidden")
        || element.name() == "dialog" && element.attr("open").is_none()
        || element.attr("style").is_some_and(|style| style.replace(' ', "").contains("display:none"));
    let display = match usual_display(element.name()) {
        _ if is_hidden && !awaits_script(element) => Some(Fact::Unrendered),
        Display::Inline => None,
        Display::InlineBlock => Some(Fact::InlineBlock),
        Display::Block => Some(Fact::Block),
        Display::ListItem => Some(Fact::ListItem),
        Display::TableCell => Some(Fact::TableCell),
    };
    let mut out = String::new();
    let _ = write!(out, "<{} {id} ", element.name());
    let is_struck = matches!(element.name(), "s" | "strike")
        || element.attr("style").is_some_and(|style| style.contains("line-through"));
    let facts =
        display.into_iter().chain(preformatted.then_some(Fact::KeepsSpaces)).chain(is_struck.then_some(Fact::Struck));
    out.extend(facts.map(|fact| char::from(fact as u8)));
    out
}
