//! A lane's performance trace.

use domshell_session::Caller;
use domshell_session::error::Result;

use crate::Inspector;

pub async fn start(inspector: &Inspector, caller: &Caller, categories: &[&str]) -> Result<()> {
    let trace = caller.whole_browser().await?.start_trace(&caller.current_tab().await?, categories).await?;
    inspector.lane(&caller.lane()).trace.replace(Some(trace));
    Ok(())
}

/// The trace as JSON and whether its end is missing, or `None` if the lane is taking none.
pub async fn stop(inspector: &Inspector, caller: &Caller) -> Result<Option<(String, bool)>> {
    let whole_browser = caller.whole_browser().await?;
    let Some(trace) = inspector.lane(&caller.lane()).trace.take() else { return Ok(None) };
    whole_browser.finish_trace(trace).await.map(Some)
}
