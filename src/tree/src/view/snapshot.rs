//! All of a page's text and controls in few tokens: prose stays prose, and links and controls stand in it with refs.

use std::collections::HashMap;

use super::control::{describe, long_labels};
use super::escape::readable;
use super::flow::Flow;
use super::layout::{LABEL_REACH, fits_one_line, is_container, is_said_by_neighbour};
use super::line::{line_with, quoted, state_note};
use super::numbering::Numbering;
use super::table::first_columns;
use super::twins::{Card, cards, may_need_card, twins};
use crate::sight::STRIKE;
use crate::{DomId, DomNode, Extent, Gap, Node, NodeId, Role, WhiteSpace};

const EXCERPT_VALUE_LETTERS: usize = 120;
/// How many empty columns are drawn before a cell.
const MAX_COLUMNS_SKIPPED: usize = 20;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct SnapshotOptions {
    /// Only controls, with the headings and containers that tell them apart.
    pub interactive: bool,
    /// No lines for containers that have no label.
    pub compact: bool,
    /// How many levels of containers are opened.
    pub depth: Option<usize>,
    /// Each link's address.
    pub urls: bool,
}

/// Shows `nodes`, none of which lies within another. There is no line break at the end.
pub fn snapshot<'a>(
    nodes: &[Node<'a>],
    options: SnapshotOptions,
    reference: &mut dyn FnMut(Node<'a>) -> String,
) -> String {
    write(
        &nodes.iter().flat_map(|node| node.subtree()).map(Piece::Node).collect::<Vec<_>>(),
        Style::Whole(options),
        reference,
    )
}

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Node(Node<'a>),
    /// A control that is left out, but still marks its row.
    Unsaid(Node<'a>),
    /// Something is left out here.
    Gap,
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Whole(SnapshotOptions),
    /// Compact, with long values cut.
    Excerpt,
}

/// Shows just these nodes, which are in reading order.
pub(super) fn write<'a>(pieces: &[Piece<'a>], style: Style, reference: &mut dyn FnMut(Node<'a>) -> String) -> String {
    let (options, value_letters) = match style {
        Style::Whole(options) => (options, usize::MAX),
        Style::Excerpt => (SnapshotOptions { compact: true, ..Default::default() }, EXCERPT_VALUE_LETTERS),
    };
    let nodes = pieces
        .iter()
        .filter_map(|piece| if let Piece::Node(node) | Piece::Unsaid(node) = piece { Some(*node) } else { None });
    let mut controls: Vec<_> = nodes.filter(|node| node.is_control()).collect();
    controls.sort_by_key(|control| control.id());
    let twins =
        twins(&controls, |control| control.tag() != "option" && (options.interactive || control.role() != Role::Link));
    let mut unclear = twins.concat();
    unclear.sort_by_key(|control| control.id());
    // One that a description parts from its field stays, or that would seem to belong to the field before.
    let is_beside = |field: &Node, caption: &Extent| {
        let between =
            field.tree().dom().nodes(caption.end.min(field.extent().end)..caption.start.max(field.extent().start));
        between
            .filter(|piece| piece.is_visible())
            .filter_map(DomNode::text)
            .all(|text| !text.contains(char::is_alphanumeric))
    };
    let fields = controls.iter().filter(|control| control.is_field());
    let captions = fields.filter_map(|field| field.seen_label()?.caption.filter(|caption| is_beside(field, caption)));
    let mut captions: Vec<_> = captions.collect();
    captions.sort_by_key(|caption| caption.start);
    let long_labels = if options.interactive { long_labels(&controls) } else { Vec::new() };
    let mut writer = Writer {
        options,
        value_letters,
        reference,
        flow: Flow::default(),
        open: Vec::new(),
        cards: cards(&twins).into_iter().rev().collect(),
        controls,
        unclear,
        captions,
        long_labels: long_labels.into_iter().map(|(control, label)| (control.id(), label)).collect(),
        columns: HashMap::new(),
        column: 0,
        numbering: Numbering::default(),
    };
    let mut skipped: Option<Node> = None;
    for piece in pieces {
        match *piece {
            Piece::Node(node) if skipped.is_some_and(|outer| outer.contains(node)) => {}
            Piece::Node(node) => {
                writer.leave_until(Some(node));
                skipped = (!writer.enter(node)).then_some(node);
            }
            Piece::Unsaid(node) => {
                writer.leave_until(Some(node));
                writer.enter_card(node);
            }
            Piece::Gap => {
                writer.leave_until(None);
                writer.flow.end_block(1);
                writer.flow.write("…");
                writer.flow.end_block(1);
            }
        }
    }
    writer.leave_until(None);
    writer.flow.finish()
}

struct Writer<'a, 'r> {
    options: SnapshotOptions,
    value_letters: usize,
    reference: &'r mut dyn FnMut(Node<'a>) -> String,
    flow: Flow,
    open: Vec<Open<'a>>,
    controls: Vec<Node<'a>>,
    /// The controls that share their label with one that does something else.
    unclear: Vec<Node<'a>>,
    /// Those that are yet to come, the next one last.
    cards: Vec<Card<'a>>,
    /// The words that their fields tell.
    captions: Vec<Extent>,
    long_labels: HashMap<NodeId, String>,
    /// Where each cell of the tables so far starts, and where the last one written did.
    columns: HashMap<DomId, usize>,
    column: usize,
    numbering: Numbering,
}

struct Open<'a> {
    part: Part<'a>,
    layout: Layout,
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Node(Node<'a>),
    Card(DomNode<'a>),
}

impl Part<'_> {
    fn contains(self, node: Node<'_>) -> bool {
        match self {
            Self::Node(outer) => outer.contains(node),
            Self::Card(card) => card.extent().contains(&node.extent().start),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Lines,
    /// On one line.
    Joined,
    /// On one line, with bars between its own lines.
    Barred,
}

/// Whether one of `nodes`, which are in reading order, lies within `outer`.
fn holds_any(outer: Node<'_>, nodes: &[Node<'_>]) -> bool {
    nodes.get(nodes.partition_point(|node| node.id() <= outer.id())).is_some_and(|next| outer.contains(*next))
}

impl<'a> Writer<'a, '_> {
    fn leave_until(&mut self, next: Option<Node<'_>>) {
        while let Some(open) = self.open.pop_if(|open| !next.is_some_and(|next| open.part.contains(next))) {
            self.flow.joined -= usize::from(open.layout == Layout::Joined);
            self.flow.barred -= usize::from(open.layout == Layout::Barred);
            self.flow.dedent();
            self.flow.end_block(1);
        }
    }

    /// Whether to go on into the node's contents.
    fn enter(&mut self, node: Node<'a>) -> bool {
        let (role, brief) = (node.role(), self.options.interactive);
        if let Some(table) = node.dom().filter(|_| role.is_table() && !brief) {
            self.columns.extend(first_columns(node.tree(), table));
        }
        let card = self.enter_card(node);
        match node.gap() {
            _ if role.is_cell() && !brief && self.flow.joined > 0 => self.move_to_column(node),
            Gap::Line => self.flow.end_block(1),
            _ if brief => self.flow.end_block(1),
            Gap::Space => self.flow.space(),
            Gap::None => {}
        }
        match role {
            _ if node.container().is_none() => true,
            _ if node.is_control() => self.control(node),
            Role::Heading => self.heading(node),
            Role::Iframe if node.frame_error().is_some() => self.container(node),
            _ if brief => holds_any(node, &self.controls) && self.context(node, card),
            Role::Text => self.run(node),
            Role::Image if node.label().is_empty() => true,
            Role::Image => self.inline(&line_with(node, "", node.label(), usize::MAX)),
            Role::ListItem => {
                let marker = node.dom().and_then(|item| self.numbering.of(item));
                self.nest(node, marker.as_deref().unwrap_or("- "), "  ", Layout::Lines)
            }
            Role::Blockquote => self.nest(node, "> ", "> ", Layout::Lines),
            Role::Row => self.row(node),
            _ if is_container(node) => self.container(node),
            _ => true,
        }
    }

    /// Columns that a span or a hidden cell takes are left empty, so that each value stands under its header.
    fn move_to_column(&mut self, cell: Node<'a>) {
        let is_first = cell.container().and_then(|row| row.contents().next()) == Some(cell);
        let (last, least) = if is_first { (0, 0) } else { (self.column, 1) };
        self.column = self.columns.get(&cell.extent().start).copied().unwrap_or(last + least);
        self.flow.separator(&" | ".repeat(self.column.saturating_sub(last).clamp(least, MAX_COLUMNS_SKIPPED)));
    }

    fn inline(&mut self, words: &str) -> bool {
        self.flow.space();
        self.flow.write(words);
        self.flow.space();
        true
    }

    fn nest(&mut self, node: Node<'a>, first: &str, rest: &'static str, layout: Layout) -> bool {
        self.flow.end_block(1);
        self.begin(Part::Node(node), first, rest, layout)
    }

    fn begin(&mut self, part: Part<'a>, first: &str, rest: &'static str, layout: Layout) -> bool {
        self.flow.indent(first.to_owned(), rest);
        self.flow.joined += usize::from(layout == Layout::Joined);
        self.flow.barred += usize::from(layout == Layout::Barred);
        self.open.push(Open { part, layout });
        true
    }

    /// Sets a card apart if the node is its first. Gives the title of one that has a node, which shows it itself.
    fn enter_card(&mut self, node: Node<'a>) -> Option<String> {
        while self.cards.pop_if(|card| card.element.extent().end <= node.extent().start).is_some() {}
        let Card { element, title } = self.cards.pop_if(|card| card.element.id() <= node.extent().start)?;
        let is_row = |row: Node| {
            matches!(row.role(), Role::Row | Role::ListItem | Role::Article)
                || row.is_control() && holds_any(row, &self.controls)
        };
        if node.tree().node_of(element).is_some_and(is_row) || self.flow.joined + self.flow.barred > 0 {
            return Some(title);
        }
        self.flow.end_block(1);
        if !self.options.interactive {
            if fits_one_line(node.tree().nodes_in(element.extent())) {
                self.begin(Part::Card(element), "", "", Layout::Barred);
            }
        } else if !(node.role() == Role::Heading || node.is_control() && !may_need_card(node)) {
            self.flow.write(&quoted(&title, usize::MAX));
            self.flow.end_block(1);
            self.begin(Part::Card(element), " ", " ", Layout::Lines);
        }
        None
    }

    /// Indents what the node holds below the line just written, unless that is too deep.
    fn open_below(&mut self, node: Node<'a>) -> bool {
        if self.options.depth.is_some_and(|depth| self.flow.depth() + 1 >= depth) {
            self.inline(if node.contents().next().is_some() { "…" } else { "" });
            self.flow.end_block(1);
            return false;
        }
        self.nest(node, " ", " ", Layout::Lines)
    }

    fn heading(&mut self, node: Node<'a>) -> bool {
        let marks = format!("{} ", "#".repeat(node.level().map_or(1, usize::from).min(6)));
        self.nest(node, &marks, "", Layout::Joined);
        let is_plain = !holds_any(node, &self.controls);
        if is_plain || self.options.interactive && !node.contents().all(Node::is_control) {
            self.flow.write(&readable(&node.label_as_seen()));
        }
        !is_plain
    }

    fn row(&mut self, row: Node<'a>) -> bool {
        let is_layout = |inner: Node| inner.role().is_table() || inner.role() == Role::Heading;
        self.nest(row, "", "", if row.subtree().any(is_layout) { Layout::Lines } else { Layout::Joined });
        self.flow.write(state_note(row).trim_start());
        self.flow.space();
        true
    }

    /// In the list of controls, a line for what tells the reader where they are.
    fn context(&mut self, node: Node<'a>, title: Option<String>) -> bool {
        match node.role() {
            Role::Row | Role::ListItem | Role::Article if self.flow.joined == 0 && holds_any(node, &self.unclear) => {
                let has_words = |inner: &Node| !inner.label().is_empty() && !inner.role().is_cell();
                if node.subtree().skip(1).take(8).find(has_words).is_some_and(|first| first.role() == Role::Link) {
                    return true;
                }
                self.flow.write(node.name());
                // A number in the name means that another row starts with the same words.
                let is_numbered = node.name().ends_with(|last: char| last.is_ascii_digit());
                let has_twin = || {
                    node.parent().is_some_and(|list| {
                        list.children().take(50).any(|row| row.name().strip_prefix(node.name()) == Some("_2"))
                    })
                };
                self.flow.write(
                    &title
                        .filter(|_| is_numbered || has_twin())
                        .map(|title| format!(" {}", quoted(&title, usize::MAX)))
                        .unwrap_or_default(),
                );
                self.flow.write(&state_note(node));
                self.open_below(node)
            }
            Role::Generic | Role::Blockquote | Role::Article => true,
            _ => !is_container(node) || self.container(node),
        }
    }

    fn container(&mut self, node: Node<'a>) -> bool {
        let repeats = |inner: Node| inner.role() == Role::Heading && inner.label() == node.label();
        let is_said = node.label_is_content() || node.subtree().take(LABEL_REACH as usize).any(repeats);
        let label = if is_said { "" } else { node.label() };
        let is_addressed = node.role().is_table()
            || matches!(node.role(), Role::Iframe | Role::Canvas | Role::Video | Role::Audio | Role::Listbox);
        let is_empty = node.contents().next().is_none() && node.value().is_none();
        let is_noise = label.is_empty()
            && !is_addressed
            && (is_empty || node.role() == Role::Generic || self.options.compact && !node.states().modal);
        if is_noise {
            return true;
        }
        let reference = if is_addressed { (self.reference)(node) } else { String::new() };
        let is_phrase = is_empty
            || node.dom().is_some_and(|element| !element.is_block()) && !is_addressed && node.role() != Role::Form;
        if !is_phrase {
            self.flow.end_block(1);
        }
        self.inline(&line_with(node, &reference, label, usize::MAX));
        if let Some(reason) = node.frame_error() {
            self.flow.write(&format!("(not readable: {reason})"));
        }
        is_phrase || self.open_below(node)
    }

    fn control(&mut self, node: Node<'a>) -> bool {
        let opens = node.tag() != "select" && holds_any(node, &self.controls);
        let line = describe(
            node,
            &(self.reference)(node),
            opens,
            self.options,
            self.value_letters,
            self.long_labels.get(&node.id()),
        );
        if opens && !self.options.interactive && node.states().clickable && fits_one_line(node.contents()) {
            self.flow.end_block(1);
            self.flow.write(&line);
            return self.begin(Part::Node(node), "", "", Layout::Barred);
        } else if node.role() == Role::Link {
            self.flow.write(&line);
        } else if node.role() == Role::Generic && node.dom().is_some_and(|element| !element.is_block()) {
            self.inline(&line);
        } else {
            self.flow.end_block(1);
            self.flow.write(&line);
            self.flow.end_block(1);
        }
        opens && self.open_below(node)
    }

    fn run(&mut self, run: Node<'a>) -> bool {
        let is_kept = |piece: DomNode| piece.white_space() != WhiteSpace::Collapse;
        if self.flow.joined == 0 && run.dom().is_some_and(is_kept) {
            let pieces = run.tree().dom().nodes(run.extent()).filter(|piece| piece.is_visible());
            let marked = |piece: DomNode<'a>| {
                let mark = if piece.is_struck() && !piece.text()?.trim().is_empty() { STRIKE } else { "" };
                Some([mark, piece.text()?, mark])
            };
            let text: String = pieces.filter_map(marked).flatten().collect();
            self.flow.write_lines(&readable(text.trim_start_matches(' ')));
        } else if run.seen_text().contains(STRIKE)
            || !is_said_by_neighbour(run, self.flow.joined > 0) && !self.is_caption(run)
        {
            self.flow.write_spaced(&readable(if run.seen_text().is_empty() { run.label() } else { run.seen_text() }));
        }
        false
    }

    /// In a row it stays, or its cell would be left empty.
    fn is_caption(&self, run: Node<'_>) -> bool {
        let before = self.captions.partition_point(|caption| caption.start <= run.extent().start);
        let last = before.checked_sub(1).and_then(|at| self.captions.get(at));
        self.flow.joined == 0 && last.is_some_and(|caption| run.extent().end <= caption.end)
    }
}
