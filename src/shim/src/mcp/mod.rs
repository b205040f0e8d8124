//! The MCP server, on stdio and on streamable HTTP.

mod audit;
mod call;
mod http;
mod link;
mod presence;
mod proxy;
mod reply;
mod session;
mod unseen;

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use domshell_protocol::Grant;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use self::audit::AuditLog;
use self::session::Session;
use crate::args::ClientArgs;
use crate::client::files::Files;
use crate::home::Home;
use crate::{launch, note, processes};

const NO_DISPLAY: &str = "There is no display, so a launched browser has no window.";

#[derive(Clone, Copy, PartialEq)]
pub enum Transport {
    /// And HTTP besides, given `--mcp-port`.
    Stdio,
    Http,
    /// Stdio, passed on to an HTTP server if one is there.
    Proxy,
}

/// What all of one process's sessions share.
struct Server {
    home: Home,
    args: ClientArgs,
    grant: Grant,
    lacks_display: bool,
    files: Files,
    audit: AuditLog,
    /// The browser of the first call. When it goes away, no other may take its place.
    browser: OnceLock<String>,
    http_port: OnceLock<u16>,
    presence: presence::Presence,
}

pub fn run(home: &Home, args: ClientArgs, transport: Transport) -> Result<()> {
    if let Some(port) = proxy::server_port(home, &args, transport)? {
        return proxy::run(port, args.server.token());
    }
    let mut home = home.clone();
    if transport != Transport::Http {
        home.system.restore_desktop(processes::ancestor_variables());
    }
    let lacks_display = args.browser.launch && launch::lacks_display(&home, &args.browser.options);
    if lacks_display {
        note(format_args!("{NO_DISPLAY} For a window, give the server DISPLAY or WAYLAND_DISPLAY"));
    }
    let server = Arc::new(Server {
        lacks_display,
        grant: args.grant.for_mcp(),
        files: args.grant.files.as_deref().map_or(Ok(Files::Nowhere), Files::under)?,
        audit: AuditLog::open(&home, args.server.log_file.as_deref())?,
        home,
        args,
        browser: OnceLock::new(),
        http_port: OnceLock::new(),
        presence: Default::default(),
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(serve(server, transport));
    // A thread may still be reading standard input or waiting for a browser.
    runtime.shutdown_background();
    outcome
}

async fn serve(server: Arc<Server>, transport: Transport) -> Result<()> {
    let wants_http = transport == Transport::Http || server.args.server.mcp_port.is_some();
    let http = if wants_http { Some(tokio::spawn(http::listen(server.clone()).await?)) } else { None };
    let had_client = transport != Transport::Http && serve_stdio(server).await?;
    match http {
        Some(http) if !had_client => Ok(http.await??),
        _ => Ok(()),
    }
}

/// Tells whether a client spoke before the input ended.
async fn serve_stdio(server: Arc<Server>) -> Result<bool> {
    match Session::new(server).serve((tokio::io::stdin(), tokio::io::stdout())).await {
        Ok(running) => Ok(running.waiting().await.map(|_| true)?),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
