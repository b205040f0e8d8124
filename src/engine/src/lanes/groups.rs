//! Keeps a lane and its Chrome tab group in step.

use std::rc::Rc;

use futures::lock::Mutex;
use serde_json::{Value, json};

use super::{Lane, Owner, panels, store};
use crate::Engine;
use crate::browser::{Event, TabId, TabInfo, WindowId};
use crate::error::{Result, fail};
use crate::policy::refresh_fence;

/// Two tabs that join at once must not each found a group.
#[derive(Default)]
struct Grouping(Mutex<()>);

/// Counts of tabs.
#[derive(Default)]
pub struct Closing {
    pub closed: usize,
    /// Those that warned of unsaved work.
    pub dropped_work: usize,
}

impl Engine {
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
            Some(group) => self.chrome::<Value>("tabGroups.get", json!([group])).await.ok()?["windowId"].as_i64(),
            None => window,
        }
    }

    /// Ends a lane and closes the tabs that it opened; those that the user put in stay. So does one that will not close.
    pub(crate) async fn close_lane(self: &Rc<Self>, lane: &Rc<Lane>) -> Result<Closing> {
        let mut tabs = self.all_tabs().await?;
        tabs.retain(|tab| lane.holds(tab));
        let (own, mut users): (Vec<_>, Vec<_>) =
            tabs.iter().map(|tab| tab.id).partition(|id| lane.state().opened.contains(id));
        let mut closing = Closing::default();
        for tab in own.into_iter().map(|id| self.tab(id)) {
            let _forced = tab.force_leaving();
            match tab.close().await {
                Ok(()) => closing.closed += 1,
                Err(_) => users.push(tab.id),
            }
            closing.dropped_work += usize::from(tab.has_dropped_work());
        }
        for id in users {
            self.tab(id).detach().await;
            self.tell_chrome("tabs.ungroup", json!([id]));
        }
        self.forget_lane(lane);
        crate::inspect::end_lane(self, lane).await;
        Ok(closing)
    }

    async fn put_in_group(&self, lane: &Lane, tab: TabId) -> Result<()> {
        let grouping = lane.slots.get::<Grouping>();
        let _turn = grouping.0.lock().await;
        let Owner::Group { group, .. } = lane.state().owner else { return Ok(()) };
        let window = self.tab_info(tab).await?.window_id;
        if let (Some(group), Some(home)) = (group, self.window_of_lane(lane).await) {
            if home != window {
                fail!("grouping would pull the popup out of its own window");
            }
            return self.chrome::<Value>("tabs.group", json!([{ "tabIds": tab, "groupId": group }])).await.map(drop);
        }
        let founding = json!([{ "tabIds": tab, "createProperties": { "windowId": window } }]);
        let founded = self.chrome("tabs.group", founding).await?;
        if let Owner::Group { group, .. } = &mut lane.state_mut().owner {
            *group = Some(founded);
        }
        self.tell_chrome("tabGroups.update", json!([founded, { "title": title_of(lane), "color": "cyan" }]));
        Ok(())
    }
}

fn title_of(lane: &Lane) -> String {
    format!("🐚 {}", lane.name())
}

/// Chrome restores tab groups under new ids. A lane takes its group back where the title leaves no doubt.
pub(super) async fn find_groups_again(engine: &Rc<Engine>) {
    let lacks_group = |lane: &Rc<Lane>| matches!(lane.state().owner, Owner::Group { group: None, .. });
    if !engine.lanes.groups().iter().any(lacks_group) {
        return;
    }
    let groups: Vec<Value> = engine.chrome("tabGroups.query", json!([{}])).await.unwrap_or_default();
    for lane in engine.lanes.groups().iter().filter(|lane| lacks_group(lane)) {
        let title = title_of(lane);
        let is_only_lane = engine.lanes.groups().iter().filter(|other| title_of(other) == title).count() == 1;
        let titled: Vec<_> = groups.iter().filter(|group| group["title"] == title).collect();
        if let (Owner::Group { group, .. }, [only], true) = (&mut lane.state_mut().owner, &titled[..], is_only_lane) {
            *group = only["id"].as_i64();
        }
        store::save(engine, lane);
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

pub fn observe(engine: &Rc<Engine>, event: &Event) {
    let (id, successor) = match *event {
        Event::Popup { opener, tab } => return adopt_popup(engine, opener, tab),
        Event::TabClosed { tab } => (tab, None),
        Event::TabReplaced { old, new } => (old, Some(new)),
        Event::GroupUpdated => {
            let engine = engine.clone();
            return engine.clone().spawn(async move { find_groups_again(&engine).await });
        }
        Event::WindowClosed { window } => {
            return engine.lanes.everyone().iter().for_each(|lane| panels::vacate_if(lane, |own| own == window));
        }
        _ => return,
    };
    for lane in engine.lanes.all.borrow().iter() {
        lane.forget_tab(id, successor);
        store::save(engine, lane);
    }
}

fn adopt_popup(engine: &Rc<Engine>, opener: TabId, popup: TabId) {
    let lanes = engine.lanes.all.borrow().clone();
    // Known at once for a lane's own tabs, so that the action which opened the popup can report it.
    let known = lanes.iter().find(|lane| lane.state().opened.contains(&opener)).cloned();
    if let Some(lane) = &known {
        lane.note_opened(popup);
    } else if !lanes.iter().any(|lane| lane.is_group()) {
        return;
    }
    let engine = engine.clone();
    engine.clone().spawn(async move {
        let holder = |opener: TabInfo| engine.lanes.groups().into_iter().find(|lane| lane.holds(&opener));
        let lane = match (engine.tab_info(opener).await.map(holder), known) {
            (Ok(Some(lane)), _) | (Err(_), Some(lane)) => lane,
            // The user has taken the opener out of its lane.
            (Ok(None), Some(lane)) if lane.is_group() => return lane.forget_tab(popup, None),
            _ => return,
        };
        drop(engine.admit_tab(&lane, popup).await);
    });
}
