//! Reports a chain of actions once. Each step's view of the page is held back, and the next step's takes its place.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use domshell_browser::Page;
use domshell_filters::wording::quoted;
use domshell_shell::{Io, WriteError, Writer};
use serde_json::Value;

use crate::fs::Target;

/// For how long after an action a target that is not there yet is waited for.
const PATIENCE_MS: f64 = 1500.0;

/// Of a long loop, only so many of the last values are looked for.
const MAX_TYPED: usize = 100;
/// A view with fewer refs is a detail of the page.
const MIN_VIEW_REFS: usize = 4;

/// What the reader was last shown.
#[derive(Clone)]
pub enum Start {
    Page(Target),
    /// Another page than the present one.
    Elsewhere,
}

/// What the steps so far have in common.
#[derive(Clone)]
pub struct Steps {
    pub start: Start,
    /// The announcements that their short lines have told.
    pub told: Vec<String>,
    /// The last of them has drawn a new dialog, view or page.
    pub shows_view: bool,
    /// The last few views without a dialog that they have drawn.
    pub arrived: Vec<Target>,
}

struct Held {
    out: Writer,
    /// For the last step.
    whole: String,
    /// For an earlier one.
    short: String,
    /// The engine's own lines that have come since.
    following: String,
    steps: Steps,
}

#[derive(Default)]
pub struct Chain {
    held: RefCell<Option<Held>>,
    acted_at: Cell<Option<f64>>,
    /// The page on which the last action has shown no effect.
    unanswered: RefCell<Option<Target>>,
    /// What the call has typed, which no report repeats.
    pub typed: RefCell<Vec<String>>,
    /// The messages that came and went during the last action.
    pub passed: RefCell<Vec<String>>,
    /// When the call last listed the downloads.
    pub downloads_listed_at: Cell<f64>,
    /// The page that the last miss showed.
    glanced: RefCell<Weak<Page>>,
}

impl Chain {
    /// Streams that first let out what is held. So does dropping the guard.
    pub fn around(self: &Rc<Self>, io: &Io) -> (Io, impl Drop + use<>) {
        let wrap = |inner: &Writer| {
            let (chain, out) = (self.clone(), inner.clone());
            let write = move |text: &str| chain.release(|held| &held.whole).and_then(|_| out.write(text));
            if inner.is_sink() { Writer::sink(write) } else { inner.clone() }
        };
        (Io { stdin: io.stdin.clone(), stdout: wrap(&io.stdout), stderr: wrap(&io.stderr) }, Ending(self.clone()))
    }

    pub fn hold(&self, out: &Writer, whole: String, short: String, steps: Steps) {
        self.held.replace(Some(Held { out: out.clone(), whole, short, following: String::new(), steps }));
    }

    /// Makes the step that is held an earlier one, because something newer is about to show the page.
    pub fn shorten(&self) -> Option<Steps> {
        self.release(|held| &held.short).ok().flatten()
    }

    /// Ends the chain with the step that is held.
    pub fn end(&self) {
        // There is nowhere left to report a failure of the output.
        let _ = self.release(|held| &held.whole);
    }

    /// The text with `(as typed)` for each value that the call has typed.
    pub fn without_typed(&self, text: &str) -> String {
        let typed = self.typed.borrow();
        let forms = |value: &String| {
            [
                quoted(value, 120),
                Value::from(value.as_str()).to_string(),
                Value::from(format!("{}…", value.chars().take(120).collect::<String>())).to_string(),
            ]
        };
        let values = typed.iter().rev().filter(|value| !value.is_empty()).take(MAX_TYPED).flat_map(forms);
        values.fold(text.to_owned(), |text, value| text.replace(&format!(" = {value}"), " = (as typed)"))
    }

    /// Writes a line of the engine's own without ending the chain.
    pub fn interject(&self, out: &Writer, text: &str) -> Result<(), WriteError> {
        if let Some(held) = self.held.borrow_mut().as_mut() {
            held.following += text;
            return Ok(());
        }
        out.write(text)
    }

    /// Whether the view that is held shows what there is to act on.
    pub fn holds_new_view(&self) -> bool {
        self.held
            .borrow()
            .as_ref()
            .is_some_and(|held| held.steps.shows_view && held.whole.matches("@e").count() >= MIN_VIEW_REFS)
    }

    /// False if a miss has shown this very page already.
    pub fn note_glance(&self, page: &Target) -> bool {
        self.glanced.replace(Rc::downgrade(&page.page)).as_ptr() != Rc::as_ptr(&page.page)
    }

    pub fn passed_message_with(&self, words: &str) -> Option<String> {
        let words = words.to_lowercase();
        self.passed.borrow().iter().find(|message| message.to_lowercase().contains(&words)).cloned()
    }

    pub fn unanswered(&self) -> Option<Target> {
        self.unanswered.take()
    }

    /// `unanswered` is its page, if that has not changed.
    pub fn note_action(&self, now: f64, unanswered: Option<Target>) {
        self.unanswered.replace(unanswered);
        self.passed.take();
        self.acted_at.set(Some(now));
    }

    /// Until when the last action may still draw something.
    pub fn patient_until(&self) -> f64 {
        self.acted_at.get().map_or(0.0, |at| at + PATIENCE_MS)
    }

    fn release(&self, form: fn(&Held) -> &String) -> Result<Option<Steps>, WriteError> {
        let Some(held) = self.held.take() else { return Ok(None) };
        held.out.write(&[form(&held).as_str(), &held.following].concat())?;
        Ok(Some(held.steps))
    }
}

struct Ending(Rc<Chain>);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.end();
    }
}
