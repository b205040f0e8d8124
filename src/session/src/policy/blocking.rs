//! Stops the requests that a lane's tabs make to hosts out of its clients' reach.

use std::rc::Rc;

use super::request_rules::{GESTURE_LIFETIME, fence_popups, fence_tabs};
use crate::error::Result;
use crate::lanes::{Fence, Lane};
use crate::{Caller, Session};

impl Caller {
    /// Puts the lane's tabs behind the caller's limits. A fence stays until the lane closes or other limits replace it.
    pub async fn fence_lane(&self) -> Result<()> {
        let (lane, limits) = (self.lane(), self.limits());
        let is_as_it_should_be = || lane.state().fence.as_ref().is_none_or(|old| old.allowed.is_some());
        if !lane.is_group() || (!limits.has_limits() && is_as_it_should_be()) {
            return Ok(());
        }
        let allowed = limits.allowed.clone().or_else(|| lane.state().fence.as_ref()?.allowed.clone());
        lane.state_mut().fence = Some(Fence { allowed, blocked: limits.blocked.to_vec() });
        refresh_fence(&self.session, &lane).await
    }

    pub async fn guard_popups(&self) -> Result<Option<PopupGuard>> {
        let lane = self.lane();
        let Some(fence) = lane.state().fence.clone() else { return Ok(None) };
        lane.popup_guards.update(|count| count + 1);
        let guard = PopupGuard(self.session.clone(), lane.clone());
        fence_popups(&self.session, popup_rule_ids(&lane), &fence, |tab| lane.holds(tab)).await?;
        Ok(Some(guard))
    }
}

/// Extends the lane's fence to the tabs that it has now.
pub async fn refresh_fence(session: &Session, lane: &Lane) -> Result<()> {
    let Some(fence) = lane.state().fence.clone() else { return Ok(()) };
    let tabs: Vec<_> =
        session.browser.all_tabs().await?.iter().filter(|tab| lane.holds(tab)).map(|tab| tab.id).collect();
    fence_tabs(session, tab_rule_ids(lane), &fence, &tabs).await
}

pub fn remove_fence(session: &Session, lane: &Lane) {
    session.browser.remove_request_rules(&[tab_rule_ids(lane), popup_rule_ids(lane)].concat());
}

/// While one lives, and for as long after as a page may still use the gesture, the lane's fence covers new tabs.
pub struct PopupGuard(Rc<Session>, Rc<Lane>);

impl Drop for PopupGuard {
    fn drop(&mut self) {
        let (session, lane) = (self.0.clone(), self.1.clone());
        self.0.clock.spawn(async move {
            session.clock.sleep(GESTURE_LIFETIME).await;
            lane.popup_guards.update(|count| count - 1);
            if lane.popup_guards.get() == 0 {
                end_popup_guard(&session, &lane);
            }
        });
    }
}

pub fn end_popup_guard(session: &Session, lane: &Lane) {
    session.browser.remove_request_rules(&popup_rule_ids(lane));
}

fn tab_rule_ids(lane: &Lane) -> [u64; 2] {
    [lane.number * 4, lane.number * 4 + 1]
}

fn popup_rule_ids(lane: &Lane) -> [u64; 2] {
    tab_rule_ids(lane).map(|id| id + 2)
}
