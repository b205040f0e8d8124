//! What `wait` and `expect` share: looking again and again, and what both look at.

use std::time::Duration;

use domshell_browser::TOP_FRAME;
use domshell_probe::{Readiness, ReadyState};
use domshell_session::reach::Tab;
use globset::GlobBuilder;

use crate::command::Scope;
use crate::commands::prelude::*;

pub const MAX_WAIT: Duration = Duration::from_secs(120);
pub const SLOWEST_POLL: Duration = Duration::from_millis(150);
const FIRST_POLL: Duration = Duration::from_millis(10);

/// Repeats `look` until it gives something or fails. The caller sets the limit.
pub async fn poll<T>(cx: &Context<'_>, awaited: &str, mut look: impl AsyncFnMut() -> Result<Option<T>>) -> Result<T> {
    let mut interval = FIRST_POLL;
    loop {
        if let Some(found) = look().await? {
            return Ok(found);
        }
        if interval == FIRST_POLL {
            cx.call.progress(&format!("waiting for {awaited}"));
        }
        cx.clock().sleep(interval).await;
        interval = SLOWEST_POLL.min(interval * 3 / 2);
    }
}

pub fn parse_timeout(typed: &str) -> Result<Duration, String> {
    let number = typed.trim_end_matches("ms").trim_end_matches('s');
    let amount: f64 = number.parse().map_err(|_| "give seconds, such as 10, or milliseconds, such as 500ms")?;
    let is_millis = typed.ends_with("ms") || (number == typed && amount > MAX_WAIT.as_secs_f64());
    let timeout = Duration::try_from_secs_f64(if is_millis { amount / 1000.0 } else { amount }).ok();
    timeout.filter(|timeout| *timeout <= MAX_WAIT).ok_or_else(|| format!("a wait lasts 0 to {} s", MAX_WAIT.as_secs()))
}

/// The current address, and whether `pattern` is a part of it or a glob for it.
pub async fn match_address(cx: &Scope, pattern: &str) -> Result<(String, bool)> {
    let info = cx.current_tab().await?.info().await?;
    // Only `*` is special: addresses are full of `?` and brackets.
    let glob = pattern.split('*').map(globset::escape).collect::<Vec<_>>().join("*").replace("**", "*");
    let glob =
        GlobBuilder::new(&glob).backslash_escape(false).build().map_err(|error| Error::Usage(error.to_string()))?;
    // Masked first, or a series of patterns would spell out a secret.
    let shown = cx.session.redactor.address(&info.url);
    let matches = shown.contains(pattern) || glob.compile_matcher().is_match(&shown);
    Ok((shown, matches))
}

/// A page that is about to be replaced counts as loading.
pub async fn readiness(tab: &Tab) -> Result<Readiness> {
    let state = tab.probe(TOP_FRAME, &ReadyState).await?;
    Ok(if tab.info().await?.pending_url.is_some() { Readiness::Loading } else { state })
}
