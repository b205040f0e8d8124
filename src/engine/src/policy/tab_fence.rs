//! Stops the requests of single tabs outside lanes: those that a limited client opened, or is acting in.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};

use super::Sites;
use super::request_rules::{GESTURE_LIFETIME, fence_popups, fence_tabs, remove_rules};
use crate::Engine;
use crate::browser::{Event, TabId};
use crate::error::Result;
use crate::lanes::Fence;

/// How long one of the user's own tabs stays fenced after a command: as long as Chrome shows its debugger bar.
const AFTERMATH: Duration = Duration::from_secs(30);
/// Lanes number their rules from 1. Each tab takes four: two for itself, and two for its popups.
const FIRST_RULE: u64 = 1 << 30;
/// Added for a fence that ends by itself, so that a new worker can tell which ones to remove.
const PASSING: u64 = 1 << 29;

struct Fenced {
    /// `None` if an earlier worker put it up.
    fence: Option<Fence>,
    first_rule: u64,
    /// The commands that are at work in the tab, or were a moment ago.
    commands: Cell<usize>,
    gestures: Cell<usize>,
}

#[derive(Default)]
struct Fences {
    tabs: RefCell<HashMap<TabId, Rc<Fenced>>>,
    last_number: Cell<u64>,
}

/// Keep it while the command runs.
pub struct TabFence(Rc<Engine>, TabId, Rc<Fenced>);

impl Fenced {
    fn own_rules(&self) -> [u64; 2] {
        [self.first_rule, self.first_rule + 1]
    }

    fn popup_rules(&self) -> [u64; 2] {
        self.own_rules().map(|id| id + 2)
    }

    fn is_lasting(&self) -> bool {
        self.first_rule & PASSING == 0
    }
}

/// A tab keeps the limits of the last client that acted in it: for good if `is_lasting`, otherwise for a while.
pub async fn fence_tab(engine: &Rc<Engine>, tab: TabId, sites: &Sites, is_lasting: bool) -> Result<Option<TabFence>> {
    if !sites.has_limits() {
        return lift(engine, tab).await.map(|()| None);
    }
    let fence = Fence { allowed: sites.allowed.clone(), blocked: sites.blocked.clone() };
    let fenced = put_up(engine, tab, &fence, is_lasting);
    fenced.commands.update(|count| count + 1);
    fenced.gestures.update(|count| count + 1);
    let hold = TabFence(engine.clone(), tab, fenced.clone());
    let tabs = [tab];
    futures::try_join!(
        fence_tabs(engine, fenced.own_rules(), &fence, &tabs),
        fence_popups(engine, fenced.popup_rules(), &fence, |info| info.id == tab),
    )?;
    Ok(Some(hold))
}

fn put_up(engine: &Engine, tab: TabId, fence: &Fence, is_lasting: bool) -> Rc<Fenced> {
    let fences = engine.slots.get::<Fences>();
    let standing = fences.tabs.borrow().get(&tab).cloned();
    let first_rule = match standing {
        Some(same) if same.fence.as_ref() == Some(fence) => return same,
        // Its rules are replaced in one step, so that there is no gap.
        Some(other) => other.first_rule,
        None => {
            fences.last_number.update(|number| number + 1);
            FIRST_RULE + fences.last_number.get() * 4 + if is_lasting { 0 } else { PASSING }
        }
    };
    let (commands, gestures) = Default::default();
    let fenced = Rc::new(Fenced { fence: Some(fence.clone()), first_rule, commands, gestures });
    fences.tabs.borrow_mut().insert(tab, fenced.clone());
    fenced
}

async fn lift(engine: &Engine, tab: TabId) -> Result<()> {
    let Some(fenced) = engine.slots.get::<Fences>().tabs.borrow_mut().remove(&tab) else { return Ok(()) };
    let rules = json!([{ "removeRuleIds": ([fenced.own_rules(), fenced.popup_rules()].concat()) }]);
    engine.chrome("declarativeNetRequest.updateSessionRules", rules).await
}

impl Drop for TabFence {
    fn drop(&mut self) {
        let (engine, tab, fenced) = (self.0.clone(), self.1, self.2.clone());
        self.0.spawn(async move {
            let fences = engine.slots.get::<Fences>();
            let was_last = |count: &Cell<usize>| {
                count.replace(count.get() - 1) == 1
                    && fences.tabs.borrow().get(&tab).is_some_and(|now| Rc::ptr_eq(now, &fenced))
            };
            engine.sleep(GESTURE_LIFETIME).await;
            if was_last(&fenced.gestures) {
                remove_rules(&engine, &fenced.popup_rules());
            }
            engine.sleep(AFTERMATH - GESTURE_LIFETIME).await;
            if was_last(&fenced.commands) && !fenced.is_lasting() {
                drop(lift(&engine, tab).await);
            }
        });
    }
}

pub fn observe(engine: &Rc<Engine>, event: &Event) {
    let Some(fenced) = engine.slots.get::<Fences>().tabs.borrow().get(&event.tab()).cloned() else { return };
    let heir = match *event {
        Event::Popup { tab, .. } => Some(tab),
        Event::TabReplaced { new, .. } => Some(new).filter(|_| fenced.is_lasting()),
        _ => None,
    };
    if let (Some(heir), Some(fence)) = (heir, fenced.fence.clone()) {
        let (engine, inherited) = (engine.clone(), put_up(engine, heir, &fence, fenced.is_lasting()));
        inherited.commands.update(|count| count + 1);
        inherited.gestures.update(|count| count + 1);
        engine.clone().spawn(async move {
            let hold = TabFence(engine, heir, inherited);
            drop(fence_tabs(&hold.0, hold.2.own_rules(), &fence, &[heir]).await);
        });
    }
    if let Event::TabClosed { tab } | Event::TabReplaced { old: tab, .. } = *event {
        let engine = engine.clone();
        engine.clone().spawn(async move { drop(lift(&engine, tab).await) });
    }
}

/// Rules outlive the worker, but the timers that would have removed them do not.
pub async fn restore(engine: &Engine) {
    let rules: Vec<Value> = engine.chrome("declarativeNetRequest.getSessionRules", json!([])).await.unwrap_or_default();
    let (fences, mut stale) = (engine.slots.get::<Fences>(), Vec::new());
    for rule in &rules {
        let Some(id) = rule["id"].as_u64().filter(|id| *id >= FIRST_RULE) else { continue };
        match rule["condition"]["tabIds"][0].as_i64().filter(|_| id & PASSING == 0) {
            Some(tab) => {
                let (commands, gestures) = Default::default();
                let fenced = Fenced { fence: None, first_rule: id - id % 4, commands, gestures };
                fences.tabs.borrow_mut().insert(tab, Rc::new(fenced));
                fences.last_number.update(|last| last.max((id - FIRST_RULE) / 4));
            }
            None => stale.push(id),
        }
    }
    if !stale.is_empty() {
        remove_rules(engine, &stale);
    }
}
