//! The row or card that a control belongs to, be it a `tr` or a `div`.

use std::iter::successors;

use super::classes::{classes, ends_in};
use super::lines::{is_apparatus, joined, lines};
use crate::{DomNode, Node, Role, Tree};

const LEVELS: usize = 10;
/// In DOM nodes.
const MAX_SIZE: usize = 400;
/// How many neighbours are compared with an element, to learn whether it is one of many.
const NEIGHBOURS: usize = 4;
const TEXT_BYTES: usize = 600;

/// The largest thing around `control` that holds none of its `twins`, which are in reading order.
pub(crate) fn card<'a>(control: DomNode<'a>, twins: &[DomNode<'a>], tree: &'a Tree) -> DomNode<'a> {
    let at = twins.partition_point(|twin| twin.id() < control.id());
    let near = || twins.iter().skip(at.saturating_sub(1)).take(3).filter(|twin| !control.contains(**twin));
    let mut card = control;
    for outer in control.ancestors().take(LEVELS) {
        let is_too_wide = outer.tag() == "body" || outer.rendered().nth(MAX_SIZE).is_some();
        if is_too_wide || near().any(|twin| outer.contains(*twin)) {
            break;
        }
        card = outer;
        if (is_row(tree, outer) || is_region(tree, outer)) && !words_of(tree, outer, control).is_empty() {
            break;
        }
    }
    card
}

/// The card's words apart from `control`; for one that has none, the words that lead up to it.
pub(crate) fn words_of<'a>(tree: &'a Tree, card: DomNode<'a>, control: DomNode<'a>) -> String {
    let read = |part: DomNode<'a>| {
        let skips = |inner| inner == control || inner != card && is_apparatus(tree, inner);
        joined(lines(tree, part.extent(), skips), TEXT_BYTES)
    };
    if card != control {
        let held = || card.descendants().filter_map(|inner| tree.node_of(inner)?.value()).collect::<Vec<_>>().join(" ");
        return Some(read(card)).filter(|words| !words.is_empty()).unwrap_or_else(held).trim().to_owned();
    }
    let is_plain = |it: &DomNode| !tree.node_of(*it).is_some_and(Node::is_control);
    let before = successors(card.previous(), |it| it.previous()).take(NEIGHBOURS).take_while(is_plain);
    before.map(read).find(|words| !words.is_empty()).unwrap_or_default()
}

/// A row by its tag, its role or its class.
pub(crate) fn is_row(tree: &Tree, element: DomNode<'_>) -> bool {
    matches!(element.tag(), "tr" | "li")
        || tree.node_of(element).is_some_and(|node| matches!(node.role(), Role::Row | Role::ListItem | Role::Article))
        || ends_in(element, &["card", "tile"])
}

/// A part of the page that stands by itself.
pub(crate) fn is_region(tree: &Tree, element: DomNode<'_>) -> bool {
    matches!(element.tag(), "section" | "fieldset" | "body")
        || tree.is_dialog(element)
        || tree.node_of(element).is_some_and(|node| node.role().is_landmark())
}

/// Whether two neighbours are entries of one list, and not the cells or parts of one entry.
pub(crate) fn are_peers(first: DomNode<'_>, second: DomNode<'_>) -> bool {
    let is_cell = |it: DomNode| {
        matches!(it.tag(), "td" | "th")
            || it.attr("role").is_some_and(|role| role.ends_with("cell"))
            || classes(it).flat_map(super::classes::words).any(|word| ["cell", "col", "column"].contains(&word))
    };
    let start = |it: DomNode<'_>| {
        let mut inside = it.children().filter(|inner| inner.text().is_none());
        inside.next().map(|inner| (inner.tag().to_owned(), classes(inner).next().map(str::to_owned)))
    };
    let is_alike = match (classes(first).next(), classes(second).next()) {
        (None, None) => {
            !matches!(first.tag(), "div" | "span" | "") || start(first).is_some() && start(first) == start(second)
        }
        (own, other) => own == other,
    };
    first != second && first.tag() == second.tag() && is_alike && !is_cell(first)
}

/// Whether a neighbour is built like it.
pub(crate) fn has_peer(element: DomNode<'_>) -> bool {
    let side = |step: fn(DomNode<'_>) -> Option<DomNode<'_>>| {
        successors(step(element), |it| step(*it)).take(NEIGHBOURS).any(|other| are_peers(element, other))
    };
    side(|it| it.previous()) || side(|it| it.next())
}

/// The words of the row or card that tell each of `twins` from the others, cut to about `limit` letters.
pub fn places_of<'a>(tree: &'a Tree, twins: &[DomNode<'a>], limit: usize) -> Vec<String> {
    let words: Vec<_> = twins.iter().map(|twin| words_of(tree, card(*twin, twins, tree), *twin)).collect();
    crate::view::told_apart(&words, limit)
}

impl Node<'_> {
    /// Equal for controls that look the same.
    pub(crate) fn twin_key(self) -> (Role, String) {
        let title = self.title();
        (self.role(), if title.is_empty() { self.attr("class").unwrap_or_default().to_owned() } else { title })
    }
}
