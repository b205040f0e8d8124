use std::time::Duration;

use super::input;
use crate::commands::prelude::*;

/// Count lines, words and bytes
#[derive(Parser)]
#[command(name = "wc")]
pub struct Wc {
    /// Lines
    #[arg(short, long)]
    lines: bool,
    /// Words
    #[arg(short, long)]
    words: bool,
    /// Characters
    #[arg(short = 'm', long)]
    chars: bool,
    /// Bytes
    #[arg(short = 'c', long)]
    bytes: bool,
    /// The length of the longest line
    #[arg(short = 'L', long)]
    max_line_length: bool,
    /// Files in ~/tmp; otherwise the input
    files: Vec<String>,
}

impl Command for Wc {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | wc -l", "text | wc -w"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut rows = Vec::new();
        let mut bytes = 0;
        for source in input::open_each(cx, &self.files).await? {
            let text = source.text().await;
            rows.push((self.counts(&text), source.name));
            bytes += text.len();
            input::check_size(bytes)?;
        }
        if rows.len() > 1 {
            rows.push((self.total(&rows), "total".into()));
        }
        let width = match rows.as_slice() {
            [(counts, _)] if counts.len() == 1 => 1,
            _ if self.files.is_empty() => 7,
            _ => bytes.to_string().len(),
        };
        for (counts, name) in rows {
            let cells = counts.iter().map(|count| format!("{count:width$}"));
            cx.println(cells.chain((!self.files.is_empty()).then_some(name)).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

impl Wc {
    /// Each column's sum, except that the longest line, which comes last, is the greatest.
    fn total(&self, rows: &[(Vec<usize>, String)]) -> Vec<usize> {
        let columns = rows.first().map_or(0, |(counts, _)| counts.len());
        let total_of = |column: usize| {
            let cells = rows.iter().filter_map(|(counts, _)| counts.get(column).copied());
            if self.max_line_length && column + 1 == columns { cells.max().unwrap_or(0) } else { cells.sum() }
        };
        (0..columns).map(total_of).collect()
    }

    fn counts(&self, text: &str) -> Vec<usize> {
        let usual = !(self.lines || self.words || self.chars || self.bytes || self.max_line_length);
        let counts = [
            (self.lines || usual).then(|| text.matches('\n').count()),
            (self.words || usual).then(|| text.split_whitespace().count()),
            self.chars.then(|| text.chars().count()),
            (self.bytes || usual).then_some(text.len()),
            self.max_line_length.then(|| text.lines().map(|line| line.chars().count()).max().unwrap_or(0)),
        ];
        counts.into_iter().flatten().collect()
    }
}
