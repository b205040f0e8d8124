//! A page's `alert`, `confirm`, `prompt` and `beforeunload` dialogs, which stop it until they are answered.

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::json;

use super::{Event, Stage, TOP_FRAME, Tab};
use crate::error::{Error, Result};
use domshell_filters::wording::quoted;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Dialog {
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
    pub default_prompt: String,
}

#[derive(Default)]
struct OpenDialog(RefCell<Option<Dialog>>);

impl Dialog {
    /// The dialog that an event announces.
    pub fn opened_by(event: &Event) -> Option<Self> {
        match event {
            Event::Devtools { method, params, .. } if method == "Page.javascriptDialogOpening" => {
                let dialog = Self::deserialize(params).ok()?;
                // Chrome shows words of its own for it.
                Some(if dialog.is_warning() {
                    Self { message: "Leave? Unsaved work is lost".into(), ..dialog }
                } else {
                    dialog
                })
            }
            _ => None,
        }
    }

    /// Of unsaved work, as the page is left.
    pub fn is_warning(&self) -> bool {
        self.kind == "beforeunload"
    }

    pub(super) fn is_closed_by(event: &Event) -> bool {
        matches!(event, Event::Devtools { method, .. } if method == "Page.javascriptDialogClosed")
    }
}

impl Tab {
    /// The dialog that waits for an answer.
    pub fn dialog(&self) -> Option<Dialog> {
        self.state::<OpenDialog>().0.borrow().clone()
    }

    pub async fn answer_dialog(&self, accept: bool, text: &str) -> Result<()> {
        self.state::<OpenDialog>().0.take();
        self.send(None, "Page.handleJavaScriptDialog", json!({ "accept": accept, "promptText": text })).await.map(drop)
    }

    pub(super) fn check_no_dialog(&self) -> Result<()> {
        let Some(Dialog { kind, message, .. }) = self.dialog() else { return Ok(()) };
        Err(Error::Dialog(format!(
            "a {kind} dialog is open: {}; answer it with `dialog accept` or `dialog dismiss`",
            quoted(&message, 200)
        )))
    }

    pub(super) fn observe_dialogs(&self, event: &Event) {
        let open = self.state::<OpenDialog>();
        match (Dialog::opened_by(event), event) {
            (Some(dialog), _) => {
                let answer = match dialog.kind.as_str() {
                    // It leaves no choice.
                    "alert" => Some(true),
                    _ if dialog.is_warning() => self.judge_warning(),
                    _ => None,
                };
                let Some(accept) = answer else { return drop(open.0.replace(Some(dialog))) };
                let tab = self.clone();
                self.engine.spawn(async move { drop(tab.answer_dialog(accept, "").await) });
            }
            _ if Dialog::is_closed_by(event) => drop(open.0.take()),
            (_, Event::Detached { .. } | Event::Navigation { frame: TOP_FRAME, stage: Stage::Committed, .. }) => {
                open.0.take();
            }
            _ => {}
        }
    }
}
