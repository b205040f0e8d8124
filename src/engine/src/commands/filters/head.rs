use std::time::Duration;

use super::excerpt::{Count, Excerpt, Unit};
use super::input::Source;
use crate::commands::prelude::*;

/// Print the first lines; with `-n -N`, all but the last N
#[derive(Parser)]
#[command(name = "head")]
pub struct Head {
    #[command(flatten)]
    excerpt: Excerpt,
}

impl Command for Head {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | head -n 3", "text | head -c 200"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        Excerpt::respell(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let print = async |source: &Source, unit: Unit, count: Count| {
            if count.sign == Some('-') {
                return cx.print(unit.split_before_last(&source.text().await, count.size).0);
            }
            let mut left = count.size;
            while left > 0
                && let Some(line) = source.next_line(cx).await
            {
                cx.print(unit.split_after(&line, left).0)?;
                left = left.saturating_sub(unit.count(&line));
            }
            Ok(())
        };
        self.excerpt.print_each(cx, print).await
    }
}
