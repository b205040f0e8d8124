//! A tab's console messages and uncaught errors. Chrome replays those of the current page to a late listener.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use futures::future::join_all;
use serde::Serialize;
use serde_json::{Value, json};

use super::{preview, text, watch};
use crate::browser::Tab;
use crate::error::Result;
use crate::policy::Sites;

const MAX_MESSAGES: usize = 1000;
const MAX_TEXT: usize = 8 << 10;
const REPLAY_LIMIT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stream {
    Console,
    Errors,
}

#[derive(Clone, Serialize)]
pub struct Message {
    #[serde(rename = "type")]
    pub level: String,
    pub text: String,
    pub url: String,
    pub line: Option<u64>,
    /// Milliseconds since the Unix epoch.
    pub time: f64,
    /// The origin of the frame that spoke, or failing that `url`.
    #[serde(skip)]
    site: String,
    /// A replayed object comes without its contents, so its session and arguments are kept to ask for them.
    #[serde(skip)]
    unread: Option<(Option<String>, Vec<Value>)>,
}

#[derive(Default)]
struct Buffer {
    /// By time in microseconds and level, which makes a second replay change nothing.
    messages: BTreeMap<(u64, String), Message>,
    cleared_at: f64,
}

#[derive(Default)]
struct Console {
    wanted: Cell<bool>,
    buffers: RefCell<HashMap<Stream, Buffer>>,
    origins: RefCell<HashMap<(Option<String>, i64), String>>,
}

/// The messages from sites within reach, oldest first.
pub async fn read(tab: &Tab, stream: Stream, sites: &Sites) -> Result<Vec<Message>> {
    listen(tab).await?;
    let console = tab.state::<Console>();
    let mut messages = console.buffers.borrow_mut().entry(stream).or_default().messages.clone();
    messages.retain(|_, message| sites.allows_frame(&message.site));
    tab.engine.within(REPLAY_LIMIT, join_all(messages.values_mut().map(|message| fill_in(tab, message)))).await;
    for (key, kept) in &mut console.buffers.borrow_mut().entry(stream).or_default().messages {
        messages.get(key).inspect(|filled| kept.clone_from(filled));
    }
    Ok(messages.into_values().collect())
}

pub async fn clear(tab: &Tab, stream: Stream) -> Result<()> {
    listen(tab).await?;
    let console = tab.state::<Console>();
    let mut buffers = console.buffers.borrow_mut();
    let buffer = buffers.entry(stream).or_default();
    buffer.cleared_at = buffer.messages.values().next_back().map_or(buffer.cleared_at, |last| last.time);
    buffer.messages.clear();
    Ok(())
}

/// A page can tell that its console is being read, so that begins only when somebody asks.
async fn listen(tab: &Tab) -> Result<()> {
    tab.state::<Console>().wanted.set(true);
    watch(tab).await?;
    tab.devtools("Runtime.enable", json!({})).await?;
    let sessions = tab.sessions();
    let replays = join_all(sessions.iter().map(|session| start_session(tab, session.as_deref())));
    tab.engine.within(REPLAY_LIMIT, replays).await;
    Ok(())
}

pub(super) async fn start_session(tab: &Tab, session: Option<&str>) {
    if tab.state::<Console>().wanted.get() {
        join_all(["Runtime.enable", "Log.enable"].map(|method| tab.send(session, method, json!({})))).await;
    }
}

async fn fill_in(tab: &Tab, message: &mut Message) {
    let Some((session, mut args)) = message.unread.take() else { return };
    for arg in args.iter_mut().filter(|arg| preview::is_missing(arg)) {
        let params = json!({ "objectId": arg["objectId"], "functionDeclaration": "function () { return this }", "generatePreview": true });
        if let Ok(answer) = tab.send(session.as_deref(), "Runtime.callFunctionOn", params).await {
            arg.clone_from(&answer["result"]);
        }
    }
    message.text = bounded(preview::formatted(&args));
}

pub(super) fn observe(tab: &Tab, session: Option<&str>, name: &str, event: &Value) {
    let (console, session) = (tab.state::<Console>(), session.map(str::to_owned));
    let context = |id: &Value| (session.clone(), id.as_i64().unwrap_or(-1));
    let message = |level: &str, words: String, place: &Value, at: &Value, context_id: &Value| {
        let url = tab.engine.redactor.address(text(&place["url"]));
        let origin = console.origins.borrow().get(&context(context_id)).cloned();
        Message {
            level: level.to_owned(),
            text: bounded(words),
            line: place["lineNumber"].as_u64().map(|line| line + 1),
            time: at["timestamp"].as_f64().unwrap_or_default(),
            site: origin.filter(|origin| url::Url::parse(origin).is_ok()).unwrap_or_else(|| url.clone()),
            url: bounded(url),
            unread: None,
        }
    };
    let (stream, message) = match name {
        "consoleAPICalled" if !matches!(text(&event["type"]), "endGroup" | "clear") => {
            let (args, place) =
                (event["args"].as_array().cloned().unwrap_or_default(), &event["stackTrace"]["callFrames"][0]);
            let said =
                message(text(&event["type"]), preview::formatted(&args), place, event, &event["executionContextId"]);
            let is_worth_keeping = said.text.len() < MAX_TEXT && args.iter().any(preview::is_missing);
            (Stream::Console, Message { unread: is_worth_keeping.then(|| (session.clone(), args)), ..said })
        }
        "entryAdded" => {
            let entry = &event["entry"];
            (
                Stream::Console,
                message(text(&entry["level"]), text(&entry["text"]).to_owned(), entry, entry, &Value::Null),
            )
        }
        "exceptionThrown" => {
            let details = &event["exceptionDetails"];
            let thrown = details.get("exception").map(preview::described).unwrap_or_default();
            // A replayed error has its message in `text` alone.
            let words = format!("{} {thrown}", text(&details["text"]));
            (Stream::Errors, message("error", words.trim().to_owned(), details, event, &details["executionContextId"]))
        }
        "executionContextCreated" => {
            let made = &event["context"];
            return drop(console.origins.borrow_mut().insert(context(&made["id"]), text(&made["origin"]).to_owned()));
        }
        "executionContextDestroyed" => {
            return drop(console.origins.borrow_mut().remove(&context(&event["executionContextId"])));
        }
        "executionContextsCleared" => {
            for message in console.buffers.borrow_mut().values_mut().flat_map(|buffer| buffer.messages.values_mut()) {
                message.unread.take_if(|(owner, _)| *owner == session);
            }
            return console.origins.borrow_mut().retain(|(owner, _), _| *owner != session);
        }
        _ => return,
    };
    let mut buffers = console.buffers.borrow_mut();
    let buffer = buffers.entry(stream).or_default();
    if message.time > buffer.cleared_at {
        buffer.messages.entry(((message.time * 1000.0) as u64, message.level.clone())).or_insert(message);
    }
    if buffer.messages.len() > MAX_MESSAGES {
        buffer.messages.pop_first();
    }
}

fn bounded(mut words: String) -> String {
    if words.len() > MAX_TEXT {
        words.truncate(words.floor_char_boundary(MAX_TEXT));
        words.push('…');
    }
    words
}
