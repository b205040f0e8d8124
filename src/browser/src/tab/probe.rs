//! Calls to the probe, the script that the engine keeps in a frame's isolated world.

use std::time::Duration;

use domshell_probe::{Answer, Failure, Method, Request, SendRequest};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::devtools::methods::{CreateWorld, Evaluate, GetTopFrame};
use crate::fault::Result;
use crate::{Fault, FrameId, TOP_FRAME, Tab, refusal};

const ANSWER_LIMIT: Duration = Duration::from_secs(10);

/// The isolated world made for the probe where no content script may run.
pub(crate) const DEBUGGER_WORLD: &str = "domshell probe";

impl Tab {
    pub async fn probe<M: Method>(&self, frame: FrameId, method: &M) -> Result<M::Reply> {
        self.probe_within(ANSWER_LIMIT, frame, method).await
    }

    pub async fn probe_within<M: Method>(&self, limit: Duration, frame: FrameId, method: &M) -> Result<M::Reply> {
        decode(&self.answer_within(limit, frame, M::NAME, &encode(method)?).await?)
    }

    /// Has a frame make a request, with its cookies. `None` if no answer reaches it.
    pub async fn request(&self, frame: FrameId, request: Request, limit: Duration) -> Result<Option<Answer>> {
        let method = SendRequest { request, limit_ms: limit.as_millis() as u32 };
        self.probe_within(limit + ANSWER_LIMIT, frame, &method).await
    }

    /// Sends at once, and waits for no reply.
    pub fn tell_probe<M: Method<Reply = ()>>(&self, frame: FrameId, method: &M) {
        if let Ok(args) = encode(method) {
            drop(self.browser.probe.call(self.id, frame, M::NAME, &args));
        }
    }

    /// Not generic, so that the wasm holds one copy for all methods.
    async fn answer_within(&self, limit: Duration, frame: FrameId, method: &str, args: &str) -> Result<String> {
        self.state.page.currency.lapse();
        // Boxed, or every future that asks the probe would hold several copies of this one.
        let call = Box::pin(self.call_probe(frame, method, args));
        self.guard(limit, async { if frame == TOP_FRAME { self.waking(call).await } else { call.await } }).await
    }

    async fn call_probe(&self, frame: FrameId, method: &str, args: &str) -> Result<String> {
        match self.browser.probe.call(self.id, frame, method, args).await {
            Ok(answer) => Ok(answer),
            Err(_) if frame == TOP_FRAME && self.shuts_out_content_scripts().await => {
                self.call_probe_through_debugger(method, args).await
            }
            Err(reason) => Err(refusal::by_scripting(reason)),
        }
    }

    pub(super) async fn shuts_out_content_scripts(&self) -> bool {
        self.info().await.is_ok_and(|info| ["about:", "data:", "blob:"].iter().any(|kind| info.url.starts_with(kind)))
    }

    /// The context of [`DEBUGGER_WORLD`] in the top frame.
    pub(super) async fn debugger_world(&self) -> Result<i64> {
        let top = self.devtools(GetTopFrame {}).await?;
        self.devtools(CreateWorld { frame_id: &top.id, world_name: DEBUGGER_WORLD }).await
    }

    async fn call_probe_through_debugger(&self, method: &str, args: &str) -> Result<String> {
        let context_id = Some(self.debugger_world().await?);
        let evaluate = async |expression: &str| {
            let evaluate = Evaluate { expression, context_id, await_promise: true, ..Evaluate::default() };
            let value = self.send(None, evaluate).await?.result.value;
            Ok(if let Some(Value::String(answer)) = value { Some(answer) } else { None })
        };
        let call = format!("domshellProbe({}, {})", json!(method), json!(args));
        if let Some(answer) = evaluate(&call).await? {
            return Ok(answer);
        }
        let source = self.browser.probe.source().await.map_err(Fault::Chrome)?;
        evaluate(&format!("{source};{call}")).await.map(Option::unwrap_or_default)
    }
}

fn encode(method: &impl Serialize) -> Result<String> {
    serde_json::to_string(method).map_err(|problem| Fault::Probe(problem.to_string()))
}

pub(super) fn decode<T: DeserializeOwned>(answer: &str) -> Result<T> {
    // The first character says what follows, so that a long string travels without being escaped.
    let parsed = match answer.split_at_checked(1) {
        Some(("s", text)) => T::deserialize(Value::String(text.to_owned())),
        Some(("j", json)) => serde_json::from_str(json),
        Some(("e", json)) => match serde_json::from_str(json) {
            Ok(Failure::Gone) => return Err(Fault::ElementGone),
            Ok(Failure::Thrown(message)) => return Err(Fault::Probe(message)),
            Err(error) => Err(error),
        },
        _ => return Err(Fault::PageWentAway),
    };
    parsed.map_err(|problem| Fault::odd("the probe", problem))
}

#[cfg(test)]
mod tests {
    use domshell_probe::{BoxOf, HtmlOf, OnElement};

    use super::*;

    #[test]
    fn an_element_joins_the_arguments() {
        assert_eq!(encode(&OnElement { id: 7, method: &BoxOf }).unwrap(), r#"{"id":7}"#);
        let method = &HtmlOf { outer: true, limit: None };
        assert_eq!(encode(&OnElement { id: 7, method }).unwrap(), r#"{"id":7,"outer":true,"limit":null}"#);
    }

    #[test]
    fn no_text_is_taken_for_a_lost_element() {
        let decode = decode::<String>;
        assert_eq!(decode(r#"e"gone""#), Err(Fault::ElementGone));
        assert_eq!(decode("sgone"), Ok("gone".into()));
        assert_eq!(decode(r#"e{"thrown":"gone"}"#), Err(Fault::Probe("gone".into())));
        assert!(["", "é", "j{", "j1", "e?"].into_iter().all(|answer| decode(answer).is_err()));
    }
}
