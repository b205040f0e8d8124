//! A handle on one tab, and the guard around everything that waits for its page.

mod audit;
mod chooser;
mod debugger;
mod dialog;
mod foreign;
mod leaving;
mod navigation;
mod person;
mod picture;
mod probe;
mod resending;
mod screen;
mod script;
mod thaw;
mod trace;
mod traffic;

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

pub use audit::AUDIT_LIMIT;
pub use chooser::Chooser;
pub use debugger::DebuggerHold;
pub use dialog::Dialog;
use futures::StreamExt;
use futures::future::{Either, join_all, select};
pub use leaving::LeaveLicence;
pub use navigation::{Arrival, Step};
pub use picture::{Area, Drawing, ImageFormat, MAX_SIDE, Paper, Screencast};
pub(crate) use probe::DEBUGGER_WORLD;
pub use screen::TallWindow;
pub use script::{Detail, Realm, SCRIPT_LIMIT, function_in};
pub use trace::Trace;

use crate::devtools::Notice;
use crate::devtools::methods::EnableWebMcp;
use crate::fault::Result;
use crate::page::PageMemory;
use crate::{Browser, Clock, Event, Fault, FrameId, FrameInfo, Stage, Subscription, TOP_FRAME, TabId, TabInfo};

/// A shorter wait that runs out proves nothing about the page.
const HUNG_AFTER: Duration = Duration::from_secs(5);

/// Any tab, with no check of who may use it.
#[derive(Clone)]
pub struct Tab {
    pub id: TabId,
    pub(crate) browser: Rc<Browser>,
    pub(crate) state: Rc<TabState>,
}

#[derive(Default)]
pub(crate) struct TabState {
    debugger: debugger::Debugger,
    dialog: RefCell<Option<Dialog>>,
    leaving: leaving::Leaving,
    provenance: resending::Provenance,
    realms: script::Realms,
    screen: screen::Screen,
    open_requests: traffic::OpenRequests,
    /// Has other owners while the person is at work in the tab.
    presence: Rc<()>,
    pub page: PageMemory,
    /// Kept until the next document, because a page that shows a dialog cannot be asked.
    inherited_origin: RefCell<Option<String>>,
    /// A tab has one screencast, so nobody else may start or stop it meanwhile.
    is_filmed: Cell<bool>,
    /// A small screencast runs until the debugger leaves.
    is_kept_drawing: Cell<bool>,
    has_crashed: Cell<bool>,
    /// The last long wait for the page ran out.
    is_hung: Cell<bool>,
}

impl Tab {
    pub fn clock(&self) -> &Clock {
        &self.browser.clock
    }

    pub fn events(&self) -> Subscription {
        self.browser.subscribers.add(Some(self.id))
    }

    pub fn is_filmed(&self) -> bool {
        self.state.is_filmed.get()
    }

    pub async fn info(&self) -> Result<TabInfo> {
        self.browser.tab_info(self.id).await
    }

    pub async fn frames(&self) -> Result<Vec<FrameInfo>> {
        self.browser.frames_of(self.id).await
    }

    /// Of every document that has loaded in the tab.
    pub async fn frame_addresses(&self) -> Result<Vec<String>> {
        Ok(self.frames().await?.into_iter().filter(|frame| !frame.error_occurred).map(|frame| frame.url).collect())
    }

    /// Has these frames tell the probe of the timers that they set.
    pub async fn reveal_timers(&self, frames: &[FrameId]) -> Result<()> {
        self.browser.inject(self.id, frames, "timers").await.map(drop)
    }

    /// `navigator.platform`, as the frame's own scripts see it. `None` where no script can be injected.
    pub async fn platform(&self, frame: FrameId) -> Option<String> {
        let answers = self.guard(HUNG_AFTER, self.browser.inject(self.id, &[frame], "platform")).await.ok()?;
        Some(answers.get(0)?.get("result")?.as_str()?.into())
    }

    /// Whether the browser runs on a Mac, whatever its pages are told.
    pub async fn is_on_mac(&self) -> bool {
        let info = self.browser.api.ask::<serde_json::Value>("runtime.getPlatformInfo", serde_json::json!([])).await;
        info.is_ok_and(|info| info.get("os").is_some_and(|os| os == "mac"))
    }

    /// From now on a [`Notice::ToolResponded`] tells what a tool has thrown, which the page's own interface does not.
    pub async fn hear_of_tools(&self) {
        let sessions = self.sessions();
        join_all(sessions.iter().map(|session| self.devtools_in(session.as_deref(), EnableWebMcp {}))).await;
    }

    /// Waits for the page, but not past `limit`, and not once a dialog, a crash or a close means that no answer comes.
    async fn guard<T>(&self, limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.check_responsive()?;
        let (work, trouble) = (pin!(work), pin!(self.first_trouble(self.events())));
        let ending = self.clock().within(limit, select(work, trouble)).await;
        if ending.is_some() || limit >= HUNG_AFTER {
            self.state.is_hung.set(ending.is_none());
        }
        match ending {
            Some(Either::Left((outcome, _))) => outcome,
            Some(Either::Right((fault, _))) => Err(fault),
            None => Err(Fault::Hung(limit)),
        }
    }

    async fn first_trouble(&self, mut events: Subscription) -> Fault {
        while let Some(event) = events.next().await {
            match (&*event, self.check_responsive()) {
                (Event::TabClosed { .. }, _) => break,
                (Event::TabReplaced { .. }, _) => return Fault::Discarded,
                (Event::Devtools { .. }, Err(fault)) => return fault,
                _ => {}
            }
        }
        Fault::TabClosed(self.id)
    }

    fn check_responsive(&self) -> Result<()> {
        if self.state.has_crashed.get() {
            return Err(Fault::Crashed);
        }
        self.dialog().map_or(Ok(()), |open| Err(Fault::Dialog(open)))
    }

    pub(crate) fn observe(&self, event: &Event) {
        self.state.page.currency.disturb();
        match event {
            Event::Navigation { frame: TOP_FRAME, stage: Stage::Committed, .. } => {
                self.state.has_crashed.set(false);
                self.state.is_hung.set(false);
                self.state.inherited_origin.take();
            }
            Event::Devtools { session: None, notice: Notice::Crashed, .. } => self.state.has_crashed.set(true),
            _ => {}
        }
        self.observe_debugger(event);
        self.observe_dialogs(event);
        self.state.open_requests.observe(event);
        self.state.provenance.observe(event);
        if let Event::Devtools { session, notice, .. } = event {
            self.state.realms.observe(session, notice);
            self.state.page.worlds.observe(session, notice);
        }
    }
}
