//! What a sighted person sees where the markup does not say it: captions, icons, states, cards and overlays.
//!
//! All of it lies on top of the tree. It changes no node's role or label.

pub(crate) mod caption;
pub(crate) mod cards;
pub(crate) mod classes;
pub(crate) mod concealed;
pub(crate) mod flat;
mod front;
pub(crate) mod icons;
pub(crate) mod lines;
pub(crate) mod looks;
mod objections;
mod redraw;
pub(crate) mod spacing;

pub use front::Front;
pub use looks::{Looks, Widget};
pub use objections::{Objection, new_error_notice, objections};
pub use redraw::{question_around, successor};

use std::borrow::Cow;

use crate::{Extent, Node, Role, view};

/// Stands on both sides of struck words.
pub(crate) const STRIKE: &str = "~~";

/// What a person would call a control, where that is not its label.
pub struct SeenLabel {
    pub text: String,
    /// Where the words stand, if they are a caption beside the control.
    pub caption: Option<Extent>,
}

impl<'a> Node<'a> {
    pub fn looks(self) -> Looks {
        self.data.looks
    }

    /// Whether it is something to act on.
    pub fn is_control(self) -> bool {
        self.is_interactive()
            || self.role() == Role::TreeItem
            || self.role() == Role::GridCell && self.attr("tabindex").is_some()
    }

    /// Whether it holds a value or a tick for a form.
    pub fn is_field(self) -> bool {
        let states = self.states();
        states.editable
            || states.checked.is_some() && self.role() != Role::Option
            || self.is_drop_down()
            || matches!(self.role(), Role::Slider | Role::Combobox | Role::Listbox | Role::Textbox | Role::SpinButton)
    }

    /// Whether it opens a list and shows the choice, although no role says so.
    pub fn is_drop_down(self) -> bool {
        self.looks().widget == Some(Widget::DropDown)
    }

    /// The caption of a field that has no label of its own, or the meaning of an icon.
    pub fn seen_label(self) -> Option<SeenLabel> {
        if !self.is_control() && self.role() != Role::Listbox {
            return None;
        }
        if self.lacks_caption()
            && let Some(caption) = caption::of(self)
        {
            return Some(SeenLabel { text: caption.text, caption: Some(caption.extent) });
        }
        let text = icons::meaning(self).filter(|text| text != self.label())?;
        Some(SeenLabel { text, caption: None })
    }

    /// [`Self::seen_label`], or else the label.
    pub fn title(self) -> String {
        self.seen_label().map_or_else(|| self.label().to_owned(), |seen| seen.text)
    }

    /// The label, or if that is made of contents that read otherwise to the eye, those as they are seen.
    pub fn label_as_seen(self) -> Cow<'a, str> {
        let reads_otherwise = |inner: Node| inner.data.reads_otherwise;
        if (self.label_is_content() || self.role() == Role::Text) && self.subtree().any(reads_otherwise) {
            return view::words(self, usize::MAX).into();
        }
        self.label().into()
    }

    /// A run of text without the names of the icons in it, and with what is struck out between `~~`.
    pub(crate) fn seen_text(self) -> &'a str {
        self.data.as_seen.map_or(self.label(), |span| span.of(&self.tree.strings))
    }

    fn lacks_caption(self) -> bool {
        let is_hint = || self.attr("placeholder").is_some_and(|hint| hint.trim() == self.label());
        let is_wordless = || self.label_is_content() && !icons::has_words(self);
        self.is_field() && (self.label().is_empty() || is_hint() || is_wordless())
            || self.is_drop_down() && self.label_is_content()
    }
}
