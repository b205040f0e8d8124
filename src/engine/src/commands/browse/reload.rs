use domshell_browser::Step;

use super::arrival;
use super::force::Force;
use crate::commands::prelude::*;

/// Load the current page again
#[derive(Parser)]
#[command(name = "reload")]
pub struct Reload {
    #[command(flatten)]
    force: Force,
}

impl Command for Reload {
    const NEEDS: Needs = Needs::NAVIGATE;
    const EXAMPLES: &[&str] = &["reload"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        arrival::go(cx, Step::Reload, self.force, "Reloaded").await
    }
}
