use super::listing;
use crate::commands::prelude::*;
use crate::fs::Entry;

/// List the tabs by window
#[derive(Parser)]
#[command(name = "windows")]
pub struct Windows {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Command for Windows {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["windows", "windows --json"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        listing::list(cx, &Entry::Windows, cx.wants_json(self.json)).await
    }
}
