//! Which addresses a client may read or load.

use std::rc::Rc;

use domshell_browser::extension_id;
use domshell_protocol::{ClientKind, Grant};
use url::{Host, Origin, Url};

use crate::error::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sites {
    /// `None` is every host.
    pub(super) allowed: Option<Vec<String>>,
    pub(super) blocked: Rc<[String]>,
    any_scheme: bool,
    own_pages: bool,
    /// `None` where nobody is asked.
    consented: Option<Vec<String>>,
}

impl Sites {
    /// `blocked` is the user's list of hosts, which binds every client but the panel.
    pub(crate) fn new(grant: &Grant, client: ClientKind, blocked: Rc<[String]>) -> Self {
        let hosts = |typed: &[String]| typed.iter().filter_map(|domain| site_of(domain)).collect();
        let own_pages = client == ClientKind::Panel;
        Self {
            allowed: grant.domains.as_deref().map(hosts),
            blocked: if own_pages { Rc::default() } else { blocked },
            any_scheme: grant.any_scheme,
            own_pages,
            consented: None,
        }
    }

    /// Also keeps to the sites that the user has consented to, as [`consent_site`] names them.
    pub(crate) fn within(self, consented: Option<Vec<String>>) -> Self {
        Self { consented, ..self }
    }

    /// The limits alone, for what uses none of the user's sign-ins.
    pub fn without_consent(&self) -> Self {
        self.clone().within(None)
    }

    /// Whether `--domains` or blocked sites apply.
    pub fn has_limits(&self) -> bool {
        self.allowed.is_some() || !self.blocked.is_empty()
    }

    /// Whether asking the user is all that it would take.
    pub fn lacks_consent(&self, address: &str) -> bool {
        self.unconsented(address).is_some() && self.check_limits(address).is_ok()
    }

    /// Whether some web hosts are out of reach.
    pub fn is_restricted(&self) -> bool {
        self.has_limits() || self.consented.is_some()
    }

    pub fn allows(&self, address: &str) -> bool {
        self.check(address).is_ok()
    }

    /// A frame with no address of its own belongs to the page that holds it.
    pub fn allows_frame(&self, address: &str) -> bool {
        ["about:", "data:", "blob:null"].iter().any(|start| address.starts_with(start)) || self.allows(address)
    }

    /// It never asks: `Caller::reach` does.
    pub fn check(&self, address: &str) -> Result<()> {
        self.check_limits(address)?;
        self.unconsented(address).map_or(Ok(()), |site| {
            Err(Error::Denied(format!("the user has not yet allowed {site}; the next command there asks them")))
        })
    }

    fn unconsented(&self, address: &str) -> Option<String> {
        let consented = self.consented.as_ref()?;
        consent_site(address).filter(|site| !consented.contains(site))
    }

    fn check_limits(&self, address: &str) -> Result<()> {
        let deny = |reason: String| Err(Error::Denied(format!("not allowed: {reason}")));
        if is_blank(address) {
            return Ok(());
        }
        let Ok(url) = Url::parse(address.strip_prefix("view-source:").unwrap_or(address)) else {
            return deny("the address cannot be read".into());
        };
        let scheme = url.scheme();
        if scheme == "javascript" {
            return deny("a javascript: address is code; run it with `js`".into());
        }
        if !self.own_pages && url.host_str() == Some(extension_id()) {
            return deny("domshell's own pages are for the user alone".into());
        }
        let host = match url.origin() {
            Origin::Tuple(scheme, host, _) if scheme.starts_with("http") => host.to_string(),
            _ if self.allowed.is_some() => return deny(format!("a {scheme}: page is outside --domains")),
            _ if self.any_scheme => return Ok(()),
            _ => return deny(format!("a {scheme}: page is not on the web; it needs --allow-any-scheme")),
        };
        let host = host.trim_end_matches('.');
        if covers(&self.blocked, host) {
            return deny(format!("the user has blocked {host} on domshell's options page"));
        }
        match &self.allowed {
            Some(allowed) if !covers(allowed, host) => {
                deny(format!("{host} is outside --domains ({})", allowed.join(", ")))
            }
            _ if address.starts_with("view-source:") && !self.any_scheme => {
                deny("a view-source: page needs --allow-any-scheme".into())
            }
            _ => Ok(()),
        }
    }
}

/// What the user is asked about: a host without `www.`, whose subdomains are other sites, or all local files.
/// `None` for loopback, and for pages that belong to no site.
pub fn consent_site(address: &str) -> Option<String> {
    let url = Url::parse(address.trim_start_matches("view-source:").trim_start_matches("filesystem:")).ok()?;
    let Origin::Tuple(_, host, _) = url.origin() else {
        return (url.scheme() == "file").then(|| "file://".to_owned());
    };
    let name = host.to_string();
    let name = name.trim_end_matches('.');
    let is_loopback = match host {
        Host::Domain(_) => name == "localhost" || name.ends_with(".localhost"),
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    };
    (!is_loopback).then(|| without_www(name).to_owned())
}

pub fn without_www(host: &str) -> &str {
    host.strip_prefix("www.").filter(|rest| rest.contains('.')).unwrap_or(host)
}

/// An empty page or the browser's new-tab page.
pub fn is_blank(address: &str) -> bool {
    let page = address.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    matches!(page, "" | "about:blank" | "chrome://newtab" | "edge://newtab")
        || page.starts_with("chrome://new-tab-page")
}

/// The host in a domain as people write it: `*.Example.com`, `https://example.com:8443/path`.
pub fn site_of(typed: &str) -> Option<String> {
    let typed = typed.trim_matches(|char: char| char.is_whitespace() || char == '\u{feff}');
    let bare = typed.split_once("://").map_or(typed, |(_, rest)| rest).trim_start_matches(['*', '.']);
    let url = Url::parse(&format!("http://{bare}")).ok()?;
    Some(url.host_str()?.trim_end_matches('.').to_owned())
}

pub(super) fn covers(domains: &[String], host: &str) -> bool {
    domains
        .iter()
        .any(|domain| host.strip_suffix(domain.as_str()).is_some_and(|sub| sub.is_empty() || sub.ends_with('.')))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only(domains: &[&str]) -> Sites {
        let domains = Some(domains.iter().map(|domain| domain.to_string()).collect());
        Sites::new(&Grant { domains, ..Grant::all() }, ClientKind::Mcp, ["secret.shop.test".to_owned()].into())
    }

    #[test]
    fn a_domain_covers_its_subdomains_and_nothing_that_looks_like_it() {
        let sites = only(&[" *.Shop.test ", "https://bücher.test:8443/x"]);
        for address in [
            "https://shop.test",
            "http://a.shop.test.:81/",
            "https://xn--bcher-kva.test",
            "blob:https://shop.test/1",
            "about:blank",
        ] {
            assert!(sites.allows(address), "{address}");
        }
        for address in [
            "https://myshop.test",
            "https://shop.test.other.test",
            "https://shop.test@other.test",
            "https://other.test/shop.test",
            "https://a.secret.shop.test",
            "view-source:https://other.test",
            "blob:https://other.test/1",
            "file:///notes",
            "data:text/html,x",
        ] {
            assert!(!sites.allows(address), "{address}");
        }
    }

    #[test]
    fn consent_is_for_one_host_and_loopback_needs_none() {
        let sites = Sites::new(&Grant::all(), ClientKind::Cli, Rc::default()).within(Some(vec!["shop.test".into()]));
        let free =
            "https://www.shop.test.:8/ http://localhost:3 http://a.localhost http://127.9.0.1 http://[::1] about:blank";
        free.split(' ').for_each(|address| assert!(sites.allows(address), "{address}"));
        let asked = "https://pay.shop.test http://localhost.test http://127.0.0.1.test http://10.0.0.1 file:///notes \
                     blob:https://bank.test/1 view-source:https://bank.test https://shop.test@bank.test";
        asked.split(' ').for_each(|address| assert!(sites.lacks_consent(address), "{address}"));
    }

    #[test]
    fn a_list_with_no_usable_domain_allows_nothing() {
        assert!(!only(&["", "*"]).allows("https://shop.test"));
    }

    #[test]
    fn other_schemes_need_a_grant_and_own_pages_the_panel() {
        let own = format!("chrome-extension://{}/options.html", extension_id());
        assert!(!Sites::new(&Grant::default(), ClientKind::Cli, Rc::default()).allows("file:///notes"));
        assert!(Sites::new(&Grant::all(), ClientKind::Cli, Rc::default()).allows("file:///notes"));
        assert!(!Sites::new(&Grant::all(), ClientKind::Cli, Rc::default()).allows(&own));
        assert!(Sites::new(&Grant::all(), ClientKind::Panel, Rc::default()).allows(&own));
    }
}
