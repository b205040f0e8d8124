//! The buttons that the rows of a list repeat.

use std::collections::{HashMap, HashSet};

use crate::{Node, NodeId, Role};

/// A button that so many rows have is shown in the first one only.
pub(super) const MANY_ROWS: usize = 6;
pub(super) const MAX_BUTTON_LETTERS: usize = 30;
/// How many other buttons each is compared with.
const MAX_COMPARED: usize = 250;

pub(super) struct Buttons {
    titles: HashMap<NodeId, String>,
    twins: HashSet<String>,
    /// For each title that is repeated, whether most rows of its list have it.
    is_in_most_rows: HashMap<String, bool>,
}

impl Buttons {
    pub fn among(nodes: &[Node<'_>]) -> Self {
        let buttons =
            nodes.iter().filter(|node| is_button(**node) && node.states().words().all(|word| word == "clickable"));
        let titles: Vec<_> =
            buttons.map(|button| (button.id(), button.title())).filter(|(_, title)| !title.is_empty()).collect();
        let mut spans: HashMap<&str, (NodeId, NodeId, usize)> = HashMap::new();
        for (id, title) in &titles {
            let (_, last, count) = spans.entry(title).or_insert((*id, *id, 0));
            (*last, *count) = (*id, *count + 1);
        }
        let twins = spans.iter().filter(|(_, (.., count))| *count > 1).map(|(title, _)| (*title).to_owned()).collect();
        spans.retain(|_, (.., count)| *count >= MANY_ROWS);
        let leads = |(first, last, count): (NodeId, NodeId, usize)| {
            spans
                .values()
                .take(MAX_COMPARED)
                .all(|(from, to, others)| *others < 2 * count || *to < first || *from > last)
        };
        let is_in_most_rows = spans.iter().map(|(title, span)| ((*title).to_owned(), leads(*span))).collect();
        Self { titles: titles.into_iter().collect(), twins, is_in_most_rows }
    }

    /// Such a button says nothing without its row.
    pub fn is_repeated(&self, node: Node<'_>) -> bool {
        self.titles.get(&node.id()).is_some_and(|title| self.twins.contains(title))
    }

    pub fn in_most_rows(&self, node: Node<'_>) -> Option<&String> {
        self.titles.get(&node.id()).filter(|title| self.is_in_most_rows.get(*title) == Some(&true))
    }
}

pub(super) fn is_button(node: Node<'_>) -> bool {
    let is_plain = node.states().clickable && node.role() == Role::Generic && node.label().len() <= MAX_BUTTON_LETTERS;
    (node.role() == Role::Button || is_plain) && !node.is_field()
}
