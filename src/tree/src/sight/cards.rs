//! The row or card that a control belongs to, be it a `tr` or a `div`.

use std::iter::successors;

use super::classes::{classes, ends_in, has_word};
use super::flat;
use super::lines::{is_apparatus, joined, lines};
use crate::{DomNode, Node, Role, Tree};

const LEVELS: usize = 10;
/// In DOM nodes.
const MAX_SIZE: usize = 400;
/// How many neighbours are compared with an element, to learn whether it is one of many.
const NEIGHBOURS: usize = 4;
/// How many nodes of each are looked at for that.
const PEER_REACH: usize = 40;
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

/// The card's words apart from `control`, or if it has none the values of its fields.
pub(crate) fn words_of<'a>(tree: &'a Tree, card: DomNode<'a>, control: DomNode<'a>) -> String {
    let skips = |inner| inner == control || inner != card && is_apparatus(tree, inner);
    let values =
        || card.descendants().filter(|inner| *inner != control).filter_map(|inner| tree.node_of(inner)?.value());
    let words = joined(lines(tree, card.extent(), skips), TEXT_BYTES);
    if words.is_empty() { values().take(NEIGHBOURS).collect::<Vec<_>>().join(" ").trim().to_owned() } else { words }
}

/// The words of the control's card, or of its row in a list whose rows have no element.
pub(crate) fn place_of<'a>(tree: &'a Tree, card: DomNode<'a>, control: DomNode<'a>, twins: &[DomNode<'a>]) -> String {
    let beside =
        || flat::row_of(tree, card, twins).map(|row| joined(lines(tree, row, |it| is_apparatus(tree, it)), TEXT_BYTES));
    Some(words_of(tree, card, control)).filter(|words| !words.is_empty()).or_else(beside).unwrap_or_default()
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
    if first == second || first.tag() != second.tag() || first.text().is_some() {
        return false;
    }
    let is_cell = matches!(first.tag(), "td" | "th") || first.attr("role").is_some_and(|role| role.ends_with("cell"));
    let is_column = has_word(first, &["cell", "col", "column"]);
    let shares_class = classes(first).any(|class| classes(second).any(|other| other == class));
    let is_bare = classes(first).chain(classes(second)).next().is_none();
    let is_built_alike = || {
        let (own, its) = (first_texts(first), first_texts(second));
        let is_nested = own.first().is_some_and(|(depth, ..)| *depth > 1);
        own.first() == its.first() && is_nested && (!is_column || own.len() > 1 && its.len() > 1)
    };
    let is_plainly_alike = shares_class && !is_column || is_bare && !matches!(first.tag(), "div" | "span");
    !is_cell && (is_plainly_alike || (shares_class || is_bare) && is_built_alike())
}

/// How deep each of the first two texts lies, and in what.
fn first_texts(element: DomNode<'_>) -> Vec<(usize, &str, Option<&str>)> {
    let is_words = |it: &DomNode| it.text().is_some_and(|text| text.contains(char::is_alphanumeric));
    let texts = element.rendered().take(PEER_REACH).filter(is_words).filter_map(DomNode::parent);
    let depth =
        |holder: DomNode| successors(Some(holder), |it| it.parent()).take_while(|it| element.contains(*it)).count();
    texts
        .filter(|holder| holder.tag() != "button")
        .take(2)
        .map(|holder| (depth(holder), holder.tag(), classes(holder).next()))
        .collect()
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
    let words: Vec<_> = twins.iter().map(|twin| place_of(tree, card(*twin, twins, tree), *twin, twins)).collect();
    crate::view::told_apart(&words, limit)
}

impl Node<'_> {
    /// Equal for controls that look the same.
    pub(crate) fn twin_key(self) -> (Role, String) {
        let title = self.title();
        (self.role(), if title.is_empty() { self.attr("class").unwrap_or_default().to_owned() } else { title })
    }
}
