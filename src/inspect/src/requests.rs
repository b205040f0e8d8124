//! A tab's log of requests: what the debugger saw, and what the page's own timing says of the rest.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_browser::TOP_FRAME;
use domshell_browser::devtools::{Body, GetResponseBody, Headers, Incoming, Notice, SentRequest, WireHeaders};
use domshell_probe::{TimedRequest, TimedRequests};
use domshell_session::error::{Error, Result};
use domshell_session::policy::Sites;
use domshell_session::reach::Tab;
use domshell_session::redact::Redactor;
use serde::{Serialize, Serializer};

use crate::{Inspected, Inspector, har, text};

pub const MAX_REQUESTS: usize = 1000;
const MAX_URL: usize = 8 << 10;
const MAX_REQUEST_BODY: usize = 64 << 10;
const MAX_EARLY_HEADERS: usize = 200;
/// How far the page's clock and the debugger's may differ about one request, in milliseconds.
const CLOCK_SLACK: f64 = 250.0;

pub(crate) type Shared = Rc<RefCell<Exchange>>;

/// A request with its answer.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Exchange {
    pub id: u64,
    pub method: Option<String>,
    pub url: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub status: Option<u64>,
    pub error: Option<String>,
    pub mime_type: Option<String>,
    /// Milliseconds since the Unix epoch.
    #[serde(serialize_with = "whole")]
    pub started: f64,
    /// Milliseconds; none while it is under way.
    #[serde(serialize_with = "whole")]
    pub duration: Option<f64>,
    /// Bytes on the wire.
    #[serde(serialize_with = "whole")]
    pub size: Option<f64>,
    /// False where only the page's timing knows of it, which has no headers or bodies.
    pub recorded: bool,
    pub request_headers: Headers,
    pub request_body: Option<String>,
    pub response_headers: Headers,
    #[serde(skip)]
    pub response_body: Option<Body>,
    #[serde(skip)]
    pub(crate) wire: Wire,
    /// The address of the document that asked.
    #[serde(skip)]
    document: String,
}

/// Chrome gives whole numbers as floats, which would print as `12.0`.
fn whole<S: Serializer>(number: &(impl Copy + Into<Option<f64>>), out: S) -> Result<S::Ok, S::Error> {
    (*number).into().map(|number| number as u64).serialize(out)
}

#[derive(Clone, Default)]
pub(crate) struct Wire {
    id: String,
    session: Option<String>,
    /// In seconds on Chrome's monotonic clock.
    began: f64,
    /// The ways whose headers have been told as they really travelled.
    told: Vec<Way>,
    pub protocol: String,
    pub status_text: String,
    pub waited: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Out,
    Back,
}

#[derive(Default)]
pub(crate) struct Log {
    requests: RefCell<VecDeque<Shared>>,
    last_id: Cell<u64>,
    /// What started before this has been cleared or pushed out.
    forgotten_until: Cell<f64>,
    /// Headers may be announced before their request is.
    early: RefCell<VecDeque<(Way, WireHeaders)>>,
}

pub struct Listing {
    /// Those within reach, oldest first.
    pub requests: Vec<Exchange>,
    /// Older ones have been pushed out.
    pub is_full: bool,
    /// Why the debugger cannot record in the tab, if it cannot.
    pub refusal: Option<Error>,
}

pub async fn list(inspector: &Rc<Inspector>, tab: &Tab, sites: &Sites) -> Listing {
    let inspected = inspector.tab(tab.id);
    let refusal = inspected.watch().await.err();
    let timed = tab.probe(TOP_FRAME, &TimedRequests).await.unwrap_or_default();
    let log = &inspected.state.requests;
    let known = log.requests.borrow().clone();
    for request in timed.into_iter().map(Exchange::from).filter(|request| request.started > log.forgotten_until.get()) {
        if !inspected.was_handed_over(request.started)
            && !known.iter().any(|known| known.borrow().is_timed_as(&request))
        {
            log.push(request);
        }
    }
    let mut requests: Vec<_> = log.requests.borrow().iter().map(|request| request.borrow().clone()).collect();
    let is_full = requests.len() == MAX_REQUESTS;
    requests.retain(|request| request.is_within(sites));
    requests.sort_by(|a, b| a.started.total_cmp(&b.started));
    Listing { requests, is_full, refusal }
}

pub async fn clear(inspector: &Rc<Inspector>, tab: &Tab) {
    let tab = inspector.tab(tab.id);
    drop(tab.watch().await);
    tab.state.requests.requests.take();
    tab.state.requests.forgotten_until.set(tab.clock().now());
}

impl From<TimedRequest> for Exchange {
    fn from(timed: TimedRequest) -> Self {
        let TimedRequest { url, document, kind, method, status, size, mime_type, started, duration } = timed;
        let duration = Some(duration);
        Self { url, document, kind, method, status, size, mime_type, started, duration, ..Self::default() }
    }
}

impl Exchange {
    pub(crate) fn is_within(&self, sites: &Sites) -> bool {
        let address = self.web_address();
        // Chrome does not say which document opened a WebSocket.
        let asker = if self.document.is_empty() { &address } else { &self.document };
        sites.without_consent().allows_frame(&address) && sites.allows_frame(asker)
    }

    /// A WebSocket is as reachable as the site that serves it.
    fn web_address(&self) -> String {
        self.url.strip_prefix("ws").map_or(self.url.clone(), |rest| format!("http{rest}"))
    }

    pub fn is_redirect(&self) -> bool {
        matches!(self.status, Some(301..=303 | 307 | 308))
    }

    /// Chrome keeps a body until its page is left.
    pub async fn fetch_body(&self, inspector: &Rc<Inspector>, tab: &Tab) -> Result<Body> {
        self.body_in(&inspector.tab(tab.id)).await
    }

    pub(crate) async fn body_in(&self, tab: &Inspected) -> Result<Body> {
        let body = tab.devtools_in(self.wire.session.as_deref(), GetResponseBody { request_id: &self.wire.id }).await?;
        // Chrome encodes whatever it was not told is text.
        let bytes = body.base64_encoded.then(|| BASE64_STANDARD.decode(&body.body).ok()).flatten();
        let decoded = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).filter(|text| !text.contains('\0'));
        Ok(decoded.map_or(body, |body| Body { body, base64_encoded: false }))
    }

    /// Takes out what the client may not see: secrets unless `unmasked`, and the answer of a site that lacks consent.
    pub fn withhold(&mut self, redactor: &Redactor, sites: &Sites, unmasked: bool) {
        if !sites.allows_frame(&self.web_address()) {
            self.response_body = None;
        } else if unmasked {
            return;
        }
        self.url = redactor.address(&self.url);
        for (name, value) in self.request_headers.iter_mut().chain(&mut self.response_headers) {
            *value = redactor.header(name, text(value)).into();
        }
        self.request_body = self.request_body.as_deref().map(|body| redactor.request_body(&self.url, body));
        if let Some(Body { body, base64_encoded: false }) = &mut self.response_body {
            *body = redactor.response_body(&self.url, body);
        }
    }

    fn is_timed_as(&self, timed: &Self) -> bool {
        let end = timed.started + timed.duration.unwrap_or_default();
        let overlaps = (timed.started - CLOCK_SLACK..=end + CLOCK_SLACK).contains(&self.started);
        self.url == timed.url && if self.recorded { overlaps } else { self.started == timed.started }
    }

    fn since_start(&self, timestamp: Option<f64>) -> Option<f64> {
        Some(((timestamp? - self.wire.began) * 1000.0).round().max(0.0))
    }

    fn take_status_and_headers(&mut self, response: &Incoming) {
        self.status = response.status.and_then(|status| status.try_into().ok());
        add_headers(&mut self.response_headers, &response.headers);
    }

    fn take_response(&mut self, response: &Incoming, timestamp: Option<f64>) {
        self.take_status_and_headers(response);
        self.mime_type.clone_from(&response.mime_type);
        self.wire.protocol.clone_from(&response.protocol);
        self.wire.status_text.clone_from(&response.status_text);
        self.wire.waited = self.since_start(timestamp);
    }

    fn take_wire_headers(&mut self, way: Way, headers: &Headers) {
        self.wire.told.push(way);
        add_headers(if way == Way::Out { &mut self.request_headers } else { &mut self.response_headers }, headers);
    }
}

impl Log {
    fn push(&self, mut request: Exchange) -> Shared {
        self.last_id.set(self.last_id.get() + 1);
        request.id = self.last_id.get();
        request.url.truncate(request.url.floor_char_boundary(MAX_URL));
        let (request, mut requests) = (Rc::new(RefCell::new(request)), self.requests.borrow_mut());
        requests.push_back(request.clone());
        if requests.len() > MAX_REQUESTS
            && let Some(oldest) = requests.pop_front()
        {
            self.forgotten_until.set(self.forgotten_until.get().max(oldest.borrow().started + CLOCK_SLACK));
        }
        request
    }

    /// The steps of a redirect share one id.
    fn steps(&self, id: &str) -> Vec<Shared> {
        self.requests.borrow().iter().filter(|request| request.borrow().wire.id == id).cloned().collect()
    }

    fn begin(&self, tab: &Inspected, mut request: Exchange) {
        if tab.was_handed_over(request.started) {
            return;
        }
        request.recorded = true;
        self.early.borrow_mut().retain(|(way, early)| {
            let fits = early.request_id == request.wire.id && !request.wire.told.contains(way);
            if fits {
                request.take_wire_headers(*way, &early.headers);
            }
            !fits
        });
        har::note_start(tab, &self.push(request));
    }

    fn note_wire_headers(&self, way: Way, told: &WireHeaders) {
        let steps = self.steps(&told.request_id);
        if let Some(step) = steps.iter().find(|step| !step.borrow().wire.told.contains(&way)) {
            return step.borrow_mut().take_wire_headers(way, &told.headers);
        }
        let mut early = self.early.borrow_mut();
        early.push_front((way, told.clone()));
        early.truncate(MAX_EARLY_HEADERS);
    }
}

pub(crate) fn observe(tab: &Inspected, session: Option<&str>, notice: &Notice) {
    let log = &tab.state.requests;
    let update = |id: &str, change: &dyn Fn(&mut Exchange)| {
        let latest = log.steps(id).pop()?;
        latest.borrow_mut().wire.session = session.map(str::to_owned);
        change(&mut latest.borrow_mut());
        Some(latest)
    };
    match notice {
        Notice::RequestSent(sent) if !sent.request.url.starts_with("data:") => {
            if let Some(response) = &sent.redirect_response {
                update(&sent.request_id, &|request| {
                    request.take_response(response, sent.timestamp);
                    (request.duration, request.size) = (request.wire.waited, response.encoded_data_length);
                });
            }
            log.begin(tab, announced(sent, tab.clock().now()));
        }
        Notice::SocketCreated(socket) => {
            let (method, url, started) = (Some("GET".into()), socket.url.clone(), tab.clock().now());
            let wire = Wire { id: socket.request_id.clone(), ..Wire::default() };
            log.begin(tab, Exchange { method, url, kind: "websocket".into(), started, wire, ..Exchange::default() });
        }
        Notice::RequestHeadersSent(told) => log.note_wire_headers(Way::Out, told),
        Notice::ResponseHeadersReceived(told) => log.note_wire_headers(Way::Back, told),
        Notice::ResponseReceived(received) => {
            update(&received.request_id, &|request| request.take_response(&received.response, received.timestamp));
        }
        Notice::SocketAnswered(received) => {
            update(&received.request_id, &|request| request.take_status_and_headers(&received.response));
        }
        Notice::LoadingFailed(ended) => {
            let reasons = [&ended.cors_error_status.cors_error, &ended.blocked_reason, &ended.error_text];
            update(&ended.request_id, &|request| {
                request.error = reasons.into_iter().find_map(Clone::clone);
                request.duration = request.since_start(ended.timestamp);
            });
        }
        Notice::LoadingFinished(ended) => {
            let finished = update(&ended.request_id, &|request| {
                (request.duration, request.size) = (request.since_start(ended.timestamp), ended.encoded_data_length);
            });
            finished.inspect(|request| har::note_finish(tab, request));
        }
        _ => {}
    }
}

fn announced(sent: &SentRequest, now: f64) -> Exchange {
    let body = sent.request.post_data.as_ref().filter(|body| body.len() <= MAX_REQUEST_BODY).cloned();
    let mut request = Exchange {
        method: Some(sent.request.method.clone()),
        url: sent.request.url.clone(),
        kind: sent.kind.as_deref().unwrap_or("other").to_lowercase(),
        document: sent.document_url.clone(),
        request_body: body.or_else(|| sent.request.has_post_data.then(|| "(a file, or over 64 KiB)".into())),
        started: sent.wall_time.map_or(now, |seconds| (seconds * 1000.0).round()),
        wire: Wire { id: sent.request_id.clone(), began: sent.timestamp.unwrap_or_default(), ..Wire::default() },
        ..Exchange::default()
    };
    add_headers(&mut request.request_headers, &sent.request.headers);
    request
}

/// Names are in lower case, so that a filter need not know how a server spells them.
fn add_headers(headers: &mut Headers, more: &Headers) {
    let more = more.iter().filter(|(name, _)| !name.starts_with(':'));
    headers.extend(more.map(|(name, value)| (name.to_lowercase(), value.clone())));
}
