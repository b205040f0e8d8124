//! Where in its item a text stands, by which it is matched with the texts of other items.

use super::Hint;
use crate::DomNode;
use crate::records::find::is_heading;
use crate::records::marks::{Marks, class_marks, hash, kind_of, mix};
use crate::sight::classes::has_word;

/// How many nodes of an element are looked at, to learn whether it is one field or holds many.
const REACH: usize = 60;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::records) struct Setting {
    /// The kinds of all the elements around it.
    pub path: u32,
    /// The kind of the nearest one.
    pub kind: u32,
    /// Their tags and classes.
    pub marks: Marks<2>,
    /// Which of how many children it is in, at each level.
    pub position: u32,
    pub hint: Option<Hint>,
    pub in_heading: bool,
    pub in_control: bool,
    pub is_struck: bool,
    /// In a `dt`.
    pub is_term: bool,
}

impl Setting {
    /// The setting in an element, which is child number `index` of `count`.
    pub(super) fn within(mut self, element: DomNode<'_>, index: u32, count: u32) -> Self {
        let tag = hash(element.tag());
        // Nothing but their order tells cells apart.
        let column = if is_cell(element) { index + 1 } else { 0 };
        self.marks.add(mix(mix(self.kind, tag), column));
        class_marks(element).take(6).for_each(|class| self.marks.add(class));
        self.kind = mix(kind_of(element), column);
        self.path = mix(self.path, self.kind);
        self.position = mix(mix(self.position, index + 1), count);
        self.hint = Hint::within(element, self.hint);
        self.in_heading |= is_heading(element);
        self.is_term |= element.tag() == "dt";
        let is_button = matches!(element.tag(), "button" | "label")
            || element.tag() == "a" && has_word(element, &["btn", "button"]);
        self.in_control |= is_button && !has_more_texts(element, 2);
        self
    }
}

pub(in crate::records) fn is_cell(element: DomNode<'_>) -> bool {
    matches!(element.tag(), "td" | "th") || element.attr("role").is_some_and(|role| role.ends_with("cell"))
}

pub(super) fn has_more_texts(element: DomNode<'_>, most: usize) -> bool {
    let is_words =
        |inner: &DomNode| inner.is_rendered() && inner.text().is_some_and(|text| !text.trim_start().is_empty());
    element.descendants().take(REACH).filter(is_words).nth(most).is_some()
}
