//! One MCP client: its tool list and its calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anyhow::{Result, anyhow, bail};
use domshell_protocol::tools::{self, ABOUT, EXECUTE, Tool, ToolCall};
use domshell_protocol::{ClientKind, Done, EngineMessage, Hello, Run, RunOptions};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;

use super::link::Link;
use super::presence::LinkSlot;
use super::reply::Reply;
use super::{Server, random_id};
use crate::VERSION;

const DEFAULT_MAX_OUTPUT: usize = 24_000;

type McpRequest = rmcp::service::RequestContext<RoleServer>;

pub struct Session {
    server: Arc<Server>,
    link: Arc<LinkSlot>,
    has_connected: AtomicBool,
    instance: Option<String>,
    next_id: AtomicU64,
}

impl ServerHandler for Session {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("domshell", VERSION))
            .with_instructions(tools::instructions(&self.server.grant))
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
        Ok(match outcome {
            Ok(done) => reply.finish(&done, tool.is(&EXECUTE)).into(),
            Err(error) => reply.fail(&error).into(),
        })
    }
}

impl Session {
    pub(super) fn new(server: Arc<Server>) -> Self {
        Self {
            server,
            link: Arc::default(),
            has_connected: AtomicBool::default(),
            instance: random_id().ok(),
            next_id: AtomicU64::new(1),
        }
    }

    /// A call is sent once. If the link ends under it, it fails, and only the next call connects again.
    async fn run(&self, call: ToolCall, request: &McpRequest, reply: &mut Reply) -> Result<Done> {
        let Some(link) = request.ct.run_until_cancelled(self.link(request)).await.transpose()? else {
            bail!("cancelled")
        };
        let args = &self.server.args.call;
        let options = RunOptions {
            max_output: Some(args.max_output.unwrap_or(DEFAULT_MAX_OUTPUT)).filter(|limit| *limit > 0),
            content_boundaries: args.content_boundaries,
            ..RunOptions::default()
        };
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let mut messages =
            link.start(Run { id, input: call.input, lane: call.lane.unwrap_or_else(|| args.lane()), options })?;
        let mut progress = 0.0;
        while let Some(message) = request.ct.run_until_cancelled(messages.recv()).await {
            match message.ok_or_else(|| anyhow!(link.ending().unwrap_or_default()))? {
                EngineMessage::Output { text, .. } => reply.text += &text,
                EngineMessage::Image { mime, data, .. } => reply.images.push(ContentBlock::image(data, mime)),
                EngineMessage::Progress { message, .. } => {
                    progress += 1.0;
                    if let Some(token) = request.meta.get_progress_token() {
                        let notification = ProgressNotificationParam::new(token, progress).with_message(message);
                        request.peer.notify_progress(notification).await.ok();
                    }
                }
                EngineMessage::Done(done) => return Ok(done),
                _ => {}
            }
        }
        link.cancel(id);
        bail!("cancelled")
    }

    async fn link(&self, request: &McpRequest) -> Result<Arc<Link>> {
        let mut current = self.link.lock().await;
        if let Some(link) = current.as_ref().filter(|link| link.ending().is_none()) {
            return Ok(link.clone());
        }
        let name = request.client_info().map_or("MCP client".into(), |info| info.name);
        let server = self.server.clone();
        server.presence.enrol(&request.extensions, &self.link);
        let (instance, resumes) = (self.instance.clone(), self.has_connected.load(Ordering::Relaxed));
        let hello = Hello { instance, resumes, ..Hello::new(ClientKind::Mcp, &name, server.grant.clone()) };
        let link = tokio::task::spawn_blocking(move || Link::connect(server, hello)).await??;
        self.has_connected.store(true, Ordering::Relaxed);
        Ok(current.insert(Arc::new(link)).clone())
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
