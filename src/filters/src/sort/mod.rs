//! `sort`: lines in the order of their keys.

mod key;
mod order;

use std::cmp::Ordering;

use crate::error::Result;
use crate::text::check_size;
use key::Key;
use order::{Order, Rank};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    order: Order,
    /// Sort by fields FIRST[,LAST], each perhaps with letters: -k2,2nr
    #[arg(short, long = "key", value_name = "KEY")]
    keys: Vec<Key>,
    /// What separates fields [default: blanks]
    #[arg(short = 't', long, value_name = "CHAR", allow_hyphen_values = true)]
    field_separator: Option<char>,
    /// Keep the first of equal lines
    #[arg(short, long)]
    unique: bool,
    /// Leave equal lines in their order
    #[arg(short, long)]
    stable: bool,
}

/// A line, after its rank by each key.
type Row<'a> = (Vec<Rank<'a>>, &'a str);

pub struct Sorter<'a> {
    /// With at least one key, and each key with its own order.
    options: Options,
    rows: Vec<Row<'a>>,
}

impl<'a> Sorter<'a> {
    pub fn new(mut options: Options) -> Self {
        if options.keys.is_empty() {
            options.keys.push(Key::whole_line());
        }
        for key in options.keys.iter_mut().filter(|key| key.order == Order::default()) {
            key.order = options.order;
        }
        Self { options, rows: Vec::new() }
    }

    /// Takes a line without its line break.
    pub fn push(&mut self, line: &'a str) -> Result<()> {
        let Options { keys, field_separator, .. } = &self.options;
        self.rows.push((keys.iter().map(|key| key.order.rank(key.text(line, *field_separator))).collect(), line));
        check_size(self.rows.len() * keys.len() * 16)
    }

    /// The line's number, from 1.
    pub fn first_out_of_order(&self) -> Option<usize> {
        let least = if self.options.unique { Ordering::Equal } else { Ordering::Greater };
        let mut pairs = self.rows.iter().zip(self.rows.iter().skip(1)).zip(2..);
        pairs.find(|((one, next), _)| self.options.compare(one, next) >= least).map(|(_, number)| number)
    }

    pub fn sorted(mut self) -> String {
        self.rows.sort_by(|one, other| self.options.compare(one, other));
        if self.options.unique {
            self.rows.dedup_by(|one, other| one.0 == other.0);
        }
        self.rows.iter().flat_map(|(_, line)| [line, "\n"]).collect()
    }
}

impl Options {
    fn compare(&self, (ranks, line): &Row, (other_ranks, other_line): &Row) -> Ordering {
        let by_key = self.keys.iter().zip(ranks.iter().zip(other_ranks));
        let mut orderings =
            by_key.map(|(key, (one, other))| key.order.directed(one.partial_cmp(other).unwrap_or(Ordering::Equal)));
        let last_resort = || (!self.stable && !self.unique).then(|| self.order.directed(line.cmp(other_line)));
        orderings.find(|ordering| ordering.is_ne()).or_else(last_resort).unwrap_or(Ordering::Equal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn sorter<'a>(flags: &str, lines: &[&'a str]) -> Sorter<'a> {
        let mut sorter = Sorter::new(options(flags));
        lines.iter().for_each(|line| sorter.push(line).unwrap());
        sorter
    }

    #[test]
    fn orders_text_numbers_sizes_and_versions() {
        assert_eq!(sorter("", &["9", "10"]).sorted(), "10\n9\n");
        assert_eq!(sorter("-n", &["10", "9"]).sorted(), "9\n10\n");
        assert_eq!(sorter("-hr", &["900", "2K"]).sorted(), "2K\n900\n");
        assert_eq!(sorter("-V", &["1.10", "1.9"]).sorted(), "1.9\n1.10\n");
    }

    #[test]
    fn a_key_with_letters_ignores_the_general_order() {
        assert_eq!(sorter("-r -t, -k2,2n -k1,1", &["a,9", "c,10", "b,9"]).sorted(), "b,9\na,9\nc,10\n");
    }

    #[test]
    fn equal_keys_fall_back_on_the_line_unless_stable_or_unique() {
        let sorted = |flags| sorter(flags, &["b 1", "a 1"]).sorted();
        assert_eq!([sorted("-k2"), sorted("-sk2"), sorted("-uk2")], ["a 1\nb 1\n", "b 1\na 1\n", "b 1\n"]);
    }

    #[test]
    fn finds_the_first_line_out_of_order() {
        assert_eq!(sorter("", &["a", "b", "b"]).first_out_of_order(), None);
        assert_eq!(sorter("-u", &["a", "b", "b"]).first_out_of_order(), Some(3));
    }
}
