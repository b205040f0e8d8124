//! Reads the string that the probe makes of one frame. `extension/probe/capture/format.js` describes it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

pub(crate) use domshell_probe::{CAPTURE_VERSION as VERSION, FIELD_END, Fact};
use url::Url;

use crate::span::Span;

#[derive(Clone, Copy, Debug, Default)]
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
        let mut offset = 0;
        let mut fields = source.split_terminator(FIELD_END).map(|field| {
            offset += field.len() + 1;
            (offset - field.len() - 1, field)
        });
        let mut header =
            || fields.next().map(|(at, field)| Span::new(at, at + field.len())).ok_or(CaptureError::Malformed);
        if header()?.of(&source) != VERSION {
            return Err(CaptureError::Version);
        }
        let (revision, document_id, frame_keys) = (header()?, header()?, header()?);
        let (url, base, title) = (header()?, header()?, header()?);
        let mut body = Body::default();
        fields.try_for_each(|(at, field)| body.read(at, field)).ok_or(CaptureError::Malformed)?;
        if body.depth != 0 {
            return Err(CaptureError::Malformed);
        }
        let base = Url::parse(base.of(&source)).ok();
        let Body { items, attributes, .. } = body;
        Ok(Self { source, items, attributes, revision, document_id, frame_keys, url, title, base })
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

    pub fn shadow_hosts(&self) -> impl Iterator<Item = u32> {
        self.shown_with(Fact::ShadowHost).map(|item| item.element)
    }

    fn shown_with(&self, fact: Fact) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.facts.has(fact) && !item.facts.has(Fact::Unrendered))
    }

    /// The elements that hold frames.
    pub fn frame_holders(&self) -> impl Iterator<Item = FrameHolder<'_>> {
        self.items.iter().filter_map(|item| {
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
        for item in &mut copy.items {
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

    pub(crate) fn attributes_of(&self, item: &Item) -> &[(Span, Span)] {
        self.attributes.get(item.attributes.start as usize..item.attributes.end as usize).unwrap_or_default()
    }
}

#[derive(Default)]
struct Body {
    items: Vec<Item>,
    attributes: Vec<(Span, Span)>,
    depth: u32,
}

impl Body {
    /// Takes in the field that starts at byte `at`.
    fn read(&mut self, at: usize, field: &str) -> Option<()> {
        let (kind, rest) = field.split_at_checked(1)?;
        let (start, end) = (at + 1, at + field.len());
        let first_word = || rest.bytes().position(|byte| byte == b' ');
        let depth = self.depth;
        match kind {
            "<" => {
                let tag_length = first_word()?;
                let mut bytes = rest.bytes().skip(tag_length + 1);
                let element = (bytes.by_ref().take_while(u8::is_ascii_digit))
                    .try_fold(0_u32, |id, digit| id.checked_mul(10)?.checked_add(u32::from(digit - b'0')))?;
                let facts = Facts(bytes.fold(0, |bits, letter| bits | Facts::bit(letter)));
                let (content, first) = (Span::new(start, start + tag_length), self.attributes.len() as u32);
                self.items.push(Item { depth, element, content, facts, attributes: first..first, ..Item::default() });
                self.depth += 1;
            }
            "@" => {
                let space = start + first_word()?;
                self.items.last_mut().filter(|item| !item.is_text)?.adopt(Span::new(start, space));
                self.attributes.push((Span::new(start, space), Span::new(space + 1, end)));
            }
            "\"" => self.items.push(Item { depth, is_text: true, content: Span::new(start, end), ..Item::default() }),
            ">" => self.depth = depth.checked_sub(1)?,
            _ => return None,
        }
        Some(())
    }
}
