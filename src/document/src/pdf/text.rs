//! Text of which parts are links.

use std::rc::Rc;

use super::letters::is_unspaced;
use crate::html::push_escaped;

/// Checked while writing, since one long address can be repeated for many words.
pub const MAX_HTML_BYTES: usize = 48 << 20;

#[derive(Clone, Debug, Default)]
pub struct Text {
    words: String,
    /// In order, and apart.
    links: Vec<Linked>,
}

#[derive(Clone, Debug)]
struct Linked {
    start: usize,
    end: usize,
    address: Rc<str>,
}

impl Text {
    pub fn new(words: &str, address: Option<&Rc<str>>) -> Self {
        let link = address.map(|address| Linked { start: 0, end: words.len(), address: address.clone() });
        Self { words: words.to_owned(), links: link.into_iter().collect() }
    }

    pub fn as_str(&self) -> &str {
        &self.words
    }

    /// A link that goes on in `next` stays one link.
    pub fn append(&mut self, between: &str, next: Self) {
        let joint = self.words.len();
        self.words.extend([between, &next.words]);
        let shift = joint + between.len();
        for Linked { start, end, address } in next.links {
            match self.links.last_mut() {
                Some(last) if start == 0 && last.end == joint && last.address == address => last.end = end + shift,
                _ => self.links.push(Linked { start: start + shift, end: end + shift, address }),
            }
        }
    }

    /// With a space between, except within Chinese or Japanese.
    pub fn append_word(&mut self, next: Self) {
        let is_tight =
            self.words.is_empty() || self.words.ends_with(is_unspaced) && next.words.starts_with(is_unspaced);
        self.append(if is_tight { "" } else { " " }, next);
    }

    pub fn drop_last_letter(&mut self) {
        self.words.pop();
        self.links.pop_if(|last| last.start >= self.words.len());
        if let Some(last) = self.links.last_mut() {
            last.end = last.end.min(self.words.len());
        }
    }

    pub fn write(&self, out: &mut String) {
        let mut written = 0;
        for link in &self.links {
            if out.len() > MAX_HTML_BYTES {
                return;
            }
            push_escaped(out, self.words.get(written..link.start).unwrap_or_default());
            out.push_str("<a href=\"");
            push_escaped(out, &link.address);
            out.push_str("\">");
            push_escaped(out, self.words.get(link.start..link.end).unwrap_or_default());
            out.push_str("</a>");
            written = link.end;
        }
        push_escaped(out, self.words.get(written..).unwrap_or_default());
    }
}
