//! `cut`: some fields or characters of each line.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::Result;
use crate::text::{check_size, without_break};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("list").required(true)))]
pub struct Options {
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
}

impl Options {
    /// What is kept of a line, without its line break. `None` drops the line.
    pub fn cut(&self, line: &str) -> Result<Option<String>> {
        let (line, delimiter) = (without_break(line), self.delimiter.unwrap_or('\t'));
        if self.characters.is_some() {
            return Ok(Some(self.kept(line.chars()).collect()));
        }
        if !line.contains(delimiter) {
            return Ok((!self.only_delimited).then(|| line.to_owned()));
        }
        let joint = self.output_delimiter.clone().unwrap_or_else(|| delimiter.into());
        let fields: Vec<_> = self.kept(line.split(delimiter)).collect();
        check_size(fields.len().saturating_mul(joint.len()))?;
        Ok(Some(fields.join(&joint)))
    }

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn cut(flags: &str, line: &str) -> Option<String> {
        options::<Options>(flags).cut(line).unwrap()
    }

    #[test]
    fn keeps_fields_or_characters_in_their_own_order() {
        assert_eq!(cut("-d, -f3-,1", "a,b,c,d\n").unwrap(), "a,c,d");
        assert_eq!(cut("-d, -f2 --complement --output-delimiter=+", "a,b,c").unwrap(), "a+c");
        assert_eq!(cut("-c-2", "été").unwrap(), "ét");
    }

    #[test]
    fn a_line_without_the_delimiter_is_whole_or_dropped() {
        assert_eq!(cut("-f2", "a b").unwrap(), "a b");
        assert_eq!(cut("-s -f2", "a b"), None);
    }

    #[test]
    fn a_list_counts_upwards_from_one() {
        for list in ["0", "3-1", "-", "1,", "a"] {
            assert!(list.parse::<Ranges>().is_err(), "{list}");
        }
    }
}
