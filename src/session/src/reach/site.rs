//! A site whose cookies and sign-in may be touched.

use std::rc::Rc;

use domshell_browser::{Browser, Cookie, FrameId, cookies, parse_address};
use domshell_filters::wording::quoted;
use domshell_probe::Method;
use url::Url;

use super::TabToLeave;
use crate::Caller;
use crate::error::{Error, Result, fail};
use crate::oversight::Place;
use crate::policy::Sites;

/// A web address within the caller's reach, where the user has confirmed the command if they must.
pub struct Site {
    url: Url,
    limits: Sites,
    browser: Rc<Browser>,
}

/// A frame that showed the origin of a [`Site`], whatever page is around it.
pub struct SiteFrame {
    tab: domshell_browser::Tab,
    frame: FrameId,
}

impl Caller {
    /// An http(s) address within the caller's limits, for what does not touch the site.
    pub fn web_address(&self, address: &str) -> Result<Url> {
        let url = parse_address(address)?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Error::NotFound(format!("a {}: page belongs to no site; `open` a web page", url.scheme())));
        }
        self.limits().check(url.as_str()).map(|()| url)
    }

    pub async fn site_at(&self, address: &str) -> Result<Site> {
        let url = self.web_address(address)?;
        self.reach(url.as_str()).await?;
        self.confirm(vec![Place::address(url.as_str())]).await?;
        Ok(Site { url, limits: self.limits(), browser: self.session.browser.clone() })
    }

    pub async fn current_site(&self) -> Result<Site> {
        let info = self.current_tab().await?.info().await?;
        self.site_at(if info.address().is_empty() { "about:blank" } else { info.address() }).await
    }
}

impl Site {
    pub fn url(&self) -> &Url {
        &self.url
    }

    pub fn host(&self) -> &str {
        self.url.host_str().unwrap_or_default()
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// Those that the site gets on any path.
    pub async fn cookies(&self) -> Result<Vec<Cookie>> {
        let mut all = self.browser.all_cookies().await?;
        all.retain(|cookie| cookies::goes_to(&cookie.domain, self.host()));
        Ok(all)
    }

    /// A cookie of a parent domain reaches other sites, so that must be within the limits too.
    pub fn check_cookie_domain(&self, domain: &str) -> Result<()> {
        if domain.is_empty() {
            Ok(())
        } else {
            self.limits.check(&format!("https://{}", domain.trim_start_matches('.')))
        }
    }

    pub async fn set_cookie(&self, cookie: &Cookie) -> Result<()> {
        self.check_cookie_domain(&cookie.domain)?;
        if self.browser.set_cookie(&self.url, cookie).await.is_err() {
            fail!(
                "Chrome refused the cookie {}: its name and value must hold no semicolon or line break and stay under \
                 4096 bytes, and its domain and path must suit {}",
                quoted(&cookie.name, 40),
                self.host()
            );
        }
        Ok(())
    }

    pub async fn frames_in(&self, tab: &TabToLeave) -> Result<Vec<SiteFrame>> {
        let is_own = |address: &str| Url::parse(address).is_ok_and(|url| url.origin() == self.url.origin());
        let own = tab.unchecked.frames().await?.into_iter().filter(|frame| is_own(&frame.url));
        Ok(own.map(|frame| SiteFrame { tab: tab.unchecked.clone(), frame: frame.frame_id }).collect())
    }
}

impl SiteFrame {
    pub async fn probe<M: Method>(&self, method: &M) -> Result<M::Reply> {
        Ok(self.tab.probe(self.frame, method).await?)
    }
}
