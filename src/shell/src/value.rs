//! The text of a variable or a word, and whether it may be run.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Destination;

/// Unlike an `Rc<str>`, it grows in place while it has one owner.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SharedText(Rc<String>);

/// A variable's value or an expanded word.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Value {
    pub text: SharedText,
    /// It holds a command's output or a glob's match, which a page may have written, so it is never run.
    pub is_data: bool,
    /// How many bytes come before the data, where that is known.
    #[serde(skip)]
    pub written: usize,
}

impl Value {
    pub fn new(text: &str, is_data: bool) -> Self {
        Self { text: text.into(), is_data, written: 0 }
    }

    pub fn as_destination(&self) -> Destination<'_> {
        let written = if self.is_data { self.text.get(..self.written).unwrap_or_default() } else { &self.text };
        Destination { path: &self.text, written }
    }

    pub fn append(&mut self, more: &Self) {
        if more.is_data && !self.is_data {
            (self.is_data, self.written) = (true, self.text.len() + more.written);
        }
        Rc::make_mut(&mut self.text.0).push_str(&more.text);
    }
}

impl From<&str> for SharedText {
    fn from(text: &str) -> Self {
        Self(Rc::new(text.to_owned()))
    }
}

impl Deref for SharedText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for SharedText {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for SharedText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
