//! `wc`: counts of lines, words and bytes.

use crate::error::Result;
use crate::text::check_size;

#[derive(clap::Args)]
pub struct Options {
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
}

/// A text's counts, and its file's name if it has one.
type Row = (Vec<usize>, Option<String>);

pub struct Table {
    options: Options,
    rows: Vec<Row>,
    bytes: usize,
}

impl Table {
    pub fn new(options: Options) -> Self {
        Self { options, rows: Vec::new(), bytes: 0 }
    }

    pub fn push(&mut self, name: Option<String>, text: &str) -> Result<()> {
        self.rows.push((self.options.counts(text), name));
        self.bytes += text.len();
        check_size(self.bytes)
    }

    /// A line for each text, and one for the total of several.
    pub fn lines(mut self) -> impl Iterator<Item = String> {
        if self.rows.len() > 1 {
            self.rows.push((self.options.total(&self.rows), Some("total".into())));
        }
        let width = match self.rows.as_slice() {
            [(counts, _)] if counts.len() == 1 => 1,
            [(_, None)] => 7,
            _ => self.bytes.to_string().len(),
        };
        self.rows.into_iter().map(move |(counts, name)| {
            counts.iter().map(|count| format!("{count:width$}")).chain(name).collect::<Vec<_>>().join(" ")
        })
    }
}

impl Options {
    /// Each column's sum, except that the longest line, which comes last, is the greatest.
    fn total(&self, rows: &[Row]) -> Vec<usize> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn wc(flags: &str, texts: &[(Option<&str>, &str)]) -> Vec<String> {
        let mut table = Table::new(options(flags));
        texts.iter().for_each(|(name, text)| table.push(name.map(String::from), text).unwrap());
        table.lines().collect()
    }

    #[test]
    fn a_lone_count_is_not_padded() {
        assert_eq!(wc("-m", &[(None, "thé vert\n")]), ["9"]);
        assert_eq!(wc("", &[(None, "thé vert\n")]), ["      1       2      10"]);
    }

    #[test]
    fn the_total_sums_all_but_the_longest_line() {
        let files = [(Some("a"), "one\ntwo\n"), (Some("b"), "three\n")];
        assert_eq!(wc("-lL", &files), [" 2  3 a", " 1  5 b", " 3  5 total"]);
    }
}
