use std::time::Duration;

use domshell_filters::wording::clipped;

use super::inner::{self, Tally};
use crate::commands::prelude::*;

/// Run a command in every tab that shows a web page, then come back
#[derive(Parser)]
#[command(name = "each")]
pub struct Each {
    /// Only tabs whose title or address holds this text
    #[arg(long, value_name = "TEXT")]
    pattern: Option<String>,
    /// At most N tabs
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// A command, or a whole line in quotes
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl Command for Each {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["each pwd", "each --pattern example 'text | head -n 1'"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        inner::hoist_options(args, &[("--pattern", true), ("--limit", true)])
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let pattern = self.pattern.unwrap_or_default().to_lowercase();
        let mut tabs = cx.tabs().await?;
        tabs.retain(|tab| {
            let is_web_page = ["http:", "https:", "file:"].iter().any(|scheme| tab.address().starts_with(scheme));
            is_web_page && [&tab.title, tab.address()].iter().any(|text| text.to_lowercase().contains(&pattern))
        });
        if tabs.is_empty() {
            return Err(Error::NoMatch("No matching tabs; `tabs` lists them".into()));
        }
        let mut tally = Tally::default();
        for tab in tabs.iter().take(self.limit.unwrap_or(usize::MAX)) {
            inner::print_heading(cx, &format!("Tab {}: {}", tab.id, clipped(&tab.title, 80)))?;
            let scope = cx.subshell();
            scope.change_position(|position| position.enter(tab.id));
            let status = inner::run(cx.shell, &scope, &self.command, &cx.io).await;
            tally.add(cx, status);
            if inner::cannot_run(cx, status) {
                break;
            }
        }
        tally.outcome(cx)
    }
}
