use std::time::Duration;

use crate::commands::prelude::*;

/// Fail, with status 1
#[derive(Parser)]
#[command(name = "false")]
pub struct False {
    #[arg(hide = true)]
    _ignored: Vec<String>,
}

impl Command for False {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["false || echo failed"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, _cx: &mut Context<'_>) -> Result<()> {
        Err(Error::Status(1))
    }
}
