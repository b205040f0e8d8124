//! Chrome's performance trace, which also carries the CPU profile, since extensions are denied the Profiler domain.

use futures::StreamExt;

use crate::devtools::Notice;
use crate::devtools::methods::{CloseStream, EndTrace, ReadStream, StartTrace, TraceConfig};
use crate::fault::Result;
use crate::{DebuggerHold, Event, Fault, Tab};

/// Chrome's own buffer; the JSON made from it is several times larger.
const BUFFER_KIB: usize = 16 << 10;
const MAX_MIB: usize = 128;

/// A trace that is being taken.
pub struct Trace {
    tab: Tab,
    _hold: DebuggerHold,
}

impl Tab {
    pub async fn start_trace(&self, categories: &[&str]) -> Result<Trace> {
        let trace_config = TraceConfig {
            record_mode: "recordUntilFull",
            trace_buffer_size_in_kb: BUFFER_KIB,
            included_categories: categories,
            excluded_categories: &["*"],
        };
        self.devtools(StartTrace { transfer_mode: "ReturnAsStream", trace_config }).await?;
        Ok(Trace { tab: self.clone(), _hold: self.hold_debugger() })
    }
}

impl Trace {
    /// The trace as JSON, and whether its end is missing.
    pub async fn finish(self) -> Result<(String, bool)> {
        let mut events = self.tab.events();
        self.tab.send(None, EndTrace {}).await.map_err(|_| Fault::TraceLost)?;
        let complete = loop {
            match events.next().await.as_deref() {
                Some(Event::Devtools { notice: Notice::TraceComplete(complete), .. }) => break complete.clone(),
                Some(Event::Detached { .. }) | None => return Err(Fault::TraceUnread),
                _ => {}
            }
        };
        let json = self.read(&complete.stream).await;
        drop(self.tab.send(None, CloseStream { handle: &complete.stream }).await);
        Ok((json?, complete.data_loss_occurred))
    }

    async fn read(&self, handle: &str) -> Result<String> {
        let mut all = String::new();
        while all.len() <= MAX_MIB << 20 {
            let piece = self.tab.send(None, ReadStream { handle, size: 4 << 20 }).await?;
            all += &piece.data;
            if piece.eof != Some(false) {
                return Ok(all);
            }
        }
        Err(Fault::TraceTooLarge(MAX_MIB))
    }
}
