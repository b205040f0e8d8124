//! Stdio passed on to a running HTTP server, whose permissions then apply.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use domshell_protocol::{Grant, LaneChoice};
use serde_json::{Value, json};
use ureq::http::{Request, Response, StatusCode, request};
use ureq::{Agent, Body};

use super::Transport;
use super::presence::SESSION_HEADER;
use crate::args::ClientArgs;
use crate::home::Home;
use crate::waiting::{locked, poll};
use crate::{note, say};

const SERVER_ERROR: i32 = -32000;
const METHOD_NOT_FOUND: i32 = -32601;

/// How long calls may still take after the input has ended. Ending the session then stops them.
const LAST_REPLIES: Duration = Duration::from_secs(5);

/// The port to pass calls to. `None` when this process is to serve them itself.
pub fn server_port(home: &Home, args: &ClientArgs, transport: Transport) -> Result<Option<u16>> {
    let port = match (transport, args.server.port) {
        (Transport::Proxy, None) => args.server.http_port()?,
        (Transport::Proxy | Transport::Stdio, Some(port)) => port,
        _ => return Ok(None),
    };
    // A server could not honour permissions that were given here.
    if args.grant.are_given() || args.server.mcp_port.is_some() {
        return Ok(None);
    }
    if limits_marker(home, port).exists() || TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok() {
        ensure!(
            args.call.lane() == LaneChoice::Shared && args.browser.browser.as_deref().is_none_or(str::is_empty),
            "the server on port {port} chooses the lane and the browser; give --session and --browser to it instead"
        );
        return Ok(Some(port));
    }
    note(format!("no server on port {port}, so this process serves by itself, read-only; --allow-write widens that"));
    Ok(None)
}

/// While a server that limits reading is down, its proxies must fail rather than serve without those limits.
pub fn remember_limits(home: &Home, port: u16, grant: &Grant) -> Result<()> {
    if grant.domains.is_some() || grant.lanes_only {
        home.create()?;
        fs::write(limits_marker(home, port), "")?;
    } else {
        fs::remove_file(limits_marker(home, port)).ok();
    }
    Ok(())
}

fn limits_marker(home: &Home, port: u16) -> PathBuf {
    home.run().join(format!("port-{port}.limited"))
}

pub fn run(port: u16, token: Option<String>) -> Result<()> {
    let agent = Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0).build().into();
    let (handshake, session, awaited) = Default::default();
    let proxy = Arc::new(Proxy { agent, port, token, handshake, session, awaited });
    note(format!("passing calls to the server on port {port}, whose flags apply"));
    for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let Ok(message) = serde_json::from_slice::<Value>(&line) else { continue };
        locked(&proxy.awaited).extend(message.get("id").cloned());
        match message["method"].as_str().unwrap_or_default() {
            // Only calls take long, and a cancellation must be able to overtake one.
            "tools/call" => {
                let proxy = proxy.clone();
                thread::spawn(move || proxy.relay(&message));
                continue;
            }
            // Without a session a cancellation would not find its call, so the client must fall back on one.
            "server/discover" => {
                proxy.fail(&message, METHOD_NOT_FOUND, "the proxy needs `initialize`");
                continue;
            }
            "initialize" | "notifications/initialized" => locked(&proxy.handshake).push(message.clone()),
            "notifications/cancelled" => drop(locked(&proxy.awaited).remove(&message["params"]["requestId"])),
            _ => {}
        }
        proxy.relay(&message);
    }
    poll(LAST_REPLIES, || locked(&proxy.awaited).is_empty().then_some(()));
    if locked(&proxy.session).is_some() {
        proxy.agent.run(proxy.request("DELETE").body(())?).ok();
    }
    Ok(())
}

struct Proxy {
    agent: Agent,
    port: u16,
    token: Option<String>,
    /// The client's opening messages, which open a new session after the server has restarted.
    handshake: Mutex<Vec<Value>>,
    session: Mutex<Option<String>>,
    /// The ids of the requests that the client still wants a reply to.
    awaited: Mutex<HashSet<Value>>,
}

impl Proxy {
    fn relay(&self, message: &Value) {
        match self.exchange(message) {
            Ok(()) => drop(locked(&self.awaited).remove(&message["id"])),
            Err(error) => self.fail(message, SERVER_ERROR, &format!("{error:#}")),
        }
    }

    fn fail(&self, request: &Value, code: i32, reason: &str) {
        let mut awaited = locked(&self.awaited);
        if let Some(id) = awaited.take(&request["id"]) {
            say(json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": reason } })).ok();
        }
    }

    fn exchange(&self, message: &Value) -> Result<()> {
        let mut response = self.post(message)?;
        // The server has turned the message away unread, so sending it again repeats nothing.
        if response.status() == StatusCode::NOT_FOUND && locked(&self.session).take().is_some() {
            for opening in locked(&self.handshake).iter() {
                self.post(opening)?.into_body().read_to_vec()?;
            }
            response = self.post(message)?;
        }
        let status = response.status();
        let mut refusal = String::new();
        for line in BufReader::new(response.into_body().into_reader()).lines().map_while(Result::ok) {
            let Ok(reply) = serde_json::from_str::<Value>(line.strip_prefix("data:").unwrap_or(&line)) else {
                refusal = line;
                continue;
            };
            say(&reply)?;
            if reply.get("method").is_none() {
                return Ok(());
            }
        }
        if !status.is_success() {
            bail!("the server on port {} answered {status}: {refusal}", self.port);
        }
        bail!("the server on port {} stopped before it answered; the call was not repeated", self.port)
    }

    fn post(&self, message: &Value) -> Result<Response<Body>> {
        let response = self.agent.run(self.request("POST").body(message.to_string())?);
        let response =
            response.with_context(|| format!("no answer on port {}; start `domshell serve` there", self.port))?;
        if let Some(session) = response.headers().get(SESSION_HEADER) {
            *locked(&self.session) = Some(session.to_str()?.to_owned());
        }
        if message["method"] == "notifications/initialized" {
            self.stay_present();
        }
        Ok(response)
    }

    /// The server sees this stream close however the proxy ends, and then frees the client's place.
    fn stay_present(&self) {
        if let Some(stream) = self.request("GET").body(()).ok().and_then(|request| self.agent.run(request).ok()) {
            thread::spawn(move || io::copy(&mut stream.into_body().into_reader(), &mut io::sink()));
        }
    }

    fn request(&self, method: &str) -> request::Builder {
        let headers = [
            ("accept", Some("application/json, text/event-stream".to_owned())),
            ("content-type", Some("application/json".to_owned())),
            ("authorization", self.token.as_ref().map(|token| format!("Bearer {token}"))),
            (SESSION_HEADER, locked(&self.session).clone()),
        ];
        let request = Request::builder().method(method).uri(format!("http://127.0.0.1:{}/mcp", self.port));
        let present = headers.into_iter().filter_map(|(name, value)| Some((name, value?)));
        present.fold(request, |request, (name, value)| request.header(name, value))
    }
}
