//! The one site that a command on cookies or storage touches.

use clap::Args;
use url::Url;

use crate::browser::parse_address;
use crate::error::{Error, Result};
use crate::oversight::Place;
use crate::policy::site_of;
use crate::scope::Scope;

#[derive(Args)]
pub struct SiteArgs {
    /// This site instead of the current page's; a new cookie also goes to its subdomains
    #[arg(long, global = true)]
    pub domain: Option<String>,
    /// The site at this address instead of the current page's
    #[arg(long, global = true)]
    url: Option<String>,
}

/// A web address that the client may reach.
pub struct Site(Url);

/// An http(s) address within the client's limits, for what does not touch the site.
pub fn web_address(scope: &Scope, address: &str) -> Result<Url> {
    let url = parse_address(address)?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Error::NotFound(format!("a {}: page belongs to no site; `open` a web page", url.scheme())));
    }
    scope.limits().check(url.as_str()).map(|()| url)
}

impl Site {
    pub async fn at(scope: &Scope, address: &str) -> Result<Self> {
        let url = web_address(scope, address)?;
        scope.reach(url.as_str()).await?;
        scope.confirm(vec![Place::address(url.as_str())]).await?;
        Ok(Self(url))
    }

    pub async fn current(scope: &Scope) -> Result<Self> {
        let info = scope.current_tab().await?.info().await?;
        Self::at(scope, if info.address().is_empty() { "about:blank" } else { info.address() }).await
    }

    pub fn url(&self) -> &Url {
        &self.0
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    pub fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }
}

impl SiteArgs {
    pub fn is_given(&self) -> bool {
        self.url.is_some() || self.domain.is_some()
    }

    /// The site that was named, or else the current page's.
    pub async fn site(&self, scope: &Scope) -> Result<Site> {
        match (&self.url, &self.domain) {
            (Some(url), _) => Site::at(scope, url).await,
            (None, Some(domain)) => Site::at(scope, &site_of(domain).unwrap_or_default()).await,
            (None, None) => Site::current(scope).await.map_err(|error| match error {
                Error::NotFound(reason) => Error::NotFound(format!("{reason}, or name a site with --domain or --url")),
                other => other,
            }),
        }
    }

    /// For an import: where no site is named and no page is open, the one that the file is about.
    pub async fn site_or(&self, scope: &Scope, from_file: Option<&str>) -> Result<Site> {
        match (self.site(scope).await, from_file) {
            (Err(Error::NotFound(_)), Some(address)) if !self.is_given() => Site::at(scope, address).await,
            (site, _) => site,
        }
    }
}
