//! Text that the page changes after it was typed, as when a field loses the focus. No button may send that unnoticed.

use domshell_browser::FrameId;
use domshell_filters::wording::quoted;
use domshell_probe::{ChangedField, FieldTexts, ForgetEntered, ReviewEntered};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::Role;
use domshell_tree::pick::declines;

use super::Action;
use super::meaning::is_amount;
use super::pointer::Click;
use super::verdict::means_the_same;
use crate::fs::Target;
use crate::input::{Button, Chord};

const MAX_LISTED: usize = 5;
const AT_A_PRESS: ReviewEntered = ReviewEntered { all: true, guards_enter: false };

#[derive(Default)]
struct Altered {
    fields: Vec<(FrameId, ChangedField)>,
    /// The probe has kept Enter from submitting, since some field had changed.
    stopped_submit: bool,
}

impl Action<'_> {
    /// A click that was asked for, as against one on the way to choosing something.
    pub async fn press_button(&mut self, target: &Target, click: Click) -> Result<()> {
        let leads_away = target.own_node().is_some_and(|node| {
            let has_address = node.attr("href").is_some_and(|href| href.len() > 1 && !href.starts_with("javascript:"));
            node.role() == Role::Link && has_address || declines(node)
        });
        let may_send = !leads_away && click.button == Button::Left;
        self.pressed = Some(target.clone());
        let has_entries = !self.devices.filled_frames.borrow().is_empty();
        let outcome = self.click_checking(target, click, may_send && has_entries).await;
        self.forget_if_sent(outcome)
    }

    /// A key that was asked for.
    pub async fn press_key(&mut self, chord: &Chord) -> Result<()> {
        self.will_press();
        let is_on_button = self.subject.as_ref().is_some_and(|it| it.node().role() == Role::Button);
        if chord.key.name != "Enter" && !(chord.key.name == " " && is_on_button) {
            return self.press(chord).await;
        }
        let outcome = self.send_by_key(chord).await;
        self.forget_if_sent(outcome)
    }

    async fn send_by_key(&mut self, chord: &Chord) -> Result<()> {
        self.pressed = self.subject.clone();
        let earlier = self.review(&ReviewEntered { all: true, guards_enter: true }).await?;
        self.refuse(&earlier.fields, "so the key was not pressed").await?;
        self.press(chord).await?;
        let Altered { mut fields, stopped_submit } = self.review(&AT_A_PRESS).await?;
        if stopped_submit {
            self.refuse(&fields, "so the form was not sent").await?;
            self.press(chord).await?;
        } else {
            // A field that has done its job is emptied or set back, and one that offers choices takes one.
            let is_clamped =
                |FieldTexts { before, held, now, .. }: &FieldTexts| is_amount(held) && is_amount(now) && now != before;
            fields.retain(|(_, field)| field.is_focused && field.texts.as_ref().is_some_and(is_clamped));
            self.refuse(&fields, "as Enter was pressed").await?;
        }
        Ok(())
    }

    /// While the mouse button is down, by when the last field has lost the focus.
    pub(super) async fn check_entered(&mut self, button: &Target) -> Result<()> {
        let altered = self.review(&AT_A_PRESS).await?;
        self.refuse(&altered.fields, &format!("so {} was not clicked", button.name())).await
    }

    /// At the end of an action, for the field that it has taken the focus from.
    pub(super) async fn check_field_left(&mut self) -> Result<()> {
        if self.happenings.arrival.is_some() {
            self.devices.filled_frames.take();
        }
        let altered = self.review(&ReviewEntered { all: false, guards_enter: false }).await?;
        self.refuse(&altered.fields, "when the focus left it; this step itself was done").await
    }

    /// In quotes, for a message that no log keeps it in.
    pub(super) fn unlogged(&self, value: &str) -> String {
        let shown = quoted(value, 80);
        self.cx.call.audit.hide(vec![shown.clone()]);
        shown
    }

    /// From then on the page may do with the fields what it likes.
    pub(super) fn forget_if_sent(&self, outcome: Result<()>) -> Result<()> {
        if matches!(outcome, Ok(()) | Err(Error::Dialog(_))) {
            self.devices.filled_frames.take().into_iter().for_each(|frame| self.tab.tell_probe(frame, &ForgetEntered));
        }
        outcome
    }

    /// The fields that now mean something else than was typed.
    async fn review(&mut self, question: &ReviewEntered) -> Result<Altered> {
        let mut frames = self.devices.filled_frames.borrow().clone();
        frames.retain(|frame| self.before.as_ref().is_some_and(|before| before.page.frames.contains(&Some(*frame))));
        let mut altered = Altered::default();
        for frame in frames {
            let review = self.ask_frame_after(frame, question).await?.unwrap_or_default();
            let is_harmless = |FieldTexts { typed, held, now, .. }: &FieldTexts| {
                means_the_same(now, held) || means_the_same(now, typed) && !typed.is_empty()
            };
            let harmed = review.changed.into_iter().filter(|field| !field.texts.as_ref().is_some_and(is_harmless));
            altered.fields.extend(harmed.map(|field| (frame, field)));
            altered.stopped_submit |= review.stopped_submit;
        }
        Ok(altered)
    }

    async fn refuse(&self, fields: &[(FrameId, ChangedField)], consequence: &str) -> Result<()> {
        if fields.is_empty() {
            return Ok(());
        }
        let page = self.cx.read_page(&self.tab).await?;
        let listed = fields.iter().take(MAX_LISTED).filter_map(|(frame, ChangedField { id, texts, .. })| {
            let field = page.in_frame(*frame, *id)?;
            let change = texts.as_ref().map_or_else(
                || "was emptied".into(),
                |texts| format!("was given {} and now holds {}", self.unlogged(&texts.held), self.unlogged(&texts.now)),
            );
            let advice = if field.node().role() == Role::Combobox { "; `select` one of its options" } else { "" };
            Some(format!("\n  {} {} {change}{advice}", field.reference(), field.name()))
        });
        fail!("the page changed what was typed into a field, {consequence}:{}", listed.collect::<String>())
    }
}
