use domshell_browser::Step;

use super::arrival;
use super::force::Force;
use crate::commands::prelude::*;

/// Load the current page again
#[derive(Parser)]
#[command(name = "reload")]
pub struct Reload {
    /// If the page is the answer to a form, send that form again (write tier)
    #[arg(long)]
    resend: bool,
    #[command(flatten)]
    force: Force,
}

impl Command for Reload {
    const NEEDS: Needs = Needs::NAVIGATE;
    const EXAMPLES: &[&str] = &["reload"];

    fn needs(&self) -> Needs {
        if self.resend { Needs::WRITE } else { Self::NEEDS }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        arrival::go(cx, if self.resend { Step::Resend } else { Step::Reload }, self.force, "Reloaded").await
    }
}
