use std::time::{Duration, UNIX_EPOCH};

use domshell_filters::wording::clipped;
use serde_json::json;

use crate::accounts::{Cookie, Jar};
use crate::commands::prelude::*;

/// Parts of a cookie's name that suggest a sign-in, the most telling first.
const SIGNS: [&str; 6] = ["session", "sid", "auth", "token", "jwt", "user"];
/// These hold a sign by chance, and guests get them too.
const FALSE_SIGNS: [&str; 4] = ["csrf", "xsrf", "sidebar", "consent"];
/// The last second of the year 9999, past which a time cannot be written.
const LATEST: u64 = 253_402_300_799;

/// Guess from the names of its cookies whether the site has you signed in
#[derive(Parser)]
#[command(name = "whoami")]
pub struct Whoami;

impl Command for Whoami {
    const NEEDS: Needs = Needs::SENSITIVE;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["whoami"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let site = cx.current_site().await?;
        let address = cx.session.redactor.address(site.url().as_str());
        let cookies = Jar { cx, site: &site }.cookies().await?;
        let proof = cookies.iter().filter(|cookie| sign(cookie).is_some()).min_by_key(|it| (!it.http_only, sign(it)));
        let status = if proof.is_some() { "Authenticated" } else { "Guest" };
        let value = proof.map(|cookie| if cx.grant().expose_cookies { cookie.value.as_str() } else { "***" });
        let expires = proof.map(|cookie| cookie.expiry().map_or("with the session".into(), timestamp));
        if cx.wants_json() {
            return cx.print_json(&json!({
                "url": address, "status": status, "via": proof.map(|cookie| &cookie.name),
                "value": value, "expires": expires, "cookies": cookies.len(),
            }));
        }
        cx.println(format_args!("URL: {}\nStatus: {status}", clipped(&address, 2000)))?;
        if let (Some(cookie), Some(value), Some(expires)) = (proof, value, expires) {
            cx.println(format_args!("Via: {}={value}\nExpires: {expires}", cookie.name))?;
        }
        cx.println(format_args!("Total cookies: {}", cookies.len()))
    }
}

fn sign(cookie: &Cookie) -> Option<usize> {
    let name = cookie.name.to_lowercase();
    let is_false = cookie.value.is_empty() || FALSE_SIGNS.iter().any(|part| name.contains(part));
    SIGNS.iter().position(|part| name.contains(part)).filter(|_| !is_false)
}

fn timestamp(seconds: f64) -> String {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs((seconds as u64).min(LATEST))).to_string()
}
