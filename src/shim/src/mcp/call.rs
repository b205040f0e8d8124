//! One call on its way through the engine.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use domshell_protocol::{Done, EngineMessage, Run};
use rmcp::RoleServer;
use rmcp::model::{ContentBlock, ProgressNotificationParam};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, timeout, timeout_at};

use super::link::Link;
use super::reply::Reply;

/// How long the engine may take to end a call that is over its time or cancelled.
const GRACE: Duration = Duration::from_secs(3);

pub type McpRequest = rmcp::service::RequestContext<RoleServer>;

pub struct Call {
    id: u64,
    link: Arc<Link>,
    messages: UnboundedReceiver<EngineMessage>,
}

impl Call {
    pub fn start(link: Arc<Link>, run: Run) -> Result<Self> {
        Ok(Self { id: run.id, messages: link.start(run)?, link })
    }

    /// The engine stops the call at `deadline`. If it is stuck, the client still hears how far the call got.
    pub async fn follow(&mut self, request: &McpRequest, deadline: Instant, reply: &mut Reply) -> Result<Done> {
        if let Ok(outcome) = timeout_at(deadline + GRACE, self.collect(Some(request), reply)).await {
            return outcome;
        }
        self.link.cancel(self.id);
        bail!(
            "out of time, and the browser does not answer. It has been told to stop, but more may have run than is \
             shown here; look before you try again"
        )
    }

    /// Gives all that the call has printed. `reply` is what it had printed before.
    pub async fn cancel(mut self, mut reply: Reply) -> String {
        self.link.cancel(self.id);
        if !matches!(timeout(GRACE, self.collect(None, &mut reply)).await, Ok(Ok(_))) {
            reply.text += "\nThe browser did not confirm the stop, so more may have run.";
        }
        reply.text
    }

    async fn collect(&mut self, listener: Option<&McpRequest>, reply: &mut Reply) -> Result<Done> {
        let mut progress = 0.0;
        loop {
            match self.messages.recv().await.ok_or_else(|| anyhow!(self.link.ending().unwrap_or_default()))? {
                EngineMessage::Output { text, .. } => reply.text += &text,
                EngineMessage::Image { mime, data, .. } => reply.images.push(ContentBlock::image(data, mime)),
                EngineMessage::Progress { message, .. } => {
                    progress += 1.0;
                    if let Some((request, token)) = listener.and_then(|it| Some((it, it.meta.get_progress_token()?))) {
                        let notification = ProgressNotificationParam::new(token, progress).with_message(message);
                        request.peer.notify_progress(notification).await.ok();
                    }
                }
                EngineMessage::Done(done) => return Ok(done),
                _ => {}
            }
        }
    }
}
