//! The words by which a person would name an element, the best first. Whether they name it alone is not known here.

use std::cell::LazyCell;
use std::iter::successors;

use super::Use;
use super::columns::Cell;
use super::figures::{best_first, is_figure};
use super::phrase::without_count;
use crate::sight::cards::is_row;
use crate::sight::classes::has_word;
use crate::sight::lines::{is_apparatus, lines};
use crate::sight::{caption, icons};
use crate::{DomNode, Node, Role, Tree};

/// In characters. Anything longer is prose.
const MAX_WORDS: usize = 120;
/// How many lines of a control or a row are offered.
pub(super) const MAX_LINES: usize = 5;
/// What has more lines is a part of the page, and neither a control nor a row.
pub(super) const MAX_ROW_LINES: usize = 24;
pub(super) const LEVELS: usize = 12;

/// What a press on `hit` is meant for: the control around it, or else `hit` itself.
pub fn pressed<'a>(tree: &'a Tree, hit: DomNode<'a>) -> DomNode<'a> {
    let control_at = |outer: DomNode<'a>| {
        let labelled = outer.related(".control").find(|control| tree.node_of(*control).is_some());
        labelled.or_else(|| tree.node_of(outer).filter(|node| node.is_control()).map(|_| outer))
    };
    if let Some(field) = drawn_box(tree, hit) {
        return field;
    }
    let Some(control) = around(hit).take_while(|outer| outer.frame() == hit.frame()).find_map(control_at) else {
        return hit;
    };
    let is_declared = tree.node_of(control).is_some_and(|node| node.role().is_interactive() || node.is_field());
    let count = || texts(tree, control, false).take(MAX_ROW_LINES + 1).count();
    // An icon in a row mostly does something else than the row, through a listener further up.
    let is_icon = || matches!(hit.tag(), "svg" | "path" | "use" | "i") || icons::name(hit).is_some();
    let is_apart = || texts(tree, hit, false).next().is_none() && is_icon() && (count() > 1 || is_row(tree, control));
    if !is_declared && (count() > MAX_ROW_LINES || is_apart()) { hit } else { control }
}

/// The box or switch that `hit` is the drawing of.
fn drawn_box<'a>(tree: &'a Tree, hit: DomNode<'a>) -> Option<DomNode<'a>> {
    let is_declared = |it: &DomNode| tree.node_of(*it).is_some_and(|node| node.role().is_interactive());
    let drawing = around(hit).take(3).take_while(|it| !is_declared(it) && texts(tree, *it, false).next().is_none());
    let is_widget = |it: &DomNode| has_word(*it, &["switch", "toggle", "checkbox", "radio"]);
    let controls: Vec<_> = drawing.filter(is_widget).last()?.descendants().filter(is_declared).take(2).collect();
    controls.first().copied().filter(|it| controls.len() == 1 && tree.node_of(*it).and_then(Node::tick).is_some())
}

/// Whether input that is meant for `wanted` does the same when it goes to `found`.
pub fn stands_for<'a>(tree: &'a Tree, found: DomNode<'a>, wanted: DomNode<'a>, purpose: Use) -> bool {
    let address = |it: DomNode| it.attr("href").filter(|link| !link.starts_with('#')).and(it.url("href"));
    let is_other_field = |it: DomNode| !wanted.contains(it) && tree.node_of(it).is_some_and(Node::is_field);
    let is_field = wanted.descendants().chain([wanted]).any(|it| tree.node_of(it).is_some_and(Node::is_field));
    let is_wrapper = found.contains(wanted)
        && match purpose {
            Use::Look | Use::Click => {
                tree.node_of(wanted).is_none_or(|node| !node.is_control()) && {
                    texts(tree, found, false).eq(texts(tree, wanted, false))
                        && texts(tree, wanted, false).next().is_some()
                }
            }
            _ => found.descendants().filter(|it| is_other_field(*it)).count() < if is_field { 1 } else { 2 },
        };
    let is_inner_control =
        around(found).take_while(|it| *it != wanted).any(|it| tree.node_of(it).is_some_and(Node::is_control));
    found == wanted
        || wanted.contains(found) && (purpose == Use::Look || !is_inner_control)
        || around(found).take(3).any(|label| label.related(".control").any(|control| control == wanted))
        || is_wrapper
        || purpose == Use::Click && address(found).is_some_and(|link| address(wanted) == Some(link))
}

/// What the element itself shows or is captioned with. None is a field's present value.
pub fn words_for<'a>(tree: &'a Tree, element: DomNode<'a>, purpose: Use) -> Vec<String> {
    let node = tree.node_of(element).filter(|node| node.role() != Role::Text);
    let shown: Vec<_> = texts(tree, element, false).take(MAX_LINES).collect();
    let holds_value = matches!(purpose, Use::Text | Use::Choice) || node.is_some_and(|node| node.value().is_some());
    let caption = LazyCell::new(|| node.and_then(caption::of));
    // A guessed caption may be a line's number, or the entry before the field in a list.
    let is_sure = |text: &str| {
        let start = caption.as_ref().and_then(|caption| tree.dom().nodes(caption.extent.clone()).next());
        let entry = start.and_then(|start| start.ancestors().take(LEVELS).find(|it| it.tag() == "li"));
        !is_figure(text) && entry.is_none_or(|entry| entry.contains(element))
    };
    let mut found = Vec::new();
    // A cell's value is another next time, and so may be what a grid calls its editor.
    let is_value =
        node.is_none_or(|node| node.is_field() || !node.role().is_interactive() || node.role() == Role::GridCell);
    let cell = Cell::around(element)
        .filter(|cell| is_value && !(cell.is_leading(tree) && cell.words(tree).is_some_and(|it| !is_figure(&it))));
    found.extend(cell.and_then(|cell| cell.header(tree)));
    if let Some(node) = node {
        found.extend(
            node.seen_label().filter(|seen| seen.caption.is_none() || is_sure(&seen.text)).map(|seen| seen.text),
        );
        let has_content = shown.iter().any(|text| node.label().contains(text.as_str()));
        let is_own = !(node.label_is_content() || holds_value && has_content) || shown.is_empty();
        found.extend(is_own.then(|| node.label().to_owned()));
        if holds_value || node.is_field() {
            found.extend(caption.as_ref().map(|caption| caption.text.clone()).filter(|text| is_sure(text)));
        }
    }
    let dom = tree.dom();
    let labels =
        dom.nodes(dom.extent()).filter(|it| it.tag() == "label" && it.related(".control").any(|of| of == element));
    let named = element.related(".aria-labelledby").take(1).filter(|_| holds_value || node.is_some_and(Node::is_field));
    for label in named.chain(labels).filter_map(|label| texts(tree, label, true).next()) {
        // Its name may go on with a sentence of help.
        let at = found.iter().position(|long| long.starts_with(&label));
        found.insert(at.unwrap_or(found.len()), label);
    }
    found.extend(element.attr("placeholder").map(str::to_owned));
    if !holds_value {
        found.extend(best_first(shown));
        found.extend(node.filter(|node| node.label_is_content()).map(|node| node.label().to_owned()));
    }
    found.extend(icons::tooltip(element).filter(|_| !holds_value).map(str::to_owned));
    found.extend(node.map(|node| node.label().to_owned()));
    // A count is another tomorrow.
    tidy(found.iter().flat_map(|text| [without_count(text).unwrap_or(text), text]).map(str::to_owned))
}

pub(super) fn around(element: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    successors(Some(element), |it| it.parent())
}

/// Its lines, perhaps without those of its buttons and fields.
pub(super) fn texts<'a>(tree: &'a Tree, element: DomNode<'a>, is_bare: bool) -> impl Iterator<Item = String> {
    lines(tree, element.extent(), move |it| is_bare && it != element && is_apparatus(tree, it)).map(|line| line.text)
}

pub(super) fn trimmed(text: &str) -> &str {
    let words = text.trim_end_matches([' ', '*', ':', '\u{a0}', '\u{2009}', '\u{200b}']).trim_start_matches(['*', ' ']);
    if words.is_empty() { text.trim() } else { words }
}

pub(super) fn tidy(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    let is_icon = |sign: char| matches!(sign, '\u{e000}'..='\u{f8ff}');
    for text in texts.map(|text| crate::view::single_spaced(trimmed(text.replace(is_icon, " ").trim()))) {
        if (1..=MAX_WORDS).contains(&text.chars().count()) && !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}
