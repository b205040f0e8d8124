//! The options that name the one site that a command on cookies or storage touches.

use clap::Args;
use domshell_session::error::{Error, Result};
use domshell_session::policy::site_of;
use domshell_session::reach::Site;

use crate::command::Scope;

#[derive(Args)]
pub struct SiteArgs {
    /// This site instead of the current page's; a new cookie also goes to its subdomains
    #[arg(long, global = true)]
    pub domain: Option<String>,
    /// The site at this address instead of the current page's
    #[arg(long, global = true)]
    url: Option<String>,
}

impl SiteArgs {
    pub fn is_given(&self) -> bool {
        self.url.is_some() || self.domain.is_some()
    }

    /// The site that was named, or else the current page's.
    pub async fn site(&self, scope: &Scope) -> Result<Site> {
        match (&self.url, &self.domain) {
            (Some(url), _) => scope.site_at(url).await,
            (None, Some(domain)) => scope.site_at(&site_of(domain).unwrap_or_default()).await,
            (None, None) => scope.current_site().await.map_err(|error| match error {
                Error::NotFound(reason) => Error::NotFound(format!("{reason}, or name a site with --domain or --url")),
                other => other,
            }),
        }
    }

    /// For an import: where no site is named and no page is open, the one that the file is about.
    pub async fn site_or(&self, scope: &Scope, from_file: Option<&str>) -> Result<Site> {
        match (self.site(scope).await, from_file) {
            (Err(Error::NotFound(_)), Some(address)) if !self.is_given() => scope.site_at(address).await,
            (site, _) => site,
        }
    }
}
