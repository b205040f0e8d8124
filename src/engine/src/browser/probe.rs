//! Calls to the probe, the script that the engine keeps in a frame's isolated world.

use std::time::Duration;

use domshell_probe::{Failure, Method};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Tab;
use crate::error::{Error, Result, fail};

/// A frame as the extension APIs number them.
pub type FrameId = i64;

pub const TOP_FRAME: FrameId = 0;

const ANSWER_LIMIT: Duration = Duration::from_secs(10);

/// The isolated world made for the probe where no content script may run.
pub const DEBUGGER_WORLD: &str = "domshell probe";

impl Tab {
    pub async fn probe<M: Method>(&self, frame: FrameId, method: &M) -> Result<M::Reply> {
        self.probe_within(ANSWER_LIMIT, frame, method).await
    }

    pub async fn probe_within<M: Method>(&self, limit: Duration, frame: FrameId, method: &M) -> Result<M::Reply> {
        self.exchange(limit, frame, method).await?.ok_or_else(|| Error::Failed("gone".into()))
    }

    /// `None` if the element that `method` is about has left the page.
    pub async fn probe_unless_gone<M: Method>(&self, frame: FrameId, method: &M) -> Result<Option<M::Reply>> {
        self.exchange(ANSWER_LIMIT, frame, method).await
    }

    /// Sends at once, and waits for no reply.
    pub fn tell_probe<M: Method<Reply = ()>>(&self, frame: FrameId, method: &M) {
        if let Ok(args) = encode(method) {
            drop(self.engine.platform.probe.call(self.id, frame, M::NAME, &args));
        }
    }

    async fn exchange<M: Method>(&self, limit: Duration, frame: FrameId, method: &M) -> Result<Option<M::Reply>> {
        decode(M::NAME, &self.answer_within(limit, frame, M::NAME, &encode(method)?).await?)
    }

    /// Not generic, so that the wasm holds one copy for all methods.
    async fn answer_within(&self, limit: Duration, frame: FrameId, method: &str, args: &str) -> Result<String> {
        self.guard(limit, self.call_probe(frame, method, args)).await
    }

    async fn call_probe(&self, frame: FrameId, method: &str, args: &str) -> Result<String> {
        match self.engine.platform.probe.call(self.id, frame, method, args).await {
            Ok(answer) => Ok(answer),
            Err(_) if frame == TOP_FRAME && self.shuts_out_content_scripts().await => {
                self.call_probe_through_debugger(method, args).await
            }
            Err(reason) => Err(Error::Failed(reason)),
        }
    }

    async fn shuts_out_content_scripts(&self) -> bool {
        self.info().await.is_ok_and(|info| ["about:", "data:", "blob:"].iter().any(|kind| info.url.starts_with(kind)))
    }

    async fn call_probe_through_debugger(&self, method: &str, args: &str) -> Result<String> {
        let frames = self.devtools("Page.getFrameTree", json!({})).await?;
        let world = json!({ "frameId": frames["frameTree"]["frame"]["id"], "worldName": DEBUGGER_WORLD });
        let world = self.devtools("Page.createIsolatedWorld", world).await?;
        let evaluate = |code: String| {
            let params = json!({ "expression": code, "contextId": world["executionContextId"], "awaitPromise": true });
            self.send(None, "Runtime.evaluate", params)
        };
        let call = format!("domshellProbe({}, {})", json!(method), json!(args));
        let mut answer = evaluate(call.clone()).await?;
        if !answer["result"]["value"].is_string() {
            let source = self.engine.platform.probe.source().await.map_err(Error::Failed)?;
            answer = evaluate(format!("{source};{call}")).await?;
        }
        Ok(answer["result"]["value"].as_str().unwrap_or_default().to_owned())
    }
}

fn encode(method: &impl Serialize) -> Result<String> {
    serde_json::to_string(method).map_err(|error| Error::Failed(error.to_string()))
}

/// `None` if the element is gone.
fn decode<T: DeserializeOwned>(method: &str, answer: &str) -> Result<Option<T>> {
    // The first character says what follows, so that a long string travels without being escaped.
    let parsed = match answer.split_at_checked(1) {
        Some(("s", text)) => T::deserialize(Value::String(text.to_owned())),
        Some(("j", json)) => serde_json::from_str(json),
        Some(("e", json)) => match serde_json::from_str(json) {
            Ok(Failure::Gone) => return Ok(None),
            Ok(Failure::Thrown(message)) => return Err(Error::Failed(message)),
            Err(error) => Err(error),
        },
        _ => fail!("the page went away while it was being asked; try again"),
    };
    parsed.map(Some).map_err(|error| Error::Failed(format!("odd answer from the probe's {method}: {error}")))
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
        let decode = |answer| decode::<String>("htmlOf", answer);
        assert_eq!(decode(r#"e"gone""#), Ok(None));
        assert_eq!(decode("sgone"), Ok(Some("gone".into())));
        assert_eq!(decode(r#"e{"thrown":"gone"}"#), Err(Error::Failed("gone".into())));
        assert!(["", "é", "j{", "j1", "e?"].into_iter().all(|answer| decode(answer).is_err()));
    }
}
