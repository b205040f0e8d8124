//! The one handle on Chrome, and the door through which its events come in.

use std::cell::RefCell;
use std::rc::Rc;

use futures::TryStreamExt;
use futures::future::LocalBoxFuture;
use serde_json::Value;

use crate::events::Subscribers;
use crate::extension::Api;
use crate::fault::Result;
use crate::page::Documents;
use crate::platform::{Converter, Http, HttpRequest, HttpResponse, Platform, Probe};
use crate::tab::TabState;
use crate::{BrowserRun, Clock, Event, Fault, Lives, Offscreen, PerTab, Storage, Subscription, Tab, TabId};

pub struct Browser {
    pub clock: Clock,
    pub storage: Storage,
    pub offscreen: Rc<Offscreen>,
    pub run: BrowserRun,
    pub converter: Rc<dyn Converter>,
    /// The tabs that have been used. Nothing is kept about the others.
    pub touched: Rc<Lives<TabId>>,
    pub(crate) api: Api,
    pub(crate) probe: Box<dyn Probe>,
    pub(crate) subscribers: Subscribers,
    pub(crate) listeners: RefCell<Vec<Rc<dyn Listener>>>,
    pub(crate) documents: Documents,
    /// Each popup of a tab that has been used, with that tab. The oldest comes first.
    popups: RefCell<Vec<Popup>>,
    http: Box<dyn Http>,
    tabs: PerTab<TabState>,
}

struct Popup {
    tab: TabId,
    opener: TabId,
    is_open: bool,
}

const MAX_POPUPS: usize = 200;

/// Hears of every tab's life, after the browser has taken note and before any [`Subscription`].
pub trait Listener {
    fn hear(self: Rc<Self>, event: &Event);

    /// The debugger has attached to a tab, or to the `session` of one of its cross-site frames.
    /// Everything must be sent at the first poll, because a new frame answers nothing until it is let go.
    fn attached(self: Rc<Self>, tab: Tab, session: Option<String>) -> LocalBoxFuture<'static, ()>;
}

impl Browser {
    pub fn new(Platform { chrome, probe, runtime, http, converter }: Platform) -> Rc<Self> {
        let (clock, touched) = (Clock::new(runtime), Rc::<Lives<TabId>>::default());
        let api = Api::new(chrome, clock.clone());
        let storage = Storage::new(api.clone());
        Rc::new(Self {
            offscreen: Offscreen::new(api.clone()),
            run: BrowserRun::new(storage.clone()),
            storage,
            tabs: touched.keep_for_each(),
            subscribers: Subscribers::default(),
            listeners: RefCell::default(),
            documents: Documents::default(),
            popups: RefCell::default(),
            converter: converter.into(),
            clock,
            touched,
            api,
            probe,
            http,
        })
    }

    pub fn tab(self: &Rc<Self>, id: TabId) -> Tab {
        self.touched.begin(id);
        Tab { id, browser: self.clone(), state: self.tabs.of(id) }
    }

    /// A handle that keeps nothing.
    pub fn closed_tab(self: &Rc<Self>, id: TabId) -> Tab {
        Tab { id, browser: self.clone(), state: Rc::default() }
    }

    pub fn listen(&self, listener: Rc<dyn Listener>) {
        self.listeners.borrow_mut().push(listener);
    }

    /// The events of every tab, for following one that does not exist yet.
    pub fn events(&self) -> Subscription {
        self.subscribers.add(None)
    }

    /// Takes one of Chrome's events, such as `tabs.onRemoved`, with its arguments.
    pub fn handle_event(self: &Rc<Self>, name: &str, args: Vec<Value>) {
        let Some(event) = Event::parse(name, args).map(Rc::new) else { return };
        // A debugger event from an unknown tab means that an earlier worker attached to it.
        if self.touched.is_alive(event.tab()) || matches!(*event, Event::Devtools { .. }) {
            self.tab(event.tab()).observe(&event);
        }
        self.note_popups(&event);
        if let Event::TabClosed { tab } | Event::TabReplaced { old: tab, .. } = *event {
            self.touched.end(tab);
        }
        let listeners = self.listeners.borrow().clone();
        listeners.into_iter().for_each(|listener| listener.hear(&event));
        self.subscribers.publish(&event);
    }

    fn note_popups(&self, event: &Event) {
        let mut popups = self.popups.borrow_mut();
        match *event {
            Event::Popup { opener, tab } if self.touched.is_alive(opener) => {
                if popups.len() >= MAX_POPUPS {
                    popups.remove(0);
                }
                popups.push(Popup { tab, opener, is_open: true });
            }
            Event::TabClosed { tab } => popups.iter_mut().filter(|it| it.tab == tab).for_each(|it| it.is_open = false),
            _ => {}
        }
    }

    /// It is known after the popup has closed too.
    pub fn opener_of(&self, tab: TabId) -> Option<TabId> {
        self.popups.borrow().iter().find(|popup| popup.tab == tab).map(|popup| popup.opener)
    }

    /// Those that are open, the newest last.
    pub fn popups_of(&self, tab: TabId) -> Vec<TabId> {
        self.popups.borrow().iter().filter(|it| it.opener == tab && it.is_open).map(|popup| popup.tab).collect()
    }

    /// Starts the extension again from its files, which ends this engine.
    pub fn reload_extension(&self) {
        self.api.tell("runtime.reload", Value::Array(Vec::new()));
    }

    /// Sends no cookies. Dropping the future or the body aborts the request.
    pub async fn fetch(&self, request: HttpRequest) -> Result<HttpResponse> {
        self.http.fetch(request).await.map_err(Fault::Chrome)
    }

    /// The source of `extension/injected/NAME.js`, a script for a page's main world.
    pub async fn injected_script(&self, name: &str) -> Result<String> {
        self.own_file(&format!("injected/{name}.js")).await
    }

    /// The text of a file of the extension.
    pub(crate) async fn own_file(&self, path: &str) -> Result<String> {
        let response = self.fetch(HttpRequest { url: path.to_owned(), ..HttpRequest::default() }).await?;
        Ok(String::from_utf8_lossy(&response.body.try_concat().await.map_err(Fault::Chrome)?).into_owned())
    }

    /// Text that nobody can guess.
    pub fn nonce(&self) -> String {
        self.clock.runtime.nonce()
    }

    pub fn is_headless(&self) -> bool {
        self.clock.runtime.is_headless()
    }

    /// The most memory that the engine has held, where that can be known.
    pub fn memory_bytes(&self) -> Option<u32> {
        self.clock.runtime.memory_bytes()
    }
}
