//! The lines that a lane has run.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use domshell_protocol::{ClientKind, Grant, Input};
use domshell_shell::{join_quoted, statements};
use serde::{Deserialize, Serialize};

use crate::Engine;
use crate::error::Result;
use crate::lanes::Lane;
use crate::redact::holds_secret;
use crate::scope::Scope;
use crate::storage::{self, Record};

const MAX_ENTRIES: usize = 500;
/// Longer input is a script, not a line to recall.
const MAX_LINE_BYTES: usize = 4096;
const SAVE_DELAY: Duration = Duration::from_millis(10);

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub number: u64,
    pub line: String,
    /// Running the entry again can do no more than this allowed.
    pub author: Grant,
    /// A credential was taken out of the line, so it no longer does what it did.
    #[serde(default)]
    pub is_masked: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Entries(VecDeque<Entry>);

impl Record for Entries {
    const VERSION: u64 = 1;
}

/// `None` until it is loaded, and for good if the stored one cannot be read, so that it is not written over.
#[derive(Default)]
struct History(RefCell<Option<Entries>>);

pub fn key(lane: &Lane) -> String {
    format!("history/{}", lane.number)
}

pub(super) async fn load(scope: &Scope) {
    let lane = scope.lane();
    let history = lane.slots.get::<History>();
    if history.0.borrow().is_none()
        && let Ok(stored) = storage::load(&scope.engine, &key(&lane)).await
    {
        let mut entries: Entries = stored.unwrap_or_default();
        entries.0.iter_mut().for_each(|entry| entry.redact(&scope.engine));
        history.0.borrow_mut().get_or_insert(entries);
    }
}

impl Entry {
    fn redact(&mut self, engine: &Engine) {
        let line = engine.redactor.command(&self.line);
        self.is_masked |= line != self.line;
        self.line = line;
    }
}

/// Puts the lines of `older` before those of `heir`. Neither lane has been used yet.
pub async fn inherit(engine: &Engine, heir: &Lane, older: &Lane) -> Result<()> {
    let mut all = VecDeque::new();
    for lane in [older, heir] {
        all.extend(storage::load::<Entries>(engine, &key(lane)).await?.unwrap_or_default().0);
    }
    all.drain(..all.len().saturating_sub(MAX_ENTRIES));
    all.iter_mut().zip(1..).for_each(|(entry, number)| entry.number = number);
    storage::save(engine, &key(heir), &Entries(all)).await
}

/// Oldest first.
pub async fn entries(scope: &Scope) -> Vec<Entry> {
    load(scope).await;
    scope.lane().slots.get::<History>().0.borrow().iter().flat_map(|entries| &entries.0).cloned().collect()
}

/// For a line editor, which offers only what was typed with the same permissions.
pub async fn lines(scope: &Rc<Scope>) -> Vec<String> {
    entries(scope).await.into_iter().filter(|entry| entry.author == scope.grant).map(|entry| entry.line).collect()
}

pub async fn clear(scope: &Scope) -> Result<()> {
    scope.check_may_change(entries(scope).await.iter().any(|entry| entry.author.write))?;
    let lane = scope.lane();
    lane.slots.get::<History>().0.replace(Some(Entries::default()));
    storage::remove(&scope.engine, &key(&lane));
    Ok(())
}

/// A call that handled a secret is left out, and so are earlier lines that turn out to hold it.
pub(super) fn record(scope: &Scope, lane: &Rc<Lane>, input: &Input) {
    let history = lane.slots.get::<History>();
    let mut loaded = history.0.borrow_mut();
    let Some(stored) = loaded.as_mut().filter(|_| scope.engine.lanes.is_open(lane)) else { return };
    let (entries, secrets) = (&mut stored.0, scope.call.secrets());
    entries.retain(|entry| !holds_secret(&entry.line, &secrets));
    // The panel runs such commands by itself, to find its place.
    if scope.call.client.hello.kind == ClientKind::Panel && matches!(input, Input::Commands(_)) {
        return;
    }
    let is_private = scope.call.is_private();
    for line in typed_lines(input).into_iter().filter(|line| !is_private && is_worth_keeping(line)) {
        let number = entries.back().map_or(1, |last| last.number + 1);
        let mut entry = Entry { number, line, author: scope.grant.clone(), is_masked: false };
        entry.redact(&scope.engine);
        entries.push_back(entry);
    }
    entries.drain(..entries.len().saturating_sub(MAX_ENTRIES));
    // Once the reply has gone, which Chrome would otherwise hold behind the write.
    let (engine, lane) = (scope.engine.clone(), lane.clone());
    scope.engine.spawn(async move {
        engine.sleep(SAVE_DELAY).await;
        if let Some(stored) = lane.slots.get::<History>().0.borrow().as_ref().filter(|_| engine.lanes.is_open(&lane)) {
            storage::save_in_background(&engine, &key(&lane), stored);
        }
    });
}

fn typed_lines(input: &Input) -> Vec<String> {
    match input {
        Input::Script { source, .. } | Input::Lines(source) => statements(source).unwrap_or_default(),
        Input::Commands(commands) => commands.iter().map(|argv| join_quoted(argv)).collect(),
    }
}

/// A recorded `!!` would later mean itself.
fn is_worth_keeping(line: &str) -> bool {
    line.len() <= MAX_LINE_BYTES && line.strip_prefix('!').is_none_or(|rest| rest.starts_with(' '))
}
