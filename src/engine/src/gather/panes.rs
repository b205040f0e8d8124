//! Scrolling a list's panes, and putting them back.

use std::rc::Rc;

use domshell_browser::{DebuggerHold, FrameId};
use domshell_probe::{MovePanes, Offset, Pane, RestorePanes, WidenPanes};
use domshell_session::Mandate;
use domshell_session::error::Result;
use domshell_session::oversight::{self, Subject};
use domshell_session::policy::Needs;
use domshell_session::reach::Tab;

use super::drawing::Drawing;
use crate::command::{Context, Scope};

pub struct Panes<'a> {
    cx: &'a Context<'a>,
    tab: Tab,
    /// What scrolling takes, once it has been allowed.
    licence: Option<(Rc<Scope>, DebuggerHold)>,
    /// The frame and the document of the panes that were moved, and where they were.
    home: Option<(FrameId, String, Vec<Offset>)>,
    is_widened: bool,
}

pub fn offset(pane: Pane, sideways: bool, pixels: f64) -> Offset {
    Offset { id: pane.id, sideways, pixels: pixels.max(0.0) }
}

impl<'a> Panes<'a> {
    pub fn new(cx: &'a Context<'a>, tab: &Tab) -> Self {
        Self { cx, tab: tab.clone(), licence: None, home: None, is_widened: false }
    }

    /// Scrolling is of the navigate tier, which a command that only reads has yet to be admitted to.
    pub async fn take_hold(&mut self, drawing: &Drawing) -> Result<()> {
        if self.licence.is_none() {
            let scope = self.cx.under(Mandate::new(Needs::NAVIGATE, self.cx.mandate.line.clone()));
            oversight::admit(&scope, Subject::Found).await?;
            let tab = scope.tab(self.tab.id).await?;
            self.licence = Some((scope, tab.hold_debugger()));
        }
        self.tab.attach().await?;
        self.tab.keep_drawing().await;
        let document = drawing.document().to_owned();
        self.home.take_if(|(_, known, _)| *known != document);
        let (_, _, offsets) = self.home.get_or_insert((drawing.list.frame(), document, Vec::new()));
        for (pane, sideways) in [(drawing.survey.down, false), (drawing.survey.across, true)] {
            let is_new = |pane: &Pane| !offsets.iter().any(|it| (it.id, it.sideways) == (pane.id, sideways));
            let first_seen = pane.filter(is_new).map(|pane| offset(pane, sideways, pane.at));
            offsets.extend(first_seen);
        }
        Ok(())
    }

    pub async fn move_to(&self, offsets: Vec<Offset>) -> Result<()> {
        let Some((frame, ..)) = self.home else { return Ok(()) };
        self.tab.probe(frame, &MovePanes { offsets }).await
    }

    pub fn is_widened(&self) -> bool {
        self.is_widened
    }

    pub async fn widen(&mut self, drawing: &Drawing, by: Vec<Offset>) -> Result<()> {
        self.is_widened = true;
        drawing.list.ask(&WidenPanes { by }).await
    }

    /// Gives the panes their own size again, and moves them.
    pub async fn narrow(&mut self, offsets: Vec<Offset>) -> Result<()> {
        let (Some((frame, ..)), true) = (&self.home, std::mem::take(&mut self.is_widened)) else { return Ok(()) };
        self.tab.probe(*frame, &RestorePanes { offsets }).await
    }

    /// For when the list has gone on to another page, where the old offsets mean nothing.
    pub fn forget(&mut self) {
        self.home = None;
    }

    pub async fn restore(&mut self) {
        if let Some((frame, _, offsets)) = self.home.take() {
            // A page that has gone has nothing to put back.
            drop(self.tab.probe(frame, &RestorePanes { offsets }).await);
        }
    }
}

impl Drop for Panes<'_> {
    fn drop(&mut self) {
        if let Some((frame, _, offsets)) = self.home.take() {
            self.tab.tell_probe(frame, &RestorePanes { offsets });
        }
    }
}
