use std::time::Duration;

use crate::commands::prelude::*;

/// Succeed
#[derive(Parser)]
#[command(name = "true")]
pub struct True {
    #[arg(hide = true)]
    _ignored: Vec<String>,
}

impl Command for True {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["while true; do break; done"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, _cx: &mut Context<'_>) -> Result<()> {
        Ok(())
    }
}
