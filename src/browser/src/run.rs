//! Telling one run of the browser from the next. Chrome gives tab, window and group ids out again after a crash, so a
//! stored one means something only in the run that stored it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::extension::Api;
use crate::{Record, Storage, TabId};

const KEY: &str = "browser-run";

pub struct BrowserRun {
    storage: Storage,
    id: OnceCell<String>,
    witnessed: RefCell<HashSet<TabId>>,
}

/// Session storage is also lost when the extension is reloaded. The debugger's ids for pages are not, and never repeat.
#[derive(Serialize, Deserialize)]
struct Witnesses {
    run: String,
    pages: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DebuggerTarget {
    id: String,
    tab_id: Option<TabId>,
}

impl Record for Witnesses {
    const VERSION: u64 = 1;
}

impl BrowserRun {
    pub(crate) fn new(storage: Storage) -> Self {
        Self { storage, id: OnceCell::new(), witnessed: RefCell::default() }
    }

    pub fn id(&self) -> String {
        self.id.get().cloned().unwrap_or_default()
    }

    pub fn is(&self, stored: Option<&String>) -> bool {
        stored.is_some() && stored == self.id.get()
    }

    pub async fn recognize(&self) {
        let id = match self.storage.load_from_session(KEY).await {
            Some(id) => id,
            None => self.witnessed_run().await.unwrap_or_else(|| self.storage.api.clock.runtime.nonce()),
        };
        self.storage.save_in_session_in_background(KEY, &id);
        self.id.get_or_init(|| id);
    }

    /// Called with each tab whose id is stored.
    pub fn witness(&self, tab: TabId) {
        if self.witnessed.borrow_mut().insert(tab) {
            let (storage, run) = (self.storage.clone(), self.id());
            self.storage.api.clock.spawn(async move {
                storage.save_in_background(KEY, &Witnesses { run, pages: open_pages(&storage.api).await });
            });
        }
    }

    async fn witnessed_run(&self) -> Option<String> {
        let (stored, open) = futures::join!(self.storage.load::<Witnesses>(KEY), open_pages(&self.storage.api));
        stored.ok()?.filter(|stored| stored.pages.iter().any(|page| open.contains(page))).map(|stored| stored.run)
    }
}

async fn open_pages(api: &Api) -> Vec<String> {
    let targets: Vec<DebuggerTarget> = api.ask("debugger.getTargets", json!([])).await.unwrap_or_default();
    targets.into_iter().filter(|target| target.tab_id.is_some()).map(|page| page.id).collect()
}
