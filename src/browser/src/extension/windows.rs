//! Chrome's windows.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Result;
use crate::{Browser, Fault, TabId, TabInfo};

pub type WindowId = i64;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct WindowInfo {
    pub id: WindowId,
    pub focused: bool,
    pub state: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// Told only of a window that has just been made.
    tabs: Vec<TabInfo>,
}

impl Browser {
    pub async fn all_windows(&self) -> Result<Vec<WindowInfo>> {
        self.api.ask("windows.getAll", json!([])).await
    }

    /// The one that last had the focus, popups aside.
    pub async fn last_normal_window(&self) -> Result<WindowId> {
        Ok(self.api.ask::<WindowInfo>("windows.getLastFocused", json!([{ "windowTypes": ["normal"] }])).await?.id)
    }

    /// A window is born with a tab.
    pub async fn create_blank_window(&self, focused: bool) -> Result<(WindowId, TabId)> {
        self.create_window(json!({ "url": "about:blank", "focused": focused })).await
    }

    /// Shows one of the extension's own pages in a square window, `side` pixels wide.
    pub async fn create_popup(&self, page: &str, side: u32) -> Result<(WindowId, TabId)> {
        self.create_window(json!({ "url": page, "type": "popup", "focused": true, "width": side, "height": side }))
            .await
    }

    pub fn bring_to_front(&self, window: WindowId) {
        self.api.tell("windows.update", json!([window, { "state": "normal", "focused": true }]));
    }

    async fn create_window(&self, options: Value) -> Result<(WindowId, TabId)> {
        let window: WindowInfo = self.api.ask("windows.create", json!([options])).await?;
        window.tabs.first().map(|tab| (window.id, tab.id)).ok_or_else(|| Fault::odd("windows.create", "no tab"))
    }
}
