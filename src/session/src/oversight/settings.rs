//! What the user has set for all outside clients.

use std::rc::Rc;

use domshell_browser::Record;
use domshell_filters::wording::quoted;
use domshell_protocol::Tier;
use serde::{Deserialize, Serialize};

use super::consent::Consent;
use crate::Session;
use crate::error::{Error, Result, fail};
use crate::policy::{site_of, without_www};

const KEY: &str = "oversight";
const MOST_SITES: usize = 1000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub switched_off: bool,
    /// The highest tier, whatever a client's flags say.
    pub ceiling: Tier,
    /// Hosts, as [`site_of`] spells them.
    pub blocked: Rc<[String]>,
    /// No client has to ask for a site, or for scripts.
    #[serde(default)]
    pub all_sites: bool,
    /// Those given for always, which hold for every outside client.
    #[serde(default)]
    pub consents: Vec<Consent>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            switched_off: false,
            ceiling: Tier::Sensitive,
            blocked: Rc::default(),
            all_sites: false,
            consents: Vec::new(),
        }
    }
}

impl Record for Settings {
    const VERSION: u64 = 1;
}

impl Settings {
    pub fn check_ceiling(&self, tier: Tier) -> Result<()> {
        let limit = match self.ceiling {
            _ if tier <= self.ceiling => return Ok(()),
            Tier::Read => "reading",
            Tier::Navigate => "reading and navigating",
            Tier::Write | Tier::Sensitive => "commands that are not sensitive",
        };
        Err(Error::Denied(format!(
            "not allowed: on domshell's options page the user limits outside clients to {limit}"
        )))
    }
}

/// Settings that cannot be read may have held limits, so clients stay out until the user lets them in.
pub async fn load(session: &Session) -> Settings {
    match session.storage.load::<Settings>(KEY).await {
        Ok(Some(stored)) => {
            Settings { blocked: stored.blocked.iter().filter_map(|site| site_of(site)).collect(), ..stored }
        }
        Ok(None) => Settings::default(),
        Err(_) => Settings { switched_off: true, ..Settings::default() },
    }
}

/// The change holds at once; the future stores it.
pub fn change(session: &Session, edit: impl FnOnce(&mut Settings)) -> impl Future<Output = Result<()>> {
    let oversight = &session.oversight;
    edit(&mut oversight.settings.borrow_mut());
    let settings = oversight.settings.borrow().clone();
    async move { Ok(session.storage.save(KEY, &settings).await?) }
}

/// The hosts in a list as people type it. One that would block nothing is an error, since they would count on it.
pub fn parse_sites(list: &str, blocked_now: &[String]) -> Result<Vec<String>> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '\u{feff}');
    let words = list.split(['\n', '\r']).flat_map(|line| line.split(is_gap).take_while(|word| !word.starts_with('#')));
    let mut sites = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        let is_meant_as_host = |host: &String| {
            host.contains(['.', ':']) || word.contains("://") || host == "localhost" || blocked_now.contains(host)
        };
        let is_spelled_right = |host: &String| {
            host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:[]".contains(c)) && !host.contains("..")
        };
        let Some(host) = site_of(word).filter(is_spelled_right).filter(is_meant_as_host) else {
            fail!(
                "{} is not a site. Write it like example.com, or http://intranet. Nothing was saved.",
                quoted(word, 60)
            );
        };
        // Whoever pastes www.example.com means the whole site.
        let site = without_www(&host).to_owned();
        if !sites.contains(&site) {
            sites.push(site);
        }
        if sites.len() > MOST_SITES {
            fail!("The list may hold at most {MOST_SITES} sites. Nothing was saved.");
        }
    }
    Ok(sites)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sites_are_read_as_people_type_them() {
        let typed = "\u{feff}# money\r\nhttps://WWW.Bank.test/login?next=1#top\r\n\r\n *.mail.test, bücher.test.; \
                     \"bank.test\"\rlocalhost:3000 # mine\nhttp://intranet\n[::1]";
        let sites = parse_sites(typed, &[]).unwrap();
        assert_eq!(sites, ["bank.test", "mail.test", "xn--bcher-kva.test", "localhost", "intranet", "[::1]"]);
        assert_eq!(parse_sites(&sites.join("\n"), &sites).unwrap(), sites);
    }

    #[test]
    fn what_would_block_nothing_is_refused() {
        for typed in ["my bank", "bank.*", "*", "bank..test", "https://"] {
            assert!(parse_sites(typed, &[]).unwrap_err().to_string().contains("is not a site"), "{typed}");
        }
    }
}
