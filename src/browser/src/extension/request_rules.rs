//! Chrome's session rules, which stop requests without a debugger.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Result;
use crate::{Browser, TabId};

const UPDATE: &str = "declarativeNetRequest.updateSessionRules";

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

/// Among some requests, it blocks those to some hosts.
pub struct RequestRule<'a> {
    pub id: u64,
    pub among: Requests<'a>,
    pub blocked: Blocked<'a>,
}

#[derive(Clone, Copy)]
pub enum Requests<'a> {
    InTabs(&'a [TabId]),
    /// For the pages that these sites open in any tab but the `known` ones.
    OfPopups {
        from: &'a [String],
        known: &'a [TabId],
    },
}

#[derive(Clone, Copy)]
pub enum Blocked<'a> {
    AllBut(&'a [String]),
    Only(&'a [String]),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Standing {
    id: u64,
    condition: Condition,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Condition {
    tab_ids: Vec<TabId>,
}

impl RequestRule<'_> {
    /// `None` for a rule that blocks nothing: Chrome takes no empty list.
    fn written(&self) -> Option<Value> {
        let mut condition = match self.among {
            Requests::InTabs([]) | Requests::OfPopups { from: [], .. } => return None,
            Requests::InTabs(tabs) => json!({ "tabIds": tabs, "resourceTypes": RESOURCE_TYPES }),
            Requests::OfPopups { from, known } => {
                json!({ "excludedTabIds": known, "initiatorDomains": from, "resourceTypes": ["main_frame"] })
            }
        };
        match self.blocked {
            Blocked::Only([]) => return None,
            Blocked::AllBut([]) => {}
            Blocked::Only(hosts) => condition["requestDomains"] = hosts.into(),
            Blocked::AllBut(hosts) => condition["excludedRequestDomains"] = hosts.into(),
        }
        Some(json!({ "id": self.id, "action": { "type": "block" }, "condition": condition }))
    }
}

impl Browser {
    /// In one step, so that there is no gap.
    pub async fn replace_request_rules(&self, old: &[u64], new: &[RequestRule<'_>]) -> Result<()> {
        let rules: Vec<_> = new.iter().filter_map(RequestRule::written).collect();
        self.api.order(UPDATE, json!([{ "removeRuleIds": old, "addRules": rules }])).await
    }

    pub fn remove_request_rules(&self, ids: &[u64]) {
        self.api.tell(UPDATE, json!([{ "removeRuleIds": ids }]));
    }

    /// Each rule's id, with the first tab that it names. Rules outlive the worker.
    pub async fn standing_request_rules(&self) -> Result<Vec<(u64, Option<TabId>)>> {
        let rules: Vec<Standing> = self.api.ask("declarativeNetRequest.getSessionRules", json!([])).await?;
        Ok(rules.into_iter().map(|rule| (rule.id, rule.condition.tab_ids.first().copied())).collect())
    }
}
