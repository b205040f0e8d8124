//! Brings the launched browser's extension back after its process has died.
//!
//! Left alone, Chrome starts the worker again only at its next alarm. If a page of the extension died too, such as the
//! side panel, Chrome switches the extension off until somebody reloads it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use domshell_protocol::EXTENSION_ID;
use serde_json::json;

use super::LAUNCHED;
use super::devtools::DevTools;
use crate::home::Home;
use crate::platform::{self, Stream};
use crate::waiting::poll;

/// A worker that lives replaces its host sooner than this.
const GRACE: Duration = Duration::from_millis(500);
/// How long a worker may take to start its host.
const START: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(30);

/// Never returns. `is_lost` holds from a failed attempt until the extension is back.
pub fn watch(home: &Home, devtools: &mut DevTools, is_lost: &AtomicBool) {
    let mut found = reach_host(home, super::START_PATIENCE);
    loop {
        if let Some(mut host) = found {
            is_lost.store(false, Ordering::Relaxed);
            // A client that says nothing hears nothing, until the host ends.
            io::copy(&mut host, &mut io::sink()).ok();
        }
        found = revive(home, devtools).map(Some).unwrap_or_else(|error| {
            if !is_lost.swap(true, Ordering::Relaxed) {
                crate::report(&error.context("cannot start the extension again"));
            }
            poll(RETRY, || wake(home, devtools))
        });
    }
}

/// Reloading comes last, since it empties the extension's session storage.
fn revive(home: &Home, devtools: &mut DevTools) -> Result<Stream> {
    let woken_or_off = || wake(home, devtools).map(Some).or_else(|| (!is_switched_on(devtools)).then_some(None));
    if let Some(host) = poll(START, woken_or_off).flatten() {
        return Ok(host);
    }
    devtools.load_extension(&home.extension())?;
    poll(START, || wake(home, devtools)).context("it does not answer after a reload")
}

/// Gives a host that comes by itself, or else asks for the worker. To be repeated, as a worker can die while it starts.
fn wake(home: &Home, devtools: &mut DevTools) -> Option<Stream> {
    let host = reach_host(home, GRACE);
    if host.is_none() && is_switched_on(devtools) {
        start_worker(devtools).ok();
    }
    host
}

/// An older Chrome cannot say, and gets the benefit of the doubt.
fn is_switched_on(devtools: &mut DevTools) -> bool {
    let Ok(list) = devtools.call("Extensions.getExtensions", json!({})) else { return true };
    list["extensions"].as_array().into_iter().flatten().any(|it| it["id"] == EXTENSION_ID && it["enabled"] == true)
}

/// Only a page's session can ask for this, though the page takes no part in it.
fn start_worker(devtools: &mut DevTools) -> Result<()> {
    let pages = devtools.call("Target.getTargets", json!({ "filter": [{ "type": "page" }] }))?;
    let page = json!({ "targetId": pages["targetInfos"][0]["targetId"], "flatten": true });
    let attached = devtools.call("Target.attachToTarget", page)?;
    let scope = json!({ "scopeURL": format!("chrome-extension://{EXTENSION_ID}/") });
    let started = devtools
        .call_in(&attached["sessionId"], "ServiceWorker.enable", json!({}))
        .and_then(|_| devtools.call_in(&attached["sessionId"], "ServiceWorker.startWorker", scope));
    devtools.call("Target.detachFromTarget", attached).ok();
    started.map(drop)
}

fn reach_host(home: &Home, patience: Duration) -> Option<Stream> {
    poll(patience, || platform::connect(&home.engine_socket(LAUNCHED)).ok())
}
