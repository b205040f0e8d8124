//! Noticing that an HTTP client has gone. Many never end their session, but their event stream closes with them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method};
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::BodyExt;
use rmcp::model::Extensions;

use super::Server;
use super::link::Link;
use crate::waiting::locked;

pub const SESSION_HEADER: &str = "mcp-session-id";

pub type LinkSlot = tokio::sync::Mutex<Option<Arc<Link>>>;

/// The link of each HTTP session, by the session's id.
#[derive(Default)]
pub struct Presence(Mutex<HashMap<String, Weak<LinkSlot>>>);

impl Presence {
    pub fn enrol(&self, request: &Extensions, link: &Arc<LinkSlot>) {
        if let Some(session) = request.get::<Parts>().and_then(|http| session_of(&http.headers)) {
            let mut all = locked(&self.0);
            all.retain(|_, link| link.strong_count() > 0);
            all.insert(session, Arc::downgrade(link));
        }
    }
}

fn session_of(headers: &HeaderMap) -> Option<String> {
    Some(headers.get(SESSION_HEADER)?.to_str().ok()?.to_owned())
}

/// Lets go of a session's link, and so of its place in the browser. Its next call, if one comes, connects again.
struct Departure(Arc<Server>, String);

impl Drop for Departure {
    fn drop(&mut self) {
        let slot = locked(&self.0.presence.0).get(&self.1).and_then(Weak::upgrade);
        // A link that is being made, or that carries a call, is in use.
        if let Some(mut link) = slot.as_ref().and_then(|slot| slot.try_lock().ok()) {
            link.take_if(|link| Arc::strong_count(link) == 1);
        }
    }
}

pub(super) async fn watch_streams(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let session = session_of(request.headers()).filter(|_| request.method() == Method::GET);
    let response = next.run(request).await;
    let Some(session) = session.filter(|_| response.status().is_success()) else { return response };
    let departure = Departure(server, session);
    response.map(|body| {
        Body::new(body.map_frame(move |frame| {
            let _lives_with_the_stream = &departure;
            frame
        }))
    })
}
