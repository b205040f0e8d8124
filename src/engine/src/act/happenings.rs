//! What the browser tells of a tab while an action runs.

use std::collections::HashMap;
use std::pin::pin;
use std::time::Duration;

use domshell_browser::devtools::{Disposition, DragData, Notice, ReceivedResponse};
use domshell_browser::{Arrival, Chooser, Dialog, Event, Stage, Subscription, TOP_FRAME, TabId};
use domshell_session::error::Result;
use domshell_session::reach::Tab;
use futures::future::{Either, select};
use futures::{FutureExt, StreamExt};

/// A request that the action may have set off.
pub struct Outbound {
    pub method: String,
    pub url: String,
}

/// What the page has announced and Chrome has yet to confirm.
#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    Navigation,
    Popup,
    Download,
}

pub struct Happenings {
    tab: Tab,
    events: Subscription,
    /// The same events, kept from the start of a navigation for [`Tab::arrival`].
    trail: Subscription,
    pub is_leaving: bool,
    pub arrival: Option<Arrival>,
    pub is_closed: bool,
    pub expected: Option<Expected>,
    pub alerts: Vec<Dialog>,
    pub popups: Vec<TabId>,
    pub downloads: Vec<String>,
    /// Requests and loading frames, by id.
    pub pending: HashMap<String, Outbound>,
    /// Each with its status or error.
    pub failed: Vec<(Outbound, String)>,
    /// The addresses asked for so far. One that is asked for again is being polled.
    asked: Vec<String>,
    pub has_requested: bool,
    drag: Option<DragData>,
    pub chooser: Option<Chooser>,
}

impl Happenings {
    pub fn listen(tab: &Tab) -> Self {
        Self {
            tab: tab.clone(),
            events: tab.events(),
            trail: tab.events(),
            is_leaving: false,
            arrival: None,
            is_closed: false,
            expected: None,
            alerts: Vec::new(),
            popups: Vec::new(),
            downloads: Vec::new(),
            pending: HashMap::new(),
            failed: Vec::new(),
            asked: Vec::new(),
            has_requested: false,
            drag: None,
            chooser: None,
        }
    }

    /// Those from before the first input are not the action's.
    pub fn forget_requests(&mut self) {
        self.catch_up();
        self.pending.clear();
        self.failed.clear();
        self.has_requested = false;
    }

    pub fn catch_up(&mut self) {
        while let Some(Some(event)) = self.events.next().now_or_never() {
            self.note(&event);
        }
    }

    /// What an HTML drag carries, once one has started.
    pub fn drag_data(&mut self) -> Option<DragData> {
        self.catch_up();
        self.drag.clone()
    }

    /// Waits until `done` holds, the page stops or leaves, or `limit` passes.
    pub async fn until(&mut self, limit: Duration, done: impl Fn(&Self) -> bool) {
        let clock = self.tab.clock().clone();
        clock.within(limit, self.follow(|this| done(this) || this.tab.dialog().is_some())).await;
    }

    /// A page that is being left may never answer.
    pub async fn unless_leaving<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        match select(pin!(self.follow(|_| false)), pin!(work)).await {
            Either::Left(_) => None,
            Either::Right((outcome, _)) => Some(outcome),
        }
    }

    pub async fn arrive(&mut self) -> Result<()> {
        let arrival = self.tab.arrival(&mut self.trail).await;
        self.catch_up();
        (self.is_leaving, self.trail) = (false, self.tab.events());
        self.arrival = Some(arrival?);
        Ok(())
    }

    async fn follow(&mut self, done: impl Fn(&Self) -> bool) {
        self.catch_up();
        while !(self.is_leaving || self.is_closed || done(self)) {
            let Some(event) = self.events.next().await else { return };
            self.note(&event);
        }
    }

    fn note(&mut self, event: &Event) {
        let is_accepted =
            |dialog: &Dialog| dialog.kind == "alert" || dialog.is_warning() && self.tab.has_dropped_work();
        self.alerts.extend(Dialog::opened_by(event).filter(is_accepted));
        match event {
            Event::TabClosed { .. } => self.is_closed = true,
            Event::Popup { tab, .. } => {
                self.popups.push(*tab);
                self.expected = None;
            }
            Event::Navigation { frame, stage, url, .. } => {
                self.expected.take_if(|expected| *expected == Expected::Navigation);
                let key = format!("frame {frame}");
                match (*frame, stage) {
                    (TOP_FRAME, Stage::Started) => self.is_leaving = true,
                    (TOP_FRAME, Stage::Committed) => self.pending.clear(),
                    (TOP_FRAME, _) | (_, Stage::Committed) => {}
                    (_, Stage::Started) => self.begin_request(key, "GET", url),
                    _ => drop(self.pending.remove(&key)),
                }
            }
            Event::Devtools { notice: Notice::ChooserOpened(_), .. } => self.chooser = Chooser::caught_in(event),
            Event::Devtools { notice, .. } => self.note_devtools(notice),
            _ => {}
        }
        if !self.is_leaving {
            self.trail.next().now_or_never();
        }
    }

    fn note_devtools(&mut self, notice: &Notice) {
        match notice {
            Notice::NavigationRequested(asked) if asked.disposition == Disposition::CurrentTab => {
                self.expected = (asked.url.starts_with("http") && !self.is_leaving).then_some(Expected::Navigation);
            }
            Notice::WindowOpening | Notice::NavigationRequested(_) if self.popups.is_empty() => {
                self.expected = Some(Expected::Popup);
            }
            Notice::DownloadBegins(download) => {
                self.downloads.push(download.suggested_filename.clone());
                self.expected = None;
            }
            Notice::DragIntercepted(drag) => self.drag = Some(drag.data.clone()),
            Notice::RequestSent(sent) if matches!(sent.kind.as_deref(), Some("XHR" | "Fetch" | "Script")) => {
                self.begin_request(sent.request_id.clone(), &sent.request.method, &sent.request.url);
            }
            Notice::ResponseReceived(ReceivedResponse { request_id, response, .. }) => {
                let status = response.status.unwrap_or_default();
                if status >= 400 {
                    self.failed
                        .extend(self.pending.remove(request_id).map(|request| (request, format!("HTTP {status}"))));
                } else if status == 204 || response.mime_type.as_deref() == Some("text/event-stream") {
                    self.pending.remove(request_id);
                }
            }
            Notice::LoadingFinished(ended) => drop(self.pending.remove(&ended.request_id)),
            Notice::LoadingFailed(ended) => {
                let request = self.pending.remove(&ended.request_id).filter(|_| !ended.canceled);
                self.failed.extend(request.map(|request| (request, ended.error_text.clone().unwrap_or_default())));
            }
            _ => {}
        }
    }

    fn begin_request(&mut self, id: String, method: &str, url: &str) {
        // The query may hold what was typed.
        let url = url.split(['?', '#']).next().unwrap_or_default().to_owned();
        let is_polled = method == "GET" && self.asked.iter().filter(|asked| **asked == url).count() > 1;
        if url.starts_with("http") && !is_polled {
            self.asked.push(url.clone());
            self.has_requested = true;
            self.pending.insert(id, Outbound { method: method.into(), url });
        }
    }
}
