//! Other extensions' frames, beside which Chrome allows no debugger. They are lifted out while it is in use.

use std::time::Duration;

use domshell_probe::{LiftForeignFrames, Method};
use futures::future::join_all;

use super::probe::decode;
use crate::fault::Result;
use crate::{Fault, Tab};

const ANSWER_LIMIT: Duration = Duration::from_secs(1);
/// The probe puts them back by itself, unless it is asked again in time.
const RENEWAL: Duration = Duration::from_millis(700);
/// Chrome learns a moment later that a frame is gone.
const ATTEMPTS: usize = 10;
const PAUSE: Duration = Duration::from_millis(30);

/// Whether such a frame may be the cause. One ends the session as soon as it starts to load.
pub(super) fn may_have_intruded(fault: &Fault) -> bool {
    matches!(fault, Fault::DebuggerBesideOtherExtension | Fault::DebuggerEnded | Fault::DebuggerGone)
}

impl Tab {
    /// After an attempt that has ended in `fault`.
    pub(super) async fn attach_without_foreign_frames(&self, fault: Fault) -> Result<()> {
        let mut outcome = Err(fault);
        for _ in 0..ATTEMPTS {
            if !outcome.as_ref().is_err_and(may_have_intruded) || !self.lift_foreign_frames().await {
                break;
            }
            self.clock().sleep(PAUSE).await;
            outcome = self.open_session().await;
        }
        let tab = self.clone();
        self.clock().spawn(async move {
            tab.clock().sleep(RENEWAL).await;
            while tab.is_debugger_used_within(RENEWAL) && tab.lift_foreign_frames().await {
                tab.clock().sleep(RENEWAL).await;
            }
        });
        outcome
    }

    /// False if the tab has none.
    pub(super) async fn lift_foreign_frames(&self) -> bool {
        let frames = self.frames().await.unwrap_or_default();
        let lifts = frames.iter().map(async |frame| {
            // Not `probe`, whose fallback leads back to attaching.
            let answer = self.browser.probe.call(self.id, frame.frame_id, LiftForeignFrames::NAME, "null");
            self.clock()
                .within(ANSWER_LIMIT, answer)
                .await
                .and_then(Result::ok)
                .is_some_and(|it| decode(&it) == Ok(true))
        });
        join_all(lifts).await.contains(&true)
    }
}
