//! The latest commands of outside clients, for the options page. They are kept in memory only.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use domshell_protocol::Tier;
use serde::Serialize;

use super::{describe, is_outside, legible, outside_clients, toolbar};
use crate::client::Call;
use crate::error::{Error, Result};
use crate::{Caller, Session};

const KEPT_COMMANDS: usize = 200;

/// How long the toolbar goes on showing activity, so that a quick command is seen too.
const AFTERGLOW: Duration = Duration::from_millis(1500);

#[derive(Clone, Serialize)]
pub struct Deed {
    /// Milliseconds since the Unix epoch.
    time: f64,
    client: String,
    tier: Tier,
    command: String,
    outcome: Rc<Cell<Outcome>>,
    /// Kept while the call runs, since a later command of it may show that a word of this one is a secret.
    #[serde(skip)]
    call: Option<Rc<Call>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Running,
    Done,
    Failed,
    Denied,
    Stopped,
}

/// A command that is dropped before it ends has been stopped.
pub struct Running(Rc<Cell<Outcome>>);

impl Running {
    pub fn end(self, outcome: &Result<()>) {
        self.0.set(match outcome {
            Ok(()) | Err(Error::NoMatch(_)) => Outcome::Done,
            Err(error) if error.status() == Error::Denied(String::new()).status() => Outcome::Denied,
            Err(_) => Outcome::Failed,
        });
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.update(|outcome| if outcome == Outcome::Running { Outcome::Stopped } else { outcome });
    }
}

#[derive(Default)]
pub struct Activity {
    /// Newest first.
    entries: RefCell<VecDeque<Deed>>,
    pub is_acting: Cell<bool>,
    is_fresh: Cell<bool>,
}

impl Activity {
    pub fn entries(&self) -> Vec<Deed> {
        self.hide_secrets();
        self.entries.borrow().iter().map(|entry| Deed { command: legible(&entry.command), ..entry.clone() }).collect()
    }

    fn hide_secrets(&self) {
        for entry in self.entries.borrow_mut().iter_mut() {
            let Some(call) = entry.call.take() else { continue };
            entry.command = call.audit.safe(&entry.command);
            entry.call = call.client.is_busy().then_some(call);
        }
    }
}

pub fn record(caller: &Caller) -> Running {
    let outcome = Rc::new(Cell::new(Outcome::Running));
    if !is_outside(&caller.call.client) {
        return Running(outcome);
    }
    let (tier, command) = (caller.mandate.needs.highest(), caller.mandate.line.clone());
    let (session, oversight) = (caller.session.clone(), &caller.session.oversight);
    let (client, call) = (describe(&caller.call.client), Some(caller.call.clone()));
    let mut entries = oversight.activity.entries.borrow_mut();
    entries.push_front(Deed { time: session.clock.now(), client, tier, command, outcome: outcome.clone(), call });
    entries.truncate(KEPT_COMMANDS);
    oversight.activity.is_fresh.set(true);
    if !oversight.activity.is_acting.replace(true) {
        caller.session.clock.spawn(async move { show_until_idle(&session).await });
    }
    Running(outcome)
}

async fn show_until_idle(session: &Session) {
    let activity = &session.oversight.activity;
    toolbar::refresh(session);
    while activity.is_fresh.take() || outside_clients(session).iter().any(|client| client.is_busy()) {
        session.clock.sleep(AFTERGLOW).await;
        activity.hide_secrets();
    }
    activity.is_acting.set(false);
    toolbar::refresh(session);
}
