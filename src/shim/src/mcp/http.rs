//! Streamable HTTP at `/mcp`, behind a token and checks of Host and Origin.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::body::{Body, to_bytes};
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::{Value, json};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;

use super::session::Session;
use super::{Server, presence, proxy};
use crate::note;
use crate::random_id;
use crate::waiting::locked;

/// These touch no browser, and DOMShell's clients send them without a token.
const OPEN_METHODS: [&str; 6] =
    ["initialize", "server/discover", "tools/list", "ping", "notifications/initialized", "notifications/cancelled"];

/// How much of a body is read from someone without the token.
const OPEN_BODY_BYTES: usize = 64 * 1024;

const SESSION_IDLE_LIMIT: Duration = Duration::from_secs(60 * 60);

/// Any web page can send requests here, and a line for each would push the real entries out of the audit log.
const REJECTIONS_LOGGED_EVERY: Duration = Duration::from_secs(60);

struct Gate {
    token: String,
    server: Arc<Server>,
    rejection_logged: Mutex<Option<Instant>>,
}

impl Gate {
    fn log_rejection(&self) {
        let mut logged = locked(&self.rejection_logged);
        if logged.is_none_or(|then| then.elapsed() >= REJECTIONS_LOGGED_EVERY) {
            *logged = Some(Instant::now());
            self.server.audit.record("REJECTED: HTTP request without the right token (logged once a minute)");
        }
    }
}

/// Opens the port, and gives the future that serves it.
pub(super) async fn listen(server: Arc<Server>) -> Result<impl Future<Output = io::Result<()>> + use<>> {
    let args = &server.args.server;
    let (host, port) = (args.host(), args.http_port()?);
    let listener = TcpListener::bind((host.as_str(), port))
        .await
        .with_context(|| format!("cannot listen on {host} port {port}; choose another with --mcp-port"))?;
    let address = listener.local_addr()?;
    server.http_port.get_or_init(|| address.port());
    proxy::remember_limits(&server.home, address.port(), &server.grant)?;

    let token = args.token().map_or_else(random_id, Ok)?;
    let query = if args.token().is_some() { String::new() } else { format!("?token={token}") };
    note(format!("serving MCP at http://{address}/mcp{query}"));
    let mut hosts = vec!["localhost".to_owned(), "127.0.0.1".to_owned(), "[::1]".to_owned()];
    if !address.ip().is_loopback() {
        note("other machines can reach this address, and the token travels unencrypted");
        hosts.push("host.docker.internal".to_owned());
    }
    hosts.push(if host.contains(':') { format!("[{host}]") } else { host });
    let origins: Vec<_> = hosts.iter().map(|host| format!("http://{host}:{}", address.port())).collect();
    let config = StreamableHttpServerConfig::default()
        .with_allowed_hosts(hosts)
        .with_allowed_origins(origins)
        .with_sse_retry(None);

    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(SESSION_IDLE_LIMIT);
    // Simple clients read the first event as the reply, so no empty one may come before it.
    sessions.session_config.sse_retry = None;
    let gate = Arc::new(Gate { token, server: server.clone(), rejection_logged: Mutex::default() });
    let watch = from_fn_with_state(server.clone(), presence::watch_streams);
    let service = StreamableHttpService::new(move || Ok(Session::new(server.clone())), Arc::new(sessions), config);
    let router = Router::new()
        .nest_service("/mcp", service)
        .route_layer(watch)
        .route_layer(from_fn_with_state(gate, authenticate));
    // Without this, a reply in several small writes waits 40 ms for an acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(listener, router).into_future())
}

async fn authenticate(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    if presented_tokens(&request).any(|token| token.as_bytes().ct_eq(gate.token.as_bytes()).into()) {
        return next.run(request).await;
    }
    let (head, body) = request.into_parts();
    let body = to_bytes(body, OPEN_BODY_BYTES).await.unwrap_or_default();
    let message: Value = serde_json::from_slice(&body).unwrap_or_default();
    if head.method == "POST" && OPEN_METHODS.iter().any(|method| message["method"] == *method) {
        // What was checked is what goes on, so that no second reading can find another method in it.
        return next.run(Request::from_parts(head, Body::from(message.to_string()))).await;
    }
    gate.log_rejection();
    let advice = "Unauthorized: send the server's token as `Authorization: Bearer TOKEN` or `?token=TOKEN`";
    let error = json!({ "jsonrpc": "2.0", "id": message["id"], "error": { "code": -32000, "message": advice } });
    (StatusCode::UNAUTHORIZED, Json(error)).into_response()
}

fn presented_tokens(request: &Request) -> impl Iterator<Item = String> + use<> {
    let authorization = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let bearer = authorization
        .and_then(|value| value.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let query = Query::<HashMap<String, String>>::try_from_uri(request.uri()).ok();
    bearer
        .map(|(_, token)| token.trim().to_owned())
        .into_iter()
        .chain(query.and_then(|mut query| query.remove("token")))
}
