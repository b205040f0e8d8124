//! Addresses on their way to a client, and back from it.

use url::Url;

use crate::browser::{TabInfo, parse_address};
use crate::error::{Error, Result};
use crate::policy::{Sites, without_www};
use crate::redact::MASK;
use crate::scope::Scope;

impl Scope {
    /// What the client may know of a tab: without consent only its title and host, and never a credential.
    pub fn shown(&self, tab: TabInfo) -> TabInfo {
        self.shown_within(&self.sites(), tab)
    }

    pub(super) fn shown_within(&self, sites: &Sites, tab: TabInfo) -> TabInfo {
        let address = tab.address();
        if !sites.without_consent().allows(address) {
            return TabInfo { title: "(not allowed)".into(), url: String::new(), pending_url: None, ..tab };
        }
        let parsed = Url::parse(address).ok();
        let url = match &parsed {
            _ if sites.allows(address) => self.engine.redactor.address(address),
            Some(url) if url.origin().is_tuple() => format!("{}/", url.origin().ascii_serialization()),
            _ => format!("{}:", parsed.as_ref().map_or("", Url::scheme)),
        };
        // Chrome puts the address, in a spelling of its own, in place of a missing title.
        let host = parsed.as_ref().and_then(Url::host_str).map(without_www).unwrap_or_default();
        let is_address = url != address && tab.title.contains(host) && tab.title.contains(['/', '?', '#', '@']);
        let title = if is_address { url.clone() } else { self.engine.redactor.text(&tab.title, &[]) };
        TabInfo { title, url, pending_url: None, ..tab }
    }

    /// An address as a client typed it, ready to be loaded.
    pub async fn address_to_load(&self, typed: &str) -> Result<Url> {
        self.unmasked(parse_address(typed)?).await
    }

    /// A masked address stands for that of the open tab which it came from. The mask itself is never loaded.
    pub async fn unmasked(&self, url: Url) -> Result<Url> {
        if !self.engine.redactor.is_masked(&url) {
            return Ok(url);
        }
        let (sites, here) = (self.sites(), self.position().page());
        let mut tabs = self.whole_tabs().await?;
        tabs.retain(|tab| sites.allows(tab.address()) && self.engine.redactor.address(tab.address()) == url.as_str());
        let only = tabs.first().filter(|first| tabs.iter().all(|tab| tab.address() == first.address()));
        match tabs.iter().find(|tab| Some(tab.id) == here).or(only) {
            Some(tab) => parse_address(tab.address()),
            None => Err(Error::Usage(format!(
                "{MASK} stands for a hidden part of this address, so it was not loaded; give the whole address, or \
                 follow the link that led there"
            ))),
        }
    }
}
