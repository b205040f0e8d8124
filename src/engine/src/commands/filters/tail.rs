use std::time::Duration;

use domshell_filters::excerpt::Amount;

use super::excerpt::Excerpts;
use crate::commands::prelude::*;

/// Print the last lines; with `-n +N`, those from line N on
#[derive(Parser)]
#[command(name = "tail")]
pub struct Tail {
    #[command(flatten)]
    excerpts: Excerpts,
}

impl Command for Tail {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | tail -n 3", "text | tail -n +2"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(mut args: Vec<String>) -> Vec<String> {
        // The old spelling `tail +2`.
        if args.first().and_then(|word| word.strip_prefix('+')).is_some_and(|count| count.parse::<u64>().is_ok()) {
            args.insert(0, "-n".into());
        }
        Excerpts::respell(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.excerpts.print_each(cx, Amount::tail).await
    }
}
