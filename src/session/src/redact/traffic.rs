//! The secrets in headers and bodies.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::address::Fields;
use super::{MASK, Pattern, Redactor, names, replaced};

impl Redactor {
    pub fn header(&self, name: &str, value: &str) -> String {
        let lower = name.to_lowercase();
        if !lower.starts_with("access-control-") && names::is_secret(name, value) {
            return MASK.to_owned();
        }
        self.command(&self.text(value, &[]))
    }

    /// JSON and forms lose their secret fields. A body of another kind is hidden whole if it speaks of a secret.
    pub fn request_body(&self, address: &str, body: &str) -> String {
        let is_known_kind = is_form(body) || serde_json::from_str::<Value>(body).is_ok_and(|json| !json.is_string());
        match body {
            _ if is_known_kind => self.response_body(address, body),
            _ if body.split(is_between_names).any(names::names_secret) => MASK.to_owned(),
            _ => super::masked(body, &self.typed_on(address)),
        }
    }

    pub fn response_body(&self, address: &str, body: &str) -> String {
        let fields = self.fields_of(address);
        let Ok(mut value) = serde_json::from_str(body) else {
            return if is_form(body) { fields.form(body) } else { without_secret_inputs(body) };
        };
        if fields.mask_json("", &mut value) { value.to_string() } else { body.to_owned() }
    }
}

static INPUT: Pattern = LazyLock::new(|| Regex::new(r#"(?i-u:<input\s)(?:[^>"']|"[^"]*"|'[^']*')*"#).ok());
static ATTRIBUTE: Pattern =
    LazyLock::new(|| Regex::new(r#"([A-Za-z][A-Za-z0-9_:-]*)\s*=\s*("[^"]*"|'[^']*'|[^\s"']+)"#).ok());

/// HTML as a server sent it, without the values that a snapshot of it would hide.
fn without_secret_inputs(html: &str) -> String {
    let says_secret = |found: Captures| {
        let value = found[2].trim_matches(['"', '\'']);
        match found[1].to_lowercase().as_str() {
            "type" => ["password", "hidden"].iter().any(|kind| value.eq_ignore_ascii_case(kind)),
            "name" | "id" | "autocomplete" => names::names_secret(value),
            _ => false,
        }
    };
    replaced(&INPUT, html, |input| {
        let is_secret = ATTRIBUTE.as_ref().is_none_or(|pattern| pattern.captures_iter(&input[0]).any(says_secret));
        replaced(&ATTRIBUTE, &input[0], |found| match is_secret && found[1].eq_ignore_ascii_case("value") {
            true => format!("{}=\"{MASK}\"", &found[1]),
            false => found[0].to_owned(),
        })
    })
}

fn is_form(body: &str) -> bool {
    body.contains('=') && !body.contains([' ', '\n', '"', '<', '(', '{'])
}

fn is_between_names(letter: char) -> bool {
    !letter.is_alphanumeric() && !"_-".contains(letter)
}

/// Whether a value has named fields of its own, as a GraphQL query has, and one of them is secret.
pub(super) fn embeds_secret(value: &str) -> bool {
    let before_last_field = value.rsplit_once([':', '=']).map_or("", |(before, _)| before);
    let last_word = |part| str::rsplit(part, is_between_names).find(|word| !word.is_empty());
    before_last_field.split([':', '=']).filter_map(last_word).any(names::names_secret)
}

impl Fields<'_> {
    /// Returns whether it hid anything. The parser has bounded the depth.
    fn mask_json(&self, name: &str, value: &mut Value) -> bool {
        let is_secret = match &*value {
            Value::Null | Value::Bool(_) => false,
            Value::String(text) => self.is_secret(name, text),
            Value::Number(number) => self.is_secret(name, &number.to_string()),
            Value::Array(_) | Value::Object(_) => names::names_secret(name),
        };
        match value {
            _ if is_secret => {
                *value = MASK.into();
                true
            }
            Value::Object(fields) => {
                // As in `{"name": "password", "value": …}`.
                let labels = ["name", "key", "id", "type"].into_iter().filter_map(|key| fields.get(key)?.as_str());
                let label = labels.into_iter().find(|label| names::names_secret(label)).map(str::to_owned);
                fields.iter_mut().fold(false, |hid, (name, value)| {
                    hid | self.mask_json(label.as_ref().filter(|_| name == "value").unwrap_or(name), value)
                })
            }
            Value::Array(items) => items.iter_mut().fold(false, |hid, item| hid | self.mask_json("", item)),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request_body(body: &str) -> String {
        Redactor::default().request_body("https://a.test/", body)
    }

    fn header(name: &str, value: &str) -> String {
        Redactor::default().header(name, value)
    }

    #[test]
    fn a_password_is_hidden_in_every_kind_of_body() {
        for body in [
            "user=ann&password=hunter2",
            "user%5Bpass%5D=hunter2",
            "data=%7B%22pwd%22%3A%22hunter2%22%7D",
            r#"{"user":{"newPassword":"hunter2"}}"#,
            r#"[{"name":"password","value":"hunter2"}]"#,
            r#"{"query":"mutation { login(password: \"hunter2\") }"}"#,
            r#"{"password":"hunter2","cut":"off"#,
            "--x\r\nContent-Disposition: form-data; name=\"passwd\"\r\n\r\nhunter2\r\n--x--",
            "<login><Password>hunter2</Password></login>",
        ] {
            assert!(!request_body(body).contains("hunter2"), "{body}");
        }
        assert_eq!(header("X-Access-Key", "hunter2"), MASK);
        assert_eq!(request_body(r#"{"privateKey":"hunter2","pin":4711}"#), r#"{"privateKey":"***","pin":"***"}"#);
    }

    #[test]
    fn a_token_is_hidden_where_a_sign_in_hands_it_back() {
        assert_eq!(header("Location", "/back#access_token=abc&state=1"), "/back#access_token=***&state=1");
        assert_eq!(Redactor::default().response_body("", "access_token=abc&scope=repo"), "access_token=***&scope=repo");
    }

    #[test]
    fn a_pages_source_loses_the_values_of_its_secret_fields() {
        let page = |secret: &str| {
            let fields = ["type=hidden", "NAME='card_number'", "title=\">\" autocomplete=\"billing cc-csc\""];
            fields.map(|field| format!("<INPUT\nvalue={secret} {field}><input name=town value='Oslo'>")).concat()
        };
        for secret in ["4711", "'47 > 11'", "\"4711\""] {
            assert_eq!(Redactor::default().response_body("", &page(secret)), page("\"***\""));
        }
    }

    #[test]
    fn the_rest_is_left_as_it_was() {
        for body in ["author=ann&passengers=2&shipping=a%20b", r#"{ "author": "ann", "link": "https://a.test" }"#] {
            assert_eq!(request_body(body), body);
        }
        assert_eq!(request_body("user=ann&password=x"), "user=ann&password=***");
        assert_eq!((header("Set-Cookie", "a=b"), header("Accept", "*/*")), (MASK.into(), "*/*".into()));
    }
}
