//! Reads the string that the probe makes of one frame. `extension/probe/capture/format.js` describes it.

mod body;
mod edits;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

pub(crate) use domshell_probe::{CAPTURE_VERSION as VERSION, FIELD_END, Fact};
use url::Url;

use self::body::{Body, Kept};
use crate::span::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Facts(u64);

impl Facts {
    const fn bit(letter: u8) -> u64 {
        1 << (letter % 64)
    }

    pub fn has(self, fact: Fact) -> bool {
        self.0 & Self::bit(fact as u8) != 0
    }

    pub fn add(&mut self, fact: Fact) {
        self.0 |= Self::bit(fact as u8);
    }

    /// Takes over those of `facts` that `other` has.
    pub fn inherit(&mut self, other: Self, facts: &[Fact]) {
        facts.iter().filter(|&&fact| other.has(fact)).for_each(|&fact| self.add(fact));
    }
}

/// An element or a run of text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    pub depth: u32,
    pub is_text: bool,
    /// The probe's id; 0 for text and generated content.
    pub element: u32,
    /// The tag, or the text.
    pub content: Span,
    pub facts: Facts,
    attributes: Range<u32>,
    /// One bit for the length of each attribute's name, which settles most look-ups at once.
    name_lengths: u32,
}

impl Item {
    /// Takes as its own the attribute that was just added to the capture's list.
    fn adopt(&mut self, name: Span) {
        self.attributes.end += 1;
        self.name_lengths |= 1 << (name.len() % 32);
    }
}

/// One frame's flat DOM at one moment.
#[derive(Clone, Debug)]
pub struct Capture {
    pub(crate) source: String,
    pub(crate) items: Vec<Item>,
    attributes: Vec<(Span, Span)>,
    /// The places of the custom elements, shadow hosts, secret fields and frames, which every reading asks for.
    notable: Vec<usize>,
    revision: Span,
    document_id: Span,
    frame_keys: Span,
    url: Span,
    title: Span,
    base: Option<Url>,
}

/// Captures are equal when they are of one revision of one document.
impl PartialEq for Capture {
    fn eq(&self, other: &Self) -> bool {
        self.revision() == other.revision()
    }
}

/// Attributes by element id.
pub type Defaults = BTreeMap<u32, Vec<(&'static str, String)>>;

/// An `iframe`, `frame` or `object` with a frame in it.
pub struct FrameHolder<'a> {
    pub element: u32,
    pub is_rendered: bool,
    /// The address that it was told to load.
    pub source: Option<String>,
    /// Its document is of the same origin, and not empty.
    pub holds_content: bool,
    pub key: &'a str,
}

impl FrameHolder<'_> {
    /// Whether `frame` is the one held. `None` for a cross-origin frame in a shadow root, which has no key.
    pub fn holds(&self, frame: &Capture) -> Option<bool> {
        let mut keys = frame.frame_keys.of(&frame.source).split(' ');
        (!self.key.is_empty()).then(|| keys.any(|key| key == self.key))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum CaptureError {
    /// The page still runs the probe of another release.
    Version,
    Malformed,
}

impl fmt::Display for CaptureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Version => "the page was read by another version of domshell; run `reload`",
            Self::Malformed => "the page's capture is damaged; run `refresh`",
        })
    }
}

impl std::error::Error for CaptureError {}

impl Capture {
    pub fn parse(source: String) -> Result<Self, CaptureError> {
        Self::parse_around(source, &[])
    }

    /// Takes the items of the `kept` stretches, which are in order, from the captures that they come from.
    fn parse_around(source: String, kept: &[Kept<'_>]) -> Result<Self, CaptureError> {
        let (mut fields, mut at) = (source.split_terminator(FIELD_END), 0);
        let mut header = || {
            let field = Span::new(at, at + fields.next().ok_or(CaptureError::Malformed)?.len());
            at += field.len() + 1;
            Ok(field)
        };
        if header()?.of(&source) != VERSION {
            return Err(CaptureError::Version);
        }
        let (revision, document_id, frame_keys) = (header()?, header()?, header()?);
        let (url, base, title) = (header()?, header()?, header()?);
        let Body { items, attributes, notable, .. } = Body::of(&source, at, kept).ok_or(CaptureError::Malformed)?;
        let base = Url::parse(base.of(&source)).ok();
        Ok(Self { source, items, attributes, notable, revision, document_id, frame_keys, url, title, base })
    }

    /// Names this state of the document to the probe, which can then answer that nothing has changed.
    pub fn revision(&self) -> &str {
        self.revision.of(&self.source)
    }

    /// Differs for every document that a frame loads. Element ids mean something only within one.
    pub fn document_id(&self) -> &str {
        self.document_id.of(&self.source)
    }

    pub fn url(&self) -> &str {
        self.url.of(&self.source)
    }

    pub fn title(&self) -> &str {
        self.title.of(&self.source)
    }

    /// Makes a link absolute, as the document would. One that is no URL stays as it is written.
    pub fn resolve(&self, link: &str) -> String {
        Url::options().base_url(self.base.as_ref()).parse(link).map_or_else(|_| link.to_owned(), String::from)
    }

    /// The elements that the page has defined itself, with their tags.
    pub fn custom_elements(&self) -> impl Iterator<Item = (u32, &str)> {
        self.shown_with(Fact::Custom).map(|item| (item.element, item.content.of(&self.source)))
    }

    /// Differs between captures that draw other elements.
    pub fn drawn_digest(&self) -> u64 {
        let drawn =
            self.items.iter().filter(|item| !item.facts.has(Fact::Unrendered) && !item.facts.has(Fact::Invisible));
        let elements = drawn.map(|item| u64::from(item.element)).filter(|element| *element != 0);
        elements.fold(0, |digest: u64, element| digest.wrapping_mul(0x0100_0000_01b3) ^ element)
    }

    pub fn shadow_hosts(&self) -> impl Iterator<Item = u32> {
        self.shown_with(Fact::ShadowHost).map(|item| item.element)
    }

    pub(crate) fn secrets(&self) -> impl Iterator<Item = u32> {
        self.notable().filter(|item| item.facts.has(Fact::Secret)).map(|item| item.element)
    }

    fn shown_with(&self, fact: Fact) -> impl Iterator<Item = &Item> {
        self.notable().filter(move |item| item.facts.has(fact) && !item.facts.has(Fact::Unrendered))
    }

    fn notable(&self) -> impl Iterator<Item = &Item> {
        self.notable.iter().filter_map(|place| self.items.get(*place))
    }

    /// The elements that hold frames.
    pub fn frame_holders(&self) -> impl Iterator<Item = FrameHolder<'_>> {
        self.notable().filter_map(|item| {
            let key = self.attribute(item, ".frame")?;
            let source = self.attribute(item, "src").map(|link| self.resolve(link));
            let (is_rendered, holds_content) = (!item.facts.has(Fact::Unrendered), item.facts.has(Fact::HoldsContent));
            Some(FrameHolder { element: item.element, is_rendered, source, holds_content, key })
        })
    }

    /// A copy in which elements have further attributes, for what the browser knows and the probe cannot see.
    /// An attribute that the element has already stays as it is.
    pub fn with_defaults(&self, defaults: &Defaults) -> Self {
        let mut copy = self.clone();
        for item in copy.items.iter_mut().filter(|item| item.element != 0) {
            let Some(added) = defaults.get(&item.element) else { continue };
            let first = copy.attributes.len() as u32;
            copy.attributes.extend_from_slice(self.attributes_of(item));
            item.attributes = first..copy.attributes.len() as u32;
            for (name, value) in added {
                let name = Span::push(&mut copy.source, name);
                copy.attributes.push((name, Span::push(&mut copy.source, value)));
                item.adopt(name);
            }
        }
        copy
    }

    #[inline]
    pub(crate) fn attribute(&self, item: &Item, name: &str) -> Option<&str> {
        if item.name_lengths & 1 << (name.len() % 32) == 0 {
            return None;
        }
        let is_named = |key: Span| key.len() == name.len() && key.of(&self.source) == name;
        self.attributes_of(item).iter().find(|(key, _)| is_named(*key)).map(|(_, value)| value.of(&self.source))
    }

    /// Whether one of its items says all that an item of `other` says.
    pub(crate) fn is_alike(&self, own: &Item, other: &Self, its: &Item) -> bool {
        let is_same = |own: Span, its: Span| own.bytes_of(&self.source) == its.bytes_of(&other.source);
        (own.element, own.depth, own.is_text, own.facts) == (its.element, its.depth, its.is_text, its.facts)
            && own.attributes.len() == its.attributes.len()
            && is_same(own.content, its.content)
            && (self.attributes_of(own).iter().zip(other.attributes_of(its)))
                .all(|(own, its)| is_same(own.0, its.0) && is_same(own.1, its.1))
    }

    pub(crate) fn attributes_of(&self, item: &Item) -> &[(Span, Span)] {
        self.attributes.get(item.attributes.start as usize..item.attributes.end as usize).unwrap_or_default()
    }
}
