use std::time::Duration;

use super::excerpt::{Count, Excerpt, Unit};
use super::input::Source;
use crate::commands::prelude::*;

/// Print the last lines; with `-n +N`, those from line N on
#[derive(Parser)]
#[command(name = "tail")]
pub struct Tail {
    #[command(flatten)]
    excerpt: Excerpt,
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
        Excerpt::respell(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let print = async |source: &Source, unit: Unit, count: Count| {
            if count.sign != Some('+') {
                return cx.print(unit.split_before_last(&source.text().await, count.size).1);
            }
            let mut skip = count.size.saturating_sub(1);
            while let Some(line) = source.next_line(cx).await {
                cx.print(unit.split_after(&line, skip).1)?;
                skip = skip.saturating_sub(unit.count(&line));
            }
            Ok(())
        };
        self.excerpt.print_each(cx, print).await
    }
}
