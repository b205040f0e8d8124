use super::listing;
use crate::commands::prelude::*;
use crate::fs::Entry;

/// List the tabs by window
#[derive(Parser)]
#[command(name = "windows")]
pub struct Windows;

impl Command for Windows {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["windows", "windows --json"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        listing::list(cx, &Entry::Windows).await
    }
}
