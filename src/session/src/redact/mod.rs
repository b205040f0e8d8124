//! The one redactor. Reports, listings, errors, history and every log hide secrets through it.

mod address;
mod known;
mod learned;
mod names;
mod traffic;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

pub use known::{holds_secret, masked};
pub(crate) use learned::restore;
pub use names::is_secret as is_secret_field;
pub use names::names_secret;
use regex::{Captures, Regex};

pub const MASK: &str = "***";

#[derive(Default)]
pub struct Redactor {
    learned: RefCell<learned::Learned>,
    /// The fields that were masked for their values alone, by which a mask is told from three stars that were meant.
    masked_names: RefCell<BTreeSet<String>>,
}

type Pattern = LazyLock<Option<Regex>>;

/// A word with a query, a fragment or a user in it.
static ADDRESS: Pattern = LazyLock::new(|| Regex::new(r#"[^\s"'`<>]*(?:://|[?#][^\s"'`<>]*=)[^\s"'`<>]*"#).ok());
static BEARER: Pattern = LazyLock::new(|| Regex::new(r"(?i-u:\b(bearer +))[A-Za-z0-9][A-Za-z0-9._~+/=-]{7,}").ok());
static ASSIGNMENT: Pattern =
    LazyLock::new(|| Regex::new(r#"([A-Za-z][A-Za-z0-9_-]*)( *= *['"\\]*)([^\s&#'"=][^\s&#'"]*)"#).ok());

/// Hides everything if the pattern is broken.
fn replaced(pattern: &Pattern, text: &str, by: impl FnMut(&Captures) -> String) -> String {
    pattern.as_ref().map_or(MASK.into(), |pattern| pattern.replace_all(text, by).into_owned())
}

impl Redactor {
    /// Prose, without `secrets` and without the credentials of any address in it.
    pub fn text(&self, text: &str, secrets: &[String]) -> String {
        self.addresses_in(&masked(text, secrets), |_| false)
    }

    /// A line of shell, which stays fit to be run unless it holds a credential.
    pub fn command(&self, line: &str) -> String {
        let line = self.addresses_in(line, |value| value.starts_with('$'));
        replaced(&BEARER, &line, |found| format!("{}{MASK}", &found[1]))
    }

    /// A line of a log. Nobody runs it, so whatever is assigned to a secret's name goes too.
    pub fn log_line(&self, line: &str, secrets: &[String]) -> String {
        replaced(&ASSIGNMENT, &self.command(&masked(line, secrets)), |found| {
            let value = if names::is_secret(&found[1], &found[3]) { MASK } else { &found[3] };
            let kept = if found[3].starts_with(MASK) { &found[3] } else { value };
            [&found[1], &found[2], kept].concat()
        })
    }

    fn addresses_in(&self, text: &str, is_spared: fn(&str) -> bool) -> String {
        replaced(&ADDRESS, text, |found| {
            let address = found[0].trim_end_matches([';', ':', ',', '.', ')', ']']);
            self.address_sparing(address, is_spared) + &found[0][address.len()..]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_masked_wherever_it_stands() {
        let redactor = Redactor::default();
        assert_eq!(
            redactor.text(r#"a.test/?pin=1234: no; see [x](https://u:pw@b.test/#sid=7), "/c?q=1""#, &[]),
            r#"a.test/?pin=***: no; see [x](https://u:***@b.test/#sid=***), "/c?q=1""#
        );
    }

    #[test]
    fn a_command_keeps_its_variables() {
        let redactor = Redactor::default();
        let plain = r#"pin=5; open "a.test/?token=$T&code=US"; grep 'bearer bond'"#;
        assert_eq!(redactor.command(plain), plain);
        assert_eq!(redactor.command("open a.test?token=abc; ls"), "open a.test?token=***; ls");
        assert_eq!(redactor.command("js f('Bearer abcd1234efgh')"), "js f('Bearer ***')");
    }

    #[test]
    fn a_log_hides_every_name_that_an_address_does() {
        let redactor = Redactor::default();
        for name in ["pass", "pw", "pin", "otp", "cvv", "csrf", "sid", "session", "sig", "privateKey", "X-Access-Key"] {
            assert_eq!(redactor.log_line(&format!("open /?{name}=4711&a=b"), &[]), format!("open /?{name}=***&a=b"));
            assert_eq!(redactor.log_line(&format!("js {name} = '4711'"), &[]), format!("js {name} = '***'"));
        }
        assert_eq!(redactor.log_line("open /?code=US&key=name", &[]), "open /?code=US&key=name");
    }
}
