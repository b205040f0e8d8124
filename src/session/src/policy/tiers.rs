//! Tiers and grants.

use domshell_protocol::{ClientKind, FileReach, Grant, Tier};

use super::Needs;
use super::sites::{covers, site_of};
use crate::error::{Error, Result};

pub fn check_needs(grant: &Grant, needs: Needs, client: ClientKind) -> Result<()> {
    let Some(tier) = needs.tiers().filter(|tier| !grant.allows(*tier)).last() else { return Ok(()) };
    let (does, flag) = match tier {
        Tier::Sensitive => ("reaches cookies, storage or sign-ins", "--allow-sensitive"),
        Tier::Navigate => ("loads or moves a page", "--allow-write"),
        Tier::Read | Tier::Write => ("changes something", "--allow-write"),
    };
    let remedy = match client {
        ClientKind::Mcp => format!("the user can start the server with {flag}"),
        ClientKind::Cli if tier != Tier::Sensitive => format!("it needs {flag}, which --read-only takes away"),
        ClientKind::Cli | ClientKind::Panel => format!("it needs {flag}"),
    };
    Err(Error::Denied(format!("not allowed: this {does}; {remedy}")))
}

/// Only what both grants allow.
pub fn narrower(one: &Grant, other: &Grant) -> Grant {
    let inside = |inner: &[String], outer: &[String]| -> Vec<String> {
        let outer: Vec<_> = outer.iter().filter_map(|domain| site_of(domain)).collect();
        inner.iter().filter_map(|domain| site_of(domain)).filter(|host| covers(&outer, host)).collect()
    };
    let domains = match (&one.domains, &other.domains) {
        (Some(one), Some(other)) if one != other => Some([inside(one, other), inside(other, one)].concat()),
        (one, other) => one.clone().or_else(|| other.clone()),
    };
    let files = match (&one.files, &other.files) {
        (FileReach::Anywhere, narrow) | (narrow, FileReach::Anywhere) => narrow.clone(),
        (one, other) if one == other => one.clone(),
        _ => FileReach::Nowhere,
    };
    Grant {
        navigate: one.navigate && other.navigate,
        write: one.write && other.write,
        sensitive: one.sensitive && other.sensitive,
        any_scheme: one.any_scheme && other.any_scheme,
        expose_cookies: one.expose_cookies && other.expose_cookies,
        lanes_only: one.lanes_only || other.lanes_only,
        confirm: one.confirm || other.confirm,
        domains,
        files,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_keeps_only_shared_domains() {
        let grant = |domains: &[&str]| Grant {
            domains: Some(domains.iter().map(|domain| domain.to_string()).collect()),
            ..Grant::all()
        };
        let both = narrower(&grant(&["a.test", "x.b.test"]), &grant(&["b.test", "c.test"]));
        assert_eq!(both, grant(&["x.b.test"]));
        assert_eq!(narrower(&Grant::all(), &Grant::default()), Grant::default());
    }
}
