use std::time::Duration;

use domshell_filters::uniq::{Options, Runs};

use super::input;
use crate::commands::prelude::*;

/// Drop a line that repeats the one before it
#[derive(Parser)]
#[command(name = "uniq")]
pub struct Uniq {
    #[command(flatten)]
    options: Options,
    /// A file; otherwise the input
    file: Option<String>,
}

impl Command for Uniq {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | sort | uniq -c"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let source = input::open(cx, self.file.as_slice()).await?;
        let mut runs = Runs::new(self.options);
        while let Some(line) = source.next_line(cx).await {
            cx.print(&runs.push(&line))?;
        }
        cx.print(&runs.finish())
    }
}
