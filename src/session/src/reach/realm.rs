//! A document in which a script may run.

use std::time::Duration;

use domshell_browser::Detail;
use domshell_tree::Capture;
use serde_json::Value;

use super::Tab;
use crate::Caller;
use crate::error::Result;
use crate::oversight::Permit;

/// A tab may move on after its check, so where any site is out of reach the document itself is checked and then named.
pub struct Realm {
    tab: domshell_browser::Tab,
    realm: domshell_browser::Realm,
}

impl Caller {
    pub async fn top_realm(&self, tab: &Tab) -> Result<Realm> {
        let is_free = !self.sites().is_restricted() && self.consented(Permit::Script).is_none();
        let realm = if is_free { Default::default() } else { tab.unchecked.pinned_realm().await? };
        if realm.origin.starts_with("http") || realm.origin.starts_with("file:") {
            self.reach(&realm.origin).await?;
        }
        Ok(Realm { tab: tab.unchecked.clone(), realm })
    }

    /// That of one of the tab's frames. `None` if the frame runs no scripts.
    pub async fn frame_realm(&self, tab: &Tab, document: &Capture) -> Result<Option<Realm>> {
        let Some(realm) = tab.unchecked.realm_of(document.document_id()).await? else { return Ok(None) };
        for address in [document.url(), &realm.origin].into_iter().filter(|address| address.starts_with("http")) {
            self.reach(address).await?;
        }
        Ok(Some(Realm { tab: tab.unchecked.clone(), realm }))
    }
}

impl Realm {
    /// The value of the last expression, awaited, as JSON. `None` is `undefined`.
    pub async fn evaluate(&self, code: &str, limit: Duration) -> Result<Option<Value>> {
        Ok(self.tab.evaluate(&self.realm, code, limit, Detail::Whole).await?)
    }

    /// The same with only the start of an object, for whoever asks whether there is one.
    pub async fn glimpse(&self, code: &str, limit: Duration) -> Result<Option<Value>> {
        Ok(self.tab.evaluate(&self.realm, code, limit, Detail::Glimpse).await?)
    }
}
