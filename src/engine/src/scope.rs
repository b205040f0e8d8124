//! Who is running a command, with what grant, in which lane and directory.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use domshell_protocol::Grant;
use domshell_shell::{Io, Writer};

use crate::client::Call;
use crate::error::{Error, Result};
use crate::fs::Position;
use crate::lanes::Lane;
use crate::mandate::Mandate;
use crate::policy::narrower;
use crate::{Engine, dispatch};

pub struct Scope {
    pub engine: Rc<Engine>,
    pub call: Rc<Call>,
    /// The client's grant, or less.
    pub grant: Grant,
    pub mandate: Mandate,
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

impl Scope {
    pub fn new(engine: &Rc<Engine>, call: &Rc<Call>, lane: Rc<Lane>) -> Rc<Self> {
        let (grant, position) = (call.client.hello.grant.clone(), lane.position_for(&call.client));
        call.page.set(position.page());
        let confined = call.pinned && lane.is_group();
        let standing = Standing::new(lane, position, true, confined);
        Rc::new(Self { engine: engine.clone(), call: call.clone(), grant, mandate: Mandate::default(), standing })
    }

    /// The same place, for one command.
    pub fn under(&self, mandate: Mandate) -> Rc<Self> {
        let (engine, call, grant) = (self.engine.clone(), self.call.clone(), self.grant.clone());
        Rc::new(Self { engine, call, grant, mandate, standing: self.standing.clone() })
    }

    /// The same place, with moves that end with the subshell.
    pub fn subshell(&self) -> Rc<Self> {
        self.derive(self.grant.clone(), Standing::new(self.lane(), self.position(), false, self.standing.confined))
    }

    /// The same place, with only what `grant` allows too.
    pub fn narrowed(&self, grant: &Grant) -> Rc<Self> {
        self.derive(narrower(&self.grant, grant), self.standing.clone())
    }

    /// The same client, confined to another lane.
    pub fn in_lane(&self, lane: Rc<Lane>) -> Rc<Self> {
        let position = lane.position_for(&self.call.client);
        self.derive(self.grant.clone(), Standing::new(lane, position, true, true))
    }

    fn derive(&self, grant: Grant, standing: Rc<Standing>) -> Rc<Self> {
        Rc::new(Self {
            engine: self.engine.clone(),
            call: self.call.clone(),
            grant,
            mandate: Mandate::default(),
            standing,
        })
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
        crate::lanes::save(&self.engine, &self.standing.lane.replace(lane));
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
            crate::lanes::save(&self.engine, &lane);
        }
    }

    /// `text` without the call's secrets, and without the credentials of any address in it.
    pub fn redact(&self, text: &str) -> String {
        self.engine.redactor.text(text, &self.call.secrets())
    }

    /// `None` when `limit` passes first. It starts again whenever the user has been asked something.
    pub async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        let (mut work, mut left) = (pin!(work), limit);
        loop {
            if let Some(outcome) = self.engine.within(left, &mut work).await {
                return Some(outcome);
            }
            left = limit.checked_sub(self.call.time_since_asking(self.engine.now())).filter(|left| !left.is_zero())?;
        }
    }

    /// Gives a new lane its first tab, through the same checks as `open`. The lane ends if that fails.
    pub async fn open_first_tab(self: &Rc<Self>, url: Option<&str>, io: &Io) -> Result<()> {
        let opened = match url {
            Some(url) => {
                let (stderr, complaint) = Writer::capture();
                let argv = vec!["open".into(), "--".into(), url.into()];
                let status = dispatch::run(self, argv, &mut Default::default(), Io { stderr, ..io.clone() }).await;
                Error::from_status(status).map_err(|_| Error::Failed(complaint().trim_end().to_owned()))
            }
            None => self.open_tab(None, None).await.map(drop),
        };
        if opened.is_err() {
            drop(self.engine.close_lane(&self.lane()).await);
        }
        opened
    }
}
