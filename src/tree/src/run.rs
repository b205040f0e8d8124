//! A run of text while it is being gathered: as it is written, and as it is seen.

use crate::aria::collapse_into;
use crate::sight::STRIKE;
use crate::sight::icons::is_ligature;
use crate::{DomNode, Extent, Gap, NodeId};

pub(crate) struct Run {
    pub extent: Extent,
    pub container: NodeId,
    pub gap: Gap,
    pub text: String,
    /// Once that differs from `text`.
    seen: Option<String>,
    is_striking: bool,
    pub reads_otherwise: bool,
    /// All of it is `aria-hidden`.
    pub is_concealed: bool,
}

impl Run {
    pub fn new(extent: Extent, container: NodeId, gap: Gap) -> Self {
        let text = String::new();
        Self {
            extent,
            container,
            gap,
            text,
            seen: None,
            is_striking: false,
            reads_otherwise: false,
            is_concealed: true,
        }
    }

    /// `words` are those of `piece`, without white space at their ends.
    pub fn add(&mut self, piece: DomNode<'_>, words: &str, gap: Gap) {
        self.extent.end = self.extent.end.max(piece.extent().end);
        let joint = match gap {
            Gap::None if piece.is_raised_number() && self.text.ends_with(|last: char| last.is_ascii_digit()) => "^",
            Gap::None => "",
            _ => " ",
        };
        let (is_icon, is_struck) = (is_ligature(piece), piece.is_struck());
        if is_icon || is_struck {
            self.seen.get_or_insert_with(|| self.text.clone());
        }
        if let Some(seen) = self.seen.as_mut().filter(|_| !is_icon) {
            let was_struck = std::mem::replace(&mut self.is_striking, is_struck);
            seen.push_str(if was_struck && !is_struck { STRIKE } else { "" });
            collapse_into(seen, joint);
            seen.push_str(if is_struck && !was_struck { STRIKE } else { "" });
            collapse_into(seen, words);
            self.reads_otherwise |= is_struck;
        }
        collapse_into(&mut self.text, joint);
        collapse_into(&mut self.text, words);
    }

    pub fn take_seen(&mut self) -> Option<String> {
        self.seen.take().map(|seen| seen + if self.is_striking { STRIKE } else { "" })
    }
}
