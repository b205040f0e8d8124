//! The browser's cookies for one site.

use serde_json::{Value, json};

use super::{Cookie, SameSite, Site, mark_token};
use crate::context::Context;
use crate::error::{Result, fail};
use domshell_filters::wording::{clipped, counted, quoted};

/// Chrome keeps 180 for a site and drops the rest without a word.
const MAX_COOKIES: usize = 180;

pub struct Jar<'a> {
    pub cx: &'a Context<'a>,
    pub site: &'a Site,
}

impl Jar<'_> {
    /// Those that the site gets on any path, the HttpOnly and partitioned ones too.
    pub async fn cookies(&self) -> Result<Vec<Cookie>> {
        let mut cookies: Vec<Cookie> = self.cx.engine.chrome("cookies.getAll", json!([{ "partitionKey": {} }])).await?;
        cookies.retain(|cookie| cookie.goes_to(self.site.host()));
        cookies.sort_by(|a, b| a.name.cmp(&b.name));
        cookies.iter().for_each(|cookie| mark_token(self.cx, &cookie.value));
        Ok(cookies)
    }

    pub async fn set(&self, cookie: &Cookie) -> Result<()> {
        let details = self.details(cookie)?;
        if self.cx.engine.chrome::<Value>("cookies.set", json!([details])).await.is_err() {
            fail!(
                "Chrome refused the cookie {}: its name and value must hold no semicolon or line break and stay under \
                 4096 bytes, and its domain and path must suit {}",
                quoted(&cookie.name, 40),
                self.site.host()
            );
        }
        Ok(())
    }

    /// Chrome's own removal would also take other cookies of the same name.
    pub async fn remove(&self, cookie: &Cookie) -> Result<()> {
        self.set(&Cookie { expires: Some(1.0), ..cookie.clone() }).await
    }

    /// Sets those of a file's cookies that are the site's own and still valid. Returns how many.
    pub async fn import(&self, mut cookies: Vec<Cookie>) -> Result<usize> {
        let (cx, host) = (self.cx, self.site.host());
        let foreign: Vec<_> = cookies.extract_if(.., |one| !one.domain.is_empty() && !one.goes_to(host)).collect();
        if let Some(first) = foreign.first() {
            let (count, other) = (counted(foreign.len(), "cookie"), clipped(first.host(), 80));
            cx.warn(format_args!("left out {count} of other sites; `--domain {other}` loads that site's"));
        }
        let has_expired = |cookie: &mut Cookie| cookie.expiry().is_some_and(|end| end * 1000.0 < cx.engine.now());
        match cookies.extract_if(.., has_expired).count() {
            0 => {}
            expired => cx.warn(format_args!("left out {}", counted(expired, "expired cookie"))),
        }
        if cookies.len() > MAX_COOKIES {
            fail!("{} cookies are more than the {MAX_COOKIES} that Chrome keeps for a site", cookies.len());
        }
        cookies.iter().try_for_each(|cookie| self.details(cookie).map(drop))?;
        let mut refusals = Vec::new();
        for cookie in &cookies {
            mark_token(cx, &cookie.value);
            refusals.extend(self.set(cookie).await.err());
        }
        if let Some(first) = refusals.first() {
            fail!("set only {} of {}. {first}", cookies.len() - refusals.len(), counted(cookies.len(), "cookie"));
        }
        Ok(cookies.len())
    }

    /// The argument of `cookies.set`. A cookie of a parent domain reaches other sites, so that must be allowed too.
    fn details(&self, cookie: &Cookie) -> Result<Value> {
        if !cookie.domain.is_empty() {
            self.cx.limits().check(&format!("https://{}", cookie.host()))?;
        }
        let is_host_bound = cookie.name.starts_with("__Host-");
        let secure = cookie.secure || is_host_bound || cookie.name.starts_with("__Secure-");
        let url = self.site.url();
        let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
        let same_site = match cookie.same_site {
            Some(SameSite::Strict) => "strict",
            Some(SameSite::Lax) => "lax",
            // Other browsers write None where Chrome, which wants Secure with it, has no rule.
            Some(SameSite::None) if secure => "no_restriction",
            _ => "unspecified",
        };
        let partition = |key: &Value| if key.is_string() { json!({ "topLevelSite": key }) } else { key.clone() };
        Ok(json!({
            "url": format!("{}://{}{port}/", if secure { "https" } else { url.scheme() }, self.site.host()),
            "name": cookie.name,
            "value": cookie.value,
            "domain": (cookie.domain.starts_with('.') && !is_host_bound).then_some(&cookie.domain),
            "path": if cookie.path.is_empty() { "/" } else { &cookie.path },
            "expirationDate": cookie.expiry(),
            "httpOnly": cookie.http_only,
            "secure": secure,
            "sameSite": same_site,
            "partitionKey": cookie.partition_key.as_ref().map(partition),
        }))
    }
}
