//! Several clients in one lane, none of which may move another or spoil its work.

use std::rc::Rc;

use domshell_browser::TabId;
use domshell_protocol::{Ask, ClientKind};

use super::files::Files;
use super::{Lane, roster};
use crate::client::Client;
use crate::error::{Error, Result};
use crate::{Caller, Position};

impl Lane {
    /// A read-only client in a lane that it did not make. It looks, and leaves no trace.
    pub fn is_guest(&self, client: &Client) -> bool {
        let state = self.state();
        let is_others = match &state.founder {
            Some(founder) => *founder != roster::founder_name(client),
            None => self.has_had_writer(),
        };
        !client.hello.grant.write && self.is_group() && is_others
    }

    fn has_had_writer(&self) -> bool {
        self.state().shells.iter().any(|(grant, _)| grant.write)
    }

    /// The names under which the client's position is kept, its own first and then those of the processes above it.
    fn names_of(&self, client: &Client) -> Vec<String> {
        match self.is_guest(client) {
            true => vec![roster::founder_name(client)],
            false if self.is_group() => Vec::new(),
            false => client.hello.ancestry.clone(),
        }
    }

    pub(crate) fn position_for(&self, client: &Client) -> Position {
        self.own_positions.recall(&self.names_of(client), self.state().position.clone())
    }

    pub(crate) fn note_move(&self, client: &Client, position: Position) {
        self.own_positions.change(&self.names_of(client), &position);
        if !self.is_guest(client) {
            self.state_mut().position = position;
        }
    }

    pub(super) fn follow_tab(&self, old: TabId, new: TabId) {
        self.state_mut().position.follow_tab(old, new);
        self.own_positions.0.borrow_mut().iter_mut().for_each(|(_, own)| own.follow_tab(old, new));
    }
}

impl Caller {
    /// A read-only client may change only what is its own: nothing as a guest, and nowhere what a writer has left.
    pub fn check_may_change(&self, is_writers: bool) -> Result<()> {
        let client = &self.call.client;
        if self.lane().is_guest(client) || is_writers && !client.hello.grant.write {
            let reason = "a read-only client changes nothing that is another's";
            return Err(Error::Denied(format!("not allowed: {reason}; pipe the output, or work in a new lane")));
        }
        Ok(())
    }

    /// The one way for a command to write or remove a file of `~/tmp`.
    pub fn change_file(&self, name: &str, change: impl FnOnce(&Files) -> Result<()>) -> Result<()> {
        let lane = self.lane();
        let is_writers = lane.files.get(name).is_some() && !lane.state().readers_files.contains(name);
        self.check_may_change(is_writers && lane.has_had_writer())?;
        change(&lane.files)?;
        if self.call.client.hello.grant.write || lane.files.get(name).is_none() {
            lane.state_mut().readers_files.remove(name);
        } else {
            lane.state_mut().readers_files.insert(name.to_owned());
        }
        Ok(())
    }

    /// Whether another client is in the middle of a call on this tab. The person at the panel has the last word.
    pub fn is_in_use(&self, tab: TabId) -> bool {
        let mut others = self.session.clients.all().into_iter().filter(|other| !Rc::ptr_eq(other, &self.call.client));
        self.call.client.hello.kind != ClientKind::Panel && others.any(|other| other.is_working_in(tab))
    }

    /// Also whether a command-line job that is between two calls stands on it.
    pub async fn is_anothers_page(&self, tab: TabId) -> bool {
        let (lane, client) = (self.lane(), &self.call.client);
        if self.is_in_use(tab) || lane.is_group() || client.hello.ancestry.is_empty() {
            return self.is_in_use(tab);
        }
        let own = &lane.own_positions;
        let is_other =
            |(name, at): &&(String, Position)| at.page() == Some(tab) && !client.hello.ancestry.contains(name);
        let processes: Vec<_> = own.0.borrow().iter().filter(is_other).map(|(name, _)| name.clone()).collect();
        let asking = client.ask(Ask::AnyRunning { processes: processes.clone() });
        let is_held = !processes.is_empty() && asking.await.unwrap_or(true);
        own.0.borrow_mut().retain(|(name, _)| is_held || !processes.contains(name));
        is_held
    }
}
