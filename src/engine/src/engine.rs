//! The state of the whole engine, and the doors through which its host drives it.

use std::cell::Cell;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures::future::{Either, select};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::browser::{BrowserRun, Event, Events, TouchedTabs};
use crate::client::Clients;
use crate::commands::Registry;
use crate::error::{Error, Result};
use crate::fs::Refs;
use crate::lanes::Lanes;
use crate::platform::Platform;
use crate::redact::Redactor;
use crate::slots::Slots;
use crate::{browser, inspect, lanes, oversight, policy, redact};

/// How long commands may run back to back before Chrome's events, and so other lanes, get a turn.
const TIME_SLICE_MS: f64 = 15.0;

pub struct Engine {
    pub(crate) platform: Platform,
    pub(crate) commands: Registry,
    pub(crate) clients: Clients,
    pub(crate) lanes: Lanes,
    pub(crate) tabs: TouchedTabs,
    pub(crate) refs: Refs,
    pub(crate) events: Events,
    pub(crate) redactor: Rc<Redactor>,
    pub(crate) run: BrowserRun,
    pub(crate) slots: Slots,
    slice_start: Cell<f64>,
}

impl Engine {
    /// Picks up the lanes and settings that an earlier worker left.
    pub async fn start(platform: Platform) -> Rc<Self> {
        let engine = Rc::new(Self {
            platform,
            commands: Registry::default(),
            clients: Clients::default(),
            lanes: Lanes::default(),
            tabs: TouchedTabs::default(),
            refs: Refs::default(),
            events: Events::default(),
            redactor: Rc::default(),
            run: BrowserRun::default(),
            slots: Slots::default(),
            slice_start: Cell::default(),
        });
        futures::join!(
            lanes::restore(&engine),
            engine.refs.restore(&engine),
            oversight::start(&engine),
            policy::restore(&engine),
            redact::restore(&engine),
        );
        inspect::restore(&engine).await;
        engine
    }

    /// Takes one of Chrome's events, such as `tabs.onRemoved`, with its arguments.
    pub fn handle_event(self: &Rc<Self>, name: &str, args: Vec<Value>) {
        let Some(event) = Event::parse(name, args).map(Rc::new) else { return };
        lanes::observe(self, &event);
        policy::observe(self, &event);
        browser::observe(self, &event);
        inspect::observe(self, &event);
        crate::page::observe(self, &event);
        oversight::observe(self, &event);
        self.events.publish(&event);
    }

    /// Calls an extension API with an array of arguments.
    pub(crate) async fn chrome<T: DeserializeOwned>(&self, function: &str, args: Value) -> Result<T> {
        let answer = self.platform.chrome.call(function, args).await.map_err(Error::Failed)?;
        serde_json::from_value(answer).map_err(|error| Error::Failed(format!("odd answer from {function}: {error}")))
    }

    /// Calls an extension API whose outcome changes nothing for the caller.
    pub(crate) fn tell_chrome(&self, function: &str, args: Value) {
        let call = self.platform.chrome.call(function, args);
        self.spawn(async { drop(call.await) });
    }

    pub(crate) fn now(&self) -> f64 {
        self.platform.runtime.now()
    }

    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        self.platform.runtime.spawn(Box::pin(task));
    }

    pub(crate) async fn sleep(&self, duration: Duration) {
        self.platform.runtime.sleep(duration).await;
    }

    /// `None` when `limit` passes first.
    pub(crate) async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        match select(pin!(work), pin!(self.sleep(limit))).await {
            Either::Left((outcome, _)) => Some(outcome),
            Either::Right(_) => None,
        }
    }

    /// For loops: lets everything else run if it is due a turn.
    pub(crate) async fn pause(&self) {
        if self.now() - self.slice_start.get() > TIME_SLICE_MS {
            self.sleep(Duration::ZERO).await;
            self.begin_slice();
        }
    }

    pub(crate) fn begin_slice(&self) {
        self.slice_start.set(self.now());
    }
}
