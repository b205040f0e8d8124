//! A tab's console messages and uncaught errors. Chrome replays those of the current page to a late listener.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::devtools::{EnableLog, EnableRuntime, Logged, NavigatedFrame, NewContext, Notice, RemoteObject};
use domshell_session::error::Result;
use domshell_session::policy::Sites;
use domshell_session::reach::Tab;
use futures::StreamExt;
use futures::future::join_all;
use serde::Serialize;

use crate::preview::{self, Secrets};
use crate::{Inspected, Inspector, nesting};

pub(crate) const MAX_MESSAGES: usize = 1000;
const MAX_TEXT: usize = 8 << 10;
const MAX_NAVIGATIONS: usize = 200;
/// So many objects are looked into as they are logged. The rest wait for a reader, and may have changed by then.
const PROMPT_LOOKS: usize = 200;
const LOOKS_AT_ONCE: usize = 16;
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
    /// `text` with its secrets, if it has any.
    #[serde(skip)]
    pub unmasked: Option<String>,
    /// How many navigations came before it.
    #[serde(skip)]
    page: usize,
    /// An object comes without those in it, and a replayed one without any contents, so its session and arguments are
    /// kept to ask for them.
    #[serde(skip)]
    unread: Option<Rc<(Option<String>, Vec<RemoteObject>)>>,
}

/// The tab has loaded another page.
#[derive(Clone, Serialize)]
pub struct Navigation {
    pub url: String,
    pub time: f64,
    /// The index of the first message after it.
    pub before: usize,
    /// The [`Message::page`] of what follows.
    #[serde(skip)]
    page: usize,
    /// Somebody was reading the console by then.
    #[serde(skip)]
    is_watched: bool,
}

/// By time in microseconds and level, which makes a second replay change nothing.
type Key = (u64, String);

#[derive(Default)]
struct Buffer {
    messages: BTreeMap<Key, Message>,
    cleared_at: f64,
}

#[derive(Default)]
pub(crate) struct Console {
    wanted: Cell<bool>,
    buffers: RefCell<HashMap<Stream, Buffer>>,
    origins: RefCell<HashMap<(Option<String>, i64), String>>,
    page: Cell<usize>,
    navigations: RefCell<VecDeque<Navigation>>,
    /// Since the last reading.
    prompt_looks: Cell<usize>,
}

/// The messages from sites within reach, oldest first.
pub async fn read(inspector: &Rc<Inspector>, tab: &Tab, stream: Stream, sites: &Sites) -> Result<Vec<Message>> {
    let tab = &inspector.tab(tab.id);
    listen(tab).await?;
    let console = &tab.state.console;
    let in_reach = || {
        let mut messages = console.buffers.borrow_mut().entry(stream).or_default().messages.clone();
        messages.retain(|_, message| sites.allows_frame(&message.site));
        messages
    };
    let unread = in_reach().into_iter().rev().filter(|(_, message)| message.unread.is_some());
    let looks = futures::stream::iter(unread).for_each_concurrent(LOOKS_AT_ONCE, |(key, it)| fill_in(tab, key, it));
    tab.clock().within(REPLAY_LIMIT, looks).await;
    console.prompt_looks.take();
    Ok(in_reach().into_values().collect())
}

/// Those among `messages`, and the one that led to the first of them if the console was being read by then.
pub fn navigations(inspector: &Rc<Inspector>, tab: &Tab, messages: &[Message], sites: &Sites) -> Vec<Navigation> {
    let Some(first) = messages.first() else { return Vec::new() };
    let mut all = inspector.tab(tab.id).state.console.navigations.borrow().clone();
    all.retain(|it| (it.page > first.page || it.page == first.page && it.is_watched) && sites.allows(&it.url));
    let place = |page| messages.iter().position(|message| message.page >= page).unwrap_or(messages.len());
    all.into_iter().map(|navigation| Navigation { before: place(navigation.page), ..navigation }).collect()
}

pub(crate) fn note_navigation(tab: &Inspected, url: &str) {
    // A form may have put what the person typed in the query.
    let url =
        if tab.was_handed_over(tab.clock().now()) { url.split(['?', '#']).next().unwrap_or_default() } else { url };
    let (console, url) = (&tab.state.console, bounded(tab.session().redactor.address(url)));
    console.page.update(|page| page + 1);
    let (page, is_watched, mut all) = (console.page.get(), console.wanted.get(), console.navigations.borrow_mut());
    all.push_back(Navigation { url, time: tab.clock().now(), before: 0, page, is_watched });
    if all.len() > MAX_NAVIGATIONS {
        all.pop_front();
    }
}

pub async fn clear(inspector: &Rc<Inspector>, tab: &Tab, stream: Stream) -> Result<()> {
    let tab = &inspector.tab(tab.id);
    listen(tab).await?;
    let console = &tab.state.console;
    let mut buffers = console.buffers.borrow_mut();
    let buffer = buffers.entry(stream).or_default();
    buffer.cleared_at = buffer.messages.values().next_back().map_or(buffer.cleared_at, |last| last.time);
    buffer.messages.clear();
    if stream == Stream::Console {
        console.navigations.take();
    }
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

async fn fill_in(tab: &Inspected, key: Key, mut message: Message) {
    let Some((session, mut args)) = message.unread.take().map(Rc::unwrap_or_clone) else { return };
    nesting::look_into(tab, session.as_deref(), &mut args).await;
    message.say(tab, |secrets| preview::formatted(&args, secrets));
    let mut buffers = tab.state.console.buffers.borrow_mut();
    if let Some(kept) = buffers.entry(Stream::Console).or_default().messages.get_mut(&key) {
        *kept = message;
    }
}

impl Message {
    fn say(&mut self, tab: &Inspected, words: impl Fn(Secrets) -> String) {
        let redactor = &tab.session().redactor;
        self.text = redactor.text(&bounded(words(Secrets::Masked)), &redactor.typed_on(&self.site));
        self.unmasked = Some(bounded(words(Secrets::Shown))).filter(|whole| *whole != self.text);
    }
}

pub(crate) fn observe(tab: &Inspected, session: Option<&str>, notice: &Notice) {
    let (console, session) = (&tab.state.console, session.map(str::to_owned));
    let message = |level: &str,
                   words: &dyn Fn(Secrets) -> String,
                   (url, line): (&str, Option<i64>),
                   time: f64,
                   context: Option<i64>| {
        let url = tab.session().redactor.address(url);
        let origin = context.and_then(|id| console.origins.borrow().get(&(session.clone(), id)).cloned());
        let mut message = Message {
            level: level.to_owned(),
            text: String::new(),
            unmasked: None,
            page: console.page.get(),
            line: line.and_then(|line| u64::try_from(line).ok()).map(|line| line + 1),
            time,
            site: origin.filter(|origin| url::Url::parse(origin).is_ok()).unwrap_or_else(|| url.clone()),
            url: bounded(url),
            unread: None,
        };
        message.say(tab, words);
        message
    };
    let (stream, message) = match notice {
        Notice::ConsoleCalled(call) if !matches!(call.level.as_str(), "endGroup" | "clear") => {
            let place = call.stack_trace.call_frames.first().map_or(("", None), |top| (&top.url, top.line_number));
            let words = |secrets| preview::formatted(&call.args, secrets);
            let said = message(&call.level, &words, place, call.timestamp, call.execution_context_id);
            let is_worth_keeping = said.text.len() < MAX_TEXT && call.args.iter().any(nesting::has_more);
            let unread = is_worth_keeping.then(|| Rc::new((session.clone(), call.args.clone())));
            (Stream::Console, Message { unread, ..said })
        }
        Notice::Logged(Logged { entry }) => {
            let place = (entry.url.as_str(), entry.line_number);
            (Stream::Console, message(&entry.level, &|_| entry.text.clone(), place, entry.timestamp, None))
        }
        Notice::ExceptionThrown(thrown) => {
            let details = &thrown.exception_details;
            let described = |secrets| details.exception.as_ref().map(|it| preview::described(it, secrets));
            // A replayed error has its message in `text` alone.
            let words = |secrets| format!("{} {}", details.text, described(secrets).unwrap_or_default()).trim().into();
            let place = (details.url.as_str(), details.line_number);
            (Stream::Errors, message("error", &words, place, thrown.timestamp, details.execution_context_id))
        }
        Notice::FrameNavigated(NavigatedFrame { frame }) if session.is_none() && frame.parent_id.is_none() => {
            let loaded = || format!("{}{}", frame.url, frame.url_fragment);
            return note_navigation(tab, &frame.unreachable_url.clone().unwrap_or_else(loaded));
        }
        Notice::ContextCreated(NewContext { context }) => {
            return drop(console.origins.borrow_mut().insert((session, context.id), context.origin.clone()));
        }
        Notice::ContextDestroyed(ended) => {
            return drop(console.origins.borrow_mut().remove(&(session, ended.execution_context_id)));
        }
        Notice::ContextsCleared => {
            for message in console.buffers.borrow_mut().values_mut().flat_map(|buffer| buffer.messages.values_mut()) {
                message.unread.take_if(|unread| unread.0 == session);
            }
            return console.origins.borrow_mut().retain(|(owner, _), _| *owner != session);
        }
        _ => return,
    };
    let mut buffers = console.buffers.borrow_mut();
    let buffer = buffers.entry(stream).or_default();
    let key = ((message.time * 1000.0) as u64, message.level.clone());
    if message.time > buffer.cleared_at && !tab.was_handed_over(message.time) && !buffer.messages.contains_key(&key) {
        // The page may change the object, or be left, before anybody reads this.
        if message.unread.is_some() && console.wanted.get() && console.prompt_looks.get() < PROMPT_LOOKS {
            console.prompt_looks.update(|count| count + 1);
            let (tab, key, message) = (tab.clone(), key.clone(), message.clone());
            tab.clock().clone().spawn(async move { fill_in(&tab, key, message).await });
        }
        buffer.messages.insert(key, message);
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
