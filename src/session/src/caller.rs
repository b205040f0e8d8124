//! Who is running a command, with what grant, in which lane and directory.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::Clock;
use domshell_protocol::{Grant, LaneChoice};

use crate::error::Result;
use crate::lanes::Lane;
use crate::policy::narrower;
use crate::{Call, JobTabs, Mandate, Position, Session, oversight};

pub struct Caller {
    pub session: Rc<Session>,
    pub call: Rc<Call>,
    pub(crate) grant: Grant,
    pub mandate: Mandate,
    /// Set where the caller runs beside others.
    pub job: Option<Rc<JobTabs>>,
    standing: Rc<Standing>,
}

/// A call works on its own copy of the position, so that calls side by side do not move each other midway.
struct Standing {
    lane: RefCell<Rc<Lane>>,
    position: RefCell<Position>,
    /// False in a subshell, whose moves end with it.
    moves_lane: bool,
    confined: bool,
}

impl Standing {
    fn new(lane: Rc<Lane>, position: Position, moves_lane: bool, confined: bool) -> Rc<Self> {
        Rc::new(Self { lane: RefCell::new(lane), position: RefCell::new(position), moves_lane, confined })
    }
}

impl Caller {
    /// Fails while the user has switched the client off, or if it may not have that lane.
    pub fn new(session: &Rc<Session>, call: &Rc<Call>, lane: &LaneChoice) -> Result<Self> {
        oversight::check_switch(session, &call.client)?;
        let lane = session.choose_lane(&call.client, lane)?;
        let (grant, position) = (call.client.hello.grant.clone(), lane.position_for(&call.client));
        call.page.set(position.page());
        let confined = call.pinned && lane.is_group();
        let standing = Standing::new(lane, position, true, confined);
        Ok(Self {
            session: session.clone(),
            call: call.clone(),
            grant,
            mandate: Mandate::default(),
            job: None,
            standing,
        })
    }

    /// The same place, for one command.
    pub fn under(&self, mandate: Mandate) -> Self {
        Self { mandate, ..self.derive(self.grant.clone(), self.standing.clone()) }
    }

    /// The same place, with moves that end with the subshell.
    pub fn subshell(&self) -> Self {
        self.derive(self.grant.clone(), Standing::new(self.lane(), self.position(), false, self.standing.confined))
    }

    /// A subshell whose new tabs are `job`'s.
    pub fn in_job(&self, job: &Rc<JobTabs>) -> Self {
        Self { job: Some(job.clone()), ..self.subshell() }
    }

    /// The same place, with only what `grant` allows too.
    pub fn narrowed(&self, grant: &Grant) -> Self {
        self.derive(narrower(&self.grant, grant), self.standing.clone())
    }

    /// The same client, confined to another lane.
    pub fn in_lane(&self, lane: Rc<Lane>) -> Self {
        let position = lane.position_for(&self.call.client);
        self.derive(self.grant.clone(), Standing::new(lane, position, true, true))
    }

    fn derive(&self, grant: Grant, standing: Rc<Standing>) -> Self {
        let (session, call, job) = (self.session.clone(), self.call.clone(), self.job.clone());
        Self { session, call, grant, mandate: Mandate::default(), job, standing }
    }

    /// The client's grant, or less.
    pub fn grant(&self) -> &Grant {
        &self.grant
    }

    pub fn clock(&self) -> &Clock {
        &self.session.clock
    }

    pub fn lane(&self) -> Rc<Lane> {
        self.standing.lane.borrow().clone()
    }

    /// Whether commands may not move to another lane: the call named this one, or it runs on another's behalf.
    pub fn is_confined(&self) -> bool {
        self.standing.confined || self.grant != self.call.client.hello.grant
    }

    /// The rest of the call runs in `lane`.
    pub fn switch_lane(&self, lane: Rc<Lane>) {
        self.standing.position.replace(lane.position_for(&self.call.client));
        self.call.page.set(self.position().page());
        crate::lanes::save(&self.session, &self.standing.lane.replace(lane));
    }

    pub fn position(&self) -> Position {
        self.standing.position.borrow().clone()
    }

    pub fn change_position(&self, change: impl FnOnce(&mut Position)) {
        change(&mut self.standing.position.borrow_mut());
        self.announce_move();
        if self.standing.moves_lane {
            let lane = self.lane();
            lane.note_move(&self.call.client, self.position());
            self.call.page.set(self.position().page());
            crate::lanes::save(&self.session, &lane);
        }
    }

    /// `text` without the call's secrets, and without the credentials of any address in it.
    pub fn redact(&self, text: &str) -> String {
        self.session.redactor.text(text, &self.call.secrets())
    }

    /// `None` when `limit` passes first. It starts again whenever the user has been asked something.
    pub async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        let (mut work, mut left) = (pin!(work), limit);
        loop {
            if let Some(outcome) = self.session.clock.within(left, &mut work).await {
                return Some(outcome);
            }
            left = limit
                .checked_sub(self.call.time_since_asking(self.session.clock.now()))
                .filter(|left| !left.is_zero())?;
        }
    }
}
