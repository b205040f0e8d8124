use std::iter::successors;

use super::{Dom, DomId, ElementRef, Extent, PlacedItem};
use crate::capture::{Capture, Fact};

/// How an element takes part in the flow of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// Text, inline elements and `display: contents`.
    Inline,
    /// A box within a line, such as a button.
    InlineBlock,
    Block,
    ListItem,
    TableCell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhiteSpace {
    Collapse,
    /// `pre-line`: line breaks are kept and spaces collapse.
    KeepLines,
    Keep,
}

/// An element or a run of text. CSS generated text is an element with the tag `::before` or `::after`.
#[derive(Clone, Copy)]
pub struct DomNode<'a> {
    pub(super) dom: &'a Dom,
    pub(super) id: DomId,
    pub(super) entry: &'a PlacedItem,
    pub(super) capture: &'a Capture,
}

impl PartialEq for DomNode<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'a> DomNode<'a> {
    pub fn id(self) -> DomId {
        self.id
    }

    /// This node and all below it.
    pub fn extent(self) -> Extent {
        self.id..self.entry.end
    }

    pub fn contains(self, other: DomNode<'_>) -> bool {
        self.extent().contains(&other.id)
    }

    /// The tag in lower case; empty for text.
    pub fn tag(self) -> &'a str {
        if self.entry.item.is_text { "" } else { self.entry.item.content.of(&self.capture.source) }
    }

    /// A run's text, after `text-transform` but with its white space as written.
    pub fn text(self) -> Option<&'a str> {
        self.entry.item.is_text.then(|| self.entry.item.content.of(&self.capture.source))
    }

    /// Raised text that starts with a digit. After another digit it gets a `^`, or 2¹⁰ would read as 210.
    pub(crate) fn is_raised_number(self) -> bool {
        self.text().is_some_and(|text| text.starts_with(|first: char| first.is_ascii_digit()))
            && self.parent().is_some_and(|holder| holder.tag() == "sup")
    }

    /// Whether a line is drawn through it.
    pub fn is_struck(self) -> bool {
        self.has(Fact::Struck)
    }

    pub fn is_generated(self) -> bool {
        !self.entry.item.is_text && self.entry.item.element == 0
    }

    /// One of the attributes that the probe keeps (`extension/probe/capture/attributes.js`).
    #[inline]
    pub fn attr(self, name: &str) -> Option<&'a str> {
        self.capture.attribute(&self.entry.item, name)
    }

    /// An attribute such as `href` or `src`, made absolute.
    pub fn url(self, attribute: &str) -> Option<String> {
        self.attr(attribute).map(|link| self.capture.resolve(link))
    }

    /// What an input, text area, option, meter or progress bar holds now. A password reads as a row of dots.
    pub fn value(self) -> Option<&'a str> {
        self.attr(".value")
    }

    /// Whether this is a password or a hidden field.
    pub fn is_secret(self) -> bool {
        self.has(Fact::Secret)
    }

    /// Whether the node is drawn. A child of one with `visibility: hidden` may still be.
    pub fn is_visible(self) -> bool {
        self.is_rendered() && !self.has(Fact::Invisible)
    }

    /// False where nothing at or below the node is drawn, as under `display: none` or in closed `details`.
    pub fn is_rendered(self) -> bool {
        !self.has(Fact::Unrendered)
    }

    /// The computed display, or the tag's usual one for an element that is not rendered.
    pub fn display(self) -> Display {
        if !self.is_rendered() {
            return usual_display(self.tag());
        }
        [
            (Fact::Block, Display::Block),
            (Fact::InlineBlock, Display::InlineBlock),
            (Fact::ListItem, Display::ListItem),
            (Fact::TableCell, Display::TableCell),
        ]
        .into_iter()
        .find_map(|(fact, display)| self.has(fact).then_some(display))
        .unwrap_or(Display::Inline)
    }

    /// A box within a line reads as a word of its own, unless it is one digit of a counter.
    pub(crate) fn is_own_word(self) -> bool {
        self.display() == Display::InlineBlock && !self.has(Fact::LoneDigit)
    }

    /// Whether the element sets its content apart from the text before and after it.
    pub fn is_block(self) -> bool {
        !matches!(self.display(), Display::Inline | Display::InlineBlock)
    }

    pub fn white_space(self) -> WhiteSpace {
        match (self.has(Fact::KeepsSpaces), self.has(Fact::KeepsLines)) {
            (true, _) => WhiteSpace::Keep,
            (_, true) => WhiteSpace::KeepLines,
            _ => WhiteSpace::Collapse,
        }
    }

    /// The element for the probe to act on: this one, or the one that holds this text.
    pub fn element(self) -> ElementRef {
        let id = successors(Some(self), |node| node.parent()).map(|node| node.entry.item.element).find(|&id| id != 0);
        ElementRef { frame: self.frame(), id: id.unwrap_or_default() }
    }

    pub fn frame(self) -> usize {
        self.entry.frame as usize
    }

    /// The document that the node is in.
    pub fn document(self) -> &'a Capture {
        self.capture
    }

    /// Why the frame that this element holds could not be read.
    pub fn frame_error(self) -> Option<&'a str> {
        let owner = super::holds_frame(self.tag()).then(|| self.element())?;
        self.dom.frames.iter().find(|frame| frame.owner == Some(owner))?.content.as_ref().err().map(String::as_str)
    }

    pub fn parent(self) -> Option<Self> {
        self.dom.get(self.entry.parent?)
    }

    /// The sibling before it.
    pub(crate) fn previous(self) -> Option<Self> {
        let before = self.dom.get(DomId(self.id.0.checked_sub(1)?)).filter(|it| Some(it.id) != self.entry.parent);
        successors(before, |it| it.parent()).find(|it| it.entry.parent == self.entry.parent)
    }

    /// The sibling after it.
    pub(crate) fn next(self) -> Option<Self> {
        self.dom.get(self.entry.end).filter(|it| it.entry.parent == self.entry.parent)
    }

    /// From the parent upwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |node| node.parent())
    }

    /// The `form` element around it.
    pub(crate) fn form(self) -> Option<Self> {
        self.ancestors().find(|outer| outer.tag() == "form")
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let child = move |id| if id < self.entry.end { self.dom.get(id) } else { None };
        successors(child(DomId(self.id.0 + 1)), move |previous| child(previous.entry.end))
    }

    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        self.dom.nodes(DomId(self.id.0 + 1)..self.entry.end)
    }

    /// The descendants that are rendered. Hidden parts are passed over at no cost.
    pub(crate) fn rendered(self) -> impl Iterator<Item = Self> {
        let from = move |id: DomId| {
            let mut later = successors(self.dom.get(id), |it| self.dom.get(it.entry.end));
            later.find(|it| it.is_rendered() || it.id >= self.entry.end).filter(|it| it.id < self.entry.end)
        };
        successors(from(DomId(self.id.0 + 1)), move |it| from(DomId(it.id.0 + 1)))
    }

    /// Whether a node of another reading is the same in itself, whatever it holds.
    pub(crate) fn is_alike(self, other: DomNode<'_>) -> bool {
        self.entry.frame == other.entry.frame
            && self.capture.is_alike(&self.entry.item, other.capture, &other.entry.item)
    }

    pub(crate) fn has(self, fact: Fact) -> bool {
        self.entry.item.facts.has(fact)
    }

    pub(crate) fn has_attributes(self) -> bool {
        !self.capture.attributes_of(&self.entry.item).is_empty()
    }

    pub(crate) fn attribute_names(self) -> impl Iterator<Item = &'a str> {
        self.capture.attributes_of(&self.entry.item).iter().map(|(name, _)| name.of(&self.capture.source))
    }

    /// An attribute that holds more than white space.
    pub(crate) fn filled(self, name: &str) -> Option<&'a str> {
        self.attr(name).filter(|value| !value.trim_ascii().is_empty())
    }

    /// Whether an attribute has this keyword as its value, in any letter case.
    pub(crate) fn attr_is(self, name: &str, keyword: &str) -> bool {
        self.attr(name).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    /// The elements that a relation such as `.aria-owns` points to.
    pub(crate) fn related(self, relation: &str) -> impl Iterator<Item = Self> + use<'a> {
        let ids = self.attr(relation).unwrap_or_default().split_ascii_whitespace();
        ids.filter_map(move |id| self.dom.element(ElementRef { frame: self.frame(), id: id.parse().ok()? }))
    }
}

pub(crate) fn usual_display(tag: &str) -> Display {
    match tag {
        "li" => Display::ListItem,
        "td" | "th" => Display::TableCell,
        "button" | "input" | "select" | "textarea" => Display::InlineBlock,
        "address" | "article" | "aside" | "blockquote" | "body" | "caption" | "dd" | "details" | "dialog" | "div"
        | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5"
        | "h6" | "header" | "hr" | "legend" | "main" | "menu" | "nav" | "ol" | "option" | "p" | "pre" | "section"
        | "summary" | "table" | "tr" | "ul" => Display::Block,
        _ => Display::Inline,
    }
}
