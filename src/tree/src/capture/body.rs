//! Reads a capture's elements and text, which follow its header.

use std::ops::Range;

use super::{Capture, FIELD_END, Fact, Facts, Item};
use crate::dom::holds_frame;
use crate::span::Span;

/// A stretch of an earlier capture's text that stands in a new one too.
pub(super) struct Kept<'a> {
    pub from: &'a Capture,
    pub bytes: Range<usize>,
    /// Where it starts in the new text.
    pub at: usize,
}

#[derive(Default)]
pub(super) struct Body {
    pub items: Vec<Item>,
    pub attributes: Vec<(Span, Span)>,
    pub notable: Vec<usize>,
    depth: u32,
}

impl Body {
    /// Reads `source` from the byte `at` on.
    pub fn of(source: &str, mut at: usize, kept: &[Kept<'_>]) -> Option<Self> {
        let mut body = Self::default();
        if let Some(Kept { from, .. }) = kept.first() {
            body.items.reserve(from.items.len() + from.items.len() / 16);
            body.attributes.reserve(from.attributes.len() + from.attributes.len() / 16);
        }
        for stretch in kept {
            let Kept { from, bytes, .. } = stretch;
            let place_of = |byte| from.items.partition_point(|item| start_of(item) <= byte);
            // Its last item may lack attributes now, and so is read as text.
            let places = place_of(bytes.start)..place_of(bytes.end).saturating_sub(1);
            let Some((first, last)) = from.items.get(places.start).zip(from.items.get(places.end)) else { continue };
            if !places.is_empty() {
                body.read_all(source, at..start_of(first) - bytes.start + stretch.at)?;
                body.take_over(stretch, places)?;
                at = start_of(last) - bytes.start + stretch.at;
            }
        }
        body.read_all(source, at.min(source.len())..source.len())?;
        (body.depth == 0).then_some(body)
    }

    fn take_over(&mut self, Kept { from, bytes, at }: &Kept<'_>, places: Range<usize>) -> Option<()> {
        let (first, next) = (from.items.get(places.start)?, from.items.get(places.end)?);
        let (depth, first_attribute) = (self.depth, self.attributes.len() as u32);
        let moved = |span: Span| span.moved(bytes.start, *at);
        let renumbered = |attribute: u32| attribute - first.attributes.start + first_attribute;
        let notable = from.notable.iter().filter(|place| places.contains(place));
        self.notable.extend(notable.map(|place| place - places.start + self.items.len()));
        for item in from.items.get(places)? {
            let attributes = renumbered(item.attributes.start)..renumbered(item.attributes.end);
            let depth = (item.depth + depth).checked_sub(first.depth)?;
            self.items.push(Item { depth, content: moved(item.content), attributes, ..*item });
        }
        let attributes = from.attributes.get(first.attributes.start as usize..next.attributes.start as usize)?;
        self.attributes.extend(attributes.iter().map(|(name, value)| (moved(*name), moved(*value))));
        self.depth = (next.depth + depth).checked_sub(first.depth)?;
        Some(())
    }

    fn read_all(&mut self, source: &str, bytes: Range<usize>) -> Option<()> {
        let mut at = bytes.start;
        for field in source.get(bytes)?.split_terminator(FIELD_END) {
            self.read(at, field)?;
            at += field.len() + 1;
        }
        Some(())
    }

    /// Takes in the field that starts at byte `at`.
    fn read(&mut self, at: usize, field: &str) -> Option<()> {
        let (kind, rest) = field.split_at_checked(1)?;
        let (start, end) = (at + 1, at + field.len());
        let first_word = || rest.bytes().position(|byte| byte == b' ');
        let next_attribute = self.attributes.len() as u32;
        let bare = Item { depth: self.depth, attributes: next_attribute..next_attribute, ..Item::default() };
        match kind {
            "<" => {
                let tag_length = first_word()?;
                let mut bytes = rest.bytes().skip(tag_length + 1);
                let element = (bytes.by_ref().take_while(u8::is_ascii_digit))
                    .try_fold(0_u32, |id, digit| id.checked_mul(10)?.checked_add(u32::from(digit - b'0')))?;
                let facts = Facts(bytes.fold(0, |bits, letter| bits | Facts::bit(letter)));
                let is_notable = [Fact::Custom, Fact::ShadowHost, Fact::Secret].into_iter().any(|fact| facts.has(fact));
                if is_notable || holds_frame(rest.get(..tag_length)?) {
                    self.notable.push(self.items.len());
                }
                self.items.push(Item { element, content: Span::new(start, start + tag_length), facts, ..bare });
                self.depth += 1;
            }
            "@" => {
                let space = start + first_word()?;
                self.items.last_mut().filter(|item| !item.is_text)?.adopt(Span::new(start, space));
                self.attributes.push((Span::new(start, space), Span::new(space + 1, end)));
            }
            "\"" => self.items.push(Item { is_text: true, content: Span::new(start, end), ..bare }),
            ">" => self.depth = self.depth.checked_sub(1)?,
            _ => return None,
        }
        Some(())
    }
}

/// The byte at which its field starts.
fn start_of(item: &Item) -> usize {
    item.content.start() - 1
}
