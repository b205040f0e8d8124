//! Stops the requests of single tabs outside lanes: those that a limited client opened, or is acting in.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::{Event, TabId};

use super::Sites;
use super::request_rules::{GESTURE_LIFETIME, fence_popups, fence_tabs};
use crate::Session;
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
pub struct TabFences {
    tabs: RefCell<HashMap<TabId, Rc<Fenced>>>,
    last_number: Cell<u64>,
}

/// Keep it while the command runs.
pub struct TabFence(Rc<Session>, TabId, Rc<Fenced>);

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
pub async fn fence_tab(session: &Rc<Session>, tab: TabId, sites: &Sites, is_lasting: bool) -> Result<Option<TabFence>> {
    if !sites.has_limits() {
        return lift(session, tab).await.map(|()| None);
    }
    let fence = Fence { allowed: sites.allowed.clone(), blocked: sites.blocked.to_vec() };
    let fenced = put_up(session, tab, &fence, is_lasting);
    fenced.commands.update(|count| count + 1);
    fenced.gestures.update(|count| count + 1);
    let hold = TabFence(session.clone(), tab, fenced.clone());
    let tabs = [tab];
    futures::try_join!(
        fence_tabs(session, fenced.own_rules(), &fence, &tabs),
        fence_popups(session, fenced.popup_rules(), &fence, |info| info.id == tab),
    )?;
    Ok(Some(hold))
}

fn put_up(session: &Session, tab: TabId, fence: &Fence, is_lasting: bool) -> Rc<Fenced> {
    let fences = &session.fences;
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

async fn lift(session: &Session, tab: TabId) -> Result<()> {
    let Some(fenced) = session.fences.tabs.borrow_mut().remove(&tab) else { return Ok(()) };
    Ok(session.browser.replace_request_rules(&[fenced.own_rules(), fenced.popup_rules()].concat(), &[]).await?)
}

impl Drop for TabFence {
    fn drop(&mut self) {
        let (session, tab, fenced) = (self.0.clone(), self.1, self.2.clone());
        self.0.clock.spawn(async move {
            let fences = &session.fences;
            let was_last = |count: &Cell<usize>| {
                count.replace(count.get() - 1) == 1
                    && fences.tabs.borrow().get(&tab).is_some_and(|now| Rc::ptr_eq(now, &fenced))
            };
            session.clock.sleep(GESTURE_LIFETIME).await;
            if was_last(&fenced.gestures) {
                session.browser.remove_request_rules(&fenced.popup_rules());
            }
            session.clock.sleep(AFTERMATH - GESTURE_LIFETIME).await;
            if was_last(&fenced.commands) && !fenced.is_lasting() {
                drop(lift(&session, tab).await);
            }
        });
    }
}

pub fn observe(session: &Rc<Session>, event: &Event) {
    let Some(fenced) = session.fences.tabs.borrow().get(&event.tab()).cloned() else { return };
    let heir = match *event {
        Event::Popup { tab, .. } => Some(tab),
        Event::TabReplaced { new, .. } => Some(new).filter(|_| fenced.is_lasting()),
        _ => None,
    };
    if let (Some(heir), Some(fence)) = (heir, fenced.fence.clone()) {
        let (session, inherited) = (session.clone(), put_up(session, heir, &fence, fenced.is_lasting()));
        inherited.commands.update(|count| count + 1);
        inherited.gestures.update(|count| count + 1);
        session.clock.clone().spawn(async move {
            let hold = TabFence(session, heir, inherited);
            drop(fence_tabs(&hold.0, hold.2.own_rules(), &fence, &[heir]).await);
        });
    }
    if let Event::TabClosed { tab } | Event::TabReplaced { old: tab, .. } = *event {
        let session = session.clone();
        session.clock.clone().spawn(async move { drop(lift(&session, tab).await) });
    }
}

/// Rules outlive the worker, but the timers that would have removed them do not.
pub async fn restore(session: &Session) {
    let rules = session.browser.standing_request_rules().await.unwrap_or_default();
    let (fences, mut stale) = (&session.fences, Vec::new());
    for (id, tab) in rules.into_iter().filter(|(id, _)| *id >= FIRST_RULE) {
        match tab.filter(|_| id & PASSING == 0) {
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
        session.browser.remove_request_rules(&stale);
    }
}
