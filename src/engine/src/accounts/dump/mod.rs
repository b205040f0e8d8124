//! Cookies as people copy them out of a browser: JSON, "Copy as cURL", cookies.txt, or a Cookie header.
//!
//! No error here repeats any of the text, since all of it may be secret.

mod curl;
mod netscape;

use domshell_session::error::{Error, Result, fail};
use serde::Deserialize;

use super::Cookie;

const FORMS: &str =
    "give a JSON array of {name, value}, the text of \"Copy as cURL\", a cookies.txt or a Cookie header";

#[derive(Debug, Default, PartialEq, Deserialize)]
pub struct Dump {
    pub cookies: Vec<Cookie>,
    /// Where a cURL command sends them.
    #[serde(skip)]
    pub url: Option<String>,
}

impl Dump {
    pub fn parse(text: &str) -> Result<Self> {
        let program = text.split_whitespace().find(|word| *word != "$").unwrap_or_default().to_lowercase();
        let dump = if program.starts_with('[') {
            Self { cookies: serde_json::from_str(text).map_err(|error| malformed(&error, FORMS))?, url: None }
        } else if program.starts_with('{') {
            serde_json::from_str(text).map_err(|error| malformed(&error, FORMS))?
        } else if program == "curl" || program == "curl.exe" {
            curl::parse(&text.replace("\r\n", "\n"))?
        } else if netscape::is_one(text) {
            Self { cookies: netscape::parse(text)?, url: None }
        } else {
            let headers: Vec<_> = text.lines().filter_map(cookie_header).filter(|line| !line.is_empty()).collect();
            let bare = || cookie_header(text).unwrap_or(text).to_owned();
            Self { cookies: pairs(&if headers.is_empty() { bare() } else { headers.join(";") })?, url: None }
        };
        if dump.cookies.is_empty() {
            fail!("there is no cookie in it; {FORMS}");
        }
        Ok(dump)
    }
}

/// Says where JSON went wrong. serde's own message would quote the value.
pub fn malformed(error: &serde_json::Error, advice: &str) -> Error {
    let message = error.to_string();
    let fault = match message.split_once(" at line") {
        Some((fault, _)) if !error.is_data() || fault.starts_with("missing field") => fault,
        _ => "a value of the wrong kind",
    };
    Error::Failed(format!("bad JSON at line {}, column {} ({fault}); {advice}", error.line(), error.column()))
}

fn cookie_header(line: &str) -> Option<&str> {
    let (name, value) = line.split_once(':')?;
    name.trim().eq_ignore_ascii_case("cookie").then_some(value.trim())
}

fn pairs(header: &str) -> Result<Vec<Cookie>> {
    let is_name = |name: &str| !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || "\"'".contains(c));
    let cookie = |(index, pair): (usize, &str)| match pair.split_once('=') {
        Some((name, value)) if is_name(name.trim()) => Ok(Cookie::new(name.trim(), value.trim())),
        _ => fail!("cookie {} is not NAME=VALUE; {FORMS}", index + 1),
    };
    header.split([';', '\n', '\r']).filter(|pair| !pair.trim().is_empty()).enumerate().map(cookie).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = r#"sid=a%2Fb==; pref={"n":"it's $5!"}"#;

    fn header_of(text: &str) -> String {
        let cookies = Dump::parse(text).unwrap_or_else(|error| panic!("{text}: {error}")).cookies;
        cookies.iter().map(|cookie| format!("{}={}", cookie.name, cookie.value)).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn every_form_gives_the_same_cookies() {
        let commands = [
            r#"curl 'https://a.test/?q=1' \
  -H 'referer: https://b.test/' \
  -b $'sid=a%2Fb==; pref={"n":"it\'s $5\u0021"}' \
  --data-raw 'cookie: no=1'"#,
            r#"curl -X POST --url https://a.test/?q=1 -H 'Cookie: sid=a%2Fb==; pref={"n":"it'\''s $5!"}'"#,
            r#"$ curl "https://a.test/?q=1" --cookie="sid=a%2Fb==; pref={\"n\":\"it's \$5!\"}""#,
            r#"curl ^"https://a.test/?q=1^" ^
  -H ^"accept: */*^" ^
  -b ^"sid=a^%^2Fb==; pref=^{^\^"n^\^":^\^"it's ^$5^!^\^"^}^""#,
            r#"curl.exe "https://a.test/?q=1" ^
  -H "cookie: sid=a"%"2Fb==; pref={\"n\":\"it's $5!\"}""#,
        ];
        let others = [
            HEADER.to_owned(),
            format!("\nCOOKIE: {HEADER};\n\n"),
            format!("cookie:\n{HEADER}"),
            "# Netscape HTTP Cookie File\n\n#HttpOnly_a.test\tFALSE\t/\tTRUE\t0\tsid\ta%2Fb==\n\
             .a.test\tTRUE\t/\tFALSE\t0\tpref\t{\"n\":\"it's $5!\"}\n"
                .into(),
            format!("GET / HTTP/1.1\nHost: a.test\nCookie: {HEADER}\nAccept: */*\n"),
            r#"[{"name":"sid","value":"a%2Fb==","sameSite":null}, {"name":"pref","value":"{\"n\":\"it's $5!\"}"}]"#
                .into(),
        ];
        for text in commands.iter().copied().chain(others.iter().map(String::as_str)) {
            assert_eq!(header_of(text), HEADER, "{text}");
            assert_eq!(header_of(&text.replace('\n', "\r\n")), HEADER, "{text}");
        }
        for command in commands {
            assert_eq!(Dump::parse(command).unwrap().url.as_deref(), Some("https://a.test/?q=1"));
        }
    }

    #[test]
    fn only_the_first_of_several_commands_counts() {
        assert_eq!(header_of("curl 'https://a.test' -b 'a=1' ;\ncurl 'https://b.test' -b 'b=2'"), "a=1");
    }

    #[test]
    fn errors_name_the_fault_and_no_value() {
        for (text, fault) in [
            ("", "no cookie"),
            ("curl https://a.test -H 'x: hunter2'", "no cookie"),
            ("curl https://a.test -b 'a=hunter2", "unclosed quote"),
            ("# Netscape HTTP Cookie File\na.test FALSE / TRUE 0 a hunter2", "line 2"),
            ("a=1; hunter2", "cookie 2 is not"),
            ("Set-Cookie: a=hunter2", "cookie 1 is not"),
            (r#"["hunter2"]"#, "wrong kind"),
            (r#"[{"value":"hunter2"}]"#, "missing field `name`"),
            (r#"[{"name":"a","value":"hunter2"#, "line 1"),
        ] {
            let message = Dump::parse(text).unwrap_err().to_string();
            assert!(message.contains(fault) && !message.contains("hunter2"), "{text}: {message}");
        }
    }
}
