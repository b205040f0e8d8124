//! Turns what the person does in a tab and its popups into steps. `docs/recording.md` describes it.

mod moves;
mod take;
mod wording;

use std::collections::HashMap;
use std::time::Duration;

use domshell_browser::{Chooser, Event, FrameId, TabId};
use domshell_probe::{Attend, Banner, Deed, Duty, Report};
use domshell_session::error::Result;
use domshell_session::person::Attendance;
use domshell_tree::view;
use futures::StreamExt;
pub use wording::purpose_of;

use self::moves::{Move, Moves};
use self::take::Take;
use self::wording::Wording;
use crate::command::Scope;
use crate::fs::Target;
use crate::script::Step;

/// After so long without input the page is read, which also learns what in it takes clicks.
const REST: Duration = Duration::from_millis(600);
/// For the reports that the probes send as they stop.
const LAST_WORDS: Duration = Duration::from_millis(250);

pub struct Recorder<'a> {
    scope: &'a Scope,
    first_tab: TabId,
    /// Where the steps so far leave a replay.
    tab: TabId,
    attendance: Option<Attendance>,
    /// Each frame's page as of its last report.
    moments: HashMap<(TabId, FrameId), Target>,
    /// The page before a step that may have done nothing.
    doubted: Option<Target>,
    moves: Moves,
    pub take: Take,
}

/// What [`Recorder::next`] has waited for.
pub enum News {
    Event(std::rc::Rc<Event>),
    Rest,
}

impl<'a> Recorder<'a> {
    pub async fn start(scope: &'a Scope, name: &str) -> Result<Self> {
        let id = scope.here().await?;
        let tab = scope.tab(id).await?;
        let banner = Banner { title: "Recording".into(), text: name.into(), buttons: vec!["Stop".into()] };
        let attendance = scope.attend(&tab, Attend { duty: Duty::Record, banner }).await?;
        let (mut take, info) = (Take::default(), tab.info().await?);
        if attendance.shows_banner && !info.address().starts_with("about:") {
            take.begin(Step::load(scope, "open", info.address()));
        }
        drop(scope.read_page(&tab).await);
        let moves = Moves::at(id, tab.place_in_history().await);
        let (moments, doubted) = Default::default();
        Ok(Self { scope, first_tab: id, tab: id, attendance: Some(attendance), moments, doubted, moves, take })
    }

    /// Nothing is lost if it is dropped.
    pub async fn next(&mut self) -> News {
        let Some(attendance) = &mut self.attendance else { return News::Rest };
        let telling = async {
            loop {
                let event = attendance.next().await;
                if moves::matters(&event) {
                    return event;
                }
            }
        };
        self.scope.clock().within(REST, telling).await.map_or(News::Rest, News::Event)
    }

    /// False once the person has ended the recording.
    pub async fn note(&mut self, news: News) -> bool {
        let News::Event(event) = news else {
            Box::pin(self.look_again()).await;
            return true;
        };
        match &*event {
            Event::TabClosed { tab } if *tab == self.first_tab => return false,
            Event::Detached { by_user: true, .. } => return false,
            Event::Report { tab, frame, text } => match serde_json::from_str(text) {
                Ok(Report { deed: Deed::Answer(_), .. }) => return false,
                Ok(Report { deed: Deed::Turn(is_theirs), .. }) => self.moves.note_turn(is_theirs),
                Ok(report) => Box::pin(self.note_report(*tab, *frame, report)).await,
                Err(_) => {}
            },
            event => Box::pin(self.note_move(event)).await,
        }
        true
    }

    pub async fn finish(&mut self) {
        let Some(mut rest) = self.attendance.take().map(Attendance::finish) else { return };
        let end = self.scope.clock().now() + LAST_WORDS.as_secs_f64() * 1000.0;
        let left = |scope: &Scope| Duration::from_millis((end - scope.clock().now()).max(0.0) as u64);
        while let Some(Some(event)) = self.scope.clock().within(left(self.scope), rest.next()).await {
            if moves::matters(&event) {
                self.note(News::Event(event)).await;
            }
        }
        Box::pin(self.look_again()).await;
        self.take.close();
    }

    async fn look_again(&mut self) {
        let Ok(tab) = self.scope.tab(self.tab).await else { return };
        // A page that is busy must not hold up the reports.
        if let Some(Ok(page)) = self.scope.clock().within(2 * REST, self.scope.read_page(&tab)).await {
            self.judge_doubt(&page);
        }
    }

    fn judge_doubt(&mut self, now: &Target) {
        if let Some(before) = self.doubted.take()
            && before.tab.id == now.tab.id
            && !view::diff(&before.page.tree, &now.page.tree).is_empty()
        {
            self.take.confirm();
        }
    }

    async fn note_report(&mut self, id: TabId, frame: FrameId, report: Report) {
        let Report { capture, group, is_summary, deed } = report;
        if let Some(capture) = capture {
            self.moments.remove(&(id, frame));
            let Ok(tab) = self.scope.tab_or_closed(id).await else { return };
            if let Ok(page) = self.scope.read_moment(&tab, frame, capture).await {
                self.moments.insert((id, frame), Target::root(&tab, page, &self.scope.toolkit.refs));
            }
        }
        let page = self.moments.get(&(id, frame)).cloned();
        if let Some(page) = page.as_ref().filter(|_| !self.take.is_at(group)) {
            self.judge_doubt(page);
        }
        if matches!(deed, Deed::Click(_) | Deed::Key(_)) {
            self.moves.note_input(self.scope.clock().now());
        }
        self.enter(id).await;
        let Some(page) = page else {
            self.take.turn_to(group);
            return self.take.sum_up(vec![Step::by_hand("take the step that came here; the page could not be read")]);
        };
        let wording = Wording { scope: self.scope, page: &page, frame, take: &mut self.take, group };
        if Box::pin(wording.note(deed, is_summary)).await {
            self.doubted = Some(page);
        }
    }

    async fn note_move(&mut self, event: &Event) {
        if let Some(chooser) = Chooser::caught_in(event)
            && let Ok(tab) = self.scope.tab(event.tab()).await
        {
            if tab.hand_over(chooser).await.is_err() {
                self.take.sum_up(vec![Step::by_hand("choose the file; the page's picker does not tell its name")]);
            }
            return;
        }
        let step = match self.moves.note(self.scope, event).await {
            Move::None => return,
            Move::Effect => return self.take.confirm(),
            Move::Undone => return self.take.sum_up(Vec::new()),
            Move::Load(address) if self.take.is_empty() => {
                return self.take.begin(Step::load(self.scope, "open", &address));
            }
            Move::Load(address) => Step::load(self.scope, "navigate", &address),
            Move::Step(step) => step,
        };
        self.enter(event.tab()).await;
        self.take.begin(step);
    }

    /// Adds the steps that lead a replay to the tab.
    async fn enter(&mut self, tab: TabId) {
        while self.tab != tab {
            let way_back: Vec<_> = std::iter::successors(Some(tab), |popup| self.scope.opener_of(*popup)).collect();
            let down =
                way_back.iter().take_while(|it| **it != self.tab).last().filter(|_| way_back.contains(&self.tab));
            let next = down.copied().or_else(|| self.scope.opener_of(self.tab)).unwrap_or(tab);
            let older = || Step::new("false").with("the next steps are in an older popup; enter it here with `tab ID`");
            self.take.begin(Step::change_of_tab(self.scope, self.tab, next).unwrap_or_else(older));
            self.tab = next;
        }
    }
}
