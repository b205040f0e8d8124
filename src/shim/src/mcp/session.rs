//! One MCP client: its tool list and its calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use domshell_protocol::tools::{self, ABOUT, EXECUTE, Tool, ToolCall};
use domshell_protocol::{ClientKind, Done, Hello, Run, RunOptions};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, CancelledNotificationParam, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::NotificationContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tokio::time::{Instant, timeout};

use super::call::{Call, McpRequest};
use super::link::Link;
use super::presence::LinkSlot;
use super::reply::Reply;
use super::unseen::Unseen;
use super::{NO_DISPLAY, Server};
use crate::{VERSION, random_id};

const DEFAULT_MAX_OUTPUT: usize = 24_000;

/// What a call must have left of its limit once the browser answers.
const TIME_TO_RUN: Duration = Duration::from_secs(10);

pub struct Session {
    server: Arc<Server>,
    link: Arc<LinkSlot>,
    has_connected: Arc<AtomicBool>,
    unseen: Unseen,
    instance: Option<String>,
    next_id: AtomicU64,
}

impl ServerHandler for Session {
    fn get_info(&self) -> ServerConfig {
        let mut instructions = tools::instructions(&self.server.grant);
        if self.server.lacks_display {
            instructions.extend([" ", NO_DISPLAY]);
        }
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("domshell", VERSION))
            .with_instructions(instructions)
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, _: McpRequest) -> Result<ListToolsResult, ErrorData> {
        let args = &self.server.args.server;
        let listings = tools::listed(args.granular, &args.tools).map(|tool| tool.listing(&self.server.grant));
        let tools = serde_json::from_value(listings.collect());
        tools.map(ListToolsResult::with_all_items).map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        request: McpRequest,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = Tool::named(&params.name) else {
            let message = format!("there is no tool '{}'; domshell_execute runs any command", params.name);
            return Err(ErrorData::invalid_params(message, None));
        };
        if tool.is(&ABOUT) {
            return Ok(self.about(&request).await.into());
        }
        let mut reply = Reply::default();
        let outcome = match tool.call(&params.arguments.unwrap_or_default()) {
            Ok(call) => self.run(call, &request, &mut reply).await,
            Err(message) => Err(anyhow!(message)),
        };
        let Some(outcome) = outcome.transpose() else { return Ok(reply.fail(&anyhow!("cancelled")).into()) };
        reply.preamble = self.unseen.take().await;
        self.unseen.note_reply(request.id.clone(), &reply);
        if request.ct.is_cancelled() {
            self.unseen.note_cancellation(&request.id);
        }
        Ok(match outcome {
            Ok(done) => reply.finish(&done, tool.is(&EXECUTE)).into(),
            Err(error) => reply.fail(&error).into(),
        })
    }

    async fn on_cancelled(&self, cancelled: CancelledNotificationParam, _: NotificationContext<RoleServer>) {
        cancelled.request_id.inspect(|id| self.unseen.note_cancellation(id));
    }
}

impl Session {
    pub(super) fn new(server: Arc<Server>) -> Self {
        Self {
            server,
            link: Arc::default(),
            has_connected: Arc::default(),
            unseen: Unseen::default(),
            instance: random_id().ok(),
            next_id: AtomicU64::new(1),
        }
    }

    /// A call is sent once. If the link ends under it, it fails, and only the next call connects again.
    /// `None` if the client has cancelled it.
    async fn run(&self, call: ToolCall, request: &McpRequest, reply: &mut Reply) -> Result<Option<Done>> {
        let deadline = Instant::now() + self.server.args.server.call_limit();
        let Some(link) = request.ct.run_until_cancelled(self.link(request)).await.transpose()? else {
            return Ok(None);
        };
        let args = &self.server.args.call;
        let options = RunOptions {
            max_output: Some(args.max_output.unwrap_or(DEFAULT_MAX_OUTPUT)).filter(|limit| *limit > 0),
            content_boundaries: args.content_boundaries,
            time_limit_ms: Some(deadline.duration_since(Instant::now()).as_millis().try_into()?),
            ..RunOptions::default()
        };
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let run = Run { id, input: call.input, lane: call.lane.unwrap_or_else(|| args.lane()), options };
        let mut call = Call::start(link, run)?;
        let outcome = request.ct.run_until_cancelled(call.follow(request, deadline, reply)).await;
        if outcome.is_none() {
            self.unseen.add(call.cancel(std::mem::take(reply)));
        }
        outcome.transpose()
    }

    /// Gives up while a call still has time to run. The attempt goes on, for the next call.
    async fn link(&self, request: &McpRequest) -> Result<Arc<Link>> {
        let limit = self.server.args.server.call_limit();
        timeout(limit - TIME_TO_RUN.min(limit / 2), self.await_link(request)).await.unwrap_or_else(|_| {
            bail!("the browser is still starting, or is slow to answer. Nothing has run; send the same call again")
        })
    }

    async fn await_link(&self, request: &McpRequest) -> Result<Arc<Link>> {
        let mut current = self.link.clone().lock_owned().await;
        if let Some(link) = current.as_ref().filter(|link| link.ending().is_none()) {
            return Ok(link.clone());
        }
        let name = request.client_info().map_or("MCP client".into(), |info| info.name);
        let (server, has_connected) = (self.server.clone(), self.has_connected.clone());
        server.presence.enrol(&request.extensions, &self.link);
        let (instance, resumes) = (self.instance.clone(), has_connected.load(Ordering::Relaxed));
        let hello = Hello { instance, resumes, ..Hello::new(ClientKind::Mcp, &name, server.grant.clone()) };
        let connect = move || {
            let link = Link::connect(server, hello)?;
            has_connected.store(true, Ordering::Relaxed);
            Ok(current.insert(Arc::new(link)).clone())
        };
        tokio::task::spawn_blocking(connect).await?
    }

    /// DOMShell's fields, then ours.
    async fn about(&self, request: &McpRequest) -> CallToolResult {
        let link = self.link(request).await;
        let connected = link.as_ref().ok();
        let about = json!({
            "mcp_server_version": VERSION,
            "extension_bridged": connected.is_some(),
            "extension_version": connected.map(|link| &link.extension_version),
            "extension_grouping": connected.is_some(),
            "extension_connected_at": connected.map(|link| humantime::format_rfc3339_millis(link.connected_at).to_string()),
            "ws_bridge_port": null,
            "ws_bridge_host": null,
            "mcp_port": self.server.http_port.get(),
            "browser": self.server.browser.get(),
            "grant": self.server.grant,
            "problem": link.as_ref().err().map(|error| format!("{error:#}")),
        });
        CallToolResult::success(vec![ContentBlock::text(about.to_string())])
    }
}
