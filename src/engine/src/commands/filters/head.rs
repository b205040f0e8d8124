use std::time::Duration;

use domshell_filters::excerpt::Amount;

use super::excerpt::Excerpts;
use crate::commands::prelude::*;

/// Print the first lines; with `-n -N`, all but the last N
#[derive(Parser)]
#[command(name = "head")]
pub struct Head {
    #[command(flatten)]
    excerpts: Excerpts,
}

impl Command for Head {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | head -n 3", "text | head -c 200"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        Excerpts::respell(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.excerpts.print_each(cx, Amount::head).await
    }
}
