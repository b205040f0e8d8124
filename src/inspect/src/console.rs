//! A tab's console messages and uncaught errors. Chrome replays those of the current page to a late listener.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::devtools::{EnableLog, EnableRuntime, Logged, NewContext, Notice, RemoteObject};
use domshell_session::error::Result;
use domshell_session::policy::Sites;
use domshell_session::reach::Tab;
use futures::future::join_all;
use serde::Serialize;

use crate::{Inspected, Inspector, preview};

pub(crate) const MAX_MESSAGES: usize = 1000;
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
    unread: Option<(Option<String>, Vec<RemoteObject>)>,
}

#[derive(Default)]
struct Buffer {
    /// By time in microseconds and level, which makes a second replay change nothing.
    messages: BTreeMap<(u64, String), Message>,
    cleared_at: f64,
}

#[derive(Default)]
pub(crate) struct Console {
    wanted: Cell<bool>,
    buffers: RefCell<HashMap<Stream, Buffer>>,
    origins: RefCell<HashMap<(Option<String>, i64), String>>,
}

/// The messages from sites within reach, oldest first.
pub async fn read(inspector: &Rc<Inspector>, tab: &Tab, stream: Stream, sites: &Sites) -> Result<Vec<Message>> {
    let tab = &inspector.tab(tab.id);
    listen(tab).await?;
    let console = &tab.state.console;
    let mut messages = console.buffers.borrow_mut().entry(stream).or_default().messages.clone();
    messages.retain(|_, message| sites.allows_frame(&message.site));
    tab.clock().within(REPLAY_LIMIT, join_all(messages.values_mut().map(|message| fill_in(tab, message)))).await;
    for (key, kept) in &mut console.buffers.borrow_mut().entry(stream).or_default().messages {
        messages.get(key).inspect(|filled| kept.clone_from(filled));
    }
    Ok(messages.into_values().collect())
}

pub async fn clear(inspector: &Rc<Inspector>, tab: &Tab, stream: Stream) -> Result<()> {
    let tab = &inspector.tab(tab.id);
    listen(tab).await?;
    let console = &tab.state.console;
    let mut buffers = console.buffers.borrow_mut();
    let buffer = buffers.entry(stream).or_default();
    buffer.cleared_at = buffer.messages.values().next_back().map_or(buffer.cleared_at, |last| last.time);
    buffer.messages.clear();
    Ok(())
}

/// A page can tell that its console is being read, so that begins only when somebody asks.
async fn listen(tab: &Inspected) -> Result<()> {
    tab.state.console.wanted.set(true);
    tab.watch().await?;
    tab.devtools(EnableRuntime {}).await?;
    let sessions = tab.sessions();
    let replays = join_all(sessions.iter().map(|session| start_session(tab, session.as_deref())));
    tab.clock().within(REPLAY_LIMIT, replays).await;
    Ok(())
}

pub(crate) async fn start_session(tab: &Inspected, session: Option<&str>) {
    if tab.state.console.wanted.get() {
        tab.state.hearing.since.update(|since| since.or(Some(tab.clock().now())));
        drop(futures::join!(tab.send(session, EnableRuntime {}), tab.send(session, EnableLog {})));
    }
}

async fn fill_in(tab: &Inspected, message: &mut Message) {
    let Some((session, mut args)) = message.unread.take() else { return };
    for arg in args.iter_mut().filter(|arg| preview::is_missing(arg)) {
        if let Ok(previewed) = tab.previewed(session.as_deref(), arg.object_id.as_deref().unwrap_or_default()).await {
            *arg = previewed;
        }
    }
    message.text = bounded(preview::formatted(&args));
}

pub(crate) fn observe(tab: &Inspected, session: Option<&str>, notice: &Notice) {
    let (console, session) = (&tab.state.console, session.map(str::to_owned));
    let message = |level: &str, words: String, (url, line): (&str, Option<i64>), time: f64, context: Option<i64>| {
        let url = tab.session().redactor.address(url);
        let origin = context.and_then(|id| console.origins.borrow().get(&(session.clone(), id)).cloned());
        Message {
            level: level.to_owned(),
            text: bounded(words),
            line: line.and_then(|line| u64::try_from(line).ok()).map(|line| line + 1),
            time,
            site: origin.filter(|origin| url::Url::parse(origin).is_ok()).unwrap_or_else(|| url.clone()),
            url: bounded(url),
            unread: None,
        }
    };
    let (stream, message) = match notice {
        Notice::ConsoleCalled(call) if !matches!(call.level.as_str(), "endGroup" | "clear") => {
            let place = call.stack_trace.call_frames.first().map_or(("", None), |top| (&top.url, top.line_number));
            let said =
                message(&call.level, preview::formatted(&call.args), place, call.timestamp, call.execution_context_id);
            let is_worth_keeping = said.text.len() < MAX_TEXT && call.args.iter().any(preview::is_missing);
            (
                Stream::Console,
                Message { unread: is_worth_keeping.then(|| (session.clone(), call.args.clone())), ..said },
            )
        }
        Notice::Logged(Logged { entry }) => {
            let place = (entry.url.as_str(), entry.line_number);
            (Stream::Console, message(&entry.level, entry.text.clone(), place, entry.timestamp, None))
        }
        Notice::ExceptionThrown(thrown) => {
            let details = &thrown.exception_details;
            let described = details.exception.as_ref().map(preview::described).unwrap_or_default();
            // A replayed error has its message in `text` alone.
            let words = format!("{} {described}", details.text).trim().to_owned();
            let place = (details.url.as_str(), details.line_number);
            (Stream::Errors, message("error", words, place, thrown.timestamp, details.execution_context_id))
        }
        Notice::ContextCreated(NewContext { context }) => {
            return drop(console.origins.borrow_mut().insert((session, context.id), context.origin.clone()));
        }
        Notice::ContextDestroyed(ended) => {
            return drop(console.origins.borrow_mut().remove(&(session, ended.execution_context_id)));
        }
        Notice::ContextsCleared => {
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
