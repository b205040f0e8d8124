//! Sending a tab somewhere, and waiting until it has arrived.

use std::cell::RefCell;
use std::time::Duration;

use domshell_probe::{DescribeDocument, DocumentFacts};
use futures::StreamExt;
use serde_json::{Value, json};
use url::{Host, Url};

use super::{Dialog, Event, Stage, Subscription, TOP_FRAME, Tab};
use crate::error::{Error, Result, fail};

/// For the server to answer.
const COMMIT_LIMIT: Duration = Duration::from_secs(20);
/// For the document to be parsed, after which it is handed over as it stands.
const PARSE_LIMIT: Duration = Duration::from_secs(5);
/// For images, frames and late scripts: a page is usable without its slowest advert.
const LOAD_GRACE: Duration = Duration::from_millis(1500);
const QUESTION_LIMIT: Duration = Duration::from_millis(500);

pub enum Step<'a> {
    To(&'a Url),
    Back,
    Forward,
    Reload,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    Loaded,
    StillLoading,
    /// No page came, as with a download or a 204 answer, and the tab shows what it showed before.
    Stayed,
    /// With Chrome's `net::ERR_…` code.
    Failed(String),
}

/// Kept until the next document, because a page that shows a dialog cannot be asked.
#[derive(Default)]
pub(super) struct InheritedOrigin(pub RefCell<Option<String>>);

/// Reads an address as people type it: a missing scheme is https, or http for this machine and bare IP addresses.
pub fn parse_address(typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let has_scheme = typed.split_once(':').is_some_and(|(scheme, rest)| {
        let is_port = rest.split(['/', '?', '#']).next().is_some_and(|port| port.parse::<u16>().is_ok());
        !is_port && !scheme.contains(['/', '[', '?', '#'])
    });
    let bad = |reason| Error::Usage(format!("not a web address ({reason}); give one such as https://example.com"));
    if has_scheme {
        return Url::parse(typed).map_err(bad);
    }
    if typed.starts_with(['/', '.', '#']) && !typed.starts_with("//") {
        return Err(bad(url::ParseError::EmptyHost));
    }
    let plain = Url::parse(&format!("http://{typed}")).map_err(bad)?;
    match plain.host() {
        Some(Host::Domain(name)) if name != "localhost" && !name.ends_with(".localhost") => {
            Url::parse(&format!("https://{typed}")).map_err(bad)
        }
        _ => Ok(plain),
    }
}

impl Tab {
    pub async fn go(&self, step: Step<'_>) -> Result<Arrival> {
        self.prepare_to_leave().await;
        self.leave(Box::pin(self.go_by_blank_if_need_be(step))).await
    }

    async fn go_by_blank_if_need_be(&self, step: Step<'_>) -> Result<Arrival> {
        // From a hung page, one of the same site would wait for the same stuck process; a blank one gets a new process.
        let beyond_blank = match step {
            Step::To(url) if self.is_hung() || self.warns_on_way_to(url).await? => Some(url.clone()),
            Step::Reload if self.is_hung() => Some(parse_address(self.info().await?.address())?),
            Step::Back | Step::Forward if !self.is_hung() && self.is_attached() => {
                let entry = self.history_entry(&step).await.ok().flatten().unwrap_or_default();
                match Url::parse(entry["url"].as_str().unwrap_or_default()) {
                    Ok(url) if self.warns_on_way_to(&url).await? => Some(url),
                    _ => None,
                }
            }
            _ => None,
        };
        let Some(url) = beyond_blank else { return self.take_step(step).await };
        self.take_step(Step::To(&parse_address("about:blank")?)).await.and(self.take_step(Step::To(&url)).await)
    }

    async fn take_step(&self, step: Step<'_>) -> Result<Arrival> {
        let mut events = self.engine.events.subscribe();
        match step {
            Step::To(url) => {
                self.engine.chrome::<Value>("tabs.update", json!([self.id, { "url": url.as_str() }])).await?
            }
            Step::Reload => self.engine.chrome("tabs.reload", json!([self.id])).await?,
            Step::Back | Step::Forward => self.step_through_history(&step).await?,
        };
        self.arrival(&mut events).await
    }

    pub async fn close(&self) -> Result<()> {
        self.prepare_to_leave().await;
        let closing = self.leave(self.engine.chrome("tabs.remove", json!([self.id])));
        let Some(closed) = self.engine.within(PARSE_LIMIT, closing).await else {
            fail!("tab {} is asking the user whether to leave", self.id)
        };
        closed
    }

    /// Follows a navigation that began after `events` was subscribed.
    pub async fn arrival(&self, events: &mut Subscription) -> Result<Arrival> {
        let (mut started, mut committed, mut parsed) = (false, false, false);
        let mut deadline = self.engine.now() + COMMIT_LIMIT.as_secs_f64() * 1000.0;
        loop {
            let left = Duration::from_millis((deadline - self.engine.now()) as u64);
            let Some(Some(event)) = self.engine.within(left, events.next()).await else { break };
            let (frame, stage) = match &*event {
                Event::Navigation { tab, frame, stage, .. } if *tab == self.id => (*frame, stage),
                // Chrome closes a new tab whose first address is a download.
                Event::TabClosed { tab } if *tab == self.id => return Ok(Arrival::Stayed),
                _ if self.dialog().is_some() && committed => return Ok(Arrival::StillLoading),
                _ if self.dialog().is_some_and(|open| open.is_warning()) && Dialog::opened_by(&event).is_some() => {
                    return Ok(Arrival::Stayed);
                }
                _ => continue,
            };
            let limit = match (frame, stage) {
                (TOP_FRAME, Stage::Started) => {
                    // A page that redirects while it loads starts the wait again.
                    (started, committed, parsed) = (true, false, false);
                    continue;
                }
                (TOP_FRAME, Stage::Committed) => {
                    committed = true;
                    PARSE_LIMIT
                }
                (TOP_FRAME, Stage::ContentLoaded) if committed => {
                    parsed = true;
                    LOAD_GRACE
                }
                (TOP_FRAME, Stage::Loaded) if committed => return Ok(Arrival::Loaded),
                (TOP_FRAME, Stage::SameDocument) if !started && !committed => return Ok(Arrival::Loaded),
                (TOP_FRAME, Stage::Failed(code)) if code != "net::ERR_ABORTED" => {
                    return Ok(Arrival::Failed(code.clone()));
                }
                // An abort may also be that of the load which this one replaces.
                (TOP_FRAME, Stage::Failed(_)) if started && !self.is_heading_somewhere().await => {
                    return Ok(if committed { Arrival::Loaded } else { Arrival::Stayed });
                }
                // A history step that moves only a frame.
                (_, Stage::Loaded) if !started && !committed && !self.is_heading_somewhere().await => {
                    return Ok(Arrival::Loaded);
                }
                _ => continue,
            };
            deadline = self.engine.now() + limit.as_secs_f64() * 1000.0;
        }
        if !committed {
            fail!(
                "no page came in {} s: the server is not answering; try again or go elsewhere",
                COMMIT_LIMIT.as_secs()
            );
        }
        Ok(if parsed { Arrival::Loaded } else { Arrival::StillLoading })
    }

    /// The status with which the page's document was served, if that was an error.
    pub async fn http_error(&self) -> Option<u16> {
        if self.is_hung() {
            return None;
        }
        Some(self.document_facts(PARSE_LIMIT).await.status).filter(|status| *status >= 400)
    }

    /// The site of the page that opened this blank one, if any did.
    pub async fn inherited_origin(&self) -> Result<String> {
        let known = self.state::<InheritedOrigin>();
        if let Some(origin) = known.0.borrow().clone() {
            return Ok(origin);
        }
        let DocumentFacts { origin, .. } = self.probe(TOP_FRAME, &DescribeDocument).await?;
        Ok(known.0.borrow_mut().insert(origin).clone())
    }

    async fn document_facts(&self, limit: Duration) -> DocumentFacts {
        self.probe_within(limit, TOP_FRAME, &DescribeDocument).await.unwrap_or_default()
    }

    async fn is_heading_somewhere(&self) -> bool {
        self.info().await.is_ok_and(|info| info.pending_url.is_some())
    }

    /// A page that somebody has used may ask before it is left, and only the debugger can answer.
    async fn prepare_to_leave(&self) {
        // Chrome lets no other navigation start behind it, and the page warns again.
        if self.dialog().is_some_and(|open| open.is_warning()) {
            drop(self.answer_dialog(false, "").await);
        }
        let is_web_page = || async { self.info().await.is_ok_and(|info| info.url.starts_with("http")) };
        if !self.is_attached() && is_web_page().await && self.document_facts(QUESTION_LIMIT).await.activated {
            drop(self.attach().await);
        }
    }

    /// `tabs.goBack` skips entries that a page added without a gesture, so it serves only where the debugger cannot.
    async fn step_through_history(&self, step: &Step<'_>) -> Result<Value> {
        let (function, way) =
            if matches!(step, Step::Back) { ("tabs.goBack", "earlier") } else { ("tabs.goForward", "later") };
        let at_the_end = || Error::Failed(format!("this tab has no {way} page"));
        let Ok(entry) = self.history_entry(step).await else {
            return self.engine.chrome(function, json!([self.id])).await.map_err(|_| at_the_end());
        };
        self.send(None, "Page.navigateToHistoryEntry", json!({ "entryId": entry.ok_or_else(at_the_end)?["id"] })).await
    }

    async fn history_entry(&self, step: &Step<'_>) -> Result<Option<Value>> {
        let history = self.devtools("Page.getNavigationHistory", json!({})).await?;
        let offset = if matches!(step, Step::Back) { -1 } else { 1 };
        let index = history["currentIndex"].as_u64().and_then(|index| (index as usize).checked_add_signed(offset));
        Ok(index.and_then(|index| history["entries"].get(index)).cloned())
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
