//! A cookie, in the shape of Playwright's storage state.

use domshell_browser::cookies;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The aliases read what Chrome's extension API gives, and so what cookie-exporting extensions write.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: String,
    /// With a leading dot if subdomains get it too. Empty for a cookie that has no site yet.
    #[serde(default)]
    pub domain: String,
    #[serde(default)]
    pub path: String,
    /// In seconds since the Unix epoch. A cookie that ends with the session has -1.
    #[serde(default, alias = "expirationDate", alias = "expiry", serialize_with = "or_minus_one")]
    pub expires: Option<f64>,
    #[serde(default)]
    pub http_only: bool,
    #[serde(default)]
    pub secure: bool,
    #[serde(default, serialize_with = "or_lax")]
    pub same_site: Option<SameSite>,
    /// The top-level site, or Chrome's object that holds it.
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "top_level_site")]
    pub partition_key: Option<Value>,
    /// The rest of the partition's key. Release 0.1.0 did not write it, and Chrome then goes by the two sites.
    #[serde(default, rename = "_crHasCrossSiteAncestor", skip_serializing_if = "Option::is_none")]
    pub has_cross_site_ancestor: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
pub enum SameSite {
    #[serde(alias = "strict", alias = "STRICT")]
    Strict,
    #[serde(alias = "lax", alias = "LAX")]
    Lax,
    #[serde(alias = "none", alias = "NONE", alias = "no_restriction")]
    None,
    #[serde(other)]
    #[value(skip)]
    Unspecified,
}

fn or_minus_one<S: serde::Serializer>(expires: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    match expires {
        Some(seconds) => out.serialize_f64(*seconds),
        None => out.serialize_i8(-1),
    }
}

fn or_lax<S: serde::Serializer>(same_site: &Option<SameSite>, out: S) -> Result<S::Ok, S::Error> {
    same_site.filter(|rule| *rule != SameSite::Unspecified).unwrap_or(SameSite::Lax).serialize(out)
}

fn top_level_site<S: serde::Serializer>(key: &Option<Value>, out: S) -> Result<S::Ok, S::Error> {
    key.as_ref().map(|key| key.get("topLevelSite").unwrap_or(key)).serialize(out)
}

impl From<cookies::Cookie> for Cookie {
    fn from(kept: cookies::Cookie) -> Self {
        let cookies::Cookie {
            name,
            value,
            domain,
            path,
            expiration_date: expires,
            http_only,
            secure,
            same_site,
            partition_key,
        } = kept;
        let same_site = Some(match same_site {
            cookies::SameSite::Strict => SameSite::Strict,
            cookies::SameSite::Lax => SameSite::Lax,
            cookies::SameSite::NoRestriction => SameSite::None,
            cookies::SameSite::Unspecified => SameSite::Unspecified,
        });
        let has_cross_site_ancestor = partition_key.as_ref().and_then(|key| key.get("hasCrossSiteAncestor")?.as_bool());
        Self {
            name,
            value,
            domain,
            path,
            expires,
            http_only,
            secure,
            same_site,
            partition_key,
            has_cross_site_ancestor,
        }
    }
}

impl From<Cookie> for cookies::Cookie {
    fn from(cookie: Cookie) -> Self {
        let expiration_date = cookie.expiry();
        let Cookie { name, value, domain, path, http_only, secure, same_site, partition_key, .. } = cookie;
        let partition_key = partition_key.map(|key| match key {
            Value::String(site) => {
                json!({ "topLevelSite": site, "hasCrossSiteAncestor": cookie.has_cross_site_ancestor })
            }
            chromes => chromes,
        });
        let same_site = match same_site {
            Some(SameSite::Strict) => cookies::SameSite::Strict,
            Some(SameSite::Lax) => cookies::SameSite::Lax,
            Some(SameSite::None) => cookies::SameSite::NoRestriction,
            Some(SameSite::Unspecified) | None => cookies::SameSite::Unspecified,
        };
        Self { name, value, domain, path, expiration_date, http_only, secure, same_site, partition_key }
    }
}

impl Cookie {
    pub fn new(name: &str, value: &str) -> Self {
        Self { name: name.into(), value: value.into(), ..Self::default() }
    }

    pub fn host(&self) -> &str {
        self.domain.trim_start_matches('.')
    }

    /// Whether the browser sends it to `host`, on some path.
    pub fn goes_to(&self, host: &str) -> bool {
        cookies::goes_to(&self.domain, host)
    }

    /// A host that gets all of `cookies`, if they name one.
    pub fn common_host(cookies: &[Self]) -> Option<&str> {
        let longest = cookies.iter().map(Self::host).max_by_key(|host| host.len())?;
        (!longest.is_empty() && cookies.iter().all(|cookie| cookie.goes_to(longest))).then_some(longest)
    }

    /// `None` for a cookie that ends with the session.
    pub fn expiry(&self) -> Option<f64> {
        self.expires.filter(|seconds| *seconds > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cookie_goes_to_its_own_site_and_no_look_alike() {
        let on = |domain: &str| Cookie { domain: domain.into(), ..Cookie::default() };
        assert!(on(".Shop.test").goes_to("shop.test") && on(".shop.test").goes_to("www.shop.test"));
        assert!(!on("shop.test").goes_to("www.shop.test"));
        assert!(!on(".shop.test").goes_to("myshop.test"));
        assert!(!on("www.shop.test").goes_to("shop.test"));
    }

    #[test]
    fn chromes_shape_is_written_as_playwrights() {
        let chromes = json!({ "name": "a", "value": "1", "domain": "a.test", "path": "/", "sameSite": "unspecified",
            "partitionKey": { "topLevelSite": "https://b.test", "hasCrossSiteAncestor": true } });
        let playwrights = json!({ "name": "a", "value": "1", "domain": "a.test", "path": "/", "expires": -1,
            "httpOnly": false, "secure": false, "sameSite": "Lax", "partitionKey": "https://b.test",
            "_crHasCrossSiteAncestor": true });
        assert_eq!(json!(Cookie::from(cookies::Cookie::deserialize(&chromes).unwrap())), playwrights);
        for file in [&chromes, &playwrights] {
            let set = cookies::Cookie::from(Cookie::deserialize(file).unwrap());
            assert_eq!(json!(set.partition_key), chromes["partitionKey"]);
        }
    }
}
