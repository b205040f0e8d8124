//! Chrome's session rules, by which a fence stops requests.

use std::time::Duration;

use serde_json::{Value, json};

use super::site_of;
use crate::Engine;
use crate::browser::{TabId, TabInfo};
use crate::error::Result;
use crate::lanes::Fence;

/// How long after real input Chrome lets a page open a popup.
pub const GESTURE_LIFETIME: Duration = Duration::from_secs(5);

/// Each must be named, because Chrome's default leaves out `main_frame`.
const RESOURCE_TYPES: [&str; 15] = [
    "main_frame",
    "sub_frame",
    "stylesheet",
    "script",
    "image",
    "font",
    "object",
    "xmlhttprequest",
    "ping",
    "csp_report",
    "media",
    "websocket",
    "webtransport",
    "webbundle",
    "other",
];

/// Blocks what `fence` keeps out of `tabs`.
pub async fn fence_tabs(engine: &Engine, ids: [u64; 2], fence: &Fence, tabs: &[TabId]) -> Result<()> {
    let among = (!tabs.is_empty()).then(|| json!({ "tabIds": tabs, "resourceTypes": RESOURCE_TYPES }));
    replace_rules(engine, ids, fence, among).await
}

/// A popup's first request leaves before its tab is known, so the rule must name every other tab instead. It also
/// catches the user's own popups from the same sites, which is why it should not stay.
pub async fn fence_popups(
    engine: &Engine,
    ids: [u64; 2],
    fence: &Fence,
    is_opener: impl Fn(&TabInfo) -> bool,
) -> Result<()> {
    let tabs = engine.all_tabs().await?;
    let pages = tabs.iter().filter(|tab| is_opener(tab) && tab.url.starts_with("http"));
    let sites: Vec<_> =
        pages.filter_map(|tab| site_of(&tab.url)).chain(fence.allowed.clone().unwrap_or_default()).collect();
    let known: Vec<_> = tabs.iter().map(|tab| tab.id).collect();
    let among = json!({ "excludedTabIds": known, "initiatorDomains": sites, "resourceTypes": ["main_frame"] });
    replace_rules(engine, ids, fence, (!sites.is_empty()).then_some(among)).await
}

/// Blocks what `fence` keeps out, among the requests that meet the condition `among`.
async fn replace_rules(engine: &Engine, ids: [u64; 2], fence: &Fence, among: Option<Value>) -> Result<()> {
    let rule = |id: u64, hosts_key: &str, hosts: &[String]| {
        let mut condition = among.clone()?;
        if !hosts.is_empty() {
            condition[hosts_key] = hosts.into();
        }
        Some(json!({ "id": id, "action": { "type": "block" }, "condition": condition }))
    };
    let outside = fence.allowed.as_ref().and_then(|hosts| rule(ids[0], "excludedRequestDomains", hosts));
    let blocked = rule(ids[1], "requestDomains", &fence.blocked).filter(|_| !fence.blocked.is_empty());
    let rules: Vec<_> = outside.into_iter().chain(blocked).collect();
    engine
        .chrome("declarativeNetRequest.updateSessionRules", json!([{ "removeRuleIds": ids, "addRules": rules }]))
        .await
}

pub fn remove_rules(engine: &Engine, ids: &[u64]) {
    engine.tell_chrome("declarativeNetRequest.updateSessionRules", json!([{ "removeRuleIds": ids }]));
}
