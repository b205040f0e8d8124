use std::time::Duration;

use domshell_filters::cut::Options;

use super::input;
use crate::commands::prelude::*;

/// Keep some fields or characters of each line
#[derive(Parser)]
#[command(name = "cut")]
pub struct Cut {
    #[command(flatten)]
    options: Options,
    /// Files; otherwise the input
    files: Vec<String>,
}

impl Command for Cut {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["echo a,b,c | cut -d, -f2-", "ls | cut -c1-10"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::keep_equals_sign(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let source = input::open(cx, &self.files).await?;
        while let Some(line) = source.next_line(cx).await {
            if let Some(kept) = self.options.cut(&line)? {
                cx.println(kept)?;
            }
        }
        Ok(())
    }
}
