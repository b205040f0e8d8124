//! The rows and cards that tell controls with the same label apart.

use std::collections::HashMap;

use super::apart::told_apart;
use crate::sight::cards::{card, is_row, place_of};
use crate::sight::classes::classes;
use crate::{DomNode, Node, Role, SharedSort};

const TITLE_LETTERS: usize = 40;
/// A link with a longer label names its own subject, as a button such as "Edit" does not.
const MAX_LINK_LETTERS: usize = 12;

/// A row or card with a control in it that others have too.
pub(super) struct Card<'a> {
    pub element: DomNode<'a>,
    pub title: String,
}

/// Each set of controls that share a label and do different things, in reading order.
pub(super) fn twins<'a>(controls: &[Node<'a>], counts: impl Fn(Node<'a>) -> bool) -> Vec<Vec<Node<'a>>> {
    let mut sets: HashMap<_, Vec<Node>> = HashMap::new();
    for control in controls.iter().filter(|control| counts(**control)) {
        sets.entry(control.twin_key()).or_default().push(*control);
    }
    let differ = |set: &Vec<Node>| match set.as_slice() {
        [only] => only.label().is_empty() && only.seen_label().is_none(),
        [first, rest @ ..] => {
            rest.iter().any(|other| other.attr("href").is_none() || other.attr("href") != first.attr("href"))
        }
        [] => false,
    };
    let mut sets: Vec<_> = sets.into_values().filter(differ).collect();
    sets.shared_sort_by_key(|set| set.first().map(|first| first.id()));
    sets
}

pub(super) fn may_need_card(control: Node<'_>) -> bool {
    control.role() != Role::Link
        || (1..=MAX_LINK_LETTERS).contains(&control.label().len())
            && control.gap() != crate::Gap::None
            && !control.container().is_some_and(|outer| outer.role() == Role::Paragraph)
}

/// In reading order, and none within another. Rows that the tree has already are left to it.
pub(super) fn cards<'a>(twins: &[Vec<Node<'a>>]) -> Vec<Card<'a>> {
    let mut found = Vec::new();
    for set in twins.iter().filter(|set| set.len() > 1 && set.iter().all(|twin| may_need_card(*twin))) {
        let (Some(tree), mut elements) =
            (set.first().map(|first| first.tree()), Vec::from_iter(set.iter().filter_map(|twin| twin.dom())))
        else {
            continue;
        };
        elements.shared_sort_by_key(|element| element.id());
        let mut cards: Vec<_> = elements.iter().map(|twin| (card(*twin, &elements, tree), *twin)).collect();
        // Twins in a header and a footer are told apart by those.
        let kinds: Vec<_> = cards.iter().map(|(card, _)| (card.tag(), classes(*card).next())).collect();
        let mut at = 0..;
        cards.retain(|_| {
            at.next().is_some_and(|at: usize| {
                kinds
                    .get(at.saturating_sub(1)..kinds.len().min(at + 2))
                    .is_some_and(|near| near.iter().filter(|kind| Some(*kind) == kinds.get(at)).count() > 1)
            })
        });
        let words: Vec<_> = cards.iter().map(|(card, twin)| place_of(tree, *card, *twin, &elements)).collect();
        let titled = cards.into_iter().zip(told_apart(&words, TITLE_LETTERS)).filter(|(_, title)| !title.is_empty());
        found.extend(titled.map(|((element, _), title)| Card { element, title }).filter(|card| {
            !tree.node_of(card.element).is_some_and(|node| node.role().is_landmark() || node.role().is_cell())
                && (is_row(tree, card.element) || !card.element.ancestors().take(3).any(|outer| outer.tag() == "tr"))
        }));
    }
    found.shared_sort_by_key(|card| card.element.id());
    found.dedup_by(|inner, outer| outer.element.contains(inner.element));
    found
}
