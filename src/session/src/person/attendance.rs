//! Keeps the probe attending to the person in every frame of a tab and of its popups, from page to page.

use std::cell::RefCell;
use std::iter::successors;
use std::rc::{Rc, Weak};
use std::time::Duration;

use domshell_browser::{DebuggerHold, Event, Stage, Subscription, TOP_FRAME, TabId};
use domshell_probe::{Attend, Duty, StopAttending};
use futures::StreamExt;

use crate::error::{Result, fail};
use crate::reach::Tab;
use crate::{Caller, Session};

const RENEWAL: Duration = Duration::from_millis(1000);
/// An order that was on its way may reach a frame after the one to stop.
const STRAGGLERS: Duration = Duration::from_millis(400);

/// It ends when it is dropped.
pub struct Attendance {
    post: Rc<Post>,
    events: Subscription,
    /// False if the page cannot be entered, as an error page cannot.
    pub shows_banner: bool,
}

pub(super) struct Post {
    session: Rc<Session>,
    root: TabId,
    pub order: Attend,
    tabs: RefCell<Vec<Held>>,
}

struct Held {
    tab: domshell_browser::Tab,
    _presence: Rc<()>,
    _debugger: Option<DebuggerHold>,
}

impl Caller {
    /// Brings the tab forward, and shows the banner in it.
    pub async fn attend(&self, tab: &Tab, order: Attend) -> Result<Attendance> {
        let session = &self.session;
        if session.duty_in(tab.id).is_some() {
            fail!("the user is already recording, picking or answering in this tab; try again when they are done");
        }
        let post = Rc::new(Post { session: session.clone(), root: tab.id, order, tabs: RefCell::default() });
        session.person.attended.borrow_mut().retain(|other| other.strong_count() > 0);
        session.person.attended.borrow_mut().push(Rc::downgrade(&post));
        let events = session.browser.events();
        session.clock.spawn(keep(session.clone(), Rc::downgrade(&post), session.browser.events()));
        post.take_in(tab.id);
        if post.order.duty == Duty::Wait {
            session.begin_spell(tab.id);
        }
        tab.unchecked.bring_forward().await?;
        if post.order.duty == Duty::Record {
            // A page that admits no debugger may lead to one that does.
            drop(tab.unchecked.overhear().await);
        }
        let inner = tab.unchecked.frames_for_probe();
        let frames = if tab.dialog().is_some() {
            Vec::new()
        } else {
            session.clock.within(RENEWAL, inner).await.unwrap_or_default()
        };
        frames.into_iter().filter(|frame| *frame != TOP_FRAME).for_each(|frame| tab.tell_probe(frame, &post.order));
        let shows_banner = tab.probe(TOP_FRAME, &post.order).await.is_ok();
        Ok(Attendance { post, events, shows_banner })
    }
}

impl Attendance {
    /// The next event in any of its tabs.
    pub async fn next(&mut self) -> Rc<Event> {
        loop {
            match self.events.next().await {
                Some(event) if self.post.covers(event.tab()) => return event,
                Some(_) => {}
                None => std::future::pending().await,
            }
        }
    }

    /// Has the probes report what they have held back. That is then the rest of the events.
    pub fn finish(self) -> impl futures::Stream<Item = Rc<Event>> + Unpin + use<> {
        let (session, root) = (self.post.session.clone(), self.post.root);
        self.events.filter(move |event| std::future::ready(descends(&session, event.tab(), root)))
    }
}

pub(super) fn descends(session: &Session, tab: TabId, root: TabId) -> bool {
    successors(Some(tab), |popup| session.browser.opener_of(*popup)).any(|it| it == root)
}

impl Post {
    pub fn covers(&self, tab: TabId) -> bool {
        descends(&self.session, tab, self.root)
    }

    fn take_in(&self, id: TabId) {
        let tab = self.session.browser.tab(id);
        let debugger = (self.order.duty == Duty::Record).then(|| tab.hold_debugger());
        self.tabs.borrow_mut().push(Held { _presence: tab.leave_to_person(), _debugger: debugger, tab });
    }

    fn hear(&self, event: &Event) {
        match *event {
            Event::Popup { tab, .. } => self.take_in(tab),
            Event::TabClosed { tab } => self.tabs.borrow_mut().retain(|held| held.tab.id != tab),
            Event::Navigation { tab, frame, stage: Stage::Committed | Stage::ContentLoaded, .. } => {
                let tab = self.session.browser.tab(tab);
                tab.tell_probe(frame, &self.order);
                if frame == TOP_FRAME && self.order.duty == Duty::Record {
                    self.session.clock.spawn(async move { drop(tab.overhear().await) });
                }
            }
            _ => {}
        }
    }

    fn renew(self: &Rc<Self>) {
        for tab in self.tabs.borrow().iter().map(|held| held.tab.clone()).filter(|tab| tab.dialog().is_none()) {
            let post = Rc::downgrade(self);
            // By itself, since a frame that is still loading holds up the list of them.
            tab.tell_probe(TOP_FRAME, &self.order);
            self.session.clock.spawn(async move {
                let frames = tab.frames_for_probe().await.into_iter().filter(|frame| *frame != TOP_FRAME);
                post.upgrade().inspect(|post| frames.for_each(|frame| tab.tell_probe(frame, &post.order)));
            });
        }
    }
}

async fn keep(session: Rc<Session>, post: Weak<Post>, mut events: Subscription) {
    let mut due = 0.0;
    loop {
        let event = session.clock.within(RENEWAL, events.next()).await.flatten();
        let Some(post) = post.upgrade() else { return };
        event.filter(|event| post.covers(event.tab())).inspect(|event| post.hear(event));
        if session.clock.now() >= due {
            due = session.clock.now() + RENEWAL.as_secs_f64() * 900.0;
            post.renew();
        }
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        self.session.end_spell(self.root);
        for Held { tab, .. } in self.tabs.take() {
            let session = self.session.clone();
            tab.tell_probe(TOP_FRAME, &StopAttending);
            self.session.clock.spawn(async move {
                for pause in [Duration::ZERO, STRAGGLERS] {
                    session.clock.sleep(pause).await;
                    let frames = tab.frames_for_probe().await;
                    if session.duty_in(tab.id).is_none() {
                        frames.into_iter().for_each(|frame| tab.tell_probe(frame, &StopAttending));
                    }
                }
            });
        }
    }
}
