use super::listing;
use crate::commands::prelude::*;
use crate::fs::Entry;

/// List the tabs; * marks each window's active one
#[derive(Parser)]
#[command(name = "tabs")]
pub struct Tabs {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Command for Tabs {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["tabs", "tabs --json"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        listing::list(cx, &Entry::Tabs, cx.wants_json(self.json)).await
    }
}
