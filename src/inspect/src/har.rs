//! Collects the requests of all a lane's tabs, with their bodies, and writes them as HAR 1.2.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, UNIX_EPOCH};

use domshell_browser::devtools::Headers;
use domshell_session::Caller;
use domshell_session::lanes::Lane;
use futures::lock::Mutex;
use serde_json::{Value, json};

use crate::apply::rules_in;
use crate::inspector::InLane;
use crate::intercept::header_list;
use crate::requests::{Exchange, Shared};
use crate::rules::Effect;
use crate::{Inspected, Inspector, setup, text};

pub const MAX_ENTRIES: usize = 5000;
const MAX_BODY: usize = 2 << 20;
const MAX_BODIES: usize = 32 << 20;
const BODY_LIMIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Collected {
    requests: RefCell<Vec<Shared>>,
    body_bytes: Cell<usize>,
    fetching: Mutex<()>,
}

pub fn is_recording(inspector: &Inspector, lane: &Lane) -> bool {
    setup::rules(inspector, lane).iter().any(|rule| matches!(rule.effect, Effect::Har))
}

/// What has been collected within the caller's reach, and whether more came than was kept. It is then forgotten.
pub async fn take(inspector: &Inspector, caller: &Caller) -> (Vec<Exchange>, bool) {
    let (collected, sites) = (&inspector.lane(&caller.lane()).har, caller.sites());
    let _turn = caller.clock().within(BODY_LIMIT, collected.fetching.lock()).await;
    collected.body_bytes.take();
    let all = collected.requests.take();
    let within = all.iter().map(|request| request.borrow().clone()).filter(|request| request.is_within(&sites));
    (within.collect(), all.len() == MAX_ENTRIES)
}

fn collectors(tab: &Inspected) -> Vec<Rc<InLane>> {
    let mut recording = rules_in(tab);
    recording.retain(|rule| matches!(rule.effect, Effect::Har));
    let is_recording = |own: &_| recording.iter().any(|rule| Rc::ptr_eq(own, rule));
    let owns = |lane: &&Rc<Lane>| setup::rules(&tab.inspector, lane).iter().any(is_recording);
    tab.session().lanes.everyone().iter().filter(owns).map(|lane| tab.inspector.lane(lane)).collect()
}

pub(crate) fn note_start(tab: &Inspected, request: &Shared) {
    for lane in collectors(tab).iter().filter(|lane| lane.har.requests.borrow().len() < MAX_ENTRIES) {
        lane.har.requests.borrow_mut().push(request.clone());
    }
}

/// The body is fetched at once, since Chrome drops it when the page is left.
pub(crate) fn note_finish(tab: &Inspected, request: &Shared) {
    let Some(lane) = collectors(tab).pop() else { return };
    let (tab, shared, request) = (tab.clone(), request.clone(), request.borrow().clone());
    if request.size.unwrap_or_default() > MAX_BODY as f64 {
        return;
    }
    tab.clock().clone().spawn(async move {
        let collected = &lane.har;
        let (body, _turn) = futures::join!(request.body_in(&tab), collected.fetching.lock());
        let room = MAX_BODY.min(MAX_BODIES - collected.body_bytes.get());
        if let Some(body) = body.ok().filter(|body| body.body.len() <= room) {
            collected.body_bytes.set(collected.body_bytes.get() + body.body.len());
            shared.borrow_mut().response_body = Some(body);
        }
    });
}

pub fn document(requests: &[Exchange]) -> Value {
    let creator = json!({ "name": "domshell", "version": env!("CARGO_PKG_VERSION") });
    json!({ "log": { "version": "1.2", "creator": creator, "entries": requests.iter().map(entry).collect::<Value>() } })
}

/// Milliseconds since the Unix epoch, in RFC 3339.
fn timestamp(time: f64) -> String {
    const END_OF_9999: f64 = 253_402_300_799_000.0;
    humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(time.clamp(0.0, END_OF_9999) as u64))
        .to_string()
}

fn entry(request: &Exchange) -> Value {
    // Chrome joins repeated headers with line breaks.
    let headers = |headers: &Headers| {
        header_list(headers.iter().flat_map(|(name, all)| text(all).split('\n').map(|value| (name.as_str(), value))))
    };
    let header = |headers: &Headers, name: &str| headers.get(name).cloned().unwrap_or_else(|| "".into());
    let query = url::form_urlencoded::parse(request.url.split_once('?').map_or("", |(_, query)| query).as_bytes());
    let query: Value = query.map(|(name, value)| json!({ "name": name, "value": value })).collect();
    let wait = request.wire.waited.or(request.duration).unwrap_or_default();
    let time = request.duration.unwrap_or_default().max(wait);
    let mut entry = json!({
        "startedDateTime": timestamp(request.started),
        "time": time,
        "request": {
            "method": request.method, "url": request.url, "httpVersion": request.wire.protocol, "cookies": [],
            "headers": headers(&request.request_headers), "queryString": query, "headersSize": -1,
            "bodySize": request.request_body.as_ref().map_or(0, String::len),
        },
        "response": {
            "status": request.status.unwrap_or(0), "statusText": request.wire.status_text,
            "httpVersion": request.wire.protocol, "cookies": [], "headers": headers(&request.response_headers),
            "content": { "size": 0, "mimeType": request.mime_type.as_deref().unwrap_or("x-unknown") },
            "redirectURL": header(&request.response_headers, "location"), "headersSize": -1, "bodySize": -1,
            "_transferSize": request.size, "_error": request.error,
        },
        "cache": {},
        "timings": { "send": 0, "wait": wait, "receive": time - wait },
        "_resourceType": request.kind,
    });
    if let Some(body) = &request.request_body {
        entry["request"]["postData"] =
            json!({ "mimeType": header(&request.request_headers, "content-type"), "text": body });
    }
    if let Some(body) = &request.response_body {
        let content = &mut entry["response"]["content"];
        (content["text"], content["size"]) = (body.body.as_str().into(), body.body.len().into());
        if body.base64_encoded {
            let size = body.body.trim_end_matches('=').len() * 3 / 4;
            (content["encoding"], content["size"]) = ("base64".into(), size.into());
        }
    }
    entry
}
