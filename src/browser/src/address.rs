//! Addresses as people type them.

use url::{Host, Url};

use crate::Fault;
use crate::fault::Result;

/// A missing scheme is https, or http for this machine and bare IP addresses.
pub fn parse_address(typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let has_scheme = typed.split_once(':').is_some_and(|(scheme, rest)| {
        let is_port = rest.split(['/', '?', '#']).next().is_some_and(|port| port.parse::<u16>().is_ok());
        !is_port && !scheme.contains(['/', '[', '?', '#'])
    });
    if has_scheme {
        return Url::parse(typed).map_err(Fault::NotAnAddress);
    }
    if typed.starts_with(['/', '.', '#']) && !typed.starts_with("//") {
        return Err(Fault::NotAnAddress(url::ParseError::EmptyHost));
    }
    let plain = Url::parse(&format!("http://{typed}")).map_err(Fault::NotAnAddress)?;
    match plain.host() {
        Some(Host::Domain(name)) if name != "localhost" && !name.ends_with(".localhost") => {
            Url::parse(&format!("https://{typed}")).map_err(Fault::NotAnAddress)
        }
        _ => Ok(plain),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_typed() {
        for (typed, meant) in [
            ("example.com", "https://example.com/"),
            (" Example.com:8443/a?b=c:d ", "https://example.com:8443/a?b=c:d"),
            ("en.wikipedia.org/wiki/Help:Contents", "https://en.wikipedia.org/wiki/Help:Contents"),
            ("localhost:3000", "http://localhost:3000/"),
            ("127.0.0.1/x", "http://127.0.0.1/x"),
            ("[::1]:80", "http://[::1]/"),
            ("HTTP://example.com", "http://example.com/"),
            ("about:blank", "about:blank"),
        ] {
            assert_eq!(parse_address(typed).unwrap().as_str(), meant);
        }
        for typed in ["", "two words", "/docs", "http://"] {
            assert!(parse_address(typed).is_err(), "{typed}");
        }
    }
}
