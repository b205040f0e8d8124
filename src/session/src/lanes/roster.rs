//! All the lanes, and which of them a call gets.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use domshell_browser::{Lives, TabId, WindowId};
use domshell_filters::wording::clipped;
use domshell_protocol::{ClientKind, LaneChoice};

use super::lane::LaneState;
use super::{Lane, Owner, panels, store};
use crate::client::Client;
use crate::error::{Error, Result, fail};
use crate::{Position, Session};

pub const SHARED: &str = "shared";

/// Of those that are in use. Nothing is ever evicted, and a client always has its place in `shared`.
const MAX_LANES: usize = 200;
const MAX_NAME: usize = 60;

#[derive(Default)]
pub struct Lanes {
    /// The most recently used is last.
    pub(super) all: RefCell<Vec<Rc<Lane>>>,
    pub(super) last_number: Cell<u64>,
    pub(crate) lives: Rc<Lives<u64>>,
}

impl Lanes {
    pub fn everyone(&self) -> Vec<Rc<Lane>> {
        self.all.borrow().clone()
    }

    /// Every lane but `shared`.
    pub fn groups(&self) -> Vec<Rc<Lane>> {
        let mut groups: Vec<_> = self.all.borrow().iter().filter(|lane| lane.is_group()).cloned().collect();
        groups.sort_by_key(|lane| lane.number);
        groups
    }

    /// The lane with this id or, failing that, this name.
    pub fn find(&self, wanted: &str) -> Result<Rc<Lane>> {
        let wanted = wanted.trim();
        let found = self.groups().into_iter().find(|lane| lane.id() == wanted).or_else(|| self.named(wanted));
        found.ok_or_else(|| {
            Error::NotFound(format!(
                "no lane '{}'; `groups` lists them, and \"new\" makes one",
                clipped(wanted, MAX_NAME)
            ))
        })
    }

    /// The lanes that opened this tab or have it as their page.
    pub(super) fn using(&self, tab: TabId) -> Vec<Rc<Lane>> {
        let uses = |lane: &&Rc<Lane>| lane.state().opened.contains(&tab) || lane.state().position.page() == Some(tab);
        self.all.borrow().iter().filter(uses).cloned().collect()
    }

    pub fn is_open(&self, lane: &Rc<Lane>) -> bool {
        self.all.borrow().iter().any(|open| Rc::ptr_eq(open, lane))
    }

    pub(super) fn add(&self, lane: Rc<Lane>) {
        self.lives.begin(lane.number);
        self.all.borrow_mut().push(lane);
    }

    fn named(&self, name: &str) -> Option<Rc<Lane>> {
        let name = clipped(name, MAX_NAME).to_lowercase();
        self.groups().into_iter().rfind(|lane| lane.name().to_lowercase() == name)
    }

    fn touch(&self, lane: &Rc<Lane>) {
        self.all.borrow_mut().sort_by_key(|other| Rc::ptr_eq(other, lane));
    }
}

impl Session {
    pub fn choose_lane(self: &Rc<Self>, client: &Client, choice: &LaneChoice) -> Result<Rc<Lane>> {
        let lane = match choice {
            LaneChoice::Shared => self.standing_lane(client)?,
            LaneChoice::Join(name) | LaneChoice::Session(name) if name.trim().eq_ignore_ascii_case(SHARED) => {
                client.check_may_see_users_tabs()?;
                self.seat_of(client)
            }
            LaneChoice::Join(wanted) => self.lanes.find(wanted)?,
            LaneChoice::Session(name) => self.lanes.find(name).or_else(|_| self.new_lane(client, Some(name), None))?,
            LaneChoice::New { name, window, .. } => self.new_lane(client, name.as_deref(), *window)?,
        };
        self.lanes.touch(&lane);
        Ok(lane)
    }

    /// A lane with no tabs yet.
    pub fn new_lane(&self, founder: &Client, name: Option<&str>, window: Option<WindowId>) -> Result<Rc<Lane>> {
        let used: Vec<_> = self.lanes.groups().into_iter().filter(|lane| lane.is_in_use()).collect();
        if let Some(oldest) = used.first().map(|lane| lane.id()).filter(|_| used.len() >= MAX_LANES) {
            fail!(
                "there are {MAX_LANES} lanes already; `groups` lists them, and `group close ID` ends one. The oldest \
                 is {oldest}: `group close` with --session {oldest} or that group_id ends it too"
            );
        }
        let name = name.map(|name| clipped(name, MAX_NAME)).filter(|name| !name.is_empty());
        let lane = self.add_lane(Owner::Group { name: name.unwrap_or_else(|| "agent".into()), group: None, window });
        lane.state_mut().founder = Some(founder_name(founder));
        Ok(lane)
    }

    /// Calls of this client that name no lane go to `lane` from now on, or with `None` to `shared`.
    pub fn attach_client(self: &Rc<Self>, client: &Client, lane: Option<&Lane>) {
        let seat = self.seat_of(client);
        let number = lane.map(|lane| lane.number);
        seat.attachments.change(&client.hello.ancestry, &number);
        if let Owner::Seat { attached, .. } = &mut seat.state_mut().owner {
            *attached = number;
        }
        store::save(self, &seat);
    }

    fn standing_lane(self: &Rc<Self>, client: &Client) -> Result<Rc<Lane>> {
        let seat = self.seat_of(client);
        let attached = match seat.state().owner {
            Owner::Seat { attached, .. } => seat.attachments.recall(&client.hello.ancestry, attached),
            Owner::Group { .. } => None,
        };
        match self.lanes.groups().into_iter().find(|lane| Some(lane.number) == attached) {
            Some(lane) => Ok(lane),
            None if client.hello.grant.lanes_only => {
                let lane = self.new_lane(client, None, None)?;
                self.attach_client(client, Some(&lane));
                Ok(lane)
            }
            None => Ok(seat),
        }
    }

    /// An MCP client takes the seat that it, or a client of its name, left last; one that is held is never taken.
    fn seat_of(&self, client: &Client) -> Rc<Lane> {
        if let Some(seat) = client.seat.get() {
            return seat.clone();
        }
        let hello = &client.hello;
        // Such a client always stands in a lane, where it must not leave the others of its name.
        let wanted = seat_name(client) + if hello.grant.lanes_only { " in lanes" } else { "" };
        let rank = |lane: &Rc<Lane>| match &lane.state().owner {
            Owner::Seat { client, instance, .. } if *client == wanted => {
                let is_own = hello.kind != ClientKind::Mcp || (instance.is_some() && *instance == hello.instance);
                // One that has been here before must not find itself on a namesake's page.
                (is_own || !hello.resumes && !self.clients.sit_in(lane)).then_some(is_own)
            }
            Owner::Seat { client, .. } if client == panels::VACANT && hello.kind == ClientKind::Panel => Some(false),
            _ => None,
        };
        let free =
            self.lanes.all.borrow().iter().filter(|lane| rank(lane).is_some()).max_by_key(|lane| rank(lane)).cloned();
        let seat = free.unwrap_or_else(|| {
            let seat = self.add_lane(Owner::Seat { client: wanted.clone(), instance: None, attached: None });
            seat.state_mut().position = if hello.resumes { Position::lost() } else { Position::default() };
            seat
        });
        if let Owner::Seat { client, instance, .. } = &mut seat.state_mut().owner {
            (*client, *instance) = (wanted, hello.instance.clone());
        }
        client.seat.get_or_init(|| seat).clone()
    }

    fn add_lane(&self, owner: Owner) -> Rc<Lane> {
        let lane = Lane::new(store::next_number(self), LaneState::new(owner, self.browser.run.id()));
        self.lanes.add(lane.clone());
        lane
    }

    pub(super) fn forget_lane(&self, lane: &Rc<Lane>) {
        self.lanes.all.borrow_mut().retain(|other| !Rc::ptr_eq(other, lane));
        crate::policy::remove_fence(self, lane);
        store::erase(self, lane);
        self.lanes.lives.end(lane.number);
    }
}

fn seat_name(Client { hello, .. }: &Client) -> String {
    match hello.kind {
        ClientKind::Panel => panels::seat_name(hello.window.unwrap_or_default()),
        ClientKind::Cli => "cli".to_owned(),
        ClientKind::Mcp => format!("mcp {}", clipped(&hello.name, MAX_NAME)),
    }
}

/// A client that may write is another than a read-only one of the same name.
pub(super) fn founder_name(client: &Client) -> String {
    format!("{} {}", if client.hello.grant.write { "writing" } else { "reading" }, seat_name(client))
}
