//! Puts axe-core beside the probe, for the probe's methods that need it.

use std::time::Duration;

use domshell_probe::{HasAxe, Method};

use crate::devtools::methods::Evaluate;
use crate::fault::Result;
use crate::{FrameId, TOP_FRAME, Tab};

const AXE: &str = "axe.js";
/// axe takes long over a long page, and does not yield.
pub const AUDIT_LIMIT: Duration = Duration::from_secs(120);

impl Tab {
    pub async fn probe_with_axe<M: Method>(&self, frame: FrameId, method: &M) -> Result<M::Reply> {
        self.load_axe(frame).await?;
        self.probe_within(AUDIT_LIMIT, frame, method).await
    }

    async fn load_axe(&self, frame: FrameId) -> Result<()> {
        if self.probe(frame, &HasAxe).await? {
            return Ok(());
        }
        match self.guard(AUDIT_LIMIT, self.browser.inject_beside_probe(self.id, frame, AXE)).await {
            Err(_) if frame == TOP_FRAME && self.shuts_out_content_scripts().await => {
                let (expression, context_id) = (&self.browser.own_file(AXE).await?, Some(self.debugger_world().await?));
                self.devtools(Evaluate { expression, context_id, ..Evaluate::default() }).await.map(drop)
            }
            outcome => outcome,
        }
    }
}
