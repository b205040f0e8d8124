//! Sending a tab somewhere, and waiting until it has arrived.

use std::future::ready;
use std::pin::pin;
use std::time::Duration;

use domshell_probe::{DescribeDocument, DocumentFacts};
use futures::future::{Either, select};
use futures::{FutureExt, StreamExt};
use serde_json::json;
use url::Url;

use crate::devtools::methods::{GetHistory, GoToHistoryEntry, Reload, Visit};
use crate::fault::Result;
use crate::{Dialog, Event, Fault, Stage, Subscription, TOP_FRAME, Tab, parse_address};

/// Chrome may say that a tab is heading nowhere just before it tells that the page has come.
const COMMIT_NOTICE: Duration = Duration::from_millis(100);
/// For the server to answer.
const COMMIT_LIMIT: Duration = Duration::from_secs(20);
/// For the document to be parsed, after which it is handed over as it stands.
const PARSE_LIMIT: Duration = Duration::from_secs(5);
/// For images, frames and late scripts: a page is usable without its slowest advert.
const LOAD_GRACE: Duration = Duration::from_millis(1500);
const QUESTION_LIMIT: Duration = Duration::from_millis(500);
/// Pages that lead on by themselves may do so in a circle.
const MAX_HOPS: usize = 8;

#[derive(Clone, Copy)]
pub enum Step<Address> {
    To(Address),
    Back,
    Forward,
    Reload,
    /// A reload that may send a form again.
    Resend,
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

impl Tab {
    pub async fn go(&self, step: Step<&Url>) -> Result<Arrival> {
        let step = match step {
            // These are loaded by their address.
            Step::Reload | Step::Resend if self.state.is_hung.get() => Step::Reload,
            Step::Reload if Box::pin(self.would_resend()).await => return Err(Fault::WouldResend),
            step => step,
        };
        self.prepare_to_leave().await;
        self.leave(Box::pin(self.go_by_blank_if_need_be(step))).await
    }

    async fn go_by_blank_if_need_be(&self, step: Step<&Url>) -> Result<Arrival> {
        // From a hung page, one of the same site would wait for the same stuck process; a blank one gets a new process.
        let beyond_blank = match step {
            Step::To(url) if self.state.is_hung.get() || self.warns_on_way_to(url).await? => Some(url.clone()),
            Step::Reload if self.state.is_hung.get() => Some(parse_address(self.info().await?.address())?),
            Step::Back | Step::Forward if !self.state.is_hung.get() && self.is_attached() => {
                let visit = self.visit_beside(step).await.ok().flatten().unwrap_or_default();
                match Url::parse(&visit.url) {
                    Ok(url) if self.warns_on_way_to(&url).await? => Some(url),
                    _ => None,
                }
            }
            _ => None,
        };
        let Some(url) = beyond_blank else { return self.take_step(step).await };
        self.take_step(Step::To(&parse_address("about:blank")?)).await.and(self.take_step(Step::To(&url)).await)
    }

    async fn take_step(&self, step: Step<&Url>) -> Result<Arrival> {
        let mut events = self.events();
        match step {
            Step::To(url) => self.browser.api.order("tabs.update", json!([self.id, { "url": url.as_str() }])).await?,
            Step::Reload => self.browser.api.order("tabs.reload", json!([self.id])).await?,
            Step::Resend => {
                self.attach().await?;
                self.send(None, Reload {}).await?;
            }
            Step::Back | Step::Forward => self.step_through_history(step).await?,
        }
        self.arrival(&mut events).await
    }

    pub async fn close(&self) -> Result<()> {
        self.prepare_to_leave().await;
        let closing = self.leave(self.browser.remove_tab(self.id));
        self.clock().within(PARSE_LIMIT, closing).await.unwrap_or(Err(Fault::AskingToLeave(self.id)))
    }

    /// Follows a navigation that began after `events` was subscribed, through pages that only lead on.
    pub async fn arrival(&self, events: &mut Subscription) -> Result<Arrival> {
        let mut arrival = self.next_page(events, false).await?;
        for _ in 0..MAX_HOPS {
            if arrival != Arrival::Loaded || !Box::pin(self.moves_on(events)).await {
                break;
            }
            arrival =
                Some(self.next_page(events, true).await?).filter(|next| *next != Arrival::Stayed).unwrap_or(arrival);
        }
        Ok(arrival)
    }

    /// Whether the page that has just loaded starts another at once. It takes that start out of `events`.
    async fn moves_on(&self, events: &mut Subscription) -> bool {
        if !self.info().await.is_ok_and(|info| info.url.starts_with("http") || info.url.starts_with("file")) {
            return false;
        }
        let is_start = |event: &Event| matches!(event, Event::Navigation { tab, frame: TOP_FRAME, stage: Stage::Started, .. } if *tab == self.id);
        let mut start = pin!(events.any(|event| ready(is_start(&event))));
        // A start from the page's `load` handler is told before the answer comes.
        let facts = match select(start.as_mut(), pin!(self.document_facts(QUESTION_LIMIT))).await {
            Either::Left((has_started, _)) => return has_started,
            Either::Right((facts, _)) => facts,
        };
        match facts.moves_on_within {
            Some(time) => self.clock().within(Duration::from_millis(time.into()), start).await,
            None => start.now_or_never(),
        }
        .unwrap_or_default()
    }

    async fn next_page(&self, events: &mut Subscription, mut started: bool) -> Result<Arrival> {
        let (mut committed, mut parsed, mut aborted) = (false, false, false);
        let mut deadline = self.clock().now() + COMMIT_LIMIT.as_secs_f64() * 1000.0;
        loop {
            let left = Duration::from_millis((deadline - self.clock().now()) as u64);
            let Some(Some(event)) = self.clock().within(left, events.next()).await else { break };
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
                    if std::mem::take(&mut aborted) {
                        deadline = self.clock().now() + COMMIT_LIMIT.as_secs_f64() * 1000.0;
                    }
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
                    if committed {
                        return Ok(Arrival::Loaded);
                    }
                    aborted = true;
                    COMMIT_NOTICE
                }
                // A history step that moves only a frame.
                (_, Stage::Loaded) if !started && !committed && !self.is_heading_somewhere().await => {
                    return Ok(Arrival::Loaded);
                }
                _ => continue,
            };
            deadline = self.clock().now() + limit.as_secs_f64() * 1000.0;
        }
        if !committed {
            return if aborted { Ok(Arrival::Stayed) } else { Err(Fault::ServerSilent(COMMIT_LIMIT)) };
        }
        Ok(if parsed { Arrival::Loaded } else { Arrival::StillLoading })
    }

    /// The status with which the page's document was served, if that was an error.
    pub async fn http_error(&self) -> Option<u16> {
        if self.state.is_hung.get() {
            return None;
        }
        Some(self.document_facts(PARSE_LIMIT).await.status).filter(|status| *status >= 400)
    }

    /// The site of the page that opened this blank one, if any did.
    pub async fn inherited_origin(&self) -> Result<String> {
        let known = &self.state.inherited_origin;
        if let Some(origin) = known.borrow().clone() {
            return Ok(origin);
        }
        let DocumentFacts { origin, .. } = self.probe(TOP_FRAME, &DescribeDocument).await?;
        Ok(known.borrow_mut().insert(origin).clone())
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
    async fn step_through_history(&self, step: Step<&Url>) -> Result<()> {
        let (function, at_the_end) = match step {
            Step::Back => ("tabs.goBack", Fault::NoEarlierPage),
            _ => ("tabs.goForward", Fault::NoLaterPage),
        };
        let Ok(visit) = self.visit_beside(step).await else {
            return self.browser.api.order(function, json!([self.id])).await.map_err(|_| at_the_end);
        };
        self.send(None, GoToHistoryEntry { entry_id: visit.ok_or(at_the_end)?.id }).await
    }

    async fn visit_beside(&self, step: Step<&Url>) -> Result<Option<Visit>> {
        let history = self.devtools(GetHistory {}).await?;
        let index = usize::try_from(history.current_index + if matches!(step, Step::Back) { -1 } else { 1 });
        Ok(index.ok().and_then(|index| history.entries.into_iter().nth(index)))
    }
}
