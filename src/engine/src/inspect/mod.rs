//! What a lane watches and changes in its tabs through the debugger: requests, routes, scripts and emulation.

mod apply;
pub mod console;
pub mod emulation;
pub mod har;
mod intercept;
mod preview;
pub mod requests;
pub mod route;
pub mod rules;
mod script_guard;
pub mod setup;
pub mod tracing;
pub mod video;

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, UNIX_EPOCH};

pub use setup::{end_lane, prepare_tab, prepares_tabs, restore};

use crate::Engine;
use crate::browser::{Event, Tab};
use crate::error::{Error, Result};
use crate::platform::Request;

/// How long a tab stays attached after somebody last looked at its requests or its console.
const WATCH_TIME: Duration = Duration::from_secs(600);

#[derive(Default)]
struct WatchedUntil(Cell<Option<f64>>);

/// Runs when the debugger has attached to a tab, or to one of its cross-site frames.
/// All is sent at the first poll, because a new frame answers nothing until it is let go.
pub async fn on_attach(tab: &Tab, session: Option<&str>) {
    futures::join!(apply::start_session(tab, session), console::start_session(tab, session));
}

pub fn observe(engine: &Rc<Engine>, event: &Event) {
    let Event::Devtools { tab, session, method, params } = event else { return setup::observe(engine, event) };
    let (tab, session) = (engine.tab(*tab), session.as_deref());
    match method.split_once('.') {
        Some(("Fetch", name)) => intercept::answer(&tab, session, name, params),
        Some(("Network", name)) => requests::observe(&tab, session, name, params),
        Some(("Runtime" | "Log", name)) => console::observe(&tab, session, name, params),
        Some(("Target", "detachedFromTarget")) => apply::end_session(&tab, params["sessionId"].as_str()),
        _ => {}
    }
}

/// Attaches, and keeps the tab's logs going for [`WATCH_TIME`] more.
async fn watch(tab: &Tab) -> Result<()> {
    tab.attach().await?;
    let (engine, until, hold) = (tab.engine.clone(), tab.state::<WatchedUntil>(), tab.hold_debugger());
    if until.0.replace(Some(engine.now() + WATCH_TIME.as_secs_f64() * 1000.0)).is_none() {
        tab.engine.spawn(async move {
            while let Some(end) = until.0.get().filter(|end| *end > engine.now()) {
                engine.sleep(Duration::from_millis((end - engine.now()) as u64 + 1)).await;
            }
            until.0.take();
            drop(hold);
        });
    }
    Ok(())
}

/// The source of `extension/injected/NAME.js`, a script for a page's main world.
pub async fn injected_script(engine: &Engine, name: &str) -> Result<String> {
    use futures::TryStreamExt;
    let request = Request { url: format!("injected/{name}.js"), ..Request::default() };
    let response = engine.platform.http.fetch(request).await.map_err(Error::Failed)?;
    Ok(String::from_utf8_lossy(&response.body.try_concat().await.map_err(Error::Failed)?).into_owned())
}

/// Milliseconds since the Unix epoch, in RFC 3339.
pub fn timestamp(time: f64) -> String {
    const END_OF_9999: f64 = 253_402_300_799_000.0;
    humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(time.clamp(0.0, END_OF_9999) as u64))
        .to_string()
}

/// The string in a field of an event, or an empty one.
fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_default()
}
