//! The browser's cookies.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::Browser;
use crate::fault::Result;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: String,
    /// With a leading dot if subdomains get it too.
    pub domain: String,
    pub path: String,
    /// In seconds since the Unix epoch; none for a cookie that ends with the session.
    pub expiration_date: Option<f64>,
    pub http_only: bool,
    pub secure: bool,
    pub same_site: SameSite,
    /// Chrome's object, with `topLevelSite` and `hasCrossSiteAncestor`.
    pub partition_key: Option<Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SameSite {
    Strict,
    Lax,
    NoRestriction,
    #[default]
    #[serde(other)]
    Unspecified,
}

/// Whether the browser sends a cookie of `domain` to `host`, on some path.
pub fn goes_to(domain: &str, host: &str) -> bool {
    let domain = domain.to_lowercase();
    domain.trim_start_matches('.') == host || (domain.starts_with('.') && host.ends_with(&domain))
}

impl Browser {
    /// The HttpOnly and partitioned ones too.
    pub async fn all_cookies(&self) -> Result<Vec<Cookie>> {
        self.api.ask("cookies.getAll", json!([{ "partitionKey": {} }])).await
    }

    /// Sets it as the site at `url` would.
    pub async fn set_cookie(&self, url: &Url, cookie: &Cookie) -> Result<()> {
        self.api.order("cookies.set", json!([details(url, cookie)])).await
    }
}

/// This computer gets Secure cookies over http too, and Chrome takes https for another site than that partition's.
fn has_local_partition(cookie: &Cookie, host: &str) -> bool {
    let site = cookie.partition_key.as_ref().and_then(|key| key.get("topLevelSite")?.as_str()?.strip_prefix("http://"));
    site == Some(host) && (matches!(host, "localhost" | "127.0.0.1" | "[::1]") || host.ends_with(".localhost"))
}

fn details(url: &Url, cookie: &Cookie) -> Value {
    let is_host_bound = cookie.name.starts_with("__Host-");
    let secure = cookie.secure || is_host_bound || cookie.name.starts_with("__Secure-");
    let host = url.host_str().unwrap_or_default();
    let scheme = if has_local_partition(cookie, host) {
        "http"
    } else if secure {
        "https"
    } else {
        url.scheme()
    };
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    // Other browsers write None where Chrome, which wants Secure with it, has no rule.
    let is_ruled = secure || cookie.same_site != SameSite::NoRestriction;
    json!({
        "url": format!("{scheme}://{host}{port}/"),
        "name": cookie.name,
        "value": cookie.value,
        "domain": (cookie.domain.starts_with('.') && !is_host_bound).then_some(&cookie.domain),
        "path": if cookie.path.is_empty() { "/" } else { &cookie.path },
        "expirationDate": cookie.expiration_date,
        "httpOnly": cookie.http_only,
        "secure": secure,
        "sameSite": if is_ruled { cookie.same_site } else { SameSite::Unspecified },
        "partitionKey": cookie.partition_key,
    })
}
