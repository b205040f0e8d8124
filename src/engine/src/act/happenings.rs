//! What the browser tells of a tab while an action runs.

use std::collections::HashMap;
use std::pin::pin;
use std::time::Duration;

use domshell_browser::devtools::{Disposition, DragData, Notice, Outgoing, ReceivedResponse, Thrown};
use domshell_browser::{Arrival, Chooser, Dialog, Event, FrameId, Stage, Subscription, TOP_FRAME, TabId};
use domshell_session::error::Result;
use domshell_session::reach::Tab;
use futures::future::{Either, select};
use futures::{FutureExt, StreamExt};

use super::requests::Requests;

/// A document that has begun to load in a frame.
pub struct FrameLoad {
    pub url: String,
    /// Chrome's `net::ERR_…` code.
    pub error: Option<String>,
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
    pub requests: Requests,
    pub frame_loads: HashMap<FrameId, FrameLoad>,
    /// What the page's scripts have thrown or rejected with, each with its document's origin.
    pub thrown: Vec<(String, String)>,
    first_input: f64,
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
            requests: Requests::default(),
            frame_loads: HashMap::new(),
            thrown: Vec::new(),
            first_input: f64::INFINITY,
            drag: None,
            chooser: None,
        }
    }

    /// Those from before the first input are not the action's.
    pub fn forget_requests(&mut self) {
        self.catch_up();
        self.requests.forget();
        self.frame_loads.clear();
        self.first_input = self.tab.clock().now();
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
                    (TOP_FRAME, Stage::Committed) => self.requests.pending.clear(),
                    (TOP_FRAME, _) | (_, Stage::Committed) => {}
                    (_, Stage::Started) => {
                        self.frame_loads.insert(*frame, FrameLoad { url: url.clone(), error: None });
                        let request = Outgoing { method: "GET".into(), url: url.clone(), ..Outgoing::default() };
                        self.requests.begin(key, &request, false);
                    }
                    (_, stage) => {
                        self.requests.pending.remove(&key);
                        // Some fail before they are said to have started.
                        if let Stage::Failed(code) = stage {
                            let url = self.frame_loads.remove(frame).map_or_else(|| url.clone(), |load| load.url);
                            self.frame_loads.insert(*frame, FrameLoad { url, error: Some(code.clone()) });
                        }
                    }
                }
            }
            Event::Devtools { notice: Notice::ChooserOpened(_), .. } => self.chooser = Chooser::caught_in(event),
            Event::Devtools { session, notice: Notice::ExceptionThrown(thrown), .. } => {
                self.note_exception(session, thrown)
            }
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
                self.expected = ((asked.url.starts_with("http") || asked.url.starts_with("blob:")) && !self.is_leaving)
                    .then_some(Expected::Navigation);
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
                let is_data = sent.kind.as_deref() != Some("Script");
                self.requests.begin(sent.request_id.clone(), &sent.request, is_data);
            }
            Notice::ResponseReceived(ReceivedResponse { request_id, response, .. }) => {
                let status = response.status.unwrap_or_default();
                self.requests.answer(request_id, status);
                if status == 204 || response.mime_type.as_deref() == Some("text/event-stream") {
                    self.requests.pending.remove(request_id);
                }
            }
            Notice::LoadingFailed(ended) if !ended.canceled => {
                self.requests.fail(&ended.request_id, ended.error_text.clone().unwrap_or_default());
            }
            Notice::LoadingFinished(ended) | Notice::LoadingFailed(ended) => {
                self.requests.pending.remove(&ended.request_id);
            }
            _ => {}
        }
    }

    fn note_exception(&mut self, session: &Option<String>, Thrown { timestamp, exception_details }: &Thrown) {
        // The debugger tells of old ones too when it attaches.
        let context = exception_details.execution_context_id.filter(|_| *timestamp >= self.first_input);
        let Some(origin) = context.and_then(|context| self.tab.origin_of_context(session, context)) else { return };
        let mut value = exception_details.exception.clone().unwrap_or_default();
        // A plain object is described only as "Object".
        if let Some(preview) = value.preview.as_ref().filter(|_| value.subtype.is_empty()) {
            let parts: Vec<_> =
                preview.properties.iter().map(|part| format!("{}: {}", part.name, part.value)).collect();
            value.description = Some(format!("{{{}}}", parts.join(", ")));
        }
        let words =
            value.description.or(value.value.map(|value| value.to_string())).unwrap_or(exception_details.text.clone());
        self.thrown.push((origin, words.lines().next().unwrap_or_default().to_owned()));
    }
}
