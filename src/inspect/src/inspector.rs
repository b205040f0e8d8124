//! The owner of all that is watched and set up, and how it hears of tabs and lanes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use domshell_browser::devtools::Notice;
use domshell_browser::{Event, PerTab, Stage, TOP_FRAME, TabId};
use domshell_session::error::Result;
use domshell_session::lanes::{Lane, PerLane};
use domshell_session::oversight::Permit;
use domshell_session::reach::{Address, TabToLeave, Trace};
use domshell_session::{Listener, Session, Tap, TappedTab};
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::inspected::InTab;
use crate::{Inspected, apply, console, har, intercept, requests, setup, trouble, video};

pub struct Inspector {
    pub(crate) session: Rc<Session>,
    pub(crate) tap: Tap,
    tabs: PerTab<InTab>,
    lanes: PerLane<InLane>,
}

#[derive(Default)]
pub(crate) struct InLane {
    pub setup: setup::Setup,
    pub har: har::Collected,
    pub trace: RefCell<Option<Trace>>,
    pub video: RefCell<Option<video::Take>>,
    /// Recordings that could not be written, by the name that their temporary file would have.
    unsaved: RefCell<HashMap<&'static str, Content>>,
}

/// Of a file.
pub enum Content {
    Text(String),
    Base64(String),
}

impl Inspector {
    /// Takes up the rules that an earlier worker left.
    pub async fn start(session: &Rc<Session>, tap: Tap) -> Rc<Self> {
        let (tabs, lanes) = (session.per_tab(), session.per_lane());
        let inspector = Rc::new(Self { session: session.clone(), tap, tabs, lanes });
        inspector.tap.listen(inspector.clone());
        setup::restore(&inspector).await;
        inspector
    }

    pub fn keep_unsaved(&self, lane: &Lane, name: &'static str, content: Content) {
        self.lane(lane).unsaved.borrow_mut().insert(name, content);
    }

    pub fn take_unsaved(&self, lane: &Lane, name: &str) -> Option<Content> {
        self.lane(lane).unsaved.borrow_mut().remove(name)
    }

    pub(crate) fn lane(&self, lane: &Lane) -> Rc<InLane> {
        self.lanes.of(lane.number)
    }

    pub(crate) fn tab(self: &Rc<Self>, id: TabId) -> Inspected {
        self.inspected(self.tap.tab(id))
    }

    pub(crate) fn inspected(self: &Rc<Self>, tab: TappedTab) -> Inspected {
        Inspected { inspector: self.clone(), state: self.tabs.of(tab.id()), tab }
    }
}

impl Listener for Inspector {
    fn hear(self: Rc<Self>, event: &Event) {
        if let Event::Navigation { tab, frame: TOP_FRAME, stage: Stage::Committed, url, .. } = event
            && let Some(tab) = self.tap.touched_tab(*tab).filter(|tab| !tab.is_attached())
        {
            // The debugger would tell of it, and in its place among the messages.
            console::note_navigation(&self.inspected(tab), url);
        }
        let Event::Devtools { tab, session, notice } = event else { return setup::observe(&self, event) };
        let (tab, session) = (self.tab(*tab), session.as_deref());
        if let Notice::SessionEnded(ended) = notice {
            apply::end_session(&tab, Some(&ended.session_id));
        }
        intercept::answer(&tab, session, notice);
        requests::observe(&tab, session, notice);
        console::observe(&tab, session, notice);
        trouble::observe(&tab, notice);
    }

    fn attached(self: Rc<Self>, tab: TappedTab, session: Option<String>) -> LocalBoxFuture<'static, ()> {
        Box::pin(async move {
            let (tab, session) = (self.inspected(tab), session.as_deref());
            if session.is_none() {
                tab.state.hearing.since.take();
            }
            futures::join!(apply::start_session(&tab, session), console::start_session(&tab, session));
        })
    }

    fn prepares_tabs(&self, lane: &Lane) -> bool {
        setup::has_rules(self, lane)
    }

    fn runs_scripts(&self, lane: &Lane) -> bool {
        setup::rules(self, lane).iter().any(|rule| rule.effect.permit() == Permit::Script)
    }

    fn prepare_tab<'a>(
        self: Rc<Self>,
        lane: &'a Lane,
        tab: &'a TabToLeave,
        address: Option<&'a Address>,
    ) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move { setup::prepare_tab(&self, lane, tab, address).await })
    }

    fn lane_closing(self: Rc<Self>, lane: &Lane) -> LocalBoxFuture<'static, ()> {
        setup::end_lane(self, lane).boxed_local()
    }

    fn consents_changed(self: Rc<Self>) -> LocalBoxFuture<'static, ()> {
        Box::pin(async move { setup::renew_scripts(&self).await })
    }

    fn switched(self: Rc<Self>) -> LocalBoxFuture<'static, ()> {
        Box::pin(async move { setup::update_all(&self).await })
    }
}
