use clap::Subcommand;
use domshell_filters::wording::quoted;
use serde_json::json;

use crate::act;
use crate::commands::prelude::*;
use crate::script::Secret;

/// Answer the page's confirm or prompt dialog; alerts are accepted by themselves
#[derive(Parser)]
#[command(name = "dialog")]
pub struct Dialog {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Say whether one is open, and what it asks (the default)
    Status,
    /// Press OK
    Accept {
        /// The answer to a prompt; its default if none
        #[arg(allow_hyphen_values = true)]
        text: Vec<String>,
    },
    /// Press Cancel
    Dismiss,
}

impl Command for Dialog {
    const NEEDS: Needs = Needs::READ;
    const TAKES_SECRETS: bool = true;
    const EXAMPLES: &[&str] = &["dialog status", "click clear_btn && dialog accept"];

    fn needs(&self) -> Needs {
        if matches!(self.action, None | Some(Action::Status)) { Needs::READ } else { Needs::WRITE }
    }

    fn secrets(&self) -> Vec<String> {
        match &self.action {
            Some(Action::Accept { text }) => text.clone(),
            _ => Vec::new(),
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let tab = cx.current_tab().await?;
        let (dialog, accept, text) = match (tab.dialog(), self.action.unwrap_or(Action::Status)) {
            (None, Action::Status) if cx.wants_json() => return cx.print_json(&json!({ "open": false })),
            (None, Action::Status) => return cx.println("No dialog is open"),
            (Some(dialog), Action::Status) if cx.wants_json() => {
                let (kind, message, default) = (dialog.kind, dialog.message, dialog.default_prompt);
                return cx.print_json(&json!({ "open": true, "type": kind, "message": message, "default": default }));
            }
            (Some(dialog), Action::Status) => {
                return cx.println(format_args!("A {} dialog is open: {}", dialog.kind, quoted(&dialog.message, 1000)));
            }
            (None, _) => fail!("no dialog is open in this tab"),
            (Some(dialog), Action::Accept { text }) => (dialog, true, text),
            (Some(dialog), Action::Dismiss) => (dialog, false, Vec::new()),
        };
        let text = if text.is_empty() { dialog.default_prompt } else { text.join(" ") };
        if Secret::of(&dialog.message, &text).is_some() {
            cx.call.mark_secret(&text);
        }
        let headline = format!("{} the {}", if accept { "Accepted" } else { "Dismissed" }, dialog.kind);
        act::perform(cx, &tab, &headline, tab.answer_dialog(accept, &text)).await
    }
}
