//! What the browser tells of a tab while an action runs.

use std::collections::HashMap;
use std::pin::pin;
use std::time::Duration;

use futures::future::{Either, select};
use futures::{FutureExt, StreamExt};
use serde_json::Value;

use crate::browser::{Arrival, Dialog, Event, Stage, Subscription, TOP_FRAME, Tab, TabId};
use crate::error::Result;

pub struct SentRequest {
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
    pub pending: HashMap<String, SentRequest>,
    /// Each with its status or error.
    pub failed: Vec<(SentRequest, String)>,
    /// The addresses asked for so far. One that is asked for again is being polled.
    asked: Vec<String>,
    pub has_requested: bool,
    drag: Option<Value>,
    pub chooser: Option<(Option<String>, Value)>,
}

impl Happenings {
    pub fn listen(tab: &Tab) -> Self {
        Self {
            tab: tab.clone(),
            events: tab.engine.events.subscribe(),
            trail: tab.engine.events.subscribe(),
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
    pub fn drag_data(&mut self) -> Option<Value> {
        self.catch_up();
        self.drag.clone()
    }

    /// Waits until `done` holds, the page stops or leaves, or `limit` passes.
    pub async fn until(&mut self, limit: Duration, done: impl Fn(&Self) -> bool) {
        let engine = self.tab.engine.clone();
        engine.within(limit, self.follow(|this| done(this) || this.tab.dialog().is_some())).await;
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
        (self.is_leaving, self.trail) = (false, self.tab.engine.events.subscribe());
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
        if event.tab() == self.tab.id {
            self.note_own(event);
        }
        if !self.is_leaving {
            self.trail.next().now_or_never();
        }
    }

    fn note_own(&mut self, event: &Event) {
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
            Event::Devtools { session, method, params, .. } => self.note_devtools(session, method, params),
            _ => {}
        }
    }

    fn note_devtools(&mut self, session: &Option<String>, method: &str, params: &Value) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let id = text(&params["requestId"]);
        match method {
            "Page.frameRequestedNavigation" if params["disposition"] == "currentTab" => {
                let is_web = text(&params["url"]).starts_with("http");
                self.expected = (is_web && !self.is_leaving).then_some(Expected::Navigation);
            }
            "Page.windowOpen" | "Page.frameRequestedNavigation" if self.popups.is_empty() => {
                self.expected = Some(Expected::Popup);
            }
            "Page.downloadWillBegin" => {
                self.downloads.push(text(&params["suggestedFilename"]));
                self.expected = None;
            }
            "Page.fileChooserOpened" => self.chooser = Some((session.clone(), params["backendNodeId"].clone())),
            "Input.dragIntercepted" => self.drag = Some(params["data"].clone()),
            "Network.requestWillBeSent" if ["XHR", "Fetch", "Script"].iter().any(|kind| params["type"] == *kind) => {
                self.begin_request(id, &text(&params["request"]["method"]), &text(&params["request"]["url"]));
            }
            "Network.responseReceived" => {
                let status = params["response"]["status"].as_u64().unwrap_or_default();
                if status >= 400 {
                    self.failed.extend(self.pending.remove(&id).map(|request| (request, format!("HTTP {status}"))));
                } else if status == 204 || params["response"]["mimeType"] == "text/event-stream" {
                    self.pending.remove(&id);
                }
            }
            "Network.loadingFinished" => drop(self.pending.remove(&id)),
            "Network.loadingFailed" => {
                let request = self.pending.remove(&id).filter(|_| params["canceled"] != true);
                self.failed.extend(request.map(|request| (request, text(&params["errorText"]))));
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
            self.pending.insert(id, SentRequest { method: method.into(), url });
        }
    }
}
