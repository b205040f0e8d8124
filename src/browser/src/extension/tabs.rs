//! What Chrome says of its tabs and their frames. Asking costs a page nothing.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Result;
use crate::{Browser, Fault, WindowId};

pub type TabId = i64;
pub type GroupId = i64;
/// A frame as the extension APIs number them.
pub type FrameId = i64;

/// Stands for a client's page when its id is no longer known, so that commands meant for it land nowhere else.
pub const LOST_TAB: TabId = -2;
pub const TOP_FRAME: FrameId = 0;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TabInfo {
    pub id: TabId,
    pub window_id: WindowId,
    pub group_id: GroupId,
    pub title: String,
    /// Empty until the first page commits.
    pub url: String,
    pub pending_url: Option<String>,
    pub status: String,
    pub active: bool,
    pub discarded: bool,
    /// It runs no tasks, as in a collapsed group.
    pub frozen: bool,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FrameInfo {
    pub frame_id: FrameId,
    pub parent_frame_id: FrameId,
    pub url: String,
    pub error_occurred: bool,
}

impl TabInfo {
    /// Where the tab is, or for a new tab where it is going.
    pub fn address(&self) -> &str {
        self.pending_url.as_deref().filter(|_| self.url.is_empty()).unwrap_or(&self.url)
    }
}

impl Browser {
    pub async fn all_tabs(&self) -> Result<Vec<TabInfo>> {
        self.api.ask("tabs.query", json!([{}])).await
    }

    pub async fn tab_info(&self, id: TabId) -> Result<TabInfo> {
        if id == LOST_TAB {
            return Err(Fault::NoSuchTab(id));
        }
        self.api.ask("tabs.get", json!([id])).await.map_err(|_| Fault::NoSuchTab(id))
    }

    /// The active tab of `window`, or of the window that last had the focus.
    pub async fn focused_tab(&self, window: Option<WindowId>) -> Result<Option<TabInfo>> {
        let query = match window {
            Some(window) => json!([{ "active": true, "windowId": window }]),
            None => json!([{ "active": true, "lastFocusedWindow": true }]),
        };
        Ok(self.api.ask::<Vec<TabInfo>>("tabs.query", query).await?.pop())
    }

    pub async fn create_tab(&self, url: &str, window: Option<WindowId>, active: bool) -> Result<TabId> {
        let mut options = json!({ "url": url, "active": active });
        if let Some(window) = window {
            options["windowId"] = window.into();
        }
        Ok(self.api.ask::<TabInfo>("tabs.create", json!([options])).await?.id)
    }

    /// For a page that cannot hold unsaved work. [`Tab::close`](crate::Tab::close) minds its warning.
    pub async fn remove_tab(&self, id: TabId) -> Result<()> {
        self.api.order("tabs.remove", json!([id])).await
    }

    pub(crate) async fn frames_of(&self, tab: TabId) -> Result<Vec<FrameInfo>> {
        let frames: Option<_> = self.api.ask("webNavigation.getAllFrames", json!([{ "tabId": tab }])).await?;
        frames.ok_or(Fault::PageWentAway)
    }

    /// Also the frames that have never navigated, of which only the id is known.
    pub(crate) async fn scriptable_frames_of(&self, tab: TabId) -> Result<Vec<FrameInfo>> {
        let script = json!({
            "target": { "tabId": tab, "allFrames": true }, "files": ["injected/nothing.js"], "injectImmediately": true,
        });
        self.api.ask("scripting.executeScript", json!([script])).await
    }

    /// Runs a file of the extension in the probe's world.
    pub(crate) async fn inject_beside_probe(&self, tab: TabId, frame: FrameId, file: &str) -> Result<()> {
        let target = json!({ "tabId": tab, "frameIds": [frame] });
        let script = json!({ "target": target, "files": [file], "injectImmediately": true });
        self.api.order("scripting.executeScript", json!([script])).await
    }

    /// Runs `extension/injected/NAME.js` in the main world of some frames. Gives a `result` for each.
    pub(crate) async fn inject(&self, tab: TabId, frames: &[FrameId], name: &str) -> Result<Value> {
        let script = json!({
            "target": { "tabId": tab, "frameIds": frames },
            "files": [format!("injected/{name}.js")], "world": "MAIN", "injectImmediately": true,
        });
        self.api.ask("scripting.executeScript", json!([script])).await
    }
}
