//! A snapshot within a budget. What is cut is the middle of long lists and prose, not the fields and buttons after them.

use std::collections::HashMap;

use super::is_announcement;
use super::line::quoted;
use super::snapshot::{Piece, Style, write};
use crate::sight::cards::are_peers;
use crate::{DomNode, Gap, Node, NodeId, Role};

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
/// A button that so many rows have is shown in the first one only.
const MANY_ROWS: usize = 6;
const MANY_BOXES: usize = 8;
const SHORT_LINE: usize = 40;
const JOINED_LINE: usize = 200;
const MAX_BUTTON_LETTERS: usize = 30;

pub struct Excerpt {
    pub text: String,
    pub is_cut: bool,
}

/// Shows `nodes` in about `budget` letters, and after those only what a form needs.
pub fn excerpt<'a>(nodes: &[Node<'a>], budget: usize, reference: &mut dyn FnMut(Node<'a>) -> String) -> Excerpt {
    let all: Vec<_> = nodes.iter().flat_map(|node| node.subtree()).filter(|node| node.tag() != "option").collect();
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

/// Short texts that follow each other share a line.
fn joined_short_lines(text: &str) -> String {
    let (mut out, mut length) = (String::new(), None::<usize>);
    for line in text.lines() {
        let is_short = line.len() <= SHORT_LINE
            && !line.contains(['@', '|'])
            && !line.trim_start().starts_with(['#', '…', '-', '>'])
            && Role::parse(line.trim()).is_none();
        let goes_on = length.filter(|length| is_short && *length < JOINED_LINE);
        out.extend(if goes_on.is_some() { [" | ", line.trim()] } else { ["\n", line] });
        length = is_short.then(|| goes_on.unwrap_or_default() + line.len());
    }
    out.trim_start_matches('\n').to_owned()
}

/// In a long run of checkboxes or radio buttons, only the first of each line says what it is.
fn joined_boxes(text: &str) -> String {
    let kind = |line: &str| {
        line.trim_start().strip_prefix("@e").and_then(|rest| {
            [" checkbox \"", " radio \""]
                .into_iter()
                .find(|kind| rest.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(kind))
        })
    };
    let lines: Vec<_> = text.lines().collect();
    let join = |boxes: &[&str]| {
        let bare = |line: &&str| line.trim_start().replacen(kind(line).unwrap_or_default(), " \"", 1);
        boxes
            .iter()
            .take(1)
            .map(|first| (*first).to_owned())
            .chain(boxes.iter().skip(1).map(bare))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let runs = lines.chunk_by(|line, next| kind(line).is_some() && kind(line) == kind(next));
    runs.flat_map(|run| run.chunks(if run.len() < MANY_BOXES { 1 } else { MANY_BOXES }).map(join))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The buttons that several rows have.
struct Buttons {
    titles: HashMap<NodeId, String>,
    /// For each title that is repeated, whether most rows of its list have it.
    is_in_most_rows: HashMap<String, bool>,
}

impl Buttons {
    fn among(nodes: &[Node<'_>]) -> Self {
        let buttons =
            nodes.iter().filter(|node| is_button(**node) && node.states().words().all(|word| word == "clickable"));
        let titles: Vec<_> =
            buttons.map(|button| (button.id(), button.title())).filter(|(_, title)| !title.is_empty()).collect();
        let mut spans: HashMap<&str, (NodeId, NodeId, usize)> = HashMap::new();
        for (id, title) in &titles {
            let (_, last, count) = spans.entry(title).or_insert((*id, *id, 0));
            (*last, *count) = (*id, *count + 1);
        }
        spans.retain(|_, (.., count)| *count >= MANY_ROWS);
        let leads = |(first, last, count): (NodeId, NodeId, usize)| {
            spans
                .values()
                .take(MANY_CONTROLS)
                .all(|(from, to, others)| *others < 2 * count || *to < first || *from > last)
        };
        let is_in_most_rows = spans.iter().map(|(title, span)| ((*title).to_owned(), leads(*span))).collect();
        Self { titles: titles.into_iter().collect(), is_in_most_rows }
    }

    fn is_repeated(&self, node: Node<'_>) -> bool {
        self.titles.get(&node.id()).is_some_and(|title| self.is_in_most_rows.contains_key(title))
    }

    fn in_most_rows(&self, node: Node<'_>) -> Option<&String> {
        self.titles.get(&node.id()).filter(|title| self.is_in_most_rows.get(*title) == Some(&true))
    }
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

fn is_button(node: Node<'_>) -> bool {
    let is_plain = node.states().clickable && node.role() == Role::Generic && node.label().len() <= MAX_BUTTON_LETTERS;
    (node.role() == Role::Button || is_plain) && !node.is_field()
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
