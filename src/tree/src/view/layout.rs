//! Which nodes of a snapshot get a line of their own, share one, or go without saying.

use crate::{Node, NodeId, Role};

/// How many nodes away from its text a label is looked for.
pub(super) const LABEL_REACH: u32 = 12;
/// A card with more nodes, or with a longer text, keeps its lines.
const MAX_CARD_NODES: usize = 40;
const MAX_CARD_LETTERS: usize = 300;

/// Whether a card is small and plain enough to stand on one line.
pub(super) fn fits_one_line<'a>(nodes: impl IntoIterator<Item = Node<'a>>) -> bool {
    let is_plain = |node: Node| {
        !is_container(node) && !matches!(node.role(), Role::Row | Role::ListItem | Role::Heading | Role::Blockquote)
            || node.is_control() && node.tag() != "select"
    };
    let mut all = nodes.into_iter().flat_map(Node::subtree);
    all.by_ref().take(MAX_CARD_NODES).all(|node| is_plain(node) && node.label().len() < MAX_CARD_LETTERS)
        && all.next().is_none()
}

/// Whether the node gets a line of its own, with what it holds below it.
pub(super) fn is_container(node: Node<'_>) -> bool {
    use Role::*;
    match node.role() {
        Row | ListItem | Text | Image => false,
        role if role.is_cell() => false,
        List | Group | Figure | Generic | Paragraph | Caption | Term | Definition | Separator | Note | Document => {
            !node.label().is_empty() && !node.label_is_content()
        }
        role => !role.is_wrapper() || !node.label().is_empty(),
    }
}

/// Whether a run of text is shown anyway, as the label of a control or container near it.
/// In a row or a heading it must be a label in the same cell or heading, or that would be left empty.
pub(super) fn is_said_by_neighbour(run: Node<'_>, in_one_line: bool) -> bool {
    let near = || {
        let id = run.id().0;
        run.tree().range(NodeId(id.saturating_sub(LABEL_REACH).max(1))..NodeId(id + LABEL_REACH))
    };
    let says_it = |other: Node| {
        !other.label_is_content() && (other.is_control() || is_container(other)) && other.label().contains(run.label())
    };
    run.repeats_label() && near().filter(|other| !in_one_line || other.container() == run.container()).any(says_it)
}
