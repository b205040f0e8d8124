//! The session rules of `declarativeNetRequest`, and the requests that get past them.

use serde_json::{Value, json};

use super::{Browser, Outcome, TabId, host_of, one_or_many, text};

#[derive(Default)]
pub struct Rules(Vec<Value>);

impl Rules {
    pub fn all(&self) -> Value {
        json!(self.0)
    }

    pub fn update(&mut self, change: &Value) -> Outcome<()> {
        self.0.retain(|rule| !one_or_many(&change["removeRuleIds"]).contains(&rule["id"]));
        for rule in one_or_many(&change["addRules"]) {
            assert_eq!(rule["action"]["type"], "block", "the scripted browser's rules only block");
            if self.0.iter().any(|other| other["id"] == rule["id"]) {
                return Err(format!("Rule with id {} does not have a unique ID.", rule["id"]));
            }
            self.0.push(rule.clone());
        }
        Ok(())
    }

    fn block(&self, tab: TabId, kind: &str, url: &str, initiator: Option<&str>) -> bool {
        let holds = |(key, list): (&String, &Value)| {
            let list = one_or_many(list);
            let covers = |url: &str| {
                list.iter().any(|domain| format!(".{}", host_of(url)).ends_with(&format!(".{}", text(domain))))
            };
            match key.as_str() {
                "resourceTypes" => list.contains(&json!(kind)),
                "tabIds" => list.contains(&json!(tab)),
                "excludedTabIds" => !list.contains(&json!(tab)),
                "requestDomains" => covers(url),
                "excludedRequestDomains" => !covers(url),
                "initiatorDomains" => initiator.is_some_and(covers),
                _ => panic!("the scripted browser's rules have no {key}"),
            }
        };
        self.0.iter().any(|rule| rule["condition"].as_object().unwrap().iter().all(holds))
    }
}

impl Browser {
    /// `kind` is a resource type such as `main_frame`.
    pub(super) fn send_request(
        &mut self,
        tab: TabId,
        kind: &str,
        url: &str,
        initiator: Option<&str>,
    ) -> Result<(), &'static str> {
        if self.run.rules.block(tab, kind, url, initiator) {
            return Err("net::ERR_BLOCKED_BY_CLIENT");
        }
        self.requested.push(url.to_owned());
        Ok(())
    }
}
