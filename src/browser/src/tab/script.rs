//! A page's own JavaScript: running the user's, and looking at its values.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use domshell_filters::wording::clipped;
use serde_json::Value;

use crate::devtools::methods::{
    Argument, CallOn, Evaluate, Evaluated, GetProperties, GetTopFrame, Release, ReleaseGroup,
};
use crate::devtools::{EnableRuntime, Method, NewContext, Notice, Property, RemoteObject};
use crate::fault::Result;
use crate::page::World;
use crate::{Fault, Tab, refusal};

pub const SCRIPT_LIMIT: Duration = Duration::from_secs(30);

const TO_JSON: &str = include_str!("../../../../extension/evaluated/toJson.js");
/// The debugger holds what it hands out until the group is released.
const GLOBALS_GROUP: &str = "domshell functions";

/// The one function that a file of `extension/evaluated` exports, as an expression.
pub fn function_in(file: &str) -> &str {
    file.split_once("export ").map_or(file, |(_, function)| function)
}

/// How much of an object is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Whole,
    Glimpse,
}

/// A frame's own JavaScript world. The default is that of whatever the top frame shows.
#[derive(Clone, Debug, Default)]
pub struct Realm {
    session: Option<String>,
    context: i64,
    /// Unlike `context`, no later document is given it.
    unique_id: Option<String>,
    pub origin: String,
}

/// The realm of each frame, by the debugger's id for the frame. Known once `Runtime` is enabled.
#[derive(Default)]
pub(super) struct Realms(RefCell<HashMap<String, Realm>>);

impl Realms {
    fn of(&self, frame: &str) -> Option<Realm> {
        self.0.borrow().get(frame).cloned()
    }

    pub fn observe(&self, session: &Option<String>, notice: &Notice) {
        let mut realms = self.0.borrow_mut();
        match notice {
            Notice::ContextCreated(NewContext { context }) if context.aux_data.is_default => {
                let (unique_id, origin) = (context.unique_id.clone(), context.origin.clone());
                let realm = Realm { session: session.clone(), context: context.id, unique_id, origin };
                realms.extend(context.aux_data.frame_id.clone().map(|frame| (frame, realm)));
            }
            Notice::ContextDestroyed(ended) => {
                realms.retain(|_, realm| (&realm.session, realm.context) != (session, ended.execution_context_id));
            }
            Notice::ContextsCleared => realms.retain(|_, realm| realm.session != *session),
            _ => {}
        }
    }
}

impl Tab {
    /// The realm of the document that the tab shows now, and of no later one.
    pub async fn pinned_realm(&self) -> Result<Realm> {
        self.devtools(EnableRuntime {}).await?;
        let top = self.devtools(GetTopFrame {}).await?;
        let mut realm = self.state.realms.of(&top.id).ok_or(Fault::BetweenDocuments)?;
        // A sandboxed page has no origin, though it is still its site's.
        if url::Url::parse(&realm.origin).is_err() {
            realm.origin = top.url;
        }
        Ok(realm)
    }

    /// The realm of a captured document. `None` if its frame runs no scripts.
    pub async fn realm_of(&self, document_id: &str) -> Result<Option<Realm>> {
        self.attach().await?;
        Ok(World::of(self, document_id).await.and_then(|world| self.state.realms.of(&world.frame)))
    }

    /// The value of the last expression, awaited, as JSON. `None` is `undefined`. Top-level `await` and `return` work.
    pub async fn evaluate(&self, realm: &Realm, code: &str, limit: Duration, detail: Detail) -> Result<Option<Value>> {
        let mut result = match self.evaluate_once(realm, code, limit).await {
            Err(Fault::ScriptSyntax(message)) if refusal::is_top_level_return(&message) => {
                self.evaluate_once(realm, &format!("(async () => {{{code}\n}})()"), limit).await?
            }
            outcome => outcome?,
        };
        if let Some(object_id) = &result.object_id {
            let (to_json, is_glimpse) = (function_in(TO_JSON), detail == Detail::Glimpse);
            let copy = CallOn {
                object_id,
                function_declaration: &format!(
                    "async function (value) {{ return ({to_json})(await value, {is_glimpse}); }}"
                ),
                arguments: vec![Argument { object_id }],
                await_promise: true,
                return_by_value: true,
                ..CallOn::default()
            };
            let copied = self.run_script(realm, copy, limit).await;
            drop(self.send(realm.session.as_deref(), Release { object_id }).await);
            result = copied?;
        }
        Ok(result.value.or(result.unserializable_value.map(Value::String)))
    }

    /// Of the document in whose own world something happened. `None` for a worker or an extension's world.
    pub fn origin_of_context(&self, session: &Option<String>, context: i64) -> Option<String> {
        let realms = self.state.realms.0.borrow();
        realms.values().find(|realm| (&realm.session, realm.context) == (session, context)).map(|it| it.origin.clone())
    }

    /// The own properties of `window`, which no script can redefine. No getter is called.
    pub async fn globals(&self) -> Result<Vec<Property>> {
        let (expression, object_group) = ("window", Some(GLOBALS_GROUP));
        let window = Evaluate { expression, object_group, throw_on_side_effect: true, ..Evaluate::default() };
        let object_id = &self.devtools(window).await?.result.object_id.unwrap_or_default();
        let properties =
            self.devtools(GetProperties { object_id, own_properties: true, generate_preview: false }).await?;
        self.devtools(ReleaseGroup { object_group: GLOBALS_GROUP }).await?;
        Ok(properties)
    }

    /// The same object, with a preview of its contents.
    pub async fn previewed(&self, session: Option<&str>, object_id: &str) -> Result<RemoteObject> {
        let function_declaration = "function () { return this }";
        let call = CallOn { object_id, function_declaration, generate_preview: true, ..CallOn::default() };
        Ok(self.send(session, call).await?.result)
    }

    /// An object's own properties, each with a preview. No getter is called.
    pub async fn properties(&self, session: Option<&str>, object_id: &str) -> Result<Vec<Property>> {
        self.send(session, GetProperties { object_id, own_properties: true, generate_preview: true }).await
    }

    /// Chrome would send all of [`Tab::properties`], however many. Counting them calls no getter either.
    pub async fn has_more_keys(&self, session: Option<&str>, object_id: &str, limit: usize) -> Result<bool> {
        let function_declaration =
            &format!("function () {{ let n = 0; for (const _ in this) if (++n > {limit}) return true; return false }}");
        let answer = self.send(session, CallOn { object_id, function_declaration, ..CallOn::default() }).await?;
        Ok(answer.result.value != Some(Value::Bool(false)))
    }

    async fn evaluate_once(&self, realm: &Realm, code: &str, limit: Duration) -> Result<RemoteObject> {
        let evaluate = Evaluate {
            expression: code,
            unique_context_id: realm.unique_id.as_deref(),
            repl_mode: true,
            await_promise: true,
            // It ends an endless loop in this code, which would otherwise hang the page for good.
            timeout: Some(limit.as_millis() as u64),
            ..Evaluate::default()
        };
        self.run_script(realm, evaluate, limit).await
    }

    async fn run_script(
        &self,
        realm: &Realm,
        script: impl Method<Reply = Evaluated>,
        limit: Duration,
    ) -> Result<RemoteObject> {
        let started = self.clock().now();
        let answer = self.devtools_within(limit, realm.session.as_deref(), script).await;
        let Evaluated { result, exception_details } = answer.map_err(|fault| match fault {
            Fault::Dialog(_) => fault,
            _ if self.clock().now() - started >= limit.as_secs_f64() * 1000.0 => Fault::ScriptEndless(limit),
            Fault::ContextGone(_) => Fault::ScriptOvertaken,
            _ => fault,
        })?;
        exception_details.map_or(Ok(result), |details| Err(fault_for(details.exception.unwrap_or_default())))
    }
}

fn fault_for(thrown: RemoteObject) -> Fault {
    let description = thrown.value.map(|value| format!("threw {value}")).or(thrown.description);
    let without_stack = description.as_deref().and_then(|whole| whole.split("\n    at ").next());
    let message = clipped(without_stack.unwrap_or("threw"), 1000);
    if refusal::is_syntax_error(&message) { Fault::ScriptSyntax(message) } else { Fault::ScriptThrew(message) }
}
