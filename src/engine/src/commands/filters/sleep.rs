use std::time::Duration;

use domshell_filters::sleep::{LONGEST, duration};

use crate::commands::prelude::*;

/// Wait for a time. To wait for a page, `wait` is faster and surer
#[derive(Parser)]
#[command(name = "sleep")]
pub struct Sleep {
    /// Seconds, or a number with ms, s, m or h
    #[arg(required = true, value_parser = duration)]
    time: Vec<Duration>,
}

impl Command for Sleep {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["sleep 0.1"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.clock().sleep(self.time.iter().sum::<Duration>().min(LONGEST)).await;
        Ok(())
    }
}
