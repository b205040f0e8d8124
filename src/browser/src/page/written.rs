//! Frames whose document the page wrote itself. Chrome lists only those that have navigated.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use domshell_probe::FrameKey;
use futures::future::join_all;

use crate::{FrameId, FrameInfo, Tab};

const SEARCH_LIMIT: Duration = Duration::from_secs(3);
const MAX_REMEMBERED: usize = 1000;

/// By their documents' keys. `None` where a search has found no frame.
#[derive(Default)]
pub(super) struct WrittenFrames(RefCell<HashMap<String, Option<FrameId>>>);

impl WrittenFrames {
    pub fn forget(&self) {
        self.0.take();
    }

    /// The frames beyond those `listed` that show the documents with these keys.
    pub async fn with_keys(&self, tab: &Tab, keys: &[&str], listed: &[FrameInfo]) -> Vec<FrameId> {
        let is_unlisted = |id: &FrameId| !listed.iter().any(|info| info.frame_id == *id);
        if self.0.borrow().len() > MAX_REMEMBERED {
            self.forget();
        }
        if !keys.iter().all(|key| self.0.borrow().contains_key(*key)) {
            let all = tab.clock().within(SEARCH_LIMIT, tab.browser.scriptable_frames_of(tab.id)).await;
            let unlisted = all.into_iter().flatten().flatten().map(|info| info.frame_id).filter(is_unlisted);
            let ask = async |id| Some((tab.probe_within(SEARCH_LIMIT, id, &FrameKey).await.ok()?, Some(id)));
            let found = join_all(unlisted.map(ask)).await;
            let sought = keys.iter().map(|key| ((*key).to_owned(), None));
            self.0.borrow_mut().extend(sought.chain(found.into_iter().flatten()));
        }
        keys.iter().filter_map(|key| *self.0.borrow().get(*key)?).filter(is_unlisted).collect()
    }
}
