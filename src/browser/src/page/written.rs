//! Frames whose document the page wrote itself. Chrome lists only those that have navigated.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::Duration;

use domshell_probe::FrameKey;
use futures::future::join_all;

use crate::{FrameId, FrameInfo, Tab};

const SEARCH_LIMIT: Duration = Duration::from_secs(3);
const MAX_REMEMBERED: usize = 1000;
/// A search that some frame has held up is tried again, but not at every reading.
const RETRY_MS: f64 = 10_000.0;

#[derive(Default)]
pub(super) struct WrittenFrames {
    /// By their documents' keys. `None` where a search has found no frame.
    known: RefCell<HashMap<String, Option<FrameId>>>,
    searched_at: Cell<f64>,
}

impl WrittenFrames {
    pub fn forget(&self) {
        self.known.take();
    }

    /// The frames beyond those `listed` that show the documents with these keys.
    pub async fn with_keys(&self, tab: &Tab, keys: &[&str], listed: &[FrameInfo]) -> Vec<FrameId> {
        let is_unlisted = |id: &FrameId| !listed.iter().any(|info| info.frame_id == *id);
        if self.known.borrow().len() > MAX_REMEMBERED {
            self.forget();
        }
        let may_retry = tab.clock().now() - self.searched_at.get() > RETRY_MS;
        if !keys.iter().all(|key| self.known.borrow().get(*key).is_some_and(|id| id.is_some() || !may_retry)) {
            let all = tab.clock().within(SEARCH_LIMIT, tab.browser.scriptable_frames_of(tab.id)).await;
            let unlisted = all.into_iter().flatten().flatten().map(|info| info.frame_id).filter(is_unlisted);
            let ask = async |id| Some((tab.probe_within(SEARCH_LIMIT, id, &FrameKey).await.ok()?, Some(id)));
            let found = join_all(unlisted.map(ask)).await;
            let mut known = self.known.borrow_mut();
            keys.iter().for_each(|key| _ = known.entry((*key).to_owned()).or_default());
            known.extend(found.into_iter().flatten());
            self.searched_at.set(tab.clock().now());
        }
        keys.iter().filter_map(|key| *self.known.borrow().get(*key)?).filter(is_unlisted).collect()
    }
}
