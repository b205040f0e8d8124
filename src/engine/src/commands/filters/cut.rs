use std::time::Duration;

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::input::{self, without_break};
use crate::commands::prelude::*;

/// Keep some fields or characters of each line
#[derive(Parser)]
#[command(name = "cut", group(clap::ArgGroup::new("list").required(true)))]
pub struct Cut {
    /// The fields to keep, such as 1,3-5 or 2-
    #[arg(short, long, value_name = "LIST", group = "list", allow_hyphen_values = true)]
    fields: Option<Ranges>,
    /// The characters to keep
    #[arg(short, long, short_alias = 'b', value_name = "LIST", group = "list", allow_hyphen_values = true)]
    characters: Option<Ranges>,
    /// What separates fields [default: tab]
    #[arg(short, long, value_name = "CHAR", allow_hyphen_values = true)]
    delimiter: Option<char>,
    /// Drop lines that have no delimiter
    #[arg(short = 's', long)]
    only_delimited: bool,
    /// Keep what the list leaves out
    #[arg(long)]
    complement: bool,
    /// What joins the fields
    #[arg(long, value_name = "TEXT")]
    output_delimiter: Option<String>,
    /// Files in ~/tmp; otherwise the input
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
        let delimiter = self.delimiter.unwrap_or('\t');
        let joint = self.output_delimiter.clone().unwrap_or(delimiter.into());
        while let Some(line) = source.next_line(cx).await {
            let line = without_break(&line);
            if self.characters.is_some() {
                cx.println(self.kept(line.chars()).collect::<String>())?;
            } else if line.contains(delimiter) {
                let fields: Vec<_> = self.kept(line.split(delimiter)).collect();
                input::check_size(fields.len().saturating_mul(joint.len()))?;
                cx.println(fields.join(&joint))?;
            } else if !self.only_delimited {
                cx.println(line)?;
            }
        }
        Ok(())
    }
}

impl Cut {
    fn kept<T>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        let ranges = || self.fields.iter().chain(&self.characters).flat_map(|list| &list.0);
        let is_kept = move |number| ranges().any(|range| range.contains(&number)) != self.complement;
        items.zip(1..).filter(move |(_, number)| is_kept(*number)).map(|(item, _)| item)
    }
}

#[derive(Clone)]
struct Ranges(Vec<RangeInclusive<usize>>);

impl FromStr for Ranges {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let range = bound(first, 1)?..=bound(last, usize::MAX)?;
            (*range.start() > 0 && !range.is_empty() && !matches!(text, "" | "-")).then_some(range)
        };
        list.split(',').map(range).collect::<Option<_>>().map(Self).ok_or("give numbers from 1, such as 1,3-5 or 2-")
    }
}
