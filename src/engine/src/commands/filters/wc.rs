use std::time::Duration;

use domshell_filters::wc::{Options, Table};

use super::input;
use crate::commands::prelude::*;

/// Count lines, words and bytes
#[derive(Parser)]
#[command(name = "wc")]
pub struct Wc {
    #[command(flatten)]
    options: Options,
    /// Files; otherwise the input
    files: Vec<String>,
}

impl Command for Wc {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | wc -l", "text | wc -w"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut table = Table::new(self.options);
        for source in input::open_each(cx, &self.files).await? {
            let text = source.text().await;
            table.push((!self.files.is_empty()).then_some(source.name), &text)?;
        }
        table.lines().try_for_each(|line| cx.println(line))
    }
}
