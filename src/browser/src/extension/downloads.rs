//! Downloads. Chrome does not say which tab one came from, only which addresses a tab asked for.

use std::rc::Rc;
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde_json::json;

use crate::devtools::Notice;
use crate::fault::Result;
use crate::{Browser, Event, Stage};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Download {
    pub id: i64,
    pub url: String,
    pub final_url: String,
    pub referrer: String,
    /// The absolute path, once Chrome has chosen it.
    pub filename: String,
    /// `in_progress`, `complete` or `interrupted`.
    pub state: String,
    pub error: Option<String>,
    /// Whether its file was still there when Chrome last looked.
    pub exists: Option<bool>,
    pub bytes_received: u64,
    /// In RFC 3339's form.
    pub start_time: String,
}

impl Download {
    /// In milliseconds since the Unix epoch.
    pub fn started(&self) -> f64 {
        let time = humantime::parse_rfc3339(&self.start_time).ok();
        time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default().as_millis() as f64
    }
}

impl Browser {
    /// Newest first.
    pub async fn latest_downloads(&self, limit: usize) -> Result<Vec<Download>> {
        self.api.ask("downloads.search", json!([{ "orderBy": ["-startTime"], "limit": limit }])).await
    }

    /// The address that the event's tab asked for without getting a page, which may be a download's.
    pub fn download_asked_in<'a>(self: &Rc<Self>, event: &'a Event) -> Option<&'a str> {
        match event {
            Event::Devtools { notice: Notice::DownloadBegins(download), .. } => Some(&download.url),
            Event::Navigation { tab, stage: Stage::Failed(_), url, .. } => {
                (self.touched.is_alive(*tab) && !self.tab(*tab).is_attached()).then_some(url)
            }
            _ => None,
        }
    }
}
