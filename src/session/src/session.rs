//! The state that all clients share, and the only holder of the browser.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_browser::platform::{Converter, Platform};
use domshell_browser::{Browser, Clock, Event, Offscreen, PerTab, Storage, Tab};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, join_all};
use serde_json::Value;

use crate::client::Clients;
use crate::error::Result;
use crate::lanes::{Lanes, PerLane};
use crate::oversight::Oversight;
use crate::person::Person;
use crate::policy::TabFences;
use crate::reach::Seen;
use crate::redact::Redactor;
use crate::shelf::{Catalog, Unstored};
use crate::{Listener, Tap, TappedTab, lanes, oversight, policy, redact};

pub struct Session {
    pub clock: Clock,
    pub storage: Storage,
    pub offscreen: Rc<Offscreen>,
    pub converter: Rc<dyn Converter>,
    pub redactor: Rc<Redactor>,
    pub lanes: Lanes,
    pub(crate) browser: Rc<Browser>,
    pub(crate) clients: Clients,
    pub(crate) oversight: Oversight,
    pub(crate) person: Person,
    pub(crate) fences: TabFences,
    pub(crate) seen: PerTab<Seen>,
    pub(crate) catalog: Catalog,
    pub(crate) unstored: Unstored,
    pub(crate) listeners: RefCell<Vec<Rc<dyn Listener>>>,
}

/// The session, as the browser's listener.
struct Ear(Rc<Session>);

impl Session {
    /// Picks up the lanes and settings that an earlier worker left. There is no other way to get a [`Tap`].
    pub async fn start(platform: Platform) -> (Rc<Self>, Tap) {
        let browser = Browser::new(platform);
        let session = Rc::new(Self {
            clock: browser.clock.clone(),
            storage: browser.storage.clone(),
            offscreen: browser.offscreen.clone(),
            converter: browser.converter.clone(),
            redactor: Rc::default(),
            lanes: Lanes::default(),
            clients: Clients::default(),
            oversight: Oversight::default(),
            person: Person::default(),
            fences: TabFences::default(),
            seen: browser.touched.keep_for_each(),
            catalog: Catalog::default(),
            unstored: Unstored::default(),
            listeners: RefCell::default(),
            browser,
        });
        session.browser.listen(Rc::new(Ear(session.clone())));
        futures::join!(
            session.restore_lanes_and_shelves(),
            oversight::start(&session),
            policy::restore(&session),
            redact::restore(&session),
        );
        (session.clone(), Tap(session))
    }

    pub fn reload_extension(&self) {
        self.browser.reload_extension();
    }

    async fn restore_lanes_and_shelves(self: &Rc<Self>) {
        let keys = self.storage.recover().await.inspect(|keys| self.catalog.fill(keys));
        lanes::restore(self, &keys.unwrap_or_default()).await;
    }

    /// Takes one of Chrome's events, such as `tabs.onRemoved`, with its arguments.
    pub fn handle_event(&self, name: &str, args: Vec<Value>) {
        self.browser.handle_event(name, args);
    }

    /// A field for state that ends with its tab.
    pub fn per_tab<T: 'static>(&self) -> PerTab<T> {
        self.browser.touched.keep_for_each()
    }

    /// A field for state that ends with its lane, by the lane's number.
    pub fn per_lane<T: 'static>(&self) -> PerLane<T> {
        self.lanes.lives.keep_for_each()
    }

    /// The source of `extension/injected/NAME.js`, a script for a page's main world.
    pub async fn injected_script(&self, name: &str) -> Result<String> {
        Ok(self.browser.injected_script(name).await?)
    }

    /// Whether something was stored in this run of the browser, so that its ids of tabs and windows still hold.
    pub fn is_this_run(&self, stored: Option<&String>) -> bool {
        self.browser.run.is(stored)
    }

    pub fn memory_bytes(&self) -> Option<u32> {
        self.browser.memory_bytes()
    }

    pub(crate) fn listeners(&self) -> impl Iterator<Item = Rc<dyn Listener>> + use<> {
        self.listeners.borrow().clone().into_iter()
    }

    /// Every listener is told at once. The future waits for what they do about it.
    pub(crate) fn tell(
        &self,
        news: impl FnMut(Rc<dyn Listener>) -> LocalBoxFuture<'static, ()>,
    ) -> LocalBoxFuture<'static, ()> {
        join_all(self.listeners().map(news)).map(drop).boxed_local()
    }
}

impl domshell_browser::Listener for Ear {
    fn hear(self: Rc<Self>, event: &Event) {
        lanes::observe(&self.0, event);
        policy::observe(&self.0, event);
        self.0.listeners().for_each(|listener| listener.hear(event));
        oversight::observe(&self.0, event);
    }

    fn attached(self: Rc<Self>, tab: Tab, frames: Option<String>) -> LocalBoxFuture<'static, ()> {
        self.0.tell(|listener| listener.attached(TappedTab(tab.clone()), frames.clone()))
    }
}
