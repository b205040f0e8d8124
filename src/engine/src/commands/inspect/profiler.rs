use std::time::Duration;

use super::trace::{Action, SAVE_LIMIT};
use crate::commands::prelude::*;

const CATEGORIES: &[&str] = &[
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-v8.cpu_profiler",
    "blink.user_timing",
    "v8",
    "v8.execute",
];

/// Sample the page's JavaScript, into a trace for the Performance panel of DevTools
#[derive(Parser)]
#[command(name = "profiler", disable_help_subcommand = true, arg_required_else_help = false)]
pub struct Profiler {
    #[command(subcommand)]
    action: Action,
}

impl Command for Profiler {
    const NEEDS: Needs = Needs::WRITE;
    const EXAMPLES: &[&str] = &["profiler start && click send_btn && profiler stop profile.json"];

    fn deadline(&self) -> Option<Duration> {
        Some(SAVE_LIMIT)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.action.run(cx, "profiler", CATEGORIES).await
    }
}
