//! Keeps a lane and its Chrome tab group in step.

use std::rc::Rc;

use domshell_browser::{Event, TabId, TabInfo, WindowId};

use super::{Lane, Owner, panels, store};
use crate::Session;
use crate::error::{Result, fail};
use crate::policy::refresh_fence;

/// Counts of tabs.
#[derive(Default)]
pub struct Closing {
    pub closed: usize,
    /// Those that warned of unsaved work.
    pub dropped_work: usize,
}

impl Session {
    /// Makes a new tab the lane's own.
    pub(crate) async fn admit_tab(self: &Rc<Self>, lane: &Rc<Lane>, tab: TabId) -> Result<()> {
        lane.note_opened(tab);
        if lane.is_group() {
            refresh_fence(self, lane).await?;
            if self.put_in_group(lane, tab).await.is_ok() {
                lane.state_mut().ungrouped.remove(&tab);
            }
        }
        store::save(self, lane);
        Ok(())
    }

    /// The window in which the lane's next tab belongs, if it has one.
    pub(crate) async fn window_of_lane(&self, lane: &Lane) -> Option<WindowId> {
        let Owner::Group { group, window, .. } = lane.state().owner else { return None };
        match group {
            Some(group) => self.browser.window_of_group(group).await,
            None => window,
        }
    }

    /// How many tabs each of `lanes` holds.
    pub async fn count_tabs(&self, lanes: &[Rc<Lane>]) -> Result<Vec<usize>> {
        let tabs = self.browser.all_tabs().await?;
        Ok(lanes.iter().map(|lane| tabs.iter().filter(|tab| lane.holds(tab)).count()).collect())
    }

    /// Ends a lane and closes the tabs that it opened; those that the user put in or is at work in stay.
    /// So does one that will not close.
    pub async fn close_lane(self: &Rc<Self>, lane: &Rc<Lane>) -> Result<Closing> {
        let mut tabs = self.browser.all_tabs().await?;
        tabs.retain(|tab| lane.holds(tab));
        let (own, mut users): (Vec<_>, Vec<_>) = tabs
            .iter()
            .map(|tab| tab.id)
            .partition(|id| lane.state().opened.contains(id) && self.duty_in(*id).is_none());
        let mut closing = Closing::default();
        for tab in own.into_iter().map(|id| self.browser.tab(id)) {
            let _forced = tab.force_leaving();
            match tab.close().await {
                Ok(()) => closing.closed += 1,
                Err(_) => users.push(tab.id),
            }
            closing.dropped_work += usize::from(tab.has_dropped_work());
        }
        for id in users {
            self.browser.tab(id).detach().await;
            self.browser.leave_group(id);
        }
        let farewells = self.tell(|listener| listener.lane_closing(lane));
        self.forget_lane(lane);
        farewells.await;
        Ok(closing)
    }

    async fn put_in_group(&self, lane: &Lane, tab: TabId) -> Result<()> {
        let _turn = lane.grouping.lock().await;
        let Owner::Group { group, .. } = lane.state().owner else { return Ok(()) };
        let window = self.browser.tab_info(tab).await?.window_id;
        if let (Some(group), Some(home)) = (group, self.window_of_lane(lane).await) {
            if home != window {
                fail!("grouping would pull the popup out of its own window");
            }
            return Ok(self.browser.join_group(tab, group).await?);
        }
        let founded = self.browser.found_group(tab, window).await?;
        if let Owner::Group { group, .. } = &mut lane.state_mut().owner {
            *group = Some(founded);
        }
        self.browser.name_group(founded, &title_of(lane));
        Ok(())
    }
}

fn title_of(lane: &Lane) -> String {
    format!("🐚 {}", lane.name())
}

/// Chrome restores tab groups under new ids. A lane takes its group back where the title leaves no doubt.
pub(super) async fn find_groups_again(session: &Rc<Session>) {
    let lacks_group = |lane: &Rc<Lane>| matches!(lane.state().owner, Owner::Group { group: None, .. });
    if !session.lanes.groups().iter().any(lacks_group) {
        return;
    }
    let groups = session.browser.group_titles().await.unwrap_or_default();
    for lane in session.lanes.groups().iter().filter(|lane| lacks_group(lane)) {
        let title = title_of(lane);
        let is_only_lane = session.lanes.groups().iter().filter(|other| title_of(other) == title).count() == 1;
        let titled: Vec<_> = groups.iter().filter(|(_, other)| *other == title).collect();
        if let (Owner::Group { group, .. }, [(only, _)], true) =
            (&mut lane.state_mut().owner, &titled[..], is_only_lane)
        {
            *group = Some(*only);
        }
        store::save(session, lane);
    }
}

impl Lane {
    /// From here on the lane sees the tab, even before Chrome has grouped it.
    fn note_opened(&self, tab: TabId) {
        let is_group = self.is_group();
        let mut state = self.state_mut();
        if !state.opened.contains(&tab) {
            state.opened.push(tab);
        }
        if is_group {
            state.ungrouped.insert(tab);
        }
    }

    fn forget_tab(&self, id: TabId, successor: Option<TabId>) {
        let follow = |tab: TabId| if tab == id { successor } else { Some(tab) };
        let mut state = self.state_mut();
        state.opened = state.opened.iter().copied().filter_map(follow).collect();
        state.ungrouped = state.ungrouped.iter().copied().filter_map(follow).collect();
        state.labels = state.labels.iter().filter_map(|(label, tab)| Some((label.clone(), follow(*tab)?))).collect();
        drop(state);
        if let Some(successor) = successor {
            self.follow_tab(id, successor);
        }
    }
}

pub(super) fn observe(session: &Rc<Session>, event: &Event) {
    let (id, successor) = match *event {
        Event::Popup { opener, tab } => return adopt_popup(session, opener, tab),
        Event::TabClosed { tab } => (tab, None),
        Event::TabReplaced { old, new } => (old, Some(new)),
        Event::GroupUpdated => {
            let session = session.clone();
            return session.clock.clone().spawn(async move { find_groups_again(&session).await });
        }
        Event::WindowClosed { window } => {
            return session.lanes.everyone().iter().for_each(|lane| panels::vacate_if(lane, |own| own == window));
        }
        _ => return,
    };
    for lane in session.lanes.all.borrow().iter() {
        lane.forget_tab(id, successor);
        store::save(session, lane);
    }
}

fn adopt_popup(session: &Rc<Session>, opener: TabId, popup: TabId) {
    let lanes = session.lanes.all.borrow().clone();
    // Known at once for a lane's own tabs, so that the action which opened the popup can report it.
    let known = lanes.iter().find(|lane| lane.state().opened.contains(&opener)).cloned();
    if let Some(lane) = &known {
        lane.note_opened(popup);
    } else if !lanes.iter().any(|lane| lane.is_group()) {
        return;
    }
    let session = session.clone();
    session.clock.clone().spawn(async move {
        let holder = |opener: TabInfo| session.lanes.groups().into_iter().find(|lane| lane.holds(&opener));
        let lane = match (session.browser.tab_info(opener).await.map(holder), known) {
            (Ok(Some(lane)), _) | (Err(_), Some(lane)) => lane,
            // The user has taken the opener out of its lane.
            (Ok(None), Some(lane)) if lane.is_group() => return lane.forget_tab(popup, None),
            _ => return,
        };
        drop(session.admit_tab(&lane, popup).await);
    });
}
