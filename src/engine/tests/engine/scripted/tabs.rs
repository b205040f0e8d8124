//! Tabs, and the windows that hold them.

use std::collections::BTreeSet;

use domshell_probe::Readiness;
use serde_json::{Value, json};

use super::document::Document;
use super::groups::GroupId;
use super::{Browser, Outcome, text};

pub type TabId = i64;
pub type WindowId = i64;

/// It always has the focus.
const USERS_WINDOW: WindowId = 1;

pub struct Tab {
    pub id: TabId,
    pub window: WindowId,
    pub group: Option<GroupId>,
    pub is_active: bool,
    /// The debugger's name for it.
    pub target: u64,
    pub is_attached: bool,
    /// The latest navigation, whose steps alone still count.
    pub navigation: u64,
    pub pending_url: Option<String>,
    /// By frame id, so the top one is first.
    pub frames: Vec<Document>,
}

impl Tab {
    pub fn top(&mut self) -> &mut Document {
        &mut self.frames[0]
    }

    pub fn info(&self) -> Value {
        let top = &self.frames[0];
        let is_complete = self.pending_url.is_none() && top.readiness == Readiness::Complete;
        json!({
            "id": self.id, "windowId": self.window, "groupId": self.group.unwrap_or(-1), "active": self.is_active,
            "url": top.url, "pendingUrl": self.pending_url, "title": top.markup.title(),
            "status": if is_complete { "complete" } else { "loading" }, "width": 1280, "height": 720,
        })
    }

    pub fn frame_infos(&self) -> Value {
        let info = |(id, document): (usize, &Document)| {
            let parent = if id == 0 { -1 } else { 0 };
            json!({ "frameId": id, "parentFrameId": parent, "url": document.url, "errorOccurred": document.is_error })
        };
        self.frames.iter().enumerate().map(info).collect()
    }
}

impl Browser {
    /// A tab in front, whose page has loaded already.
    pub fn open_as_user(&mut self, url: &str) -> TabId {
        let id = self.add_tab(USERS_WINDOW, true);
        let (url, page) = self.fetch(id, "main_frame", url, None).unwrap();
        self.show(id, &url, Some(page)).readiness = Readiness::Complete;
        id
    }

    pub fn close(&mut self, id: TabId) -> Outcome<()> {
        let Tab { window, is_active, is_attached, .. } = *self.tab(id)?;
        self.run.tabs.remove(&id);
        if is_attached {
            self.emit("debugger.onDetach", [json!({ "tabId": id }), json!("target_closed")]);
        }
        self.emit("tabs.onRemoved", [json!(id), json!({ "windowId": window })]);
        match self.run.tabs.values_mut().rfind(|tab| tab.window == window) {
            Some(last) => last.is_active |= is_active,
            None => self.emit("windows.onRemoved", [json!(window)]),
        }
        Ok(())
    }

    pub fn tab_ids(&self) -> Vec<TabId> {
        self.run.tabs.keys().copied().collect()
    }

    pub fn tab_in_front(&self) -> Option<TabId> {
        self.run.tabs.values().find(|tab| tab.is_active && tab.window == USERS_WINDOW).map(|tab| tab.id)
    }

    pub(super) fn tab(&mut self, id: TabId) -> Outcome<&mut Tab> {
        self.run.tabs.get_mut(&id).ok_or_else(|| format!("No tab with id: {id}."))
    }

    pub(super) fn create_tab(&mut self, options: &Value) -> Outcome {
        let id = self.add_tab(options["windowId"].as_i64().unwrap_or(USERS_WINDOW), options["active"] != false);
        self.navigate(id, text(&options["url"]), None)?;
        Ok(self.tab(id)?.info())
    }

    pub(super) fn open_popup(&mut self, opener: TabId, url: &str, in_own_window: bool) -> Outcome<()> {
        let Tab { window, group, .. } = *self.tab(opener)?;
        let initiator = self.tab(opener)?.top().url.clone();
        // Named after its first tab, since no window has had that id.
        let id = self.add_tab(if in_own_window { self.run.last_tab + 1 } else { window }, in_own_window);
        self.tab(id)?.group = group.filter(|_| !in_own_window);
        self.emit("webNavigation.onCreatedNavigationTarget", [json!({ "sourceTabId": opener, "tabId": id })]);
        self.navigate(id, url, Some(&initiator))
    }

    pub(super) fn query_tabs(&self, query: &Value) -> Value {
        let fits = |info: &Value| {
            query.as_object().unwrap().iter().all(|(key, wanted)| match key.as_str() {
                "active" | "windowId" => info[key] == *wanted,
                "lastFocusedWindow" => info["windowId"] == USERS_WINDOW,
                _ => panic!("the scripted browser cannot query tabs by {key}"),
            })
        };
        self.run.tabs.values().map(Tab::info).filter(fits).collect()
    }

    pub(super) fn all_windows(&self) -> Value {
        let ids: BTreeSet<_> = self.run.tabs.values().map(|tab| tab.window).collect();
        let info = |id| match id {
            USERS_WINDOW => json!({ "id": id, "focused": true, "type": "normal" }),
            _ => json!({ "id": id, "focused": false, "type": "popup" }),
        };
        ids.into_iter().map(info).collect()
    }

    fn add_tab(&mut self, window: WindowId, is_active: bool) -> TabId {
        self.run.last_tab += 1;
        self.run.tabs.values_mut().filter(|tab| tab.window == window).for_each(|tab| tab.is_active &= !is_active);
        let (id, target) = (self.run.last_tab, self.unique());
        let frames = vec![Document::new(self.unique(), "", Some(Default::default()))];
        let (group, is_attached, navigation, pending_url) = Default::default();
        let tab = Tab { id, window, group, is_active, target, is_attached, navigation, pending_url, frames };
        self.run.tabs.insert(id, tab);
        id
    }
}
