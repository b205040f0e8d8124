//! A handle on one tab, and the guard around everything that waits for its page.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures::StreamExt;
use futures::future::{Either, select};
use serde_json::{Value, json};

use super::navigation::InheritedOrigin;
use super::{Event, Stage, TOP_FRAME, TabId, TabInfo};
use crate::Engine;
use crate::error::{Error, Result, fail};
use crate::slots::Slots;

/// Made by `Context::tab`, which checks that the lane and the grant reach it.
#[derive(Clone)]
pub struct Tab {
    pub id: TabId,
    pub engine: Rc<Engine>,
    slots: Rc<Slots>,
}

/// The tabs that commands have used. The engine keeps nothing about the others.
#[derive(Default)]
pub struct TouchedTabs(RefCell<HashMap<TabId, Rc<Slots>>>);

#[derive(Default)]
struct Health {
    crashed: Cell<bool>,
    /// The last long wait for the page ran out.
    hung: Cell<bool>,
}

/// A shorter wait that runs out proves nothing about the page.
const HUNG_AFTER: Duration = Duration::from_secs(5);

impl Engine {
    /// No check of lane or grant: commands use `Context::tab`.
    pub(crate) fn tab(self: &Rc<Self>, id: TabId) -> Tab {
        Tab { id, engine: self.clone(), slots: self.tabs.0.borrow_mut().entry(id).or_default().clone() }
    }

    pub(crate) fn touched_tabs(self: &Rc<Self>) -> Vec<Tab> {
        let tabs = self.tabs.0.borrow();
        tabs.iter().map(|(id, slots)| Tab { id: *id, engine: self.clone(), slots: slots.clone() }).collect()
    }
}

impl Tab {
    /// This tab's own value of a type, dropped when the tab closes.
    pub fn state<T: Default + 'static>(&self) -> Rc<T> {
        self.slots.get()
    }

    pub async fn info(&self) -> Result<TabInfo> {
        self.engine.tab_info(self.id).await
    }

    /// Of every document that has loaded in the tab.
    pub async fn frame_addresses(&self) -> Result<Vec<String>> {
        let frames: Vec<Value> =
            self.engine.chrome("webNavigation.getAllFrames", json!([{ "tabId": self.id }])).await?;
        let loaded = frames.iter().filter(|frame| frame["errorOccurred"] != true);
        Ok(loaded.filter_map(|frame| frame["url"].as_str().map(str::to_owned)).collect())
    }

    /// Waits for the page, but not past `limit`, and not once a dialog, a crash or a close means that no answer comes.
    pub(super) async fn guard<T>(&self, limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.check_responsive()?;
        let mut events = self.engine.events.subscribe();
        let trouble = async {
            while let Some(event) = events.next().await {
                match *event {
                    Event::TabClosed { tab } if tab == self.id => break,
                    Event::TabReplaced { old, .. } if old == self.id => {
                        return Error::Failed("Chrome discarded the tab; `reload` brings it back".into());
                    }
                    Event::Devtools { tab, .. } if tab == self.id => {
                        if let Err(error) = self.check_responsive() {
                            return error;
                        }
                    }
                    _ => {}
                }
            }
            Error::Failed(format!("tab {} was closed", self.id))
        };
        let (work, trouble) = (pin!(work), pin!(trouble));
        let ending = self.engine.within(limit, select(work, trouble)).await;
        if ending.is_some() || limit >= HUNG_AFTER {
            self.state::<Health>().hung.set(ending.is_none());
        }
        match ending {
            Some(Either::Left((outcome, _))) => outcome,
            Some(Either::Right((error, _))) => Err(error),
            None => fail!(
                "the page did not answer in {} s: a script keeps it busy, or it shows a dialog from before domshell \
                 attached; `reload`, `navigate` or `close` frees the tab",
                limit.as_secs_f32()
            ),
        }
    }

    pub(super) fn is_hung(&self) -> bool {
        self.state::<Health>().hung.get()
    }

    fn check_responsive(&self) -> Result<()> {
        if self.state::<Health>().crashed.get() {
            fail!("the tab crashed; `reload` brings it back");
        }
        self.check_no_dialog()
    }
}

pub fn observe(engine: &Rc<Engine>, event: &Event) {
    let id = event.tab();
    // A debugger event from an unknown tab means that an earlier worker attached to it.
    if !engine.tabs.0.borrow().contains_key(&id) && !matches!(event, Event::Devtools { .. }) {
        return;
    }
    let tab = engine.tab(id);
    match event {
        Event::TabClosed { .. } | Event::TabReplaced { .. } => drop(engine.tabs.0.borrow_mut().remove(&id)),
        Event::Navigation { frame: TOP_FRAME, stage: Stage::Committed, .. } => {
            let health = tab.state::<Health>();
            health.crashed.set(false);
            health.hung.set(false);
            tab.state::<InheritedOrigin>().0.take();
        }
        Event::Devtools { session: None, method, .. } if method == "Inspector.targetCrashed" => {
            tab.state::<Health>().crashed.set(true);
        }
        _ => {}
    }
    tab.observe_debugger(event);
    tab.observe_dialogs(event);
    tab.observe_traffic(event);
    tab.observe_realms(event);
    tab.observe_downloads(event);
}
