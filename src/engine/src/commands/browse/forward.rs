use domshell_browser::Step;

use super::arrival;
use super::force::Force;
use crate::commands::prelude::*;

/// Go to the page that `back` left
#[derive(Parser)]
#[command(name = "forward")]
pub struct Forward {
    #[command(flatten)]
    force: Force,
}

impl Command for Forward {
    const NEEDS: Needs = Needs::NAVIGATE;
    const EXAMPLES: &[&str] = &["navigate ?page=2 && back && forward"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        arrival::go(cx, Step::Forward, self.force, "Forward").await
    }
}
