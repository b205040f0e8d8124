//! The page as commands have seen it: now, and just before the last action.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use domshell_browser::{Depth, FrameId, Page, Reach, TabId};

use super::Tab;
use crate::Caller;
use crate::client::Call;
use crate::error::Result;
use crate::policy::Sites;

/// Each page with the limits under which it was read, since they decide which frames it has.
#[derive(Default)]
pub(crate) struct Seen {
    latest: RefCell<Option<(Rc<Page>, Sites)>>,
    baseline: RefCell<Option<(Rc<Page>, Sites)>>,
    /// The call that has read the latest.
    reader: RefCell<Weak<Call>>,
}

impl Caller {
    /// The tab's page as it is now, without the frames that are out of reach.
    pub async fn read(&self, tab: &Tab) -> Result<Rc<Page>> {
        let sites = self.sites();
        let depth = if self.mandate.needs.changes_pages() { Depth::Acting } else { Depth::Whole };
        let seen = self.session.seen.of(tab.id);
        // One step of a chain ends with a reading, and the next begins with one.
        let is_at_hand = depth == Depth::Acting
            && tab.unchecked.was_just_read()
            && seen.reader.borrow().as_ptr() == Rc::as_ptr(&self.call);
        let at_hand = seen.latest.borrow().clone().filter(|(_, limits)| is_at_hand && *limits == sites);
        let page = match at_hand {
            Some((page, _)) => page,
            None => tab.unchecked.read(&sites, depth).await?,
        };
        self.check_not_with_person(tab.id)?;
        seen.reader.replace(Rc::downgrade(&self.call));
        let before = seen.latest.replace(Some((page.clone(), sites)));
        if before.is_none_or(|(before, _)| !Rc::ptr_eq(&before, &page)) {
            self.session.learn_secret_fields(&page.tree);
        }
        Ok(page)
    }

    /// For its text alone: what takes clicks without saying so is not marked.
    pub async fn read_words(&self, tab: &Tab) -> Result<Rc<Page>> {
        let page = tab.unchecked.read(&self.sites(), Depth::Words).await?;
        self.check_not_with_person(tab.id).map(|()| page)
    }

    /// The page as a frame's probe has captured it for a report.
    pub async fn read_moment(&self, tab: &Tab, frame: FrameId, capture: String) -> Result<Rc<Page>> {
        let page = tab.unchecked.read_moment(&self.sites(), frame, capture).await?;
        self.session.learn_secret_fields(&page.tree);
        Ok(page)
    }

    /// Called just before an action or a navigation: the page as last read becomes what `diff` compares with.
    pub fn mark_baseline(&self, tab: TabId) {
        let seen = self.session.seen.of(tab);
        seen.baseline.replace(seen.latest.borrow().clone());
    }

    /// What `diff` compares with.
    pub fn baseline(&self, tab: &Tab) -> Option<Rc<Page>> {
        let (page, sites) = self.session.seen.of(tab.id).baseline.borrow().clone()?;
        (sites == self.sites()).then_some(page)
    }
}

impl Reach for Sites {
    fn refusal(&self, address: &str) -> Option<String> {
        self.check(address).err().map(|refusal| refusal.to_string())
    }

    fn allows_frame(&self, address: &str) -> bool {
        Self::allows_frame(self, address)
    }

    fn lacks_consent(&self, address: &str) -> bool {
        Self::lacks_consent(self, address)
    }
}
