//! Which of a tab's requests are still open.

use std::cell::RefCell;
use std::collections::HashSet;
use std::future::ready;
use std::time::Duration;

use futures::StreamExt;

use crate::devtools::Notice;
use crate::fault::Result;
use crate::{Event, Stage, TOP_FRAME, Tab};

/// Only those that began while the debugger was attached.
#[derive(Default)]
pub(super) struct OpenRequests(RefCell<HashSet<String>>);

impl OpenRequests {
    pub fn observe(&self, event: &Event) {
        match event {
            Event::Detached { .. } | Event::Navigation { frame: TOP_FRAME, stage: Stage::Started, .. } => {
                self.0.take();
            }
            // An event stream never ends, and a frame's document ends in another session.
            Event::Devtools { notice: Notice::RequestSent(sent), .. }
                if !matches!(sent.kind.as_deref(), Some("EventSource" | "Document")) =>
            {
                self.0.borrow_mut().insert(sent.request_id.clone());
            }
            Event::Devtools { notice: Notice::LoadingFinished(ended) | Notice::LoadingFailed(ended), .. } => {
                self.0.borrow_mut().remove(&ended.request_id);
            }
            _ => {}
        }
    }
}

impl Tab {
    /// Until no request is open, and the network has been silent for `quiet`.
    pub async fn until_network_idle(&self, quiet: Duration) -> Result<()> {
        let is_traffic = |event: &Event| matches!(event, Event::Devtools { notice, .. } if notice.is_traffic());
        let mut traffic = self.events().filter(|event| ready(is_traffic(event)));
        self.attach().await?;
        let is_any_open = || !self.state.open_requests.0.borrow().is_empty();
        while self.clock().within(quiet, traffic.next()).await.is_some() || is_any_open() {}
        Ok(())
    }
}
