//! Waiting for what an action has set off: a navigation, its requests, and a quiet page.

use std::time::Duration;

use domshell_browser::{Arrival, Chooser, TOP_FRAME};
use domshell_probe::{Quiet, UntilQuiet};
use domshell_session::error::Result;
use futures::future::join_all;

use super::Action;
use super::happenings::{Expected, Happenings};

/// An answer may lead to another request, but a page that polls must not hold the action.
const MAX_ROUNDS: usize = 4;
const REQUEST_LIMIT_MS: f64 = 2000.0;
/// Whether the server takes what was sent decides the status, so that is worth a longer wait.
const VERDICT_LIMIT_MS: f64 = 10_000.0;
const ANNOUNCEMENT_LIMIT: Duration = Duration::from_millis(1000);

impl Action<'_> {
    /// Returns at once if there has been no input since the last time.
    pub async fn settle(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.is_settled, true) {
            return Ok(());
        }
        self.happenings.catch_up();
        if !(self.tab.is_attached()
            || self.happenings.is_leaving
            || self.happenings.is_closed
            || self.happenings.arrival.is_some())
        {
            // Another extension's frame has ended the session, and the page's requests must still be seen.
            drop(Box::pin(self.tab.attach()).await);
        }
        let mut give_up = self.cx.clock().now() + REQUEST_LIMIT_MS;
        let last_verdict = self.cx.clock().now() + VERDICT_LIMIT_MS;
        for _ in 0..MAX_ROUNDS {
            self.until_quiet().await;
            self.happenings.until(ANNOUNCEMENT_LIMIT, |now| now.expected.is_none()).await;
            self.happenings.expected = None;
            if self.happenings.is_closed || self.tab.dialog().is_some() {
                break;
            }
            if self.happenings.is_leaving {
                self.happenings.arrive().await?;
                if self.happenings.arrival == Some(Arrival::Stayed) {
                    self.happenings.until(ANNOUNCEMENT_LIMIT / 4, |now| !now.downloads.is_empty()).await;
                }
                if self.happenings.arrival != Some(Arrival::Loaded) || !self.cx.is_in_reach(self.tab.id).await {
                    break;
                }
                (self.watched, give_up) = (vec![TOP_FRAME], self.cx.clock().now() + REQUEST_LIMIT_MS);
                self.complaints.clear();
                continue;
            }
            if self.has_pressed && Box::pin(self.await_verdict(last_verdict)).await {
                give_up = give_up.max(self.cx.clock().now() + REQUEST_LIMIT_MS / 2.0);
            }
            let awaited: Vec<_> = self.happenings.requests.pending.keys().cloned().collect();
            let left = Duration::from_millis((give_up - self.cx.clock().now()) as u64);
            // A request that ended during the last frame may not have been drawn yet.
            if awaited.is_empty() && !std::mem::take(&mut self.happenings.requests.has_requested) || left.is_zero() {
                break;
            }
            self.happenings.requests.has_requested = false;
            self.happenings.until(left, |now| !awaited.iter().any(|id| now.requests.pending.contains_key(id))).await;
        }
        Ok(())
    }

    /// Waits for the server to take or refuse what was sent. False if nothing was, or no answer came.
    async fn await_verdict(&mut self, give_up: f64) -> bool {
        let (page, polls) = (self.page_address(), self.devices.long_polls.borrow().clone());
        let awaits = |now: &Happenings| now.requests.awaiting_verdict(&page).any(|url| !polls.contains(url));
        if !awaits(&self.happenings) {
            return false;
        }
        let left = Duration::from_millis((give_up - self.cx.clock().now()) as u64);
        self.happenings.until(left, |now| !awaits(now)).await;
        if self.cx.clock().now() >= give_up - 1.0 {
            self.devices.long_polls.borrow_mut().extend(self.happenings.requests.awaiting_verdict(&page).cloned());
        }
        !awaits(&self.happenings)
    }

    /// Waits for a tab that the input should open.
    pub async fn await_popup(&mut self) -> bool {
        self.happenings.until(ANNOUNCEMENT_LIMIT, |now| !now.popups.is_empty() || !now.downloads.is_empty()).await;
        !self.happenings.popups.is_empty() || !self.happenings.downloads.is_empty()
    }

    pub async fn await_chooser(&mut self) -> Option<Chooser> {
        self.happenings.until(ANNOUNCEMENT_LIMIT, |now| now.chooser.is_some()).await;
        self.happenings.chooser.take()
    }

    async fn until_quiet(&mut self) {
        let (tab, method) = (&self.tab, UntilQuiet { hurries: !self.tab.is_filmed() });
        let asked = self.watched.iter().map(async |frame| (*frame, tab.probe(*frame, &method).await));
        let answers = self.happenings.unless_leaving(join_all(asked)).await;
        self.happenings.catch_up();
        self.complaints.clear();
        // A frame that gives no answer has been removed or has loaded another page.
        for (frame, quiet) in answers.into_iter().flatten() {
            let Quiet { submitted, passed, complaints, downloads, ignores_enter } = quiet.unwrap_or_default();
            self.has_submitted |= submitted;
            self.passed.retain(|known| !passed.contains(known));
            self.passed.extend(passed);
            self.is_enter_ignored |= ignores_enter;
            self.complaints.extend(complaints.into_iter().map(|complaint| (frame, complaint)));
            if downloads && self.happenings.downloads.is_empty() {
                self.happenings.expected = Some(Expected::Download);
            }
        }
    }
}
