//! One action, from listening to its report.

use std::rc::Rc;
use std::time::Duration;

use domshell_browser::{DebuggerHold, FrameId, TOP_FRAME};
use domshell_filters::wording::quoted;
use domshell_probe::{BeginWatch, Complaint, EndWatch, Method, Passed};
use domshell_session::error::{Error, Result};
use domshell_session::reach::Tab;
use domshell_tree::TypeFilter;
use domshell_tree::pick::Use;
use domshell_tree::view::words;
use futures::future::join_all;

use super::aim::holders;
use super::happenings::Happenings;
use crate::command::Context;
use crate::fs::{Resolver, Target};
use crate::input::Devices;

/// For how long a name is looked up again while the page keeps replacing its element.
const REDRAW_PATIENCE_MS: f64 = 1000.0;

/// A step is given up as having no effect this much sooner than a missing target is.
const LATE_MS: f64 = 500.0;
pub(super) const RECHECK: Duration = Duration::from_millis(40);

pub struct Action<'a> {
    pub cx: &'a Context<'a>,
    pub tab: Tab,
    pub(super) devices: Rc<Devices>,
    /// The page just before the first input, unless a dialog kept it from being read.
    pub(super) before: Option<Target>,
    /// The element that is acted on, as it was found.
    pub(super) subject: Option<Target>,
    /// Otherwise `before` lacks what only the debugger can tell.
    pub(super) was_attached: bool,
    pub(super) happenings: Happenings,
    /// The frames whose probes are watching.
    pub(super) watched: Vec<FrameId>,
    pub(super) notes: Vec<String>,
    /// A key that is true in the JSON of its report, for programs written for agent-browser.
    pub(super) success_key: Option<&'static str>,
    pub(super) complaints: Vec<(FrameId, Complaint)>,
    /// Enter was pressed in a form, which neither handled it nor was submitted.
    pub(super) is_enter_ignored: bool,
    /// What was typed, which the report must not show.
    pub(super) typed: Option<String>,
    /// The report says where the focus went.
    pub(super) tells_focus: bool,
    /// The headline says all, so that "nothing changed" would mislead.
    pub(super) is_verified: bool,
    pub(super) has_acted: bool,
    /// It has clicked, chosen or pressed a key, so that the server's refusal is the action's.
    pub(super) has_pressed: bool,
    /// The button that was clicked, or what had the focus when Enter was pressed.
    pub(super) pressed: Option<Target>,
    pub(super) has_submitted: bool,
    pub(super) passed: Vec<Passed>,
    /// The text is a field's value, and no filter on the way to a choice.
    pub(super) remembers_text: bool,
    _hold: DebuggerHold,
    pub(super) is_settled: bool,
}

/// Acts on the element that `word` names, and reports. `done` is a verb such as "Clicked".
///
/// `Error::NotFound` from `work` means that the element was replaced before any input, so the word is resolved again.
pub async fn on(
    cx: &Context<'_>,
    word: &str,
    done: &str,
    work: impl AsyncFn(&mut Action<'_>, &Target) -> Result<()>,
) -> Result<()> {
    let mut give_up = None;
    loop {
        let target = find(cx, word).await?;
        let mut action = Action::begin(cx, &target).await?;
        let give_up = *give_up.get_or_insert(cx.clock().now() + REDRAW_PATIENCE_MS);
        match work(&mut action, &target).await {
            Err(Error::NotFound(_)) if !action.has_acted && cx.clock().now() < give_up => {}
            outcome => {
                return action.finish(&format!("{done}: {}", title(&target, word, cx.purpose)), outcome).await;
            }
        }
    }
}

/// Many rows show their buttons only under the pointer, so a miss with `--in` hovers there and looks again.
async fn find(cx: &Context<'_>, word: &str) -> Result<Target> {
    let is_words = word.contains(|it: char| it.is_uppercase() || it == ' ')
        && !word.starts_with(['@', '~'])
        && !word.contains("css=");
    // A step that has shown nothing may yet open a dialog, whose button has the words of one on the page.
    if let Some(page) = cx.chain.unanswered().filter(|_| is_words) {
        while cx.clock().now() < cx.chain.patient_until() - LATE_MS
            && Rc::ptr_eq(&cx.read_page(&page.tab).await?.page, &page.page)
        {
            cx.clock().sleep(RECHECK).await;
        }
    }
    if cx.place.is_none() || !cx.resolver().acting {
        return cx.target(word).await;
    }
    let at_once = Resolver { patient_until: 0.0, ..cx.resolver() };
    let mut hovered = None;
    loop {
        let miss = match at_once.target(word).await {
            Err(miss @ Error::NotFound(_)) => miss,
            Err(Error::Failed(_)) => return cx.target(word).await,
            outcome => return outcome,
        };
        if let Ok(row) = at_once.target(".").await
            && hovered.replace(row.element()) != Some(row.element())
        {
            let mut action = Action::begin(cx, &row).await?;
            if Box::pin(action.hover(&row)).await.is_ok()
                && action.settle().await.is_ok()
                && let Ok(found) = at_once.target(word).await
            {
                return Ok(found);
            }
        }
        if cx.clock().now() >= cx.resolver().patient_until {
            return Err(miss);
        }
        cx.clock().sleep(RECHECK).await;
    }
}

/// Whoever named it by words is told the words that they matched.
fn title(target: &Target, word: &str, purpose: Option<Use>) -> String {
    let is_plain =
        word.chars().all(char::is_alphabetic) && !target.node().is_named(word) && TypeFilter::parse(word).is_none();
    let is_words = is_plain && target.has_node()
        || word.contains(|it: char| it.is_uppercase() || it == ' ') && !word.contains(['=', '_']);
    let Some(node) = target.own_node() else { return if is_words { quoted(word, 50) } else { target.name() } };
    match node.seen_label().map(|seen| seen.text) {
        Some(seen) => quoted(&seen, 50),
        None if is_words && purpose == Some(Use::Choice) && !node.is_field() => quoted(word, 50),
        None if is_words && (node.label_is_content() || node.label().is_empty()) => {
            // An icon has no words but its name.
            quoted(Some(words(node, 50).as_str()).filter(|it| !it.is_empty()).unwrap_or(node.label()), 50)
        }
        None if is_words => quoted(node.label(), 50),
        None => format!("{} ({})", target.name(), node.role()),
    }
}

/// Listens, runs `work`, lets the page settle, and prints `headline` with what changed.
pub async fn perform(
    cx: &Context<'_>,
    tab: &Tab,
    headline: &str,
    work: impl Future<Output = Result<()>>,
) -> Result<()> {
    let mut action = match tab.dialog() {
        Some(_) => Action::new(cx, tab, cx.page_before(tab)),
        None => Action::begin(cx, &cx.read_page(tab).await?).await?,
    };
    action.will_press();
    let outcome = work.await;
    action.finish(headline, outcome).await
}

impl<'a> Action<'a> {
    fn new(cx: &'a Context<'a>, tab: &Tab, before: Option<Target>) -> Self {
        Self {
            cx,
            tab: tab.clone(),
            devices: cx.toolkit.devices.of(tab.id),
            before,
            subject: None,
            was_attached: false,
            happenings: Happenings::listen(tab),
            watched: vec![TOP_FRAME],
            notes: Vec::new(),
            success_key: None,
            complaints: Vec::new(),
            is_enter_ignored: false,
            typed: None,
            tells_focus: false,
            is_verified: false,
            has_acted: false,
            has_pressed: false,
            pressed: None,
            has_submitted: false,
            passed: Vec::new(),
            remembers_text: false,
            _hold: tab.hold_debugger(),
            is_settled: false,
        }
    }

    /// Starts listening to the target's tab, and to every frame around the target.
    pub async fn begin(cx: &'a Context<'a>, target: &Target) -> Result<Self> {
        cx.confirm_element(target).await?;
        target.note_edit();
        let tab = &target.tab;
        let was_attached = tab.is_attached();
        tab.attach().await?;
        let mut action = Self::new(cx, tab, Some(target.clone()));
        (action.subject, action.was_attached) = (Some(target.clone()), was_attached);
        let places: Vec<_> = std::iter::once(target.clone()).chain(holders(target)).collect();
        action.watched = places.iter().map(Target::frame).collect();
        let watches = places.iter().map(|place| place.ask(&BeginWatch));
        // Where no script may be injected, timers go unseen.
        let (_, (), watches) =
            futures::join!(tab.reveal_timers(&action.watched), Box::pin(tab.keep_drawing()), join_all(watches));
        watches.into_iter().collect::<Result<()>>()?;
        Ok(action)
    }

    /// Called just before each input.
    pub fn will_act(&mut self) {
        if !self.has_acted {
            self.cx.mark_baseline(self.tab.id);
            self.happenings.forget_requests();
        }
        (self.has_acted, self.is_settled) = (true, false);
    }

    /// Called just before input that may send something.
    pub fn will_press(&mut self) {
        self.will_act();
        if !std::mem::replace(&mut self.has_pressed, true) {
            self.cx.expect_download(Some(self.tab.id));
            self.happenings.requests.excuse_failures();
        }
    }

    /// A line for the report.
    pub fn note(&mut self, line: impl Into<String>) {
        self.notes.push(line.into());
    }

    /// The effect has been seen, whether or not the tree shows it.
    pub fn mark_verified(&mut self, is_verified: bool) {
        self.is_verified = is_verified;
    }

    pub fn tell_focus(&mut self) {
        self.tells_focus = true;
    }

    /// Reads the page again, to be sure that the element still stands for what was named.
    pub(super) async fn confirm(&mut self, target: &Target) -> Result<()> {
        let page = self.cx.read_page(&self.tab).await?;
        if !Rc::ptr_eq(&page.page, &target.page) && page.recognize(target.identity()).is_none() {
            return Err(target.replaced());
        }
        if !self.has_acted {
            self.before = Some(page);
        }
        Ok(())
    }

    /// Asks the element's frame after input. `None` if the input has removed it or its page.
    pub async fn ask_after<M: Method>(&mut self, target: &Target, method: &M) -> Result<Option<M::Reply>> {
        self.ask_frame_after(target.frame(), method).await
    }

    pub(super) async fn ask_frame_after<M: Method>(&mut self, frame: FrameId, method: &M) -> Result<Option<M::Reply>> {
        match self.happenings.unless_leaving(self.tab.probe(frame, method)).await {
            Some(Ok(answer)) => Ok(Some(answer)),
            Some(Err(error @ Error::Dialog(_))) => Err(error),
            _ => Ok(None),
        }
    }

    /// Settles and reports. A dialog that the action opened is an outcome, not a failure.
    pub async fn finish(mut self, headline: &str, outcome: Result<()>) -> Result<()> {
        if !self.has_acted {
            return outcome;
        }
        let mut settled = self.settle().await;
        if settled.is_ok() && outcome.is_ok() {
            settled = Box::pin(self.check_field_left()).await;
        }
        if self.is_verified && matches!(outcome, Err(Error::Dialog(_))) {
            self.note("Whether it takes effect depends on the dialog's answer");
        }
        let failure = outcome.and(settled).err().filter(|error| !matches!(error, Error::Dialog(_)));
        // Input that closes its own tab never gets an answer.
        let failure = failure.filter(|_| !self.happenings.is_closed);
        self.report(headline, failure).await
    }
}

impl Drop for Action<'_> {
    fn drop(&mut self) {
        for frame in &self.watched {
            self.tab.tell_probe(*frame, &EndWatch);
        }
    }
}
