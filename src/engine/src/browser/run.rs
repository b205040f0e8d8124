//! Telling one run of the browser from the next. Chrome gives tab, window and group ids out again after a crash, so a
//! stored one means something only in the run that stored it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::TabId;
use crate::Engine;
use crate::storage::{self, Record};

const KEY: &str = "browser-run";

#[derive(Default)]
pub struct BrowserRun {
    id: OnceCell<String>,
    witnessed: RefCell<HashSet<TabId>>,
}

/// Session storage is also lost when the extension is reloaded. The debugger's ids for pages are not, and never repeat.
#[derive(Serialize, Deserialize)]
struct Witnesses {
    run: String,
    pages: Vec<String>,
}

impl Record for Witnesses {
    const VERSION: u64 = 1;
}

impl BrowserRun {
    pub fn id(&self) -> String {
        self.id.get().cloned().unwrap_or_default()
    }

    pub fn is(&self, stored: Option<&String>) -> bool {
        stored.is_some() && stored == self.id.get()
    }

    pub async fn recognize(&self, engine: &Engine) {
        let id = match storage::load_from_session(engine, KEY).await {
            Some(id) => id,
            None => witnessed_run(engine).await.unwrap_or_else(|| engine.platform.runtime.nonce()),
        };
        storage::save_in_session(engine, KEY, &id);
        self.id.get_or_init(|| id);
    }

    /// Called with each tab whose id is stored.
    pub fn witness(&self, engine: &Rc<Engine>, tab: TabId) {
        if self.witnessed.borrow_mut().insert(tab) {
            let engine = engine.clone();
            engine.clone().spawn(async move {
                let witnesses = Witnesses { run: engine.run.id(), pages: open_pages(&engine).await };
                storage::save_in_background(&engine, KEY, &witnesses);
            });
        }
    }
}

async fn witnessed_run(engine: &Engine) -> Option<String> {
    let (stored, open) = futures::join!(storage::load::<Witnesses>(engine, KEY), open_pages(engine));
    stored.ok()?.filter(|stored| stored.pages.iter().any(|page| open.contains(page))).map(|stored| stored.run)
}

async fn open_pages(engine: &Engine) -> Vec<String> {
    let targets: Vec<Value> = engine.chrome("debugger.getTargets", json!([])).await.unwrap_or_default();
    let pages = targets.iter().filter(|target| target["tabId"].is_i64());
    pages.filter_map(|page| page["id"].as_str().map(str::to_owned)).collect()
}
