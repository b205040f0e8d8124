//! The lines that a lane has run.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::Record;
use domshell_protocol::{ClientKind, Grant, Input};
use domshell_shell::{join_quoted, statements};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::lanes::Lane;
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

#[derive(Default, Serialize, Deserialize)]
struct Lines(VecDeque<PastLine>);

impl Record for Lines {
    const VERSION: u64 = 1;
}

/// `None` until it is loaded, and for good if the stored one cannot be read, so that it is not written over.
#[derive(Default)]
pub(super) struct History(RefCell<Option<Lines>>);

pub(super) fn key(lane: &Lane) -> String {
    format!("history/{}", lane.number)
}

pub async fn load(caller: &Caller) {
    let lane = caller.lane();
    let history = &lane.history;
    if history.0.borrow().is_none()
        && let Ok(stored) = caller.session.storage.load(&key(&lane)).await
    {
        let mut entries: Lines = stored.unwrap_or_default();
        if caller.call.client.hello.kind == ClientKind::Panel && !lane.is_group() {
            entries.drop_untyped();
        }
        entries.0.iter_mut().for_each(|entry| entry.redact(&caller.session));
        history.0.borrow_mut().get_or_insert(entries);
    }
}

impl Lines {
    /// Release 0.1.0 kept the lines by which a panel finds its place: `cd .`, and after it perhaps `here`.
    fn drop_untyped(&mut self) {
        let mut follows_cd = false;
        self.0.retain(|entry| {
            let is_cd = entry.line == "cd .";
            !(std::mem::replace(&mut follows_cd, is_cd) && entry.line == "here" || is_cd)
        });
    }
}

impl PastLine {
    fn redact(&mut self, session: &Session) {
        let line = session.redactor.command(&self.line);
        self.is_masked |= line != self.line;
        self.line = line;
    }
}

/// Puts the lines of `older` before those of `heir`. Neither lane has been used yet.
pub(super) async fn inherit(session: &Session, heir: &Lane, older: &Lane) -> Result<()> {
    let mut all = VecDeque::new();
    for lane in [older, heir] {
        all.extend(session.storage.load::<Lines>(&key(lane)).await?.unwrap_or_default().0);
    }
    all.drain(..all.len().saturating_sub(MAX_ENTRIES));
    all.iter_mut().zip(1..).for_each(|(entry, number)| entry.number = number);
    Ok(session.storage.save(&key(heir), &Lines(all)).await?)
}

/// Oldest first.
pub async fn entries(caller: &Caller) -> Vec<PastLine> {
    load(caller).await;
    caller.lane().history.0.borrow().iter().flat_map(|entries| &entries.0).cloned().collect()
}

/// For a line editor, which offers only what was typed with the same permissions.
pub async fn lines(caller: &Caller) -> Vec<String> {
    entries(caller).await.into_iter().filter(|entry| entry.author == caller.grant).map(|entry| entry.line).collect()
}

pub async fn clear(caller: &Caller) -> Result<()> {
    caller.check_may_change(entries(caller).await.iter().any(|entry| entry.author.write))?;
    let lane = caller.lane();
    lane.history.0.replace(Some(Lines::default()));
    caller.session.storage.remove(&key(&lane));
    Ok(())
}

/// A call that handled a secret is left out, and so are earlier lines that turn out to hold it.
pub(super) fn record(caller: &Caller, lane: &Rc<Lane>, input: &Input) {
    let history = &lane.history;
    let mut loaded = history.0.borrow_mut();
    let Some(stored) = loaded.as_mut().filter(|_| caller.session.lanes.is_open(lane)) else { return };
    let (entries, secrets) = (&mut stored.0, caller.call.secrets());
    entries.retain(|entry| !holds_secret(&entry.line, &secrets));
    if caller.is_panels_own(input) {
        return;
    }
    let is_private = caller.call.is_private();
    for line in typed_lines(input).into_iter().filter(|line| !is_private && is_worth_keeping(line)) {
        let number = entries.back().map_or(1, |last| last.number + 1);
        let mut entry = PastLine { number, line, author: caller.grant.clone(), is_masked: false };
        entry.redact(&caller.session);
        entries.push_back(entry);
    }
    entries.drain(..entries.len().saturating_sub(MAX_ENTRIES));
    // Once the reply has gone, which Chrome would otherwise hold behind the write.
    let (session, lane) = (caller.session.clone(), lane.clone());
    caller.session.clock.spawn(async move {
        session.clock.sleep(SAVE_DELAY).await;
        if let Some(stored) = lane.history.0.borrow().as_ref().filter(|_| session.lanes.is_open(&lane)) {
            session.storage.save_in_background(&key(&lane), stored);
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
