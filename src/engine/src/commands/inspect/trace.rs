use std::time::Duration;

use clap::Subcommand;
use domshell_inspect::{Content, tracing};

use super::saving::save_capture;
use super::settings::confirm;
use crate::commands::prelude::*;

pub const SAVE_LIMIT: Duration = Duration::from_secs(180);

const CATEGORIES: &[&str] = &[
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-devtools.timeline.frame",
    "blink.console",
    "blink.user_timing",
    "latencyInfo",
    "loading",
    "v8.execute",
];

/// Take a performance trace, for the Performance panel of DevTools or Perfetto
#[derive(Parser)]
#[command(name = "trace", disable_help_subcommand = true, arg_required_else_help = false)]
pub struct Trace {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
pub enum Action {
    /// Begin, in the current tab
    Start,
    /// End and save as JSON
    Stop {
        /// A temporary file if none
        path: Option<String>,
    },
}

impl Command for Trace {
    const NEEDS: Needs = Needs::WRITE;
    const EXAMPLES: &[&str] = &["trace start && reload && trace stop trace.json"];

    fn deadline(&self) -> Option<Duration> {
        Some(SAVE_LIMIT)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.action.run(cx, "trace", CATEGORIES).await
    }
}

impl Action {
    pub async fn run(self, cx: &Context<'_>, command: &str, categories: &[&str]) -> Result<()> {
        let Self::Stop { path } = self else {
            tracing::start(cx.inspector(), cx, categories).await?;
            return confirm(cx, &format!("Recording; `{command} stop PATH` saves it"));
        };
        let trace = tracing::stop(cx.inspector(), cx).await?;
        if trace.as_ref().is_some_and(|(_, is_cut)| *is_cut) {
            cx.warn("Chrome's buffer filled up, so the end is missing; record for a shorter time");
        }
        save_capture(cx, command, "trace.json", path, trace.map(|(json, _)| Content::Text(json))).await
    }
}
