//! The size of a tab's window, where domshell itself has to change it.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::debugger::ANSWER_LIMIT;
use crate::devtools::methods::GetLayout;
use crate::devtools::{EmulateScreen, Method, StopEmulatingScreen, params_of};
use crate::fault::Result;
use crate::{MAX_SIDE, Tab};

/// The window's own size and resolution.
const UNCHANGED: EmulateScreen = EmulateScreen { width: 0, height: 0, device_scale_factor: 0.0, mobile: false };

/// The screen that is emulated, which Chrome cannot be asked for.
#[derive(Default)]
pub(super) struct Screen(RefCell<Option<Value>>);

impl Screen {
    /// Hears of each method that is sent to the tab.
    pub fn observe(&self, name: &str, params: &Value) {
        if name == UNCHANGED.name() {
            self.0.replace(Some(params.clone()));
        } else if name == (StopEmulatingScreen {}).name() {
            self.forget();
        }
    }

    pub fn forget(&self) {
        self.0.take();
    }
}

/// The window keeps its height until this is dropped.
pub struct TallWindow {
    tab: Tab,
    before: Option<Value>,
}

impl Drop for TallWindow {
    fn drop(&mut self) {
        let tab = self.tab.clone();
        let (name, params) = match self.before.take() {
            Some(screen) => (UNCHANGED.name(), screen),
            None => (StopEmulatingScreen {}.name(), json!({})),
        };
        self.tab.clock().spawn(async move { drop(tab.send_bare(None, name, params).await) });
    }
}

impl Tab {
    /// Chrome draws a cross-site frame only where it is in the window. `None` in a tab that has no such frame.
    pub async fn make_room_for_frames(&self, height: f64) -> Result<Option<TallWindow>> {
        if self.sessions().len() == 1 {
            return Ok(None);
        }
        let before = self.state.screen.0.borrow().clone();
        let mut screen = before.clone().unwrap_or_else(|| params_of(&UNCHANGED));
        screen["height"] = (height.min(MAX_SIDE).ceil() as u32).into();
        self.send_guarded(ANSWER_LIMIT, None, UNCHANGED.name(), screen).await?;
        Ok(Some(TallWindow { tab: self.clone(), before }))
    }

    /// A tab that was discarded has no size, and so nothing to click, until it is shown again.
    pub(super) async fn lend_size(&self) -> Result<()> {
        let own = self.info().await?;
        if own.width == 0
            && self.send(None, GetLayout {}).await?.css_layout_viewport.client_width == 0.0
            && let Some(front) = self.browser.focused_tab(Some(own.window_id)).await?
        {
            let size =
                EmulateScreen { width: front.width, height: front.height, device_scale_factor: 0.0, mobile: false };
            self.send(None, size).await?;
        }
        Ok(())
    }
}
