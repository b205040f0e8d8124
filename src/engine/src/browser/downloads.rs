//! Downloads. Chrome does not say which tab one came from, so they are matched by the addresses that tabs asked for.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::json;

use super::{Event, Stage, Tab};
use crate::Engine;
use crate::error::Result;
use crate::lanes::Lane;

const REMEMBERED: usize = 200;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Download {
    pub url: String,
    pub final_url: String,
    pub referrer: String,
    /// What its tab showed when it began, where that is known.
    #[serde(skip)]
    pub page: String,
    /// The absolute path, once Chrome has chosen it.
    pub filename: String,
    /// `in_progress`, `complete` or `interrupted`.
    pub state: String,
    pub error: Option<String>,
    pub bytes_received: u64,
}

/// The addresses that a lane's tabs asked for without getting a page, each with the page that they were on.
#[derive(Default)]
struct Asked(RefCell<VecDeque<(String, Rc<OnceCell<String>>)>>);

impl Engine {
    /// The downloads that began in the lane's tabs, oldest first. The user's others stay private.
    pub(crate) async fn downloads_of(&self, lane: &Lane) -> Result<Vec<Download>> {
        let query = json!([{ "orderBy": ["-startTime"], "limit": REMEMBERED }]);
        let mut downloads: Vec<Download> = self.chrome("downloads.search", query).await?;
        let mut asked = lane.slots.get::<Asked>().0.borrow().clone();
        downloads.retain_mut(|download| {
            let request = asked.iter().position(|(url, _)| *url == download.url || *url == download.final_url);
            let Some((_, page)) = request.and_then(|index| asked.remove(index)) else { return false };
            download.page = page.get().cloned().unwrap_or_default();
            true
        });
        downloads.reverse();
        Ok(downloads)
    }
}

impl Tab {
    pub(super) fn observe_downloads(&self, event: &Event) {
        let url = match event {
            Event::Devtools { method, params, .. } if method == "Page.downloadWillBegin" => params["url"].as_str(),
            Event::Navigation { stage: Stage::Failed(_), url, .. } if !self.is_attached() => Some(url.as_str()),
            _ => None,
        };
        let Some(url) = url else { return };
        let page = Rc::new(OnceCell::new());
        let (tab, unknown) = (self.clone(), page.clone());
        self.engine.spawn(async move { drop(unknown.set(tab.info().await.unwrap_or_default().url)) });
        for lane in self.engine.lanes.using(self.id) {
            let asked = lane.slots.get::<Asked>();
            let mut asked = asked.0.borrow_mut();
            asked.push_front((url.to_owned(), page.clone()));
            asked.truncate(REMEMBERED);
        }
    }
}
