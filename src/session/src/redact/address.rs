//! The credentials in a web address.

use std::sync::LazyLock;

use regex::Regex;
use url::{Url, form_urlencoded};

use super::{MASK, Pattern, Redactor, names, replaced, traffic};

/// How many addresses within addresses are looked into.
const DEPTH: usize = 3;

static USER: Pattern = LazyLock::new(|| Regex::new(r"(://)([^/?#:@]*)(:[^/?#]*)?@").ok());
/// As in `/cart;jsessionid=…`.
static PATH_FIELD: Pattern = LazyLock::new(|| Regex::new(r";([^;/=]+)=([^;/]*)").ok());
static WEB_TOKEN: Pattern = LazyLock::new(|| Regex::new(r"(?-u)eyJ[\w-]{8,}\.[\w-]+\.[\w-]*").ok());

/// Reads the fields that are sent to one place.
pub(super) struct Fields<'a> {
    pub redactor: &'a Redactor,
    pub place: Option<Url>,
    pub is_spared: fn(&str) -> bool,
    pub depth: usize,
}

impl Redactor {
    /// Everything else stays exactly as it was written. The address may be relative.
    pub fn address(&self, address: &str) -> String {
        self.address_sparing(address, |_| false)
    }

    pub(super) fn address_sparing(&self, address: &str, is_spared: fn(&str) -> bool) -> String {
        Fields { is_spared, ..self.fields_of(address) }.address(address)
    }

    pub(super) fn fields_of(&self, address: &str) -> Fields<'_> {
        Fields { redactor: self, place: Url::parse(address).ok(), is_spared: |_| false, depth: 0 }
    }

    /// Whether a mask stands where this redactor would put one.
    pub fn is_masked(&self, url: &Url) -> bool {
        let could_hide = |name: &str| {
            names::names_secret(name) || names::is_vague(name) || self.masked_names.borrow().contains(name)
        };
        let fields =
            url.as_str().split(['?', '#', '&', ';']).flat_map(|field| form_urlencoded::parse(field.as_bytes()));
        url.password() == Some(MASK)
            || url.username() == MASK
            || url.path().contains(&format!("eyJ{MASK}"))
            || fields.into_iter().any(|(name, value)| value == MASK && could_hide(&name))
    }
}

impl Fields<'_> {
    fn address(&self, address: &str) -> String {
        let (rest, fragment) = self.split_off(address, '#');
        let (place, query) = self.split_off(rest, '?');
        let place = replaced(&USER, place, |found| match found.get(3).map(|password| &password.as_str()[1..]) {
            _ if names::looks_random(&found[2]) => format!("://{MASK}@"),
            Some(password) if !(self.is_spared)(password) => format!("://{}:{MASK}@", &found[2]),
            _ => found[0].to_owned(),
        });
        let place = replaced(&PATH_FIELD, &place, |found| format!(";{}", self.field(&found[0][1..])));
        replaced(&WEB_TOKEN, &place, |_| format!("eyJ{MASK}")) + &query + &fragment
    }

    /// What comes before `mark`, and the masked rest. A sign-in may hand its token back after `#`, behind a route.
    fn split_off<'a>(&self, address: &'a str, mark: char) -> (&'a str, String) {
        let Some((start, rest)) = address.split_once(mark) else { return (address, String::new()) };
        let route = rest.split_once('?').filter(|(route, _)| mark == '#' && !route.contains('='));
        match route {
            Some((route, query)) => (start, format!("#{route}?{}", self.form(query))),
            None => (start, format!("{mark}{}", self.form(rest))),
        }
    }

    pub fn form(&self, fields: &str) -> String {
        fields.split('&').map(|field| self.field(field)).collect::<Vec<_>>().join("&")
    }

    fn field(&self, field: &str) -> String {
        match (form_urlencoded::parse(field.as_bytes()).next(), field.split_once('=')) {
            (Some((name, value)), Some((written, raw))) if !(self.is_spared)(raw) && self.is_secret(&name, &value) => {
                format!("{written}={MASK}")
            }
            _ => field.to_owned(),
        }
    }

    pub fn is_secret(&self, name: &str, value: &str) -> bool {
        if names::is_secret(name, value) {
            return true;
        }
        let is_learned = self.place.as_ref().is_some_and(|to| self.redactor.learned.borrow().knows(to, name, value));
        let is_secret = !value.is_empty() && (is_learned || self.holds_secret(value));
        if is_secret {
            self.redactor.masked_names.borrow_mut().insert(name.to_owned());
        }
        is_secret
    }

    /// A web token, or an address, a form or an object with a secret of its own.
    fn holds_secret(&self, value: &str) -> bool {
        let inner = Fields { place: Url::parse(value).ok(), depth: self.depth + 1, ..*self };
        let may_nest = self.depth < DEPTH && value.contains(['=', '@']);
        WEB_TOKEN.as_ref().is_none_or(|token| token.is_match(value))
            || (value.contains(['{', '(']) && traffic::embeds_secret(value))
            || (may_nest && inner.address(value) != value)
            || (may_nest && !value.contains(['/', ' ']) && inner.form(value) != value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_go_and_the_mask_is_known_again() {
        let redactor = Redactor::default();
        for (address, shown) in [
            ("https://ann:p@ss@a.test/?q=1&token=x", "https://ann:***@a.test/?q=1&token=***"),
            ("https://ghp0123456789abcdef@a.test/", "https://***@a.test/"),
            ("https://a.test/?PHPSESSID=x#top", "https://a.test/?PHPSESSID=***#top"),
            ("https://a.test/cb#access_token=x&state=1", "https://a.test/cb#access_token=***&state=1"),
            ("https://a.test/#/in?user%5Bpw%5D=x", "https://a.test/#/in?user%5Bpw%5D=***"),
            ("https://a.test/cart;jsessionid=x?a=1", "https://a.test/cart;jsessionid=***?a=1"),
            ("https://a.test/?next=%2Fcb%3Fotp%3D1&b=2", "https://a.test/?next=***&b=2"),
            ("https://a.test/?t=eyJhbGciOiJIUzI1.eyJzdWIi.c2ln", "https://a.test/?t=***"),
            ("https://a.test/in/eyJhbGciOiJIUzI1.eyJzdWIi.c2ln", "https://a.test/in/eyJ***"),
        ] {
            assert_eq!(redactor.address(address), shown);
            assert!(redactor.is_masked(&shown.parse().unwrap()), "{shown}");
        }
    }

    #[test]
    fn the_rest_stays_as_it_was_written() {
        let redactor = Redactor::default();
        for address in [
            "https://a.test/?code=US&key=name",
            "https://a.test/?q=password:reset&q2=***&flag&pw=",
            "https://a.test/session/7?next=/session/list?page=2#/pin/board?view=grid",
            "https://a.test/@ann?mail=ann@b.test&a=%zz+b",
            "https://ann@a.test:81/",
        ] {
            assert_eq!(redactor.address(address), address);
            assert!(!redactor.is_masked(&address.parse().unwrap()), "{address}");
        }
    }
}
