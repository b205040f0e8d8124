//! Paths that a call has listed for its own use keep their elements to the end of that call.
//!
//! Twins are numbered in page order, so once a loop has removed `delete_btn`, `delete_btn_2` names the third.

use std::cell::RefCell;
use std::collections::HashMap;

use domshell_browser::{TabId, WindowId};
use domshell_filters::wording::clipped;
use domshell_session::error::{Error, Result};
use domshell_session::{Dir, Identity};

use super::{Entry, Resolver, Target};

/// A call that goes on listing starts afresh at this many.
const MAX_LISTED: usize = 200_000;

#[derive(Default)]
pub struct Listed(RefCell<HashMap<String, Listing>>);

#[derive(Clone)]
struct Listing {
    cwd: Dir,
    tab: TabId,
    window: Option<WindowId>,
    identity: Identity,
}

impl Resolver<'_> {
    pub fn remember_listed(self, path: &str, target: &Target) {
        // A file's elements never move.
        if target.file().is_some() {
            return;
        }
        let mut listed = self.listed.0.borrow_mut();
        if listed.len() >= MAX_LISTED {
            listed.clear();
        }
        let (tab, window, identity) = (target.tab.id, target.window, target.identity());
        listed.insert(path.to_owned(), Listing { cwd: self.caller.position().cwd, tab, window, identity });
    }

    /// For a command with several targets, before it acts on the first. A word that names nothing fails in its turn.
    pub async fn remember_all(self, words: &[String]) {
        for word in words.iter().filter(|_| words.len() > 1) {
            if let Ok(Entry::Element(target)) = self.entry(word).await {
                self.remember_listed(word, &target);
            }
        }
    }

    /// The element that `word` was listed for. `None` if it was not listed, or not on this page.
    pub(super) async fn as_listed(self, word: &str) -> Result<Option<Target>> {
        let listing = self.listed.0.borrow().get(word.trim_end_matches('/')).cloned();
        let applies = |listing: &Listing| word.starts_with('~') || listing.cwd == self.caller.position().cwd;
        let Some(Listing { tab, window, identity, .. }) = listing.filter(applies) else { return Ok(None) };
        let page = Entry::Tab { tab, window }.into_target(self).await?;
        if !page.has_document_of(identity) {
            return Ok(None);
        }
        let gone =
            || format!("{}: the element that was listed under this name is gone; list again", clipped(word, 120));
        page.recognize(identity)
            .or_else(|| page.recognize_redrawn(identity))
            .map(Some)
            .ok_or_else(|| Error::NotFound(gone()))
    }
}
