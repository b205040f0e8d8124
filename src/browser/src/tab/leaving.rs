//! Leaving a page that warns of unsaved work.

use std::cell::Cell;
use std::future::ready;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use domshell_probe::WouldWarn;
use futures::StreamExt;
use futures::future::{Either, select};
use url::Url;

use crate::fault::Result;
use crate::{Dialog, Event, Fault, TOP_FRAME, Tab};

/// A page may still be leaving because of a command for this long after it.
const AFTERMATH: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Leaving {
    /// Has other owners while the warning is to be overridden.
    licences: Rc<()>,
    /// How many commands are taking the tab away from its page.
    attempts: Cell<usize>,
    /// Whether the latest warning was overridden, if it was answered here.
    verdict: Cell<Option<bool>>,
}

/// While one lives, the tab's pages are left in spite of their warning.
pub struct LeaveLicence(Tab, Option<Rc<()>>);

impl Drop for LeaveLicence {
    fn drop(&mut self) {
        let (clock, licence) = (self.0.clock().clone(), self.1.take());
        self.0.clock().spawn(async move {
            clock.sleep(AFTERMATH).await;
            drop(licence);
        });
    }
}

struct Attempt<'a>(&'a Leaving);

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        self.0.attempts.update(|count| count - 1);
    }
}

impl Tab {
    /// For a tab of the client's own. It lasts a moment longer than it is kept.
    pub fn license_leaving(&self) -> LeaveLicence {
        LeaveLicence(self.clone(), Some(self.state.leaving.licences.clone()))
    }

    /// For `--force`. It ends at once when it is dropped.
    pub fn force_leaving(&self) -> Rc<()> {
        self.state.leaving.licences.clone()
    }

    /// Whether a warning was overridden when the page was last left.
    pub fn has_dropped_work(&self) -> bool {
        self.state.leaving.verdict.get() == Some(true)
    }

    /// Whether to leave. `None` keeps the choice open, since it may be the user who is leaving.
    pub(super) fn judge_warning(&self) -> Option<bool> {
        let leaving = &self.state.leaving;
        let is_licensed = Rc::strong_count(&leaving.licences) > 1;
        leaving.verdict.set((is_licensed || leaving.attempts.get() > 0).then_some(is_licensed));
        leaving.verdict.get()
    }

    /// Chrome ends the debugger's session on the way to one of its own pages, so nobody could answer a warning then.
    /// Tells whether there is one to be overridden first, and fails if it may not be.
    pub(super) async fn warns_on_way_to(&self, destination: &Url) -> Result<bool> {
        let keeps_debugger = matches!(destination.scheme(), "http" | "https" | "about");
        if keeps_debugger || !self.is_attached() || self.probe(TOP_FRAME, &WouldWarn).await != Ok(true) {
            return Ok(false);
        }
        if self.judge_warning() == Some(true) { Ok(true) } else { Err(Fault::UnsavedWork(self.id)) }
    }

    /// Runs `work`, which takes the tab away from its page, unless the page's warning stops it.
    pub(super) async fn leave<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let leaving = &self.state.leaving;
        leaving.verdict.take();
        leaving.attempts.update(|count| count + 1);
        let _attempt = Attempt(leaving);
        let is_stopped = || leaving.verdict.get() == Some(false);
        let is_over = |event: &Rc<Event>| ready(is_stopped() && Dialog::is_closed_by(event));
        let mut refusals = self.events().filter(is_over);
        match select(refusals.next(), pin!(work)).await {
            Either::Right((outcome, _)) if !is_stopped() => outcome,
            _ => Err(Fault::UnsavedWork(self.id)),
        }
    }
}
