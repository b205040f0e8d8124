use std::time::Duration;

use super::input::{self, without_break};
use crate::commands::prelude::*;

/// Drop a line that repeats the one before it
#[derive(Parser)]
#[command(name = "uniq")]
pub struct Uniq {
    /// Put the count before each line
    #[arg(short, long)]
    count: bool,
    /// Only lines that repeat
    #[arg(short = 'd', long)]
    repeated: bool,
    /// Every copy of the lines that repeat
    #[arg(short = 'D', long, conflicts_with_all = ["count", "unique"])]
    all_repeated: bool,
    /// Only lines that do not repeat
    #[arg(short, long)]
    unique: bool,
    /// Ignore letter case
    #[arg(short, long)]
    ignore_case: bool,
    /// Ignore the first N fields
    #[arg(short = 'f', long, value_name = "N")]
    skip_fields: Option<usize>,
    /// Ignore the first N characters
    #[arg(short, long, value_name = "N")]
    skip_chars: Option<usize>,
    /// Compare N characters at most
    #[arg(short = 'w', long, value_name = "N")]
    check_chars: Option<usize>,
    /// A file in ~/tmp; otherwise the input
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
        let needs_count = self.count || self.repeated || self.unique;
        let mut next = source.next_line(cx).await;
        while let Some(first) = next {
            let (line, key) = (without_break(&first), self.key(&first));
            if !needs_count && !self.all_repeated {
                cx.println(line)?;
            }
            let mut count = 0_u64;
            next = loop {
                count += 1;
                match source.next_line(cx).await {
                    Some(copy) if self.key(&copy) == key => {
                        if self.all_repeated {
                            (count == 1)
                                .then_some(line)
                                .into_iter()
                                .chain([without_break(&copy)])
                                .try_for_each(|line| cx.println(line))?;
                        }
                    }
                    other => break other,
                }
            };
            if needs_count && !self.all_repeated && !(if count > 1 { self.unique } else { self.repeated }) {
                cx.println(if self.count { format!("{count:7} {line}") } else { line.to_owned() })?;
            }
        }
        Ok(())
    }
}

impl Uniq {
    fn key(&self, line: &str) -> String {
        let is_blank = |c: char| c == ' ' || c == '\t';
        let mut rest = without_break(line);
        for _ in 0..self.skip_fields.unwrap_or(0).min(line.len()) {
            rest = rest.trim_start_matches(is_blank).trim_start_matches(|c| !is_blank(c));
        }
        let key: String =
            rest.chars().skip(self.skip_chars.unwrap_or(0)).take(self.check_chars.unwrap_or(usize::MAX)).collect();
        if self.ignore_case { key.to_lowercase() } else { key }
    }
}
