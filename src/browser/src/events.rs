//! Chrome's events, and waiting for them.

use std::cell::RefCell;
use std::rc::Rc;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use serde_json::Value;

use crate::devtools::Notice;
use crate::{FrameId, TabId, WindowId};

#[derive(Debug)]
pub enum Event {
    /// From the debugger. `session` names a cross-site frame's or a worker's own session.
    Devtools {
        tab: TabId,
        session: Option<String>,
        notice: Notice,
    },
    /// Chrome or the user ended the debugger session.
    Detached {
        tab: TabId,
        /// With Cancel on Chrome's bar.
        by_user: bool,
    },
    Navigation {
        tab: TabId,
        frame: FrameId,
        stage: Stage,
        url: String,
        /// Told only when it commits, or keeps its document.
        cause: Cause,
        /// Told at the same times.
        route: Route,
    },
    /// From a probe that attends to the person, as JSON.
    Report {
        tab: TabId,
        frame: FrameId,
        text: String,
    },
    /// A page opened another tab or window.
    Popup {
        opener: TabId,
        tab: TabId,
    },
    TabClosed {
        tab: TabId,
    },
    /// A tab group got a title, as when Chrome restores it.
    GroupUpdated,
    WindowClosed {
        window: WindowId,
    },
    /// The same tab goes on under another id, as after being discarded.
    TabReplaced {
        old: TabId,
        new: TabId,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Started,
    Committed,
    ContentLoaded,
    Loaded,
    /// A fragment or history change that keeps the document.
    SameDocument,
    /// With Chrome's `net::ERR_…` code.
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Form,
    Reload,
    /// `pushState` or `replaceState`.
    History,
    Other,
}

/// By what way a tab has come to an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The address bar or a bookmark.
    Chosen,
    BackOrForward,
    Other,
}

impl Event {
    pub(crate) fn parse(name: &str, mut args: Vec<Value>) -> Option<Self> {
        let params = args.get_mut(2).filter(|_| name == "debugger.onEvent").map(Value::take).unwrap_or_default();
        let arg = |index: usize| args.get(index).unwrap_or(&Value::Null);
        let id = |value: &Value| value.as_i64().unwrap_or(-1);
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let (first, second) = (arg(0), arg(1));
        let (tab, url) = (id(&first["tabId"]), text(&first["url"]));
        let stage = match name {
            "debugger.onEvent" => {
                let session = first["sessionId"].as_str().map(str::to_owned);
                return Some(Self::Devtools { tab, session, notice: Notice::parse(&text(second), params) });
            }
            "debugger.onDetach" => return Some(Self::Detached { tab, by_user: second == "canceled_by_user" }),
            "probe.onReport" => return Some(Self::Report { tab, frame: id(&first["frameId"]), text: text(second) }),
            "tabs.onRemoved" => return Some(Self::TabClosed { tab: id(first) }),
            "tabGroups.onUpdated" => return Some(Self::GroupUpdated),
            "windows.onRemoved" => return Some(Self::WindowClosed { window: id(first) }),
            "tabs.onReplaced" => return Some(Self::TabReplaced { new: id(first), old: id(second) }),
            "webNavigation.onCreatedNavigationTarget" => {
                return Some(Self::Popup { opener: id(&first["sourceTabId"]), tab });
            }
            "webNavigation.onBeforeNavigate" => Stage::Started,
            "webNavigation.onCommitted" => Stage::Committed,
            "webNavigation.onDOMContentLoaded" => Stage::ContentLoaded,
            "webNavigation.onCompleted" => Stage::Loaded,
            "webNavigation.onHistoryStateUpdated" | "webNavigation.onReferenceFragmentUpdated" => Stage::SameDocument,
            "webNavigation.onErrorOccurred" => Stage::Failed(text(&first["error"])),
            _ => return None,
        };
        let cause = match first["transitionType"].as_str() {
            _ if name == "webNavigation.onHistoryStateUpdated" => Cause::History,
            Some("form_submit") => Cause::Form,
            Some("reload") => Cause::Reload,
            _ => Cause::Other,
        };
        let is_also =
            |word: &str| first["transitionQualifiers"].as_array().is_some_and(|all| all.contains(&word.into()));
        let route = match first["transitionType"].as_str() {
            _ if is_also("forward_back") => Route::BackOrForward,
            _ if is_also("client_redirect") || cause != Cause::Other => Route::Other,
            Some("typed" | "auto_bookmark" | "generated" | "keyword") => Route::Chosen,
            _ => Route::Other,
        };
        Some(Self::Navigation { tab, frame: id(&first["frameId"]), stage, url, cause, route })
    }

    /// The tab in which it happened.
    pub fn tab(&self) -> TabId {
        match self {
            Self::Devtools { tab, .. }
            | Self::Detached { tab, .. }
            | Self::Navigation { tab, .. }
            | Self::Report { tab, .. }
            | Self::Popup { opener: tab, .. }
            | Self::TabClosed { tab }
            | Self::TabReplaced { old: tab, .. } => *tab,
            Self::GroupUpdated | Self::WindowClosed { .. } => -1,
        }
    }
}

/// Events from the moment of subscribing until this is dropped. Subscribe before acting.
pub type Subscription = UnboundedReceiver<Rc<Event>>;

#[derive(Default)]
pub(crate) struct Subscribers(RefCell<Vec<Subscriber>>);

struct Subscriber {
    /// `None` is every tab.
    tab: Option<TabId>,
    sender: UnboundedSender<Rc<Event>>,
}

impl Subscribers {
    pub fn add(&self, tab: Option<TabId>) -> Subscription {
        let (sender, receiver) = unbounded();
        let mut subscribers = self.0.borrow_mut();
        subscribers.retain(|subscriber| !subscriber.sender.is_closed());
        subscribers.push(Subscriber { tab, sender });
        receiver
    }

    pub fn publish(&self, event: &Rc<Event>) {
        self.0.borrow_mut().retain(|Subscriber { tab, sender }| {
            tab.is_some_and(|tab| tab != event.tab()) || sender.unbounded_send(event.clone()).is_ok()
        });
    }
}
