//! An address that a tab may load.

use std::ops::Deref;

use domshell_browser::parse_address;
use url::Url;

use crate::Caller;
use crate::error::{Error, Result};
use crate::oversight::Permit;
use crate::redact::MASK;

/// It is within the caller's limits and has the user's consent, to scripts too where the lane runs any.
pub struct Address(Url);

impl Address {
    pub fn blank() -> Result<Self> {
        Ok(Self(parse_address("about:blank")?))
    }
}

impl Deref for Address {
    type Target = Url;

    fn deref(&self) -> &Url {
        &self.0
    }
}

impl Caller {
    /// An address as a client typed it.
    pub async fn address_to_load(&self, typed: &str) -> Result<Address> {
        self.loadable(self.unmasked(parse_address(typed)?).await?).await
    }

    pub async fn loadable(&self, url: Url) -> Result<Address> {
        self.reach_to_load(&url).await.map(|()| Address(url))
    }

    /// A lane's init scripts and made-up answers would not work there without consent to scripts.
    pub(super) async fn reach_to_load(&self, url: &Url) -> Result<()> {
        self.reach(url.as_str()).await?;
        let has_scripts = self.session.listeners().any(|listener| listener.runs_scripts(&self.lane()));
        if has_scripts { self.obtain(Permit::Script, &[url.as_str()]).await } else { Ok(()) }
    }

    /// A masked address stands for that of the open tab which it came from. The mask itself is never loaded.
    pub async fn unmasked(&self, url: Url) -> Result<Url> {
        if !self.session.redactor.is_masked(&url) {
            return Ok(url);
        }
        let (sites, here) = (self.sites(), self.position().page());
        let mut tabs = self.whole_tabs().await?;
        tabs.retain(|tab| sites.allows(tab.address()) && self.session.redactor.address(tab.address()) == url.as_str());
        let only = tabs.first().filter(|first| tabs.iter().all(|tab| tab.address() == first.address()));
        match tabs.iter().find(|tab| Some(tab.id) == here).or(only) {
            Some(tab) => Ok(parse_address(tab.address())?),
            None => Err(Error::Usage(format!(
                "{MASK} stands for a hidden part of this address, so it was not loaded; give the whole address, or \
                 follow the link that led there"
            ))),
        }
    }
}
