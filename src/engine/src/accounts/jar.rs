//! The browser's cookies for one site.

use domshell_filters::wording::{clipped, counted};
use domshell_session::error::{Result, fail};
use domshell_session::reach::Site;
use domshell_tree::SharedSort;

use super::{Cookie, mark_token};
use crate::command::Context;

/// Chrome keeps 180 for a site and drops the rest without a word.
const MAX_COOKIES: usize = 180;

pub struct Jar<'a> {
    pub cx: &'a Context<'a>,
    pub site: &'a Site,
}

impl Jar<'_> {
    /// Those that the site gets on any path, the HttpOnly and partitioned ones too.
    pub async fn cookies(&self) -> Result<Vec<Cookie>> {
        let mut cookies: Vec<_> = self.site.cookies().await?.into_iter().map(Cookie::from).collect();
        cookies.shared_sort_by(|a, b| a.name.cmp(&b.name));
        cookies.iter().for_each(|cookie| mark_token(self.cx, &cookie.value));
        Ok(cookies)
    }

    pub async fn set(&self, cookie: &Cookie) -> Result<()> {
        self.site.set_cookie(&cookie.clone().into()).await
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
        let has_expired = |cookie: &mut Cookie| cookie.expiry().is_some_and(|end| end * 1000.0 < cx.clock().now());
        match cookies.extract_if(.., has_expired).count() {
            0 => {}
            expired => cx.warn(format_args!("left out {}", counted(expired, "expired cookie"))),
        }
        if cookies.len() > MAX_COOKIES {
            fail!("{} cookies are more than the {MAX_COOKIES} that Chrome keeps for a site", cookies.len());
        }
        cookies.iter().try_for_each(|cookie| self.site.check_cookie_domain(&cookie.domain))?;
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
}
