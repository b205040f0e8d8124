//! A fence as Chrome's rules for requests. It takes two: one for the allowed hosts, and one for the blocked.

use std::time::Duration;

use domshell_browser::{Blocked, RequestRule, Requests, TabId, TabInfo};

use super::site_of;
use crate::Session;
use crate::error::Result;
use crate::lanes::Fence;

/// How long after real input Chrome lets a page open a popup.
pub const GESTURE_LIFETIME: Duration = Duration::from_secs(5);

/// Blocks what `fence` keeps out of `tabs`.
pub async fn fence_tabs(session: &Session, ids: [u64; 2], fence: &Fence, tabs: &[TabId]) -> Result<()> {
    replace_rules(session, ids, fence, Requests::InTabs(tabs)).await
}

/// A popup's first request leaves before its tab is known, so the rule must name every other tab instead. It also
/// catches the user's own popups from the same sites, which is why it should not stay.
pub async fn fence_popups(
    session: &Session,
    ids: [u64; 2],
    fence: &Fence,
    is_opener: impl Fn(&TabInfo) -> bool,
) -> Result<()> {
    let tabs = session.browser.all_tabs().await?;
    let pages = tabs.iter().filter(|tab| is_opener(tab) && tab.url.starts_with("http"));
    let from: Vec<_> =
        pages.filter_map(|tab| site_of(&tab.url)).chain(fence.allowed.clone().unwrap_or_default()).collect();
    let known: Vec<_> = tabs.iter().map(|tab| tab.id).collect();
    replace_rules(session, ids, fence, Requests::OfPopups { from: &from, known: &known }).await
}

async fn replace_rules(session: &Session, ids: [u64; 2], fence: &Fence, among: Requests<'_>) -> Result<()> {
    let outside =
        fence.allowed.as_ref().map(|hosts| RequestRule { id: ids[0], among, blocked: Blocked::AllBut(hosts) });
    let blocked = RequestRule { id: ids[1], among, blocked: Blocked::Only(&fence.blocked) };
    let rules: Vec<_> = outside.into_iter().chain([blocked]).collect();
    Ok(session.browser.replace_request_rules(&ids, &rules).await?)
}
