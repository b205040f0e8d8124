//! Stops the requests that a lane's tabs make to hosts out of its clients' reach.

use std::cell::Cell;
use std::rc::Rc;

use super::Sites;
use super::request_rules::{GESTURE_LIFETIME, fence_popups, fence_tabs, remove_rules};
use crate::Engine;
use crate::error::Result;
use crate::lanes::{Fence, Lane};

/// Puts the lane's tabs behind the limits of `sites`. A fence stays until the lane closes or other limits replace it.
pub async fn fence_lane(engine: &Engine, lane: &Lane, sites: &Sites) -> Result<()> {
    if !lane.is_group() || (!sites.has_limits() && lane.state().fence.as_ref().is_none_or(|old| old.allowed.is_some()))
    {
        return Ok(());
    }
    let allowed = sites.allowed.clone().or_else(|| lane.state().fence.as_ref()?.allowed.clone());
    lane.state_mut().fence = Some(Fence { allowed, blocked: sites.blocked.clone() });
    refresh_fence(engine, lane).await
}

/// Extends the lane's fence to the tabs that it has now.
pub async fn refresh_fence(engine: &Engine, lane: &Lane) -> Result<()> {
    let Some(fence) = lane.state().fence.clone() else { return Ok(()) };
    let tabs: Vec<_> = engine.all_tabs().await?.iter().filter(|tab| lane.holds(tab)).map(|tab| tab.id).collect();
    fence_tabs(engine, tab_rule_ids(lane), &fence, &tabs).await
}

pub fn remove_fence(engine: &Engine, lane: &Lane) {
    remove_rules(engine, &[tab_rule_ids(lane), popup_rule_ids(lane)].concat());
}

/// While one lives, and for as long after as a page may still use the gesture, the lane's fence covers new tabs.
pub struct PopupGuard(Rc<Engine>, Rc<Lane>);

#[derive(Default)]
struct PopupGuards(Cell<usize>);

pub async fn guard_popups(engine: &Rc<Engine>, lane: Rc<Lane>) -> Result<Option<PopupGuard>> {
    let Some(fence) = lane.state().fence.clone() else { return Ok(None) };
    let guards = lane.slots.get::<PopupGuards>();
    guards.0.set(guards.0.get() + 1);
    let guard = PopupGuard(engine.clone(), lane.clone());
    fence_popups(engine, popup_rule_ids(&lane), &fence, |tab| lane.holds(tab)).await?;
    Ok(Some(guard))
}

impl Drop for PopupGuard {
    fn drop(&mut self) {
        let (engine, lane) = (self.0.clone(), self.1.clone());
        self.0.spawn(async move {
            engine.sleep(GESTURE_LIFETIME).await;
            let guards = lane.slots.get::<PopupGuards>();
            guards.0.set(guards.0.get() - 1);
            if guards.0.get() == 0 {
                end_popup_guard(&engine, &lane);
            }
        });
    }
}

pub fn end_popup_guard(engine: &Engine, lane: &Lane) {
    remove_rules(engine, &popup_rule_ids(lane));
}

fn tab_rule_ids(lane: &Lane) -> [u64; 2] {
    [lane.number * 4, lane.number * 4 + 1]
}

fn popup_rule_ids(lane: &Lane) -> [u64; 2] {
    tab_rule_ids(lane).map(|id| id + 2)
}
