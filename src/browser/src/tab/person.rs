//! A tab while the person is at work in it.

use std::rc::Rc;

use serde_json::json;

use crate::devtools::methods::{GetHistory, NoticeChoosers};
use crate::fault::Result;
use crate::{FrameId, TOP_FRAME, Tab};

impl Tab {
    /// Until it is dropped, every dialog is theirs to answer.
    pub fn leave_to_person(&self) -> Rc<()> {
        self.state.presence.clone()
    }

    pub(super) fn is_with_person(&self) -> bool {
        Rc::strong_count(&self.state.presence) > 1
    }

    /// A window that is maximised stays so.
    pub async fn bring_forward(&self) -> Result<()> {
        let (api, window) = (&self.browser.api, self.info().await?.window_id);
        api.order("tabs.update", json!([self.id, { "active": true }])).await?;
        let is_hidden = self.browser.all_windows().await?.iter().any(|it| it.id == window && it.state == "minimized");
        let change = if is_hidden { json!({ "state": "normal", "focused": true }) } else { json!({ "focused": true }) };
        api.order("windows.update", json!([window, change])).await
    }

    /// Also those that a script has written.
    pub async fn frames_for_probe(&self) -> Vec<FrameId> {
        let frames = self.browser.scriptable_frames_of(self.id).await;
        frames.map_or_else(|_| vec![TOP_FRAME], |frames| frames.iter().map(|frame| frame.frame_id).collect())
    }

    /// Has the debugger tell of their dialogs and file choosers.
    pub async fn overhear(&self) -> Result<()> {
        self.devtools(NoticeChoosers { enable_file_chooser_opened_event: true }).await
    }

    /// How many pages lie before this one in the tab's history.
    pub async fn place_in_history(&self) -> Option<i64> {
        self.send(None, GetHistory {}).await.ok().map(|history| history.current_index)
    }
}
