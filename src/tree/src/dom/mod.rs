//! The flat DOM of a whole page: elements and text in document order, each frame's document inside its element.

mod node;
mod walk;

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
pub(crate) use node::usual_display;
pub use node::{Display, DomNode, WhiteSpace};
pub use walk::{Step, Walk};

use crate::capture::{Capture, Fact, Item};

/// A place in document order. It means something only in the [`Dom`] that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DomId(pub(crate) u32);

impl DomId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Its place once the stretch that began at `from` begins at `to`.
    pub(crate) fn moved(self, from: Self, to: Self) -> Self {
        Self(self.0 - from.0 + to.0)
    }
}

/// A stretch of the page in document order: an element with all it holds, a run of text, or a heading's section.
pub type Extent = Range<DomId>;

/// An element as the probe knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementRef {
    /// The position of its frame among those the tree was built from.
    pub frame: usize,
    /// What the probe's `nodeOf` takes.
    pub id: u32,
}

/// One frame of a page.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The element that holds the frame; `None` for the top one.
    pub owner: Option<ElementRef>,
    /// The frame's document, or why it could not be read.
    pub content: Result<Rc<Capture>, String>,
}

impl Frame {
    pub fn top(capture: Rc<Capture>) -> Self {
        Self { owner: None, content: Ok(capture) }
    }

    pub fn child(owner: ElementRef, content: Result<Rc<Capture>, String>) -> Self {
        Self { owner: Some(owner), content }
    }
}

#[derive(Debug)]
struct PlacedItem {
    item: Item,
    frame: u32,
    parent: Option<DomId>,
    /// Just past the last descendant.
    end: DomId,
}

#[derive(Debug)]
pub struct Dom {
    frames: Vec<Frame>,
    entries: Vec<PlacedItem>,
    /// For each frame, its elements' places by their ids.
    places: Vec<HashMap<u32, DomId>>,
}

impl Dom {
    pub(crate) fn join(frames: Vec<Frame>) -> Self {
        let mut unplaced: HashMap<_, _> =
            frames.iter().enumerate().map(|(index, frame)| (frame.owner, index)).collect();
        let mut take_frame = |owner, depth: u32| {
            let index = unplaced.remove(&owner)?;
            let capture = frames.get(index)?.content.as_ref().ok()?;
            Some((index, depth, &capture.source, capture.items.iter()))
        };
        let sizes = || frames.iter().map(|frame| frame.content.as_ref().map_or(0, |capture| capture.items.len()));
        let size = sizes().sum();
        let places = sizes().map(|size| HashMap::with_capacity_and_hasher(size / 2, Default::default())).collect();
        let mut dom = Self { frames: Vec::new(), entries: Vec::with_capacity(size), places };
        let mut open = Vec::new();
        let mut reading: Vec<_> = take_frame(None, 0).into_iter().collect();
        while let Some((frame, base_depth, source, items)) = reading.last_mut() {
            let Some(item) = items.next() else {
                reading.pop();
                continue;
            };
            let (frame, depth) = (*frame, *base_depth + item.depth);
            dom.close(&mut open, depth as usize);
            let mut placed = item.clone();
            // A page may show deleted words in another way than by a line.
            if !item.is_text && item.content.of(source) == "del" {
                placed.facts.add(Fact::Struck);
            }
            open.push(dom.append(placed, frame, open.last().copied()));
            if !item.is_text && holds_frame(item.content.of(source)) {
                reading.extend(take_frame(Some(ElementRef { frame, id: item.element }), depth + 1));
            }
        }
        dom.close(&mut open, 0);
        Self { frames, ..dom }
    }

    fn append(&mut self, mut item: Item, frame: usize, parent: Option<DomId>) -> DomId {
        let id = DomId(self.entries.len() as u32);
        if let Some(above) = parent.and_then(|parent| self.entries.get(parent.index())) {
            let facts = above.item.facts;
            item.facts.inherit(facts, &[Fact::Unrendered]);
            // The line stops at a box of its own.
            if above.frame as usize == frame && !item.facts.has(Fact::InlineBlock) {
                item.facts.inherit(facts, &[Fact::Struck]);
            }
            if item.is_text {
                item.facts.inherit(facts, &[Fact::Invisible, Fact::KeepsSpaces, Fact::KeepsLines]);
            }
            let hidden_frame = above.frame as usize != frame && facts.has(Fact::Invisible);
            if hidden_frame || item.is_text && facts.has(Fact::SkipsContents) {
                item.facts.add(Fact::Unrendered);
            }
        }
        if let Some(places) = self.places.get_mut(frame).filter(|_| item.element != 0) {
            places.insert(item.element, id);
        }
        self.entries.push(PlacedItem { item, frame: frame as u32, parent, end: id });
        id
    }

    /// Ends the open elements at `depth` and below.
    fn close(&mut self, open: &mut Vec<DomId>, depth: usize) {
        let end = DomId(self.entries.len() as u32);
        for id in open.drain(depth.min(open.len())..) {
            if let Some(entry) = self.entries.get_mut(id.index()) {
                entry.end = end;
            }
        }
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The whole page.
    pub fn extent(&self) -> Extent {
        DomId(0)..DomId(self.entries.len() as u32)
    }

    pub fn get(&self, id: DomId) -> Option<DomNode<'_>> {
        let entry = self.entries.get(id.index())?;
        let capture = self.frames.get(entry.frame as usize)?.content.as_deref().ok()?;
        Some(DomNode { dom: self, id, entry, capture })
    }

    pub fn element(&self, element: ElementRef) -> Option<DomNode<'_>> {
        self.get(*self.places.get(element.frame)?.get(&element.id)?)
    }

    /// The passwords and hidden fields.
    pub fn secret_fields(&self) -> impl Iterator<Item = DomNode<'_>> {
        let captures =
            self.frames.iter().enumerate().filter_map(|(frame, it)| Some((frame, it.content.as_ref().ok()?)));
        captures.flat_map(move |(frame, capture)| {
            capture.secrets().filter_map(move |id| self.element(ElementRef { frame, id }))
        })
    }

    /// Every element and text that starts within `extent`, hidden ones too.
    pub fn nodes(&self, extent: Extent) -> impl DoubleEndedIterator<Item = DomNode<'_>> {
        (extent.start.0..extent.end.0).filter_map(|index| self.get(DomId(index)))
    }

    /// Like [`Self::nodes`], but also tells where each element ends.
    pub fn walk(&self, extent: Extent) -> Walk<'_> {
        Walk::new(self, extent)
    }
}

pub(crate) fn holds_frame(tag: &str) -> bool {
    matches!(tag, "iframe" | "frame" | "object")
}
