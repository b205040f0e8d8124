//! What a call's failures leave behind for the report of where it stopped.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use domshell_browser::TabId;
use domshell_shell::Place;

/// A loop may fail without end, and only its last failures can be reported.
const MAX_DOUBTFUL: usize = 100;

#[derive(Default)]
pub struct Mishaps {
    /// The first failed action whose status the script did not look at.
    unhandled: RefCell<Option<Place>>,
    /// What failed commands were to type. Nobody knows whether it is a password.
    doubtful: RefCell<VecDeque<String>>,
    /// What the last command has found to be no secret after all.
    pub plain: RefCell<Vec<String>>,
    /// Where a command has failed, unless the browser has been used since.
    pub page: Cell<Option<TabId>>,
}

impl Mishaps {
    pub fn note_unhandled(&self, place: Option<&Place>) {
        self.unhandled.replace(self.unhandled.take().or_else(|| place.cloned()));
    }

    pub fn take_unhandled(&self) -> Option<Place> {
        self.unhandled.take()
    }

    pub fn without_plain(&self, mut secrets: Vec<String>) -> Vec<String> {
        secrets.retain(|secret| !self.plain.borrow().contains(secret));
        secrets
    }

    pub fn doubt(&self, words: Vec<String>) {
        let mut doubtful = self.doubtful.borrow_mut();
        let surplus = doubtful.len().saturating_sub(MAX_DOUBTFUL);
        doubtful.drain(..surplus);
        doubtful.extend(words);
    }

    pub fn doubtful(&self) -> Vec<String> {
        self.doubtful.borrow().iter().cloned().collect()
    }
}
