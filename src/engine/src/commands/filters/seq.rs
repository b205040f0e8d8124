use std::time::Duration;

use domshell_filters::seq::Options;

use crate::commands::prelude::*;

/// Print a run of numbers
#[derive(Parser)]
#[command(name = "seq", allow_negative_numbers = true)]
pub struct Seq {
    #[command(flatten)]
    options: Options,
}

impl Command for Seq {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["seq 3", "seq 0 10 30"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::keep_equals_sign(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut batch = String::new();
        for item in self.options.items()? {
            batch += &item?;
            if batch.len() > BATCH_BYTES {
                cx.print(&std::mem::take(&mut batch))?;
                cx.io.stdout.ready().await;
                cx.clock().pause().await;
            }
        }
        cx.print(&batch)
    }
}

const BATCH_BYTES: usize = 4096;
