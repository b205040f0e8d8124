use domshell_browser::Step;

use super::arrival;
use super::force::Force;
use crate::commands::prelude::*;

/// Go to the tab's previous page
#[derive(Parser)]
#[command(name = "back")]
pub struct Back {
    #[command(flatten)]
    force: Force,
}

impl Command for Back {
    const NEEDS: Needs = Needs::NAVIGATE;
    const EXAMPLES: &[&str] = &["navigate ?page=2 && back"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        arrival::go(cx, Step::Back, self.force, "Back").await
    }
}
