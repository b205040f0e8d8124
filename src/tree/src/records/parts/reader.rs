//! Walks through an item and notes each text with where it stands.

use std::rc::Rc;

use super::pieces::{Gap, Piece, joined};
use super::series::Counter;
use super::{Hint, Record, Setting};
use crate::capture::Fact;
use crate::sight::classes::has_word;
use crate::sight::concealed::is_double;
use crate::sight::icons::is_ligature;
use crate::view::{readable, single_spaced};
use crate::{Display, DomNode, Extent, Step, Toggle, Tree};

/// An element's children are counted up to here.
const MAX_WIDTH: usize = 60;

/// An element that is being read.
#[derive(Default)]
struct Open {
    setting: Setting,
    holder: Extent,
    depth: usize,
    link: Option<Rc<str>>,
    first_piece: usize,
    /// How many elements it has had so far, and has in all.
    children: u32,
    width: u32,
    series: Counter,
}

struct Reader<'a> {
    tree: &'a Tree,
    item: Extent,
    hidden: bool,
    open: Vec<Open>,
    gap: Gap,
    pieces: Vec<Piece>,
    /// The first label of a picture or an icon, for an item without words.
    label: Option<&'a str>,
    record: Record,
}

pub(super) fn read(tree: &Tree, item: Extent, hidden: bool) -> Record {
    let mut walk = tree.dom().walk(item.clone());
    let (open, pieces, record) =
        (vec![Open { holder: item.clone(), ..Open::default() }], Vec::new(), Record::default());
    let mut reader = Reader { tree, item, hidden, open, gap: Gap::Line, pieces, label: None, record };
    while let Some(step) = walk.next() {
        match step {
            Step::Enter(element) if reader.enter(element) => {}
            Step::Enter(_) => walk.skip_children(),
            Step::Text(run) => reader.run(run),
            Step::Leave(element) => reader.leave(element),
        }
    }
    reader.finish()
}

fn is_emphasis(element: DomNode<'_>) -> bool {
    let is_bare = || element.attr("class").is_none() || has_word(element, &["highlight", "match"]);
    element.display() == Display::Inline
        && (matches!(element.tag(), "mark" | "sup" | "sub" | "wbr" | "br" | "bdi" | "::before" | "::after")
            || matches!(element.tag(), "b" | "i" | "em" | "strong" | "u" | "code" | "font" | "abbr") && is_bare())
}

fn gap_at(element: DomNode<'_>, spaced: Fact) -> Gap {
    match element.display() {
        _ if !element.is_rendered() && element.children().next().is_none() => Gap::None,
        _ if element.is_block() && !element.is_generated() || element.tag() == "br" => Gap::Line,
        _ if element.is_own_word() || element.has(spaced) => Gap::Space,
        _ => Gap::None,
    }
}

impl<'a> Reader<'a> {
    fn shows(&self, node: DomNode<'_>) -> bool {
        self.hidden || node.is_visible()
    }

    /// Whether the element is the whole item, and not the start of a run.
    fn is_item(&self, element: DomNode<'_>) -> bool {
        element.id() == self.item.start && element.extent().end >= self.item.end
    }

    /// Whether to go on into the element.
    fn enter(&mut self, element: DomNode<'a>) -> bool {
        let first_piece = self.pieces.len();
        let is_item = self.is_item(element);
        let Some(outer) = self.open.last_mut() else { return false };
        let Open { setting, depth, children, width, .. } = *outer;
        let (holder, link) = (outer.holder.clone(), outer.link.clone());
        outer.children += 1;
        let mut open = Open { setting, holder, depth, link, first_piece, ..Open::default() };
        open.width = element.children().take(MAX_WIDTH).filter(|child| child.text().is_none()).count() as u32;
        if !self.hidden && (!element.is_rendered() || !is_item && is_double(element)) {
            self.open.push(open);
            return false;
        }
        if !is_emphasis(element) {
            open.holder = element.extent();
            open.depth = if element.is_block() { 0 } else { depth + 1 };
            // An item's own classes tell its state, and so differ from item to item.
            if !is_item {
                open.setting = setting.within(element, children, width);
            }
        }
        if let Some(link) = address(element, "href").filter(|_| element.tag() == "a" && self.shows(element)) {
            self.record.links.push(link.clone());
            open.link = Some(link);
        }
        self.set_apart(gap_at(element, Fact::SpacedBefore));
        self.open.push(open);
        if self.shows(element) {
            self.read_attributes(element);
        }
        !matches!(element.tag(), "svg" | "select" | "textarea" | "script" | "style" | "noscript" | "template" | "video")
    }

    /// A heading is one line, however it is laid out.
    fn set_apart(&mut self, gap: Gap) {
        let in_heading = self.open.last().is_some_and(|outer| outer.setting.in_heading);
        self.gap = self.gap.max(if in_heading { gap.min(Gap::Space) } else { gap });
    }

    /// Notes what an element shows that is not text: a picture, or a field's value.
    fn read_attributes(&mut self, element: DomNode<'a>) {
        let node = self.tree.node_of(element);
        if element.tag() == "img" {
            // A picture that loads late has a stand-in until then. Its own address may be a template.
            let late = address(element, "data-src").filter(|late| !late.contains('{') && !late.contains("%7B"));
            self.record.images.extend(late.or_else(|| address(element, "src")));
            self.record.picture_label =
                self.record.picture_label.take().or_else(|| element.filled("alt").map(|alt| single_spaced(alt).into()));
        }
        let shown = match node.and_then(|node| node.states().checked) {
            Some(Toggle::On) if element.attr("type") != Some("radio") => Some("[x]"),
            None if matches!(element.tag(), "input" | "select" | "textarea") && !element.is_secret() => {
                node.and_then(|node| node.value())
            }
            _ => None,
        };
        if let Some(shown) = shown {
            self.write_apart(shown, element);
        }
    }

    fn leave(&mut self, element: DomNode<'a>) {
        let is_shown = self.hidden || element.is_rendered();
        if is_shown && self.open.last().is_some_and(|open| open.first_piece == self.pieces.len()) {
            // Stars say their number only in a label.
            let label = ["aria-label", "title", "alt"].into_iter().find_map(|name| element.filled(name));
            let is_rating = self.open.last().is_some_and(|open| open.setting.hint == Some(Hint::Named("rating")));
            let is_icon = element.attr_is("role", "img") && element.tag() != "img";
            let tells = |label: &&str| {
                (is_rating || is_icon) && label.len() < 60 && label.contains(|it: char| it.is_ascii_digit())
            };
            if let Some(label) = label.filter(tells).filter(|_| self.shows(element)) {
                self.write_apart(label, element);
            }
            self.label = self.label.or(label);
        }
        let Some(open) = self.open.pop() else { return };
        if is_shown {
            self.set_apart(gap_at(element, Fact::SpacedAfter));
        }
        let pieces = open.first_piece..self.pieces.len();
        if let Some(outer) = self.open.last_mut().filter(|_| is_shown && !is_emphasis(element)) {
            outer.series.count_child(outer.setting, element, pieces.clone());
        }
        let whole = Some(pieces).filter(|_| !self.is_item(element));
        self.record.series.extend(open.series.finish(whole));
    }

    fn run(&mut self, run: DomNode<'a>) {
        if !self.shows(run) || is_ligature(run) {
            return;
        }
        let text = readable(run.text().unwrap_or_default());
        let space_if = |is_spaced| if is_spaced { Gap::Space } else { Gap::None };
        self.gap = self.gap.max(space_if(text.starts_with(char::is_whitespace)));
        let is_initials = text.trim().chars().nth(2).is_none()
            && self.open.last().is_some_and(|it| it.setting.hint == Some(Hint::Named("avatar")));
        if !text.trim().is_empty() && !is_initials {
            let (starts_line, at) = (self.gap == Gap::Line, self.pieces.len());
            self.write(text.trim(), run);
            if let Some(open) = self.open.last_mut().filter(|open| open.depth == 0 && starts_line) {
                open.series.count_line(open.setting, at);
            }
            self.gap = space_if(text.ends_with(char::is_whitespace));
        }
    }

    fn write(&mut self, text: &str, node: DomNode<'_>) {
        let Some(&Open { setting, ref holder, depth, ref link, .. }) = self.open.last() else { return };
        let (gap, is_raised, holder, link) = (self.gap, node.is_raised_number(), holder.clone(), link.clone());
        let setting = Setting { is_struck: node.is_struck(), ..setting };
        self.pieces.push(Piece { text: text.to_owned(), gap, holder, depth, is_raised, link, setting });
    }

    fn write_apart(&mut self, text: &str, element: DomNode<'_>) {
        self.gap = Gap::Line;
        self.write(text.trim(), element);
    }

    fn finish(mut self) -> Record {
        if let Some((label, first)) =
            self.label.zip(self.tree.dom().get(self.item.start)).filter(|_| self.pieces.is_empty())
        {
            self.write_apart(label, first);
        }
        if let Some(outermost) = self.open.pop() {
            self.record.series.extend(outermost.series.finish(None));
        }
        let (parts, starts) = joined(&self.pieces);
        let part_at = |piece| starts.partition_point(|&start| start < piece);
        for series in &mut self.record.series {
            series.parts = part_at(series.parts.start)..part_at(series.parts.end);
        }
        self.record.series.retain(|it| !it.parts.is_empty());
        self.record.series.shrink_to_fit();
        Record { parts, ..self.record }
    }
}

/// An absolute address that leads somewhere.
fn address(element: DomNode<'_>, attribute: &str) -> Option<Rc<str>> {
    let written = element.filled(attribute)?.trim();
    let leads_nowhere = written == "#" || ["javascript:", "data:", "about:"].iter().any(|it| written.starts_with(it));
    element.url(attribute).filter(|_| !leads_nowhere).map(Rc::from)
}
