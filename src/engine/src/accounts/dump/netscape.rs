//! The `cookies.txt` that curl, wget and cookie-exporting extensions write.

use domshell_session::error::{Error, Result};

use crate::accounts::Cookie;

const HTTP_ONLY: &str = "#HttpOnly_";

pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with('#') || text.lines().any(|line| cookie(line).is_some())
}

pub fn parse(text: &str) -> Result<Vec<Cookie>> {
    let is_cookie = |line: &str| line.starts_with(HTTP_ONLY) || !(line.trim().is_empty() || line.starts_with('#'));
    let read = |(line, number): (&str, usize)| {
        cookie(line).ok_or_else(|| {
            Error::Failed(format!("line {number} lacks the seven fields of cookies.txt, with tabs between"))
        })
    };
    text.lines().zip(1..).filter(|(line, _)| is_cookie(line)).map(read).collect()
}

fn cookie(line: &str) -> Option<Cookie> {
    let fields: Vec<_> = line.trim_start_matches(HTTP_ONLY).splitn(7, '\t').map(str::trim).collect();
    let [host, subdomains, path, secure, expires, name, value] = fields[..] else { return None };
    let is_true = |field: &str| field.to_lowercase().parse::<bool>().ok();
    Some(Cookie {
        domain: [if is_true(subdomains)? { "." } else { "" }, host.trim_start_matches('.')].concat(),
        path: path.into(),
        secure: is_true(secure)?,
        http_only: line.starts_with(HTTP_ONLY),
        expires: if expires.is_empty() { None } else { Some(expires.parse().ok()?) },
        ..Cookie::new(name, value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gives_every_attribute() {
        let (domain, path, expires) = (".a.test".into(), "/in".into(), Some(2e9));
        let expected = Cookie { domain, path, expires, secure: true, http_only: true, ..Cookie::new("a", "") };
        assert_eq!(parse("#HttpOnly_a.test\tTRUE\t/in\tTRUE\t2000000000\ta\t\r\n").unwrap(), [expected]);
        assert_eq!(parse(" a.test \tFALSE\t/\tFALSE\t0\ta\tb\t\n").unwrap()[0].value, "b");
    }
}
