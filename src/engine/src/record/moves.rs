//! What the person does outside the page: the address bar, Back and Reload, and the browser's own dialogs.

use std::collections::HashMap;

use domshell_browser::devtools::{Disposition, Notice};
use domshell_browser::{Cause, Dialog, Event, Route, Stage, TOP_FRAME, TabId};
use domshell_session::Caller;

use crate::script::{Secret, Step};

/// A page that goes back in answer to a click does so within this time.
const ANSWER_MS: f64 = 1500.0;

pub enum Move {
    None,
    /// The page has answered the last step.
    Effect,
    /// They have taken the last step back, by staying on the page.
    Undone,
    Load(String),
    Step(Step),
}

#[derive(Default)]
pub struct Moves {
    tabs: HashMap<TabId, Whereabouts>,
    /// When they last gave the page input, unless it has led somewhere since.
    input_at: Option<f64>,
    /// Whether the next Back or Forward is theirs, if the page has told.
    is_turn_theirs: Option<bool>,
}

#[derive(Default)]
struct Whereabouts {
    /// The first place in its history that a replay has too, and the present one.
    history: Option<(i64, i64)>,
    /// Before any redirect.
    asked_for: String,
    is_pages_doing: bool,
    dialog: Option<Dialog>,
}

pub fn matters(event: &Event) -> bool {
    let Event::Devtools { notice, .. } = event else { return true };
    matches!(
        notice,
        Notice::DialogOpened(_)
            | Notice::DialogClosed(_)
            | Notice::NavigationRequested(_)
            | Notice::ChooserOpened(_)
            | Notice::DownloadBegins(_)
    )
}

impl Moves {
    pub fn at(tab: TabId, place: Option<i64>) -> Self {
        let whereabouts = Whereabouts { history: place.map(|place| (place, place)), ..Whereabouts::default() };
        Self { tabs: HashMap::from([(tab, whereabouts)]), ..Self::default() }
    }

    pub fn note_input(&mut self, now: f64) {
        self.input_at = Some(now);
    }

    pub fn note_turn(&mut self, is_theirs: bool) {
        self.is_turn_theirs = Some(is_theirs);
    }

    pub async fn note(&mut self, caller: &Caller, event: &Event) -> Move {
        let tab = self.tabs.entry(event.tab()).or_default();
        match event {
            Event::Popup { .. } | Event::Devtools { notice: Notice::DownloadBegins(_), .. } => Move::Effect,
            Event::Devtools { notice: Notice::DialogOpened(dialog), .. } => {
                tab.dialog = Some(dialog.clone());
                Move::Effect
            }
            Event::Devtools { notice: Notice::DialogClosed(closed), .. } => match tab.dialog.take() {
                Some(dialog) if dialog.is_warning() && !closed.result && std::mem::take(&mut tab.is_pages_doing) => {
                    Move::Undone
                }
                Some(dialog) => answer(&dialog, closed.result, &closed.user_input).map_or(Move::None, Move::Step),
                None => Move::None,
            },
            Event::Devtools { notice: Notice::NavigationRequested(request), .. } => {
                tab.is_pages_doing |= request.disposition == Disposition::CurrentTab;
                Move::Effect
            }
            Event::Navigation { frame: TOP_FRAME, stage: Stage::Started, url, .. } => {
                tab.asked_for.clone_from(url);
                Move::None
            }
            Event::Navigation {
                frame: TOP_FRAME,
                stage: stage @ (Stage::Committed | Stage::SameDocument),
                url,
                cause,
                route,
                ..
            } => {
                let (before, is_pages_doing) = (tab.history, std::mem::take(&mut tab.is_pages_doing));
                let asked_for =
                    Some(std::mem::take(&mut tab.asked_for)).filter(|it| !it.is_empty() && *stage == Stage::Committed);
                let place = async { caller.tab(event.tab()).await.ok()?.place_in_history().await }.await;
                tab.history = place.map(|place| (before.map_or(place, |(first, _)| first), place));
                let is_answer = self.input_at.take().is_some_and(|at| caller.clock().now() - at < ANSWER_MS);
                let is_answer = self.is_turn_theirs.take().map_or(is_answer, |is_theirs| !is_theirs);
                match (route, before.zip(place)) {
                    (Route::Chosen, _) => Move::Load(asked_for.unwrap_or(url.clone())),
                    (Route::BackOrForward, _) if is_answer => Move::Effect,
                    (Route::BackOrForward, Some(((first, from), to))) if to >= first && (to - from).abs() == 1 => {
                        Move::Step(Step::new(if to < from { "back" } else { "forward" }))
                    }
                    (Route::BackOrForward, _) => {
                        // A replay's history is another from here on.
                        tab.history = place.map(|place| (i64::MAX, place));
                        Move::Load(url.clone())
                    }
                    _ if *cause == Cause::Reload && !is_pages_doing => Move::Step(Step::new("reload")),
                    _ => Move::Effect,
                }
            }
            Event::Navigation { stage: Stage::Committed, .. } => {
                tab.is_pages_doing = false;
                Move::None
            }
            _ => Move::None,
        }
    }
}

/// A replay accepts an alert by itself, and a warning of unsaved work in the tab that it has opened.
fn answer(dialog: &Dialog, is_accepted: bool, text: &str) -> Option<Step> {
    let step = Step::new("dialog").with(if is_accepted { "accept" } else { "dismiss" });
    match dialog.kind.as_str() {
        "prompt" if is_accepted => Some(match Secret::of(&dialog.message, text) {
            // Nobody could be asked to type into a dialog that holds up the page.
            Some(Secret::Lasting(name) | Secret::Continued(name) | Secret::OneTime(name)) => {
                step.with_secret(Secret::Lasting(name))
            }
            None => step.with(text),
        }),
        "prompt" | "confirm" => Some(step),
        _ => None,
    }
}
