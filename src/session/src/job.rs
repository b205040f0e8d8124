//! A command line that runs beside others, in background tabs of its own.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use domshell_browser::TabId;

use crate::{Caller, Session};

/// The tabs of one series of such lines. They close when it is dropped.
pub struct JobTabs {
    session: Rc<Session>,
    /// The page that every line starts on, and so none may change.
    borrowed: Option<TabId>,
    opened: RefCell<Vec<TabId>>,
    /// The one that `navigate` uses, line after line.
    reused: Cell<Option<TabId>>,
}

impl JobTabs {
    pub fn new(caller: &Caller, borrowed: Option<TabId>) -> Rc<Self> {
        let session = caller.session.clone();
        Rc::new(Self { session, borrowed, opened: RefCell::default(), reused: Cell::default() })
    }

    pub fn reused(&self) -> Option<TabId> {
        self.reused.get()
    }

    pub fn reuse(&self, tab: TabId) {
        self.reused.set(Some(tab));
    }

    pub fn has(&self, tab: TabId) -> bool {
        self.opened.borrow().contains(&tab)
    }

    pub(crate) fn add(&self, tab: TabId) {
        self.opened.borrow_mut().push(tab);
    }

    /// Leaves the tabs so far open for good.
    pub fn let_go(&self) {
        self.opened.take();
    }

    /// Closes what a line has opened. With `is_last`, the reused tab goes too.
    pub async fn tidy(&self, is_last: bool) {
        let spare = self.reused.get().filter(|_| !is_last);
        let done: Vec<_> = self.opened.borrow_mut().extract_if(.., |tab| Some(*tab) != spare).collect();
        close(&self.session, done).await;
    }
}

impl Drop for JobTabs {
    fn drop(&mut self) {
        let (session, left) = (self.session.clone(), self.opened.take());
        self.session.clock.spawn(async move { close(&session, left).await });
    }
}

async fn close(session: &Session, tabs: Vec<TabId>) {
    let closing = tabs.into_iter().map(async |id| {
        let tab = session.browser.tab(id);
        let _forced = tab.force_leaving();
        // The line may have closed it already.
        drop(tab.close().await);
    });
    futures::future::join_all(closing).await;
}

impl Caller {
    pub(crate) fn is_borrowed(&self, tab: TabId) -> bool {
        self.job.as_ref().is_some_and(|job| job.borrowed == Some(tab))
    }
}
