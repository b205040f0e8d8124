//! A request to the person. It outlasts the call that made it, and only they, or its condition, can end it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::{Event, TOP_FRAME, TabId};
use domshell_filters::wording::quoted;
use domshell_probe::{Attend, Banner, Deed, Duty, Report};

use domshell_protocol::ClientKind;

use super::Attendance;
use crate::error::{Result, fail};
use crate::oversight::{Holder, Notice, describe};
use crate::{Caller, Mandate};

const RECHECK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// Its condition holds.
    Met,
    Cancelled,
    TabClosed,
}

pub struct HandOver {
    tab: TabId,
    asker: Holder,
    message: String,
    condition: Option<String>,
    /// It has been decided, and the tab is about to be given back.
    verdict: Cell<Option<Outcome>>,
    is_over: Cell<bool>,
}

/// Those that are open, and those whose asker has yet to hear the answer.
#[derive(Default)]
pub(super) struct Requests(RefCell<Vec<Rc<HandOver>>>);

impl Requests {
    /// An asker that has gone on without the answer must not get it for a later request in the same words.
    pub fn forget_answered(&self, caller: &Caller, tab: TabId) {
        let is_stale = |it: &HandOver| it.is_over.get() && it.tab == tab && it.asker == Holder::of(&caller.call.client);
        self.0.borrow_mut().retain(|it| !is_stale(it));
    }
}

impl Caller {
    /// The request that this client has made already in that tab, if it has.
    pub fn earlier_hand_over(
        &self,
        tab: TabId,
        message: &str,
        condition: Option<&str>,
    ) -> Result<Option<Rc<HandOver>>> {
        let (asker, requests) = (Holder::of(&self.call.client), self.session.person.requests.0.borrow());
        // Some clients connect anew for each call.
        let Some(own) = requests.iter().rev().find(|it| it.tab == tab && it.asker.name == asker.name) else {
            return Ok(None);
        };
        let is_same = own.message == message && own.condition.as_deref() == condition;
        if !is_same && !own.is_over.get() {
            fail!("the user has yet to answer {}; ask that again, with the same --until", quoted(&own.message, 80));
        }
        Ok(is_same.then(|| own.clone()))
    }

    pub async fn hand_over(&self, tab: TabId, message: &str, condition: Option<&str>) -> Result<Rc<HandOver>> {
        self.check_person_is_there()?;
        if Rc::strong_count(&self.session.person.tracing) > 1 {
            fail!("a trace is running, which would hold what the user types; `trace stop` or `profiler stop` first");
        }
        let (page, text) = (self.tab(tab).await?, self.for_person(message));
        let title = format!("{} asks:", describe(&self.call.client));
        let banner = Banner { title, text: text.clone(), buttons: vec!["Done".into(), "Cancel".into()] };
        let attendance = self.attend(&page, Attend { duty: Duty::Wait, banner }).await?;
        let notice = Notice::post(self, text, attendance.shows_banner)?;
        let request = Rc::new(HandOver {
            tab,
            asker: Holder::of(&self.call.client),
            message: message.to_owned(),
            condition: condition.map(str::to_owned),
            verdict: Cell::default(),
            is_over: Cell::default(),
        });
        // The panel's call lasts as long as its request, so no later one may take up the answer.
        if self.call.client.hello.kind != ClientKind::Panel {
            self.session.person.requests.0.borrow_mut().push(request.clone());
        }
        let (clock, watched) = (self.clock().clone(), request.clone());
        self.clock().spawn(async move {
            watched.watch(&clock, attendance, notice).await;
            watched.is_over.set(true);
        });
        Ok(request)
    }

    /// For looking whether a request's condition holds.
    pub fn awaiting_person(&self) -> Mandate {
        let mut mandate = Mandate::unattended();
        mandate.awaits_person = true;
        mandate
    }

    /// Gives the outcome once.
    pub fn collect(&self, request: &Rc<HandOver>) -> Option<Outcome> {
        let outcome = request.verdict.get().filter(|_| request.is_over.get())?;
        self.session.person.requests.0.borrow_mut().retain(|other| !Rc::ptr_eq(other, request));
        Some(outcome)
    }
}

impl HandOver {
    /// The first outcome stands.
    pub fn end(&self, outcome: Outcome) {
        self.verdict.update(|earlier| earlier.or(Some(outcome)));
    }

    async fn watch(&self, clock: &domshell_browser::Clock, mut attendance: Attendance, mut notice: Notice) {
        let by = |is_done| if is_done { Outcome::Done } else { Outcome::Cancelled };
        while self.verdict.get().is_none() {
            match clock.within(RECHECK, attendance.next()).await.as_deref() {
                Some(Event::TabClosed { tab }) if *tab == self.tab => self.end(Outcome::TabClosed),
                Some(Event::Report { frame: TOP_FRAME, text, .. }) => {
                    if let Ok(Report { deed: Deed::Answer(button), .. }) = serde_json::from_str(text) {
                        self.end(by(button == 0));
                    }
                }
                _ => {}
            }
            notice.answer().inspect(|is_done| self.end(by(*is_done)));
        }
    }
}
