//! Running the user's JavaScript in a page.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Event, Tab};
use crate::error::{Error, Result, fail};
use domshell_filters::wording::clipped;

pub const SCRIPT_LIMIT: Duration = Duration::from_secs(30);

const TO_JSON: &str = include_str!("../../../../extension/evaluated/toJson.js");

/// The one function that a file of `extension/evaluated` exports, as an expression.
pub fn function_in(file: &str) -> &str {
    file.split_once("export ").map_or(file, |(_, function)| function)
}

/// A frame's own JavaScript world. The default is the top frame's.
#[derive(Clone, Debug, Default)]
pub struct Realm {
    pub session: Option<String>,
    pub context: Option<i64>,
    /// Unlike `context`, no later document is given it.
    pub unique_id: Option<String>,
    pub origin: String,
}

/// The realm of each frame, by the debugger's id for the frame. Known once `Runtime` is enabled.
#[derive(Default)]
struct Realms(RefCell<HashMap<String, Realm>>);

impl Tab {
    pub fn realm_of(&self, frame: &Value) -> Option<Realm> {
        self.state::<Realms>().0.borrow().get(frame.as_str()?).cloned()
    }

    /// The realm of the document that the tab shows now, and of no later one.
    pub async fn pinned_realm(&self) -> Result<Realm> {
        self.devtools("Runtime.enable", json!({})).await?;
        let top = self.devtools("Page.getFrameTree", json!({})).await?["frameTree"]["frame"].take();
        let Some(mut realm) = self.realm_of(&top["id"]) else { fail!("the page is between two documents; try again") };
        // A sandboxed page has no origin, though it is still its site's.
        if url::Url::parse(&realm.origin).is_err() {
            realm.origin = top["url"].as_str().unwrap_or_default().to_owned();
        }
        Ok(realm)
    }

    pub(super) fn observe_realms(&self, event: &Event) {
        let Event::Devtools { session, method, params, .. } = event else { return };
        let (realms, context) = (self.state::<Realms>(), &params["context"]);
        let mut realms = realms.0.borrow_mut();
        match (method.as_str(), context["auxData"]["frameId"].as_str()) {
            ("Runtime.executionContextCreated", Some(frame)) if context["auxData"]["isDefault"] == true => {
                let text = |key: &str| context[key].as_str().map(str::to_owned);
                let (unique_id, origin) = (text("uniqueId"), text("origin").unwrap_or_default());
                let realm = Realm { session: session.clone(), context: context["id"].as_i64(), unique_id, origin };
                realms.insert(frame.to_owned(), realm);
            }
            ("Runtime.executionContextDestroyed", _) => {
                realms.retain(|_, realm| {
                    (&realm.session, realm.context) != (session, params["executionContextId"].as_i64())
                });
            }
            ("Runtime.executionContextsCleared", _) => realms.retain(|_, realm| realm.session != *session),
            _ => {}
        }
    }

    /// The value of the last expression, awaited, as JSON. `None` is `undefined`. Top-level `await` and `return` work.
    pub async fn evaluate(&self, realm: &Realm, code: &str, limit: Duration) -> Result<Option<Value>> {
        let mut result = match self.evaluate_once(realm, code, limit).await {
            // A syntax error, so nothing has run yet.
            Err(Error::Failed(message)) if message.starts_with("SyntaxError: Illegal return") => {
                self.evaluate_once(realm, &format!("(async () => {{{code}\n}})()"), limit).await?
            }
            outcome => outcome?,
        };
        if let Some(object) = result.get("objectId").cloned() {
            let to_json = function_in(TO_JSON);
            let params = json!({
                "functionDeclaration": format!("async function (value) {{ return ({to_json})(await value); }}"),
                "objectId": object, "arguments": [{ "objectId": object }], "awaitPromise": true, "returnByValue": true,
            });
            let copied = self.run_script(realm, "Runtime.callFunctionOn", params, limit).await;
            drop(self.send(realm.session.as_deref(), "Runtime.releaseObject", json!({ "objectId": object })).await);
            result = copied?;
        }
        Ok(result.get_mut("value").map(Value::take).or_else(|| result.get("unserializableValue").cloned()))
    }

    async fn evaluate_once(&self, realm: &Realm, code: &str, limit: Duration) -> Result<Value> {
        // `timeout` ends an endless loop in this code, which would otherwise hang the page for good.
        let mut params =
            json!({ "expression": code, "replMode": true, "awaitPromise": true, "timeout": limit.as_millis() as u64 });
        if let Some(id) = &realm.unique_id {
            params["uniqueContextId"] = id.as_str().into();
        }
        self.run_script(realm, "Runtime.evaluate", params, limit).await
    }

    async fn run_script(&self, realm: &Realm, method: &str, params: Value, limit: Duration) -> Result<Value> {
        let started = self.engine.now();
        let mut answer = match self.devtools_within(limit, realm.session.as_deref(), method, params).await {
            Err(Error::Failed(_)) if self.engine.now() - started >= limit.as_secs_f64() * 1000.0 => {
                fail!(
                    "no result in {} s: the script never ends, its promise never settles, or the page is busy",
                    limit.as_secs_f32()
                )
            }
            Err(Error::Failed(reason)) if reason.to_lowercase().contains("context") || reason.contains("navigated") => {
                fail!("the page navigated before the script gave its result")
            }
            outcome => outcome?,
        };
        let Some(details) = answer.get("exceptionDetails") else {
            return Ok(answer.get_mut("result").map(Value::take).unwrap_or_default());
        };
        let thrown = &details["exception"];
        let description = thrown.get("value").map(|value| format!("threw {value}"));
        let description = description.unwrap_or_else(|| thrown["description"].as_str().unwrap_or("threw").to_owned());
        fail!("{}", clipped(description.split("\n    at ").next().unwrap_or_default(), 1000))
    }
}
