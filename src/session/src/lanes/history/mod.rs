//! The lines that a lane has run.

mod pages;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::Batch;
use domshell_protocol::{Grant, Input};
use domshell_shell::{join_quoted, statements};
use serde::{Deserialize, Serialize};

use self::pages::Lines;
use super::store::keys::{self, HISTORY};
use super::{Lane, store};
use crate::error::Result;
use crate::redact::holds_secret;
use crate::{Caller, Session};

const MAX_ENTRIES: usize = 500;
/// Longer input is a script, not a line to recall.
const MAX_LINE_BYTES: usize = 4096;
const SAVE_DELAY: Duration = Duration::from_millis(10);

#[derive(Clone, Serialize, Deserialize)]
pub struct PastLine {
    pub number: u64,
    pub line: String,
    /// Running the entry again can do no more than this allowed.
    pub author: Grant,
    /// A credential was taken out of the line, so it no longer does what it did.
    #[serde(default)]
    pub is_masked: bool,
}

/// `None` until it is loaded, and for good if the stored one cannot be read, so that it is not written over.
#[derive(Default)]
pub(super) struct History(RefCell<Option<Lines>>);

pub async fn load(caller: &Caller) {
    let lane = caller.lane();
    let history = &lane.history;
    if history.0.borrow().is_none()
        && let Ok(mut lines) = Lines::load(&caller.session.storage, &lane).await
    {
        lines.edit_each(|entry| entry.redact(&caller.session));
        history.0.borrow_mut().get_or_insert(lines);
    }
}

impl PastLine {
    /// Whether that has changed the line.
    fn redact(&mut self, session: &Session) -> bool {
        let line = session.redactor.command(&self.line);
        let is_changed = line != self.line;
        self.is_masked |= is_changed;
        self.line = line;
        is_changed
    }
}

/// Puts the lines of `older` before those of `heir`. Neither lane has been used yet.
pub(super) async fn inherit(session: &Session, heir: &Lane, older: &Lane, batch: &mut Batch) -> Result<()> {
    let (older_lines, own) = (Lines::load(&session.storage, older).await?, Lines::load(&session.storage, heir).await?);
    let all: Vec<_> = older_lines.iter().chain(own.iter()).collect();
    let mut merged = Lines::default();
    for (entry, number) in all.iter().skip(all.len().saturating_sub(MAX_ENTRIES)).zip(1..) {
        merged.push(PastLine { number, ..PastLine::clone(entry) });
    }
    stage_clearing(heir, batch);
    merged.stage(heir.number, batch);
    Ok(())
}

/// Also of records that cannot be read.
fn stage_clearing(lane: &Lane, batch: &mut Batch) {
    let (root, keys) = (keys::root(HISTORY, lane.number), &lane.stored.borrow().keys);
    let pages = keys.under(&root).map(|(key, _)| key.to_owned());
    pages.chain(keys.0.get(&root).cloned()).for_each(|key| batch.remove(key));
}

/// Oldest first.
pub async fn entries(caller: &Caller) -> Vec<PastLine> {
    load(caller).await;
    caller.lane().history.0.borrow().iter().flat_map(Lines::iter).cloned().collect()
}

/// For a line editor, which offers only what was typed with the same permissions.
pub async fn lines(caller: &Caller) -> Vec<String> {
    entries(caller).await.into_iter().filter(|entry| entry.author == caller.grant).map(|entry| entry.line).collect()
}

pub async fn clear(caller: &Caller) -> Result<()> {
    caller.check_may_change(entries(caller).await.iter().any(|entry| entry.author.write))?;
    let lane = caller.lane();
    lane.history.0.replace(Some(Lines::default()));
    let mut batch = Batch::default();
    stage_clearing(&lane, &mut batch);
    store::commit(&caller.session, &lane, batch);
    Ok(())
}

/// A call that handled a secret is left out, and so are earlier lines that turn out to hold it.
pub(super) fn record(caller: &Caller, lane: &Rc<Lane>, input: &Input) {
    let history = &lane.history;
    let mut loaded = history.0.borrow_mut();
    let Some(lines) = loaded.as_mut().filter(|_| caller.session.lanes.is_open(lane)) else { return };
    let secrets = caller.call.secrets();
    if !secrets.is_empty() {
        lines.remove_if(|entry| holds_secret(&entry.line, &secrets));
    }
    if !caller.is_panels_own(input) && !caller.call.is_private() {
        for line in typed_lines(input).into_iter().filter(|line| is_worth_keeping(line)) {
            let mut entry =
                PastLine { number: lines.next_number(), line, author: caller.grant.clone(), is_masked: false };
            entry.redact(&caller.session);
            lines.push(entry);
        }
    }
    // Once the reply has gone, which Chrome would otherwise hold behind the write.
    let (session, lane) = (caller.session.clone(), lane.clone());
    caller.session.clock.spawn(async move {
        session.clock.sleep(SAVE_DELAY).await;
        if let Some(lines) = lane.history.0.borrow_mut().as_mut().filter(|_| session.lanes.is_open(&lane)) {
            let mut batch = Batch::default();
            lines.stage(lane.number, &mut batch);
            store::commit(&session, &lane, batch);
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
