use super::listing;
use crate::commands::prelude::*;
use crate::fs::Entry;

/// List the tabs; * marks each window's active one
#[derive(Parser)]
#[command(name = "tabs")]
pub struct Tabs;

impl Command for Tabs {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["tabs", "tabs --json"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        listing::list(cx, &Entry::Tabs).await
    }
}
