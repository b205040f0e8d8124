//! A page's `alert`, `confirm`, `prompt` and `beforeunload` dialogs, which stop it until they are answered.

use serde::Deserialize;

use crate::devtools::Notice;
use crate::devtools::methods::AnswerDialog;
use crate::fault::Result;
use crate::{Event, Stage, TOP_FRAME, Tab};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Dialog {
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
    pub default_prompt: String,
}

impl Dialog {
    /// The dialog that an event announces.
    pub fn opened_by(event: &Event) -> Option<Self> {
        let Event::Devtools { notice: Notice::DialogOpened(dialog), .. } = event else { return None };
        // Chrome shows words of its own for a warning.
        let message = if dialog.is_warning() { "Leave? Unsaved work is lost" } else { &dialog.message };
        Some(Self { message: message.into(), ..dialog.clone() })
    }

    /// Of unsaved work, as the page is left.
    pub fn is_warning(&self) -> bool {
        self.kind == "beforeunload"
    }

    pub(super) fn is_closed_by(event: &Event) -> bool {
        matches!(event, Event::Devtools { notice: Notice::DialogClosed(_), .. })
    }
}

impl Tab {
    /// The dialog that waits for an answer.
    pub fn dialog(&self) -> Option<Dialog> {
        self.state.dialog.borrow().clone()
    }

    pub async fn answer_dialog(&self, accept: bool, text: &str) -> Result<()> {
        self.state.dialog.take();
        self.send(None, AnswerDialog { accept, prompt_text: text }).await
    }

    pub(super) fn observe_dialogs(&self, event: &Event) {
        let open = &self.state.dialog;
        match (Dialog::opened_by(event), event) {
            (Some(dialog), _) => {
                let answer = match dialog.kind.as_str() {
                    _ if self.is_with_person() => None,
                    // It leaves no choice.
                    "alert" => Some(true),
                    _ if dialog.is_warning() => self.judge_warning(),
                    _ => None,
                };
                let Some(accept) = answer else { return drop(open.replace(Some(dialog))) };
                let tab = self.clone();
                self.clock().spawn(async move { drop(tab.answer_dialog(accept, "").await) });
            }
            _ if Dialog::is_closed_by(event) => drop(open.take()),
            (_, Event::Detached { .. } | Event::Navigation { frame: TOP_FRAME, stage: Stage::Committed, .. }) => {
                open.take();
            }
            _ => {}
        }
    }
}
