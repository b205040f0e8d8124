//! Which changes make up a new view, to be shown whole, and which are announcements.

use super::Change;
use crate::sight::cards::{has_peer, is_row};
use crate::sight::classes::has_word;
use crate::sight::lines::{is_apparatus, joined, lines};
use crate::{DomId, DomNode, Node, Role, Tree};

/// Fewer new things than this are told one by one.
const MIN_FRESH: usize = 4;
const NEWS: [&str; 12] = [
    "toast", "snackbar", "snack", "alert", "flash", "error", "success", "warning", "notice", "invalid", "red", "danger",
];
const CARD_LEVELS: usize = 6;
/// In DOM nodes.
const MAX_CARD: usize = 200;
/// In nodes.
const MAX_ANNOUNCEMENT: usize = 12;

/// The parts of the page of which so much is new that the rest belongs with it, in reading order.
pub fn new_areas<'a>(after: &'a Tree, changes: &[Change<'a>]) -> Vec<DomNode<'a>> {
    let mut fresh: Vec<_> =
        changes.iter().flat_map(|change| leaves_of(*change)).map(|leaf| leaf.extent().start).collect();
    if fresh.len() < MIN_FRESH {
        return Vec::new();
    }
    let mut all: Vec<_> =
        after.root().subtree().filter(|node| is_leaf(*node)).map(|leaf| leaf.extent().start).collect();
    fresh.sort_unstable();
    all.sort_unstable();
    let count = |ids: &[DomId], part: DomNode| {
        ids.partition_point(|id| *id < part.extent().end) - ids.partition_point(|id| *id < part.id())
    };
    let mut areas: Vec<DomNode> = Vec::new();
    let mut judged_to = DomId(0);
    for leaf in fresh.iter().filter_map(|id| after.dom().get(*id)) {
        if leaf.id() < judged_to {
            continue;
        }
        let is_free = |outer: &DomNode| {
            outer.tag() != "html" && outer.id() >= judged_to.min(areas.last().map_or(DomId(0), |it| it.extent().end))
        };
        let around =
            leaf.ancestors().take_while(is_free).take_while(|outer| count(&fresh, *outer) * 4 >= count(&all, *outer));
        let Some(mut area) = around.filter(|outer| count(&fresh, *outer) * 2 > count(&all, *outer)).last() else {
            continue;
        };
        // A sidebar that stayed is no part of the view beside it.
        let whole = count(&fresh, area);
        while let Some(inner) =
            area.children().find(|inner| count(&fresh, *inner) * 10 >= whole * 8).filter(|_| !is_unit(after, area))
        {
            area = inner;
        }
        judged_to = area.extent().end.max(leaf.extent().end);
        if count(&fresh, area) >= MIN_FRESH {
            areas.push(area);
        }
        if !area.contains(leaf) {
            areas.pop_if(|last| *last == area && area.id() < leaf.id());
        }
    }
    areas.sort_by_key(|area| area.id());
    areas.dedup_by(|inner, outer| outer.contains(*inner));
    areas
}

/// The nodes that vanished, with those of one card gathered under its words.
pub fn by_cards<'a>(gone: &[Node<'a>]) -> Vec<(Node<'a>, Option<String>)> {
    let card_of = |node: &Node<'a>| {
        let is_gone = |card: &DomNode| {
            node.tree()
                .nodes_in(card.extent())
                .iter()
                .all(|it| gone.binary_search_by_key(&it.id(), |other| other.id()).is_ok())
        };
        let around =
            node.dom()?.ancestors().take(CARD_LEVELS).take_while(|it| it.descendants().nth(MAX_CARD).is_none());
        around.take_while(is_gone).filter(|it| has_peer(*it) || is_row(node.tree(), *it)).last()
    };
    let cards: Vec<_> = gone.iter().map(|node| (*node, card_of(node))).collect();
    let runs = cards.chunk_by(|(_, one), (_, next)| one.is_some() && one == next);
    let words = |node: Node<'a>, card: DomNode<'a>| {
        joined(lines(node.tree(), card.extent(), |it| it != card && is_apparatus(node.tree(), it)), 200)
    };
    runs.filter_map(|run| {
        run.first().map(|(node, card)| (*node, card.filter(|_| run.len() > 1).map(|card| words(*node, card))))
    })
    .collect()
}

/// Whether it is shown whole or not at all.
fn is_unit(tree: &Tree, area: DomNode<'_>) -> bool {
    tree.is_dialog(area)
        || tree.node_of(area).is_some_and(|node| {
            matches!(node.role(), Role::Form | Role::Main | Role::Menu) || node.is_control() || node.role().is_table()
        })
}

fn is_leaf(node: Node<'_>) -> bool {
    node.contents().next().is_none() && (node.role() == Role::Text || node.is_control()) && node.tag() != "option"
}

fn leaves_of(change: Change<'_>) -> Vec<Node<'_>> {
    let node = match change {
        Change::Added(node) => node,
        Change::Changed { before, after }
            if after.container().is_some() && super::words(before, 200) != super::words(after, 200) =>
        {
            after
        }
        _ => return Vec::new(),
    };
    if is_announcement(node) { Vec::new() } else { node.subtree().filter(|inner| is_leaf(*inner)).collect() }
}

/// Whether the node is a toast, an alert or an error message, by its role or its looks.
pub fn is_announcement(node: Node<'_>) -> bool {
    let announces = |element: DomNode| {
        let has_role = node.tree().node_of(element).is_some_and(|it| matches!(it.role(), Role::Alert | Role::Status));
        let is_live = element.attr("aria-live").is_some_and(|live| live != "off");
        (has_role
            || is_live
            || has_word(element, &NEWS)
                && !has_word(element, &["badge", "btn", "button", "label", "tag", "bg", "border", "zone"]))
            && element.descendants().nth(5 * MAX_ANNOUNCEMENT).is_none()
    };
    !node.is_field()
        && node.subtree().nth(MAX_ANNOUNCEMENT).is_none()
        && std::iter::successors(node.dom(), |it| it.parent()).take(5).any(announces)
}
