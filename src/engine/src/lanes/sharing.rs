//! Several clients in one lane, none of which may move another or spoil its work.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use domshell_protocol::{Ask, ClientKind};

use super::files::Files;
use super::{Lane, roster};
use crate::browser::TabId;
use crate::client::Client;
use crate::error::{Error, Result};
use crate::fs::Position;
use crate::scope::Scope;

const REMEMBERED: usize = 200;

/// Where each guest, and each process that has run the command line, stands in the lane. The latest is first.
#[derive(Default)]
struct OwnPositions(RefCell<VecDeque<(String, Position)>>);

impl OwnPositions {
    fn set(&self, name: &str, position: &Position) {
        let mut all = self.0.borrow_mut();
        all.retain(|(other, _)| other != name);
        all.push_front((name.to_owned(), position.clone()));
        all.truncate(REMEMBERED);
    }

    fn get(&self, name: &str) -> Option<Position> {
        self.0.borrow().iter().find(|(other, _)| other == name).map(|(_, position)| position.clone())
    }
}

impl Lane {
    /// A read-only client in a lane that it did not make. It looks, and leaves no trace.
    pub fn is_guest(&self, client: &Client) -> bool {
        let state = self.state();
        let is_others = match &state.founder {
            Some(founder) => *founder != roster::founder_name(client),
            None => state.shells.iter().any(|(grant, _)| grant.write),
        };
        !client.hello.grant.write && self.is_group() && is_others
    }

    /// The names under which the client's position is kept, its own first and then those of the processes above it.
    fn names_of(&self, client: &Client) -> Vec<String> {
        match self.is_guest(client) {
            true => vec![roster::founder_name(client)],
            false if self.is_group() => Vec::new(),
            false => client.hello.ancestry.clone(),
        }
    }

    /// A job goes on from its own last call. A new one starts where the shell that started it stands.
    pub fn position_for(&self, client: &Client) -> Position {
        let (own, names) = (self.slots.get::<OwnPositions>(), self.names_of(client));
        let found = names.iter().enumerate().find_map(|(index, name)| Some((index + 1, own.get(name)?)));
        let (nearer, position) = found.unwrap_or_else(|| (names.len(), self.state().position.clone()));
        names.iter().take(nearer).for_each(|name| own.set(name, &position));
        position
    }

    /// Guests follow the lane's own clients, and a shell follows the jobs that it started.
    pub fn note_move(&self, client: &Client, position: Position) {
        let (own, names) = (self.slots.get::<OwnPositions>(), self.names_of(client));
        if names.is_empty() {
            own.0.take();
        }
        names.iter().for_each(|name| own.set(name, &position));
        if !self.is_guest(client) {
            self.state_mut().position = position;
        }
    }

    pub(super) fn follow_tab(&self, old: TabId, new: TabId) {
        self.state_mut().position.follow_tab(old, new);
        self.slots.get::<OwnPositions>().0.borrow_mut().iter_mut().for_each(|(_, own)| own.follow_tab(old, new));
    }
}

impl Scope {
    pub fn check_not_guest(&self) -> Result<()> {
        if self.lane().is_guest(&self.call.client) {
            let reason = "a read-only client changes nothing in a lane that it did not make";
            return Err(Error::Denied(format!("not allowed: {reason}; pipe the output, or work in a new lane")));
        }
        Ok(())
    }

    /// The one way for a command to write or remove a file of `~/tmp`.
    pub fn change_files(&self, change: impl FnOnce(&Files) -> Result<()>) -> Result<()> {
        self.check_not_guest()?;
        change(&self.lane().files)
    }

    /// Whether another client is in the middle of a call on this tab. The person at the panel has the last word.
    pub fn is_in_use(&self, tab: TabId) -> bool {
        let mut others = self.engine.clients.all().into_iter().filter(|other| !Rc::ptr_eq(other, &self.call.client));
        self.call.client.hello.kind != ClientKind::Panel && others.any(|other| other.is_working_in(tab))
    }

    /// Also whether a command-line job that is between two calls stands on it.
    pub async fn is_anothers_page(&self, tab: TabId) -> bool {
        let (lane, client) = (self.lane(), &self.call.client);
        let own = lane.slots.get::<OwnPositions>().0.borrow().clone();
        let others =
            own.into_iter().filter(|(name, at)| at.page() == Some(tab) && !client.hello.ancestry.contains(name));
        let processes: Vec<_> = others.map(|(name, _)| name).collect();
        let may_be_running = !processes.is_empty() && !lane.is_group() && !client.hello.ancestry.is_empty();
        self.is_in_use(tab) || may_be_running && client.ask(Ask::AnyRunning { processes }).await.unwrap_or(true)
    }
}
