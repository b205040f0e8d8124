//! Fetched pages that only lead somewhere else: to another address, or to signing in.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

type Pattern = LazyLock<Option<Regex>>;

static REFRESH: Pattern = LazyLock::new(|| Regex::new(r#"(?i-u)<meta[ -=?-~\s]*?http-equiv\s*=\s*["']?refresh"#).ok());
static DESTINATION: Pattern = LazyLock::new(|| {
    Regex::new(r#"(?i)content\s*=\s*["']?\s*[0-9](?:\.[0-9]+)?\s*[;,]\s*(?:url\s*=\s*)?'?([^"'>\s]+)"#).ok()
});
static SCRIPT: Pattern = LazyLock::new(|| {
    Regex::new(r#"location(?:(?:\.href)?\s*=|\.(?:replace|assign)\()\s*["']([^"']+)["']\s*(?:[;)<}\n]|$)"#).ok()
});
static PASSWORD: Pattern = LazyLock::new(|| Regex::new(r#"(?i)<input[^>]*type\s*=\s*["']?password"#).ok());

/// A page with a script and more than this in it is a page of its own.
const MAX_STUB_BYTES: usize = 2000;
const MAX_SIGN_IN_LETTERS: usize = 800;
const SIGN_IN: [&str; 9] = ["login", "log-in", "log_in", "signin", "sign-in", "sign_in", "sso", "authorize", "logon"];

/// Where a browser would go on to by itself within a few seconds.
pub fn destination(html: &str, address: &Url) -> Option<Url> {
    let by_refresh = || {
        // One for browsers without scripts leads to an apology.
        let mut outside = html.split("<noscript").enumerate().map(|(at, piece)| match at {
            0 => piece,
            _ => piece.split_once("</noscript").map_or("", |(_, rest)| rest),
        });
        let tag = outside.find_map(|piece| piece.get(REFRESH.as_ref()?.find(piece)?.start()..)?.split('>').next())?;
        DESTINATION.as_ref()?.captures(tag)?.get(1)
    };
    let is_stub = html.len() <= MAX_STUB_BYTES && !["<button", "<input", "onclick"].iter().any(|it| html.contains(it));
    let link = by_refresh().or_else(|| SCRIPT.as_ref().filter(|_| is_stub)?.captures(html)?.get(1))?;
    address.join(&link.as_str().replace("&amp;", "&")).ok().filter(|next| next != address)
}

/// Whether the page that came from `reached` wants a sign-in before it shows the one that was `asked` for.
/// `letters` is how much text it has: a forum may have a box for signing in above every thread.
pub fn is_sign_in(html: &str, letters: usize, reached: &Url, asked: &Url) -> bool {
    let names_it = |url: &Url| {
        let place = format!("{}{}", url.host_str().unwrap_or_default(), url.path()).to_lowercase();
        place.split(['/', '.']).any(|word| SIGN_IN.contains(&word))
    };
    let leads_back = reached
        .query_pairs()
        .any(|(_, value)| value.contains('/') && value.contains(asked.path().trim_end_matches('/')));
    let is_elsewhere =
        !reached.path().starts_with(asked.path().trim_end_matches('/')) || reached.host() != asked.host();
    let has_password = || PASSWORD.as_ref().is_some_and(|field| field.is_match(html));
    let looks_like_it = names_it(reached) || (is_elsewhere || leads_back) && has_password();
    !names_it(asked) && looks_like_it && (leads_back || letters <= MAX_SIGN_IN_LETTERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(path: &str) -> Url {
        Url::parse("https://a.test/docs/").unwrap().join(path).unwrap()
    }

    #[test]
    fn only_a_page_that_leaves_at_once_leads_on() {
        for (html, expected) in [
            (r#"<meta http-equiv="refresh" content="0; url=new?a=1&amp;b=2">"#, Some("new?a=1&b=2")),
            (r#"<META CONTENT="2;URL='/new'" HTTP-EQUIV=Refresh>"#, Some("/new")),
            ("<script>location.replace('new')</script>", Some("new")),
            (r#"<meta http-equiv="refresh" content="600; url=/bye">"#, None),
            (r#"<meta http-equiv="refresh" content="5">"#, None),
            (r#"<noscript><meta http-equiv="refresh" content="0; url=/no"></noscript>"#, None),
            ("<script>location = '/a/' + id</script>", None),
            (r#"<button onclick="location = 'new';">Go</button>"#, None),
        ] {
            assert_eq!(destination(html, &url("")), expected.map(url), "{html}");
        }
    }

    #[test]
    fn a_sign_in_page_counts_only_in_place_of_another() {
        let form = "<input name=p type=password>";
        assert!(is_sign_in("", 5000, &url("/accounts/login/?next=/docs"), &url("")));
        assert!(is_sign_in(form, 100, &url("/gate"), &url("")));
        assert!(!is_sign_in(form, 5000, &url("/threads/tea.12"), &url("/t/12")));
        assert!(!is_sign_in(form, 100, &url(""), &url("/docs")));
        assert!(!is_sign_in(form, 100, &url("/login/"), &url("/login")));
    }
}
