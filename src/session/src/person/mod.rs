//! Tabs in which the person is at work: being recorded, pointing at something, or doing what a client has asked.

mod attendance;
mod hand_over;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::{Rc, Weak};

pub use attendance::Attendance;
use domshell_browser::TabId;
use domshell_filters::wording::clipped;
use domshell_probe::Duty;
use domshell_protocol::ClientKind;
pub use hand_over::{HandOver, Outcome};

use crate::error::{Error, Result, fail};
use crate::oversight::legible;
use crate::{Caller, Session};

const MAX_MESSAGE: usize = 300;
const MAX_SPELLS: usize = 200;

#[derive(Default)]
pub(crate) struct Person {
    attended: RefCell<Vec<Weak<attendance::Post>>>,
    requests: hand_over::Requests,
    /// The latest times in which a tab was handed over.
    spells: RefCell<VecDeque<Spell>>,
    /// Each trace that is being taken holds a copy.
    pub(crate) tracing: Rc<()>,
    is_headless: Cell<bool>,
}

struct Spell {
    tab: TabId,
    time: Range<f64>,
}

impl Session {
    /// What a page logs or requests during a hand-over may hold what the person typed, so no log takes it in.
    pub fn was_handed_over(&self, tab: TabId, time: f64) -> bool {
        self.person.spells.borrow().iter().any(|it| it.time.contains(&time) && attendance::descends(self, tab, it.tab))
    }

    pub(crate) fn has_open_hand_over(&self) -> bool {
        self.person.spells.borrow().iter().any(|it| it.time.end.is_infinite())
    }

    fn begin_spell(&self, tab: TabId) {
        let mut spells = self.person.spells.borrow_mut();
        spells.push_front(Spell { tab, time: self.clock.now()..f64::INFINITY });
        spells.truncate(MAX_SPELLS);
    }

    fn end_spell(&self, tab: TabId) {
        for spell in self.person.spells.borrow_mut().iter_mut().filter(|it| it.tab == tab) {
            spell.time.end = spell.time.end.min(self.clock.now());
        }
    }

    /// Only the native host says so.
    pub fn note_headless(&self, is_headless: bool) {
        self.person.is_headless.set(is_headless);
    }

    /// What the person is doing in the tab, or in the one that has opened it.
    pub(crate) fn duty_in(&self, tab: TabId) -> Option<Duty> {
        let attended = self.person.attended.borrow();
        attended.iter().filter_map(Weak::upgrade).find(|post| post.covers(tab)).map(|post| post.order.duty)
    }
}

impl Caller {
    /// A script that a client wrote, or a model, may run in the panel too, but never with all of its permissions.
    pub fn is_person(&self) -> bool {
        self.call.client.hello.kind == ClientKind::Panel && self.grant == self.call.client.hello.grant
    }

    /// A client's words, fit to be shown in a banner.
    pub fn for_person(&self, message: &str) -> String {
        legible(&clipped(&self.redact(message), MAX_MESSAGE))
    }

    pub fn check_person_is_there(&self) -> Result<()> {
        let session = &self.session;
        let has_panel = session.clients.all().iter().any(|client| client.hello.kind == ClientKind::Panel);
        if !has_panel && (session.person.is_headless.get() || session.browser.is_headless()) {
            fail!("this browser is headless, so nobody is there to ask; start one with `domshell launch --headed`");
        }
        Ok(())
    }

    pub fn check_not_with_person(&self, tab: TabId) -> Result<()> {
        let refusal = match self.session.duty_in(tab) {
            None => {
                self.session.person.requests.forget_answered(self, tab);
                return Ok(());
            }
            Some(Duty::Wait) if self.mandate.awaits_person || self.is_person() => return Ok(()),
            Some(Duty::Wait) => "this tab is with the user until they answer; the same `ask` again waits for that",
            Some(_) if !self.mandate.needs.changes_pages() => return Ok(()),
            Some(Duty::Record) => "the user is recording in this tab; try again when they have stopped",
            Some(Duty::Pick) => "the user is picking an element in this tab; try again when they have",
        };
        Err(Error::Denied(format!("not allowed: {refusal}")))
    }
}
