//! Chrome's performance trace, which also carries the CPU profile, since extensions are denied the Profiler domain.

use std::cell::RefCell;

use futures::StreamExt;
use serde_json::{Value, json};

use super::text;
use crate::browser::{DebuggerHold, Event, Tab};
use crate::error::{Error, Result, fail};
use crate::scope::Scope;

/// Chrome's own buffer; the JSON made from it is several times larger.
const BUFFER_KIB: usize = 16 << 10;
const MAX_BYTES: usize = 128 << 20;

#[derive(Default)]
struct Running(RefCell<Option<(Tab, DebuggerHold)>>);

/// A trace holds what the browser does for any tab, such as the addresses that they load.
pub async fn check_may_trace(scope: &Scope) -> Result<()> {
    if scope.limits().has_limits() || scope.grant.lanes_only {
        let reason = "a trace covers the whole browser, but --domains, --lanes-only or a blocked site hides part of it";
        return Err(Error::Denied(format!("not allowed: {reason}; `vitals` and `network requests` cover one page")));
    }
    scope.obtain_every_site().await
}

pub async fn start(scope: &Scope, categories: &[&str]) -> Result<()> {
    let tab = scope.current_tab().await?;
    let config = json!({
        "recordMode": "recordUntilFull", "traceBufferSizeInKb": BUFFER_KIB,
        "includedCategories": categories, "excludedCategories": ["*"],
    });
    match tab.devtools("Tracing.start", json!({ "transferMode": "ReturnAsStream", "traceConfig": config })).await {
        Err(error) if error.to_string().contains("already") => {
            fail!("the browser takes one trace or profile at a time; `trace stop` ends this lane's")
        }
        outcome => outcome?,
    };
    scope.lane().slots.get::<Running>().0.replace(Some((tab.clone(), tab.hold_debugger())));
    Ok(())
}

/// The trace as JSON and whether its end is missing, or `None` if the lane is taking none.
pub async fn stop(scope: &Scope) -> Result<Option<(String, bool)>> {
    let Some((tab, _hold)) = scope.lane().slots.get::<Running>().0.take() else { return Ok(None) };
    let mut events = scope.engine.events.subscribe();
    if tab.send(None, "Tracing.end", json!({})).await.is_err() {
        fail!("the trace was lost when its tab closed or the debugger was dismissed; start another");
    }
    let completion = loop {
        match events.next().await.as_deref().filter(|event| event.tab() == tab.id) {
            Some(Event::Devtools { method, params, .. }) if method == "Tracing.tracingComplete" => {
                break params.clone();
            }
            Some(Event::Detached { .. }) => fail!("the tab closed before the trace was read; start another"),
            _ => {}
        }
    };
    let trace = read_stream(&tab, &completion["stream"]).await;
    drop(tab.send(None, "IO.close", json!({ "handle": completion["stream"] })).await);
    Ok(Some((trace?, completion["dataLossOccurred"] == true)))
}

async fn read_stream(tab: &Tab, handle: &Value) -> Result<String> {
    let mut all = String::new();
    while all.len() <= MAX_BYTES {
        let piece = tab.send(None, "IO.read", json!({ "handle": handle, "size": 4 << 20 })).await?;
        all += text(&piece["data"]);
        if piece["eof"] != false {
            return Ok(all);
        }
    }
    fail!("the trace is larger than {} MiB; take a shorter one", MAX_BYTES >> 20)
}
