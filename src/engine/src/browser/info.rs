//! What Chrome says of its tabs and windows. Asking costs a page nothing.

use serde::Deserialize;
use serde_json::json;

use crate::Engine;
use crate::error::{Error, Result};

pub type TabId = i64;
pub type WindowId = i64;

/// Stands for a client's page when its id is no longer known, so that commands meant for it land nowhere else.
pub const LOST_TAB: TabId = -2;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TabInfo {
    pub id: TabId,
    pub window_id: WindowId,
    pub group_id: i64,
    pub title: String,
    /// Empty until the first page commits.
    pub url: String,
    pub pending_url: Option<String>,
    pub status: String,
    pub active: bool,
    pub discarded: bool,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct WindowInfo {
    pub id: WindowId,
    pub focused: bool,
    pub state: String,
    #[serde(rename = "type")]
    pub kind: String,
}

impl TabInfo {
    /// Where the tab is, or for a new tab where it is going.
    pub fn address(&self) -> &str {
        self.pending_url.as_deref().filter(|_| self.url.is_empty()).unwrap_or(&self.url)
    }
}

impl Engine {
    pub(crate) async fn all_tabs(&self) -> Result<Vec<TabInfo>> {
        self.chrome("tabs.query", json!([{}])).await
    }

    pub(crate) async fn all_windows(&self) -> Result<Vec<WindowInfo>> {
        self.chrome("windows.getAll", json!([])).await
    }

    pub(crate) async fn tab_info(&self, id: TabId) -> Result<TabInfo> {
        if id == LOST_TAB {
            return Err(no_such_tab(id));
        }
        self.chrome("tabs.get", json!([id])).await.map_err(|_| no_such_tab(id))
    }

    /// The active tab of `window`, or of the window that last had the focus.
    pub(crate) async fn focused_tab(&self, window: Option<WindowId>) -> Result<Option<TabInfo>> {
        let query = match window {
            Some(window) => json!([{ "active": true, "windowId": window }]),
            None => json!([{ "active": true, "lastFocusedWindow": true }]),
        };
        Ok(self.chrome::<Vec<TabInfo>>("tabs.query", query).await?.pop())
    }
}

/// The same words for a closed tab and for one out of reach, so that neither gives the other away.
pub fn no_such_tab(id: TabId) -> Error {
    if id == LOST_TAB {
        let cause = "the browser has restarted, or another client has taken this one's place";
        return Error::NotFound(format!("no tab is entered any more: {cause}; `open URL`, `here` or `tabs` leads on"));
    }
    Error::NotFound(format!("no tab {id} here: it was closed or is outside this lane; `tabs` lists them"))
}
