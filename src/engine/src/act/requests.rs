//! The requests that an action may have set off, and what came of them.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use domshell_browser::devtools::Outgoing;
use url::{Host, Url};

/// Words in the addresses to which pages report on themselves. The user has lost nothing when those fail.
const TELEMETRY: [&str; 17] = [
    "analytics",
    "beacon",
    "collect",
    "envelope",
    "heartbeat",
    "insights",
    "log",
    "logging",
    "logs",
    "metrics",
    "ping",
    "rum",
    "sentry",
    "stats",
    "telemetry",
    "track",
    "tracking",
];

pub struct Outbound {
    pub method: String,
    /// Without its query, which may hold what was typed.
    pub url: String,
    /// Of its whole address and its body.
    digest: u64,
    /// A script asked for it as data.
    is_data: bool,
    has_answer: bool,
}

pub struct Failure {
    pub request: Outbound,
    /// Its status or Chrome's error.
    pub why: String,
    is_excused: bool,
}

#[derive(Default)]
pub struct Requests {
    /// With loading frames, by id.
    pub pending: HashMap<String, Outbound>,
    pub failed: Vec<Failure>,
    /// The addresses asked for so far. One that is asked for again is being polled.
    asked: Vec<String>,
    pub has_requested: bool,
    /// The server has accepted something that was sent to it.
    pub has_written: bool,
}

impl Requests {
    pub fn forget(&mut self) {
        *self = Self { asked: std::mem::take(&mut self.asked), ..Self::default() };
    }

    /// Those so far answer the typing, and not the press that follows.
    pub fn excuse_failures(&mut self) {
        self.failed.iter_mut().for_each(|failure| failure.is_excused = true);
    }

    pub fn begin(&mut self, id: String, Outgoing { method, url, post_data, .. }: &Outgoing, is_data: bool) {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one((url, post_data));
        let url = url.split(['?', '#']).next().unwrap_or_default().to_owned();
        let is_polled = method == "GET" && self.asked.iter().filter(|asked| **asked == url).count() > 1;
        if (url.starts_with("http") || url.starts_with("blob:") && !is_data) && !is_polled {
            self.asked.push(url.clone());
            self.has_requested = true;
            self.pending.insert(id, Outbound { method: method.clone(), url, digest, is_data, has_answer: false });
        }
    }

    pub fn answer(&mut self, id: &str, status: i64) {
        if status >= 400 {
            return self.fail(id, format!("HTTP {status}"));
        }
        let Some(request) = self.pending.get_mut(id) else { return };
        request.has_answer = true;
        self.has_written |= request.writes() && !request.is_telemetry();
        // One address may serve every request of an application, so the body must be the same, but for a new token.
        self.failed.retain(|Failure { request: earlier, why, .. }| {
            let is_again =
                earlier.digest == request.digest || matches!(why.as_str(), "HTTP 401" | "HTTP 403" | "HTTP 419");
            !(is_again && (&earlier.method, &earlier.url) == (&request.method, &request.url))
        });
    }

    pub fn fail(&mut self, id: &str, why: String) {
        self.failed.extend(self.pending.remove(id).map(|request| Failure { request, why, is_excused: false }));
    }

    /// The addresses at which the server has yet to say if it takes what the page at `page` has sent.
    pub fn awaiting_verdict(&self, page: &str) -> impl Iterator<Item = &String> {
        let awaits =
            move |it: &&Outbound| it.writes() && !it.is_telemetry() && !it.has_answer && is_same_site(&it.url, page);
        self.pending.values().filter(awaits).map(|request| &request.url)
    }

    /// One by which the page at `page` has asked for data. Blockers stop many to other sites, so there only an
    /// answer counts.
    pub fn failure_of_data(&self, page: &str) -> Option<&Failure> {
        self.failed.iter().find(|Failure { request, why, .. }| {
            request.is_data && !request.is_telemetry() && (is_same_site(&request.url, page) || why.starts_with("HTTP"))
        })
    }

    /// A failed request by which the page at `page` meant to change something, or to answer a form that `was_sent`.
    pub fn refusal(&self, page: &str, was_sent: bool) -> Option<&Failure> {
        let is_form_lost = was_sent && !self.has_written;
        self.failed.iter().find(|Failure { request, why, is_excused }| {
            let counts = match (is_same_site(&request.url, page), request.writes()) {
                // An application may have logs or statistics of its own.
                _ if request.is_telemetry() => {
                    is_form_lost && matches!(why.as_str(), "HTTP 400" | "HTTP 409" | "HTTP 422")
                }
                (true, true) => is_form_lost || !why.ends_with("BLOCKED_BY_CLIENT"),
                (true, false) => is_form_lost && request.is_data && request.method == "GET",
                // Blockers stop many requests to other sites.
                (false, writes) => is_form_lost && writes && why.starts_with("HTTP"),
            };
            counts && !is_excused
        })
    }
}

impl Outbound {
    fn writes(&self) -> bool {
        !matches!(self.method.as_str(), "GET" | "HEAD" | "OPTIONS")
    }

    fn is_telemetry(&self) -> bool {
        let path = self.url.splitn(4, '/').nth(3).unwrap_or_default().to_lowercase();
        path.split(['/', '.', '_', '-']).any(|word| TELEMETRY.contains(&word))
    }
}

/// By the last labels of the host, which is near enough to tell an application's API from its advertisers.
fn is_same_site(one: &str, other: &str) -> bool {
    let site = |address: &str| {
        Some(match Url::parse(address).ok()?.host()? {
            Host::Domain(name) => {
                let labels: Vec<_> = name.rsplit('.').collect();
                let is_under_country =
                    matches!(labels[..], [top, "ac" | "co" | "com" | "gov" | "net" | "org", ..] if top.len() == 2);
                labels.into_iter().take(2 + usize::from(is_under_country)).collect::<Vec<_>>().join(".")
            }
            address => address.to_string(),
        })
    };
    site(one).is_some_and(|own| site(other) == Some(own))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "https://app.shop.test/cart";

    fn answered(exchanges: &[(&str, &str, i64)]) -> Requests {
        let mut requests = Requests::default();
        for (index, (method, url, status)) in exchanges.iter().enumerate() {
            let request = Outgoing { method: (*method).into(), url: (*url).into(), ..Outgoing::default() };
            requests.begin(index.to_string(), &request, true);
            requests.answer(&index.to_string(), *status);
        }
        requests
    }

    #[test]
    fn only_what_the_user_meant_to_send_is_refused() {
        let order = "https://api.shop.test/orders";
        let cases: [(&[_], _, _); 11] = [
            (&[("POST", "https://shop.test/api?save", 500), ("POST", "https://shop.test/api?list", 200)], true, true),
            (&[("POST", order, 503), ("POST", order, 200)], true, false),
            (&[("POST", "https://app.shop.test/api/logs", 422)], true, true),
            (&[("POST", order, 422)], false, true),
            (&[("POST", order, 401), ("POST", order, 201)], true, false),
            (&[("POST", "https://app.shop.test/api/log", 500)], true, false),
            (&[("GET", order, 500)], false, false),
            (&[("GET", order, 500)], true, true),
            (&[("POST", order, 200), ("GET", "https://shop.test/avatar", 404)], true, false),
            (&[("POST", "https://forms.test/send", 400)], true, true),
            (&[("POST", "https://ads.test/bid", 400)], false, false),
        ];
        for (exchanges, was_sent, is_refused) in cases {
            assert_eq!(answered(exchanges).refusal(PAGE, was_sent).is_some(), is_refused, "{exchanges:?}");
        }
    }
}
