//! The lines of text that a person reads in a part of the page.

use super::spacing::would_run_together;
use super::{classes, icons};
use crate::aria::collapse_into;
use crate::capture::Fact;
use crate::{DomNode, Extent, Role, Step, Tree};

pub(crate) struct Line<'a> {
    pub text: String,
    /// The pieces of text that it is made of; never none.
    pub pieces: Vec<DomNode<'a>>,
}

impl<'a> Line<'a> {
    /// The first of its pieces with a letter or digit: a name, where a badge follows.
    pub fn first_words(&self) -> Option<&'a str> {
        self.pieces.iter().filter_map(|piece| piece.text()).find(|it| it.contains(char::is_alphanumeric))
    }

    pub fn extent(&self) -> Extent {
        self.pieces
            .first()
            .zip(self.pieces.last())
            .map(|(first, last)| first.id()..last.extent().end)
            .unwrap_or_default()
    }

    /// The smallest element that holds all of it.
    pub fn holder(&self) -> Option<DomNode<'a>> {
        let last = *self.pieces.last()?;
        self.pieces.first()?.ancestors().find(|outer| outer.contains(last) && !outer.is_generated())
    }
}

/// Each line that has a letter or digit. Icons are left out, and so is every element that `skips` names.
pub(crate) fn lines<'a>(
    tree: &'a Tree,
    extent: Extent,
    skips: impl Fn(DomNode<'a>) -> bool,
) -> impl Iterator<Item = Line<'a>> {
    let mut walk = tree.dom().walk(extent);
    std::iter::from_fn(move || {
        let mut line = Line { text: String::new(), pieces: Vec::new() };
        let mut is_spaced = false;
        loop {
            let step = walk.next();
            let ends = match step {
                Some(Step::Text(piece)) => {
                    let text = piece.text().filter(|_| piece.is_visible() && !icons::is_ligature(piece));
                    let is_parted =
                        std::mem::take(&mut is_spaced) && would_run_together(&line.text, text.unwrap_or_default());
                    line.text.push_str(if is_parted { " " } else { "" });
                    collapse_into(&mut line.text, text.unwrap_or_default());
                    line.pieces.extend(text.filter(|text| !text.trim().is_empty()).map(|_| piece));
                    false
                }
                Some(Step::Enter(element) | Step::Leave(element)) => {
                    if matches!(step, Some(Step::Enter(_))) && (!element.is_rendered() || skips(element)) {
                        walk.skip_children();
                    }
                    is_spaced |= element.has(if matches!(step, Some(Step::Enter(_))) {
                        Fact::SpacedBefore
                    } else {
                        Fact::SpacedAfter
                    });
                    if element.is_own_word() {
                        collapse_into(&mut line.text, " ");
                    }
                    element.is_rendered() && (element.is_block() || element.tag() == "br")
                }
                None => true,
            };
            if ends && line.text.contains(char::is_alphanumeric) {
                line.text.truncate(line.text.trim_end().len());
                return Some(line);
            }
            step?;
            if ends {
                line.text.clear();
                line.pieces.clear();
            }
        }
    })
}

/// Whether the element's words say what it does or holds, and not what its surroundings are about.
pub(crate) fn is_apparatus(tree: &Tree, element: DomNode<'_>) -> bool {
    let is_button = |role| matches!(role, Role::Button | Role::MenuItem | Role::Option | Role::Timer);
    tree.node_of(element).is_some_and(|node| is_button(node.role()) || node.is_field())
        || classes::ends_in(element, &["avatar", "initials"])
}

/// The lines as one text, up to about `limit` bytes.
pub(crate) fn joined<'a>(lines: impl Iterator<Item = Line<'a>>, limit: usize) -> String {
    let mut text = String::new();
    for line in lines {
        text.extend([if text.is_empty() { "" } else { " " }, &line.text]);
        if text.len() > limit {
            break;
        }
    }
    text
}
