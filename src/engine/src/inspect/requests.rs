//! A tab's log of requests: what the debugger saw, and what the page's own timing says of the rest.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_probe::{TimedRequest, TimedRequests};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use super::{har, text, watch};
use crate::browser::{TOP_FRAME, Tab};
use crate::error::{Error, Result};
use crate::policy::Sites;
use crate::redact::Redactor;

pub const MAX_REQUESTS: usize = 1000;
const MAX_URL: usize = 8 << 10;
const MAX_REQUEST_BODY: usize = 64 << 10;
const MAX_EARLY_HEADERS: usize = 200;
/// How far the page's clock and the debugger's may differ about one request, in milliseconds.
const CLOCK_SLACK: f64 = 250.0;

pub type Headers = serde_json::Map<String, Value>;
pub type Shared = Rc<RefCell<Request>>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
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
    pub(super) wire: Wire,
    /// The address of the document that asked.
    #[serde(skip_serializing)]
    document: String,
}

/// Chrome gives whole numbers as floats, which would print as `12.0`.
fn whole<S: Serializer>(number: &(impl Copy + Into<Option<f64>>), out: S) -> Result<S::Ok, S::Error> {
    (*number).into().map(|number| number as u64).serialize(out)
}

#[derive(Clone, Default)]
pub(super) struct Wire {
    id: String,
    session: Option<String>,
    /// In seconds on Chrome's monotonic clock.
    began: f64,
    /// Which of the events with headers as they really travelled have come.
    extras: Vec<String>,
    pub protocol: String,
    pub status_text: String,
    pub waited: Option<f64>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Body {
    pub body: String,
    pub base64_encoded: bool,
}

#[derive(Default)]
struct Log {
    requests: RefCell<VecDeque<Shared>>,
    last_id: Cell<u64>,
    /// What started before this has been cleared or pushed out.
    forgotten_until: Cell<f64>,
    /// Headers may be announced before their request is.
    early: RefCell<VecDeque<(String, Value)>>,
}

/// The tab's requests, oldest first, with the reason if the debugger cannot record there.
pub async fn list(tab: &Tab) -> (Vec<Request>, Option<Error>) {
    let refusal = watch(tab).await.err();
    let timed = tab.probe(TOP_FRAME, &TimedRequests).await.unwrap_or_default();
    let log = tab.state::<Log>();
    let known = log.requests.borrow().clone();
    for request in timed.into_iter().map(Request::from).filter(|request| request.started > log.forgotten_until.get()) {
        if !known.iter().any(|known| known.borrow().is_timed_as(&request)) {
            log.push(request);
        }
    }
    let mut requests: Vec<_> = log.requests.borrow().iter().map(|request| request.borrow().clone()).collect();
    requests.sort_by(|a, b| a.started.total_cmp(&b.started));
    (requests, refusal)
}

pub async fn clear(tab: &Tab) {
    drop(watch(tab).await);
    let log = tab.state::<Log>();
    log.requests.take();
    log.forgotten_until.set(tab.engine.now());
}

impl From<TimedRequest> for Request {
    fn from(timed: TimedRequest) -> Self {
        let TimedRequest { url, document, kind, method, status, size, mime_type, started, duration } = timed;
        let duration = Some(duration);
        Self { url, document, kind, method, status, size, mime_type, started, duration, ..Self::default() }
    }
}

impl Request {
    pub fn is_within(&self, sites: &Sites) -> bool {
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
    pub async fn fetch_body(&self, tab: &Tab) -> Result<Body> {
        let params = json!({ "requestId": self.wire.id });
        let answer = tab.devtools_in(self.wire.session.as_deref(), "Network.getResponseBody", params).await?;
        let body: Body = serde_json::from_value(answer).map_err(|error| Error::Failed(error.to_string()))?;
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

    fn since_start(&self, event: &Value) -> Option<f64> {
        Some(((event["timestamp"].as_f64()? - self.wire.began) * 1000.0).round().max(0.0))
    }

    fn take_response(&mut self, response: &Value, event: &Value) {
        self.status = response["status"].as_u64();
        self.mime_type = response["mimeType"].as_str().map(str::to_owned);
        self.wire.protocol = text(&response["protocol"]).to_owned();
        self.wire.status_text = text(&response["statusText"]).to_owned();
        self.wire.waited = self.since_start(event);
        add_headers(&mut self.response_headers, &response["headers"]);
    }

    fn take_extra(&mut self, name: &str, event: &Value) {
        self.wire.extras.push(name.to_owned());
        let headers = if name.starts_with("request") { &mut self.request_headers } else { &mut self.response_headers };
        add_headers(headers, &event["headers"]);
    }
}

impl Log {
    fn push(&self, mut request: Request) -> Shared {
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

    fn begin(&self, tab: &Tab, event: &Value, mut request: Request) {
        let id = text(&event["requestId"]);
        request.recorded = true;
        request.started = event["wallTime"].as_f64().map_or(tab.engine.now(), |seconds| (seconds * 1000.0).round());
        request.wire = Wire { id: id.to_owned(), began: event["timestamp"].as_f64().unwrap_or(0.0), ..Wire::default() };
        self.early.borrow_mut().retain(|(name, extra)| {
            let fits = extra["requestId"] == id && !request.wire.extras.contains(name);
            if fits {
                request.take_extra(name, extra);
            }
            !fits
        });
        har::note_start(tab, &self.push(request));
    }

    fn note_extra(&self, name: &str, event: &Value) {
        let steps = self.steps(text(&event["requestId"]));
        if let Some(step) = steps.iter().find(|step| !step.borrow().wire.extras.iter().any(|had| had == name)) {
            return step.borrow_mut().take_extra(name, event);
        }
        let mut early = self.early.borrow_mut();
        early.push_front((name.to_owned(), json!({ "requestId": event["requestId"], "headers": event["headers"] })));
        early.truncate(MAX_EARLY_HEADERS);
    }
}

pub(super) fn observe(tab: &Tab, session: Option<&str>, name: &str, event: &Value) {
    let log = tab.state::<Log>();
    let update = |change: &dyn Fn(&mut Request)| {
        let latest = log.steps(text(&event["requestId"])).pop()?;
        latest.borrow_mut().wire.session = session.map(str::to_owned);
        change(&mut latest.borrow_mut());
        Some(latest)
    };
    match name {
        "requestWillBeSent" if !text(&event["request"]["url"]).starts_with("data:") => {
            if let Some(response) = event.get("redirectResponse") {
                update(&|request| {
                    request.take_response(response, event);
                    (request.duration, request.size) = (request.wire.waited, response["encodedDataLength"].as_f64());
                });
            }
            log.begin(tab, event, announced(event));
        }
        "webSocketCreated" => {
            let (method, url) = (Some("GET".into()), text(&event["url"]).to_owned());
            log.begin(tab, event, Request { method, url, kind: "websocket".into(), ..Request::default() });
        }
        "requestWillBeSentExtraInfo" | "responseReceivedExtraInfo" => log.note_extra(name, event),
        "responseReceived" => drop(update(&|request| request.take_response(&event["response"], event))),
        "webSocketHandshakeResponseReceived" => drop(update(&|request| {
            request.status = event["response"]["status"].as_u64();
            add_headers(&mut request.response_headers, &event["response"]["headers"]);
        })),
        "loadingFailed" => drop(update(&|request| {
            let reasons = [&event["corsErrorStatus"]["corsError"], &event["blockedReason"], &event["errorText"]];
            request.error = reasons.into_iter().find_map(Value::as_str).map(str::to_owned);
            request.duration = request.since_start(event);
        })),
        "loadingFinished" => {
            let finished = update(&|request| {
                (request.duration, request.size) = (request.since_start(event), event["encodedDataLength"].as_f64());
            });
            finished.inspect(|request| har::note_finish(tab, request));
        }
        _ => {}
    }
}

fn announced(event: &Value) -> Request {
    let sent = &event["request"];
    let body = sent["postData"].as_str().filter(|body| body.len() <= MAX_REQUEST_BODY).map(str::to_owned);
    let mut request = Request {
        method: sent["method"].as_str().map(str::to_owned),
        url: text(&sent["url"]).to_owned(),
        kind: event["type"].as_str().unwrap_or("other").to_lowercase(),
        document: text(&event["documentURL"]).to_owned(),
        request_body: body.or_else(|| (sent["hasPostData"] == true).then(|| "(a file, or over 64 KiB)".into())),
        ..Request::default()
    };
    add_headers(&mut request.request_headers, &sent["headers"]);
    request
}

/// Names are in lower case, so that a filter need not know how a server spells them.
fn add_headers(headers: &mut Headers, more: &Value) {
    let more = more.as_object().into_iter().flatten().filter(|(name, _)| !name.starts_with(':'));
    headers.extend(more.map(|(name, value)| (name.to_lowercase(), value.clone())));
}
