//! A snapshot within a budget. What is cut is the middle of long lists and prose, not the fields and buttons after them.

use super::buttons::{Buttons, MANY_ROWS, MAX_BUTTON_LETTERS, is_button};
use super::is_announcement;
use super::joining::{joined_boxes, joined_short_lines};
use super::line::quoted;
use super::snapshot::{Piece, Style, write};
use crate::sight::cards::are_peers;
use crate::{DomNode, Gap, Node, Role};

/// About what a ref, a role and quotes take.
const CONTROL_LETTERS: usize = 14;
/// A paragraph is seldom what the next action needs, so its letters count this many times.
const PROSE_WEIGHT: usize = 3;
/// A list with more controls than this is searched, not read, so only its start is shown.
const MANY_CONTROLS: usize = 250;
const LONG_LIST_LETTERS: usize = 700;
/// In nodes, a caption with its description.
const MAX_LEAD_IN: usize = 4;
/// For the fields and buttons that come after the budget is spent.
const FORM_LETTERS: usize = 3000;
const LAST_BUTTONS: usize = 6;

pub struct Excerpt {
    pub text: String,
    pub is_cut: bool,
}

/// Shows `nodes` in about `budget` letters, and after those only what a form needs.
pub fn excerpt<'a>(nodes: &[Node<'a>], budget: usize, reference: &mut dyn FnMut(Node<'a>) -> String) -> Excerpt {
    let all: Vec<_> = nodes.iter().flat_map(|node| node.subtree()).filter(|node| !is_listed_by_select(*node)).collect();
    let is_long = all.iter().filter(|node| node.is_control()).nth(MANY_CONTROLS).is_some();
    let budget = if is_long { budget.min(LONG_LIST_LETTERS) } else { budget };
    let mut draft = Draft { buttons: Buttons::among(&all), pieces: Vec::new(), repeated: Vec::new(), is_cut: false };
    let (head, list, tail) = around_longest_list(&all);
    // What follows a list has its share, since it is often the pane that has just opened.
    let kept = tail.iter().map(|node| letters(*node)).sum::<usize>().min(budget / 2);
    let left = draft.take(head, budget - kept);
    let left = draft.take(list, left.max(budget / 4));
    draft.take(tail, left + kept);
    let mut text = joined_boxes(&joined_short_lines(&write(&draft.pieces, Style::Excerpt, reference)));
    if !draft.repeated.is_empty() {
        let titles: Vec<_> = draft.repeated.iter().map(|title| quoted(title, MAX_BUTTON_LETTERS)).collect();
        text += &format!("\n(Repeated and shown once: {}; add --in WORDS)", titles.join(", "));
    }
    Excerpt { text, is_cut: draft.is_cut }
}

struct Draft<'a> {
    buttons: Buttons,
    pieces: Vec<Piece<'a>>,
    /// The titles of the buttons that are shown for their first row only.
    repeated: Vec<String>,
    is_cut: bool,
}

impl<'a> Draft<'a> {
    /// Takes nodes until the letters `left` are spent, and then only a form's. Gives the letters that remain.
    fn take(&mut self, mut rest: &[Node<'a>], mut left: usize) -> usize {
        while let Some(node) = rest.first().filter(|node| left > 0 || node.gap() != Gap::Line || is_in_row(**node)) {
            let common = self.buttons.in_most_rows(*node);
            if common.is_some_and(|title| self.repeated.contains(title)) {
                self.pieces.push(Piece::Unsaid(*node));
                rest = rest.get(rest.iter().take_while(|inner| node.contains(**inner)).count()..).unwrap_or_default();
                continue;
            }
            self.repeated.extend(common.cloned());
            if node.is_field() {
                left += drop_lead_in(&mut self.pieces, *node);
            }
            if !is_decoration(*node) {
                left = left.saturating_sub(letters(*node));
                self.pieces.push(Piece::Node(*node));
            }
            rest = rest.get(1..).unwrap_or_default();
        }
        let form = form_of(rest, |node| !self.buttons.is_repeated(node));
        self.is_cut |= form.iter().any(|piece| matches!(piece, Piece::Gap));
        self.pieces.extend(form);
        left
    }
}

/// Splits the nodes at both ends of the list with the most rows.
fn around_longest_list<'n, 'a>(all: &'n [Node<'a>]) -> (&'n [Node<'a>], &'n [Node<'a>], &'n [Node<'a>]) {
    let (Some(first), Some(last)) = (all.first(), all.last()) else { return (all, &[], &[]) };
    let rows = |list: &DomNode<'a>| {
        let elements = || list.children().filter(|row| row.text().is_none() && row.is_rendered());
        elements().zip(elements().skip(1)).filter(|(row, next)| are_peers(*row, *next)).count()
    };
    let start = first.dom().and_then(DomNode::parent).map_or(first.extent().start, DomNode::id);
    let parts = first.tree().dom().nodes(start..last.extent().end).filter(|part| part.is_rendered());
    let list = parts
        .map(|part| (rows(&part), part.extent()))
        .filter(|(rows, _)| *rows >= MANY_ROWS)
        .max_by_key(|(rows, _)| *rows);
    let Some((_, list)) = list else { return (all, &[], &[]) };
    let before = |id| all.iter().take_while(|node| node.extent().start < id).count();
    let (head, rest) = all.split_at_checked(before(list.start)).unwrap_or_default();
    let (list, tail) = rest.split_at_checked(before(list.end) - head.len()).unwrap_or((rest, &[]));
    (head, list, tail)
}

/// Takes back the field's caption, which it tells itself, and the description after that. Gives their letters.
fn drop_lead_in(pieces: &mut Vec<Piece<'_>>, field: Node<'_>) -> usize {
    let Some(caption) = field.seen_label().and_then(|seen| seen.caption).filter(|_| !is_in_row(field)) else {
        return 0;
    };
    let is_lead_in = |piece: &mut Piece| {
        let is_text = |node: Node| matches!(node.role(), Role::Text | Role::Paragraph) && !is_announcement(node);
        let is_near =
            |node: Node| node.container().is_some_and(|outer| !outer.is_control() && outer.role() != Role::Heading);
        matches!(*piece, Piece::Node(node) if node.extent().end > caption.start && is_text(node) && is_near(node))
    };
    let is_close = |pieces: &[Piece]| {
        pieces
            .iter()
            .rev()
            .take(MAX_LEAD_IN)
            .any(|it| matches!(it, Piece::Node(node) if node.extent().contains(&caption.start)))
    };
    if !is_close(pieces) {
        return 0;
    }
    std::iter::from_fn(|| pieces.pop_if(is_lead_in))
        .map(|piece| if let Piece::Node(node) = piece { letters(node) } else { 0 })
        .sum()
}

/// A native list tells its options itself.
fn is_listed_by_select(node: Node<'_>) -> bool {
    std::iter::successors(node.container(), |outer| outer.container()).take(3).any(|outer| outer.tag() == "select")
}

/// An icon that stands outside every control.
fn is_decoration(node: Node<'_>) -> bool {
    node.role() == Role::Text && node.seen_text().is_empty() && !is_in_row(node)
}

fn letters(node: Node<'_>) -> usize {
    let is_prose = node.container().is_some_and(|outer| outer.role() == Role::Paragraph);
    let own = match node.role() {
        Role::Text => node.label().len() * if is_prose && node.label().len() > 80 { PROSE_WEIGHT } else { 1 } + 2,
        _ if node.label_is_content() => 0,
        _ => node.label().len(),
    };
    own + node.value().map_or(0, str::len) + if node.is_control() { CONTROL_LETTERS } else { 0 }
}

/// A row is not cut in the middle, unless it is a long one.
fn is_in_row(node: Node<'_>) -> bool {
    let mut around = std::iter::successors(node.container(), |outer| outer.container()).take(3);
    around.any(|outer| (outer.is_control() || outer.role() == Role::Row) && outer.subtree().nth(60).is_none())
}

/// The fields and buttons among `nodes`, with a mark for each stretch that is left out.
fn form_of<'a>(nodes: &[Node<'a>], is_rare: impl Fn(Node<'a>) -> bool) -> Vec<Piece<'a>> {
    let is_needed = |node: Node<'a>| {
        let is_in_row = || {
            std::iter::successors(node.container(), |it| it.container())
                .take(3)
                .any(|it| it.is_control() || it.role() == Role::Row)
        };
        let is_news = matches!(node.role(), Role::Alert | Role::MenuItem);
        (node.is_field() || is_button(node) && is_rare(node) || is_news) && !is_in_row()
    };
    let needed: Vec<_> = nodes.iter().copied().filter(|node| is_needed(*node)).collect();
    let mut left = FORM_LETTERS;
    let fits = |(at, node): &(usize, Node)| {
        left = left.saturating_sub(node.subtree().take(20).map(letters).sum());
        left > 0 || at + LAST_BUTTONS >= needed.len()
    };
    let (mut pieces, mut next) = (Vec::new(), nodes.first().map(|first| first.id()));
    for (_, node) in needed.iter().copied().enumerate().filter(fits) {
        if next.is_some_and(|next| next > node.id()) {
            continue;
        }
        // A caption alone is no gap, since its field tells it.
        pieces.extend(next.filter(|next| node.id().index() > next.index() + 2).map(|_| Piece::Gap));
        pieces.extend(node.subtree().map(Piece::Node));
        next = Some(node.data.end);
    }
    pieces.extend(nodes.last().filter(|last| next.is_some_and(|next| next <= last.id())).map(|_| Piece::Gap));
    pieces
}
