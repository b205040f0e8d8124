//! What has come of an invocation.

use std::str::FromStr;

use domshell_browser::FrameId;
use domshell_filters::wording::quoted;
use domshell_probe::{Invocation, ToolState};
use serde_json::{Value, json};

use crate::commands::prelude::*;
use crate::fs::Target;

/// Names an invocation to later commands.
#[derive(Clone)]
pub struct InvocationId {
    pub frame: FrameId,
    pub key: String,
}

impl FromStr for InvocationId {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let parsed = word.split_once('-').and_then(|(frame, key)| Some((frame.parse().ok()?, key.to_owned())));
        parsed.map(|(frame, key)| Self { frame, key }).ok_or("give the id that `webmcp invoke` printed")
    }
}

pub struct Outcome {
    pub invocation: Invocation,
    /// Any element of the tool's frame.
    pub place: Target,
}

impl Outcome {
    pub fn id(&self) -> String {
        format!("{}-{}", self.place.frame(), self.invocation.key)
    }

    /// Chrome hands over a string as it is, and anything else as JSON.
    fn output(&self) -> Value {
        match &self.invocation.state {
            ToolState::Answered(text) if text != "undefined" => serde_json::from_str(text).unwrap_or(json!(text)),
            _ => Value::Null,
        }
    }

    /// The answer, without the wrapping of an MCP result where that holds only text.
    pub fn text(&self) -> Option<String> {
        let ToolState::Answered(whole) = &self.invocation.state else { return None };
        let output = self.output();
        let parts = output["content"].as_array().filter(|parts| !parts.is_empty());
        let is_wrapping = |key: &String| ["content", "isError"].contains(&key.as_str());
        let parts = parts.filter(|_| output.as_object().is_some_and(|fields| fields.keys().all(is_wrapping)));
        let texts = parts.and_then(|parts| parts.iter().map(|part| part["text"].as_str()).collect::<Option<Vec<_>>>());
        (whole != "undefined").then(|| texts.map_or_else(|| whole.clone(), |texts| texts.join("\n")))
    }

    pub fn is_pending(&self) -> bool {
        matches!(self.invocation.state, ToolState::Running | ToolState::Unsent(_))
    }

    /// Fails unless the tool has done its work.
    pub fn verdict(&self) -> Result<()> {
        let id = self.id();
        match &self.invocation.state {
            ToolState::Answered(_) if self.output()["isError"] == true => {
                fail!("the tool failed: {}", quoted(&self.text().unwrap_or_default(), 1000))
            }
            ToolState::Answered(_) | ToolState::Navigated => Ok(()),
            ToolState::Failed(reason) => fail!("the tool failed: {}", quoted(reason, 1000)),
            ToolState::Canceled => fail!("the invocation was canceled"),
            ToolState::Running => {
                fail!("the tool has not answered yet; `webmcp result {id}` waits on, and `webmcp cancel {id}` stops it")
            }
            ToolState::Unsent(sender) => {
                let sender = self.place.beside(*sender);
                let verb = if sender.dom().is_some_and(|it| it.tag() == "form") { "submit" } else { "click" };
                fail!(
                    "the form is filled in but not sent, since the page wants it checked first. `{verb} {}` sends it; \
                     if the page stays, `webmcp result {id}` then has its answer",
                    sender.reference()
                )
            }
        }
    }

    /// With agent-browser's keys. `failure` may also be the page's or the server's.
    pub fn json(&self, failure: Option<String>) -> Value {
        let Invocation { tool, origin, duration_ms, state, .. } = &self.invocation;
        let status = match (state, &failure) {
            _ if self.is_pending() => "pending",
            (ToolState::Canceled, _) => "canceled",
            (_, Some(_)) => "failed",
            (_, None) => "completed",
        };
        json!({
            "invocationId": self.id(), "toolName": tool, "frameId": self.place.frame().to_string(), "origin": origin,
            "status": status, "durationMs": duration_ms, "output": self.output(), "error": failure,
        })
    }
}
