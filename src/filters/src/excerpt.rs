//! `head` and `tail`: a part at one end of a text.

use std::str::FromStr;

#[derive(clap::Args)]
pub struct Amount {
    /// How many lines
    #[arg(short = 'n', long, value_name = "N", default_value = "10", allow_hyphen_values = true)]
    lines: Count,
    /// How many bytes, in place of lines. A character is never cut in two
    #[arg(short = 'c', long, value_name = "N", allow_hyphen_values = true)]
    bytes: Option<Count>,
}

impl Amount {
    pub fn head(&self) -> Excerpt {
        let (unit, Count { sign, size }) = self.chosen();
        Excerpt { part: if sign == Some('-') { Part::AllButLast } else { Part::First }, unit, size }
    }

    pub fn tail(&self) -> Excerpt {
        match self.chosen() {
            (unit, Count { sign: Some('+'), size }) => {
                Excerpt { part: Part::AllButFirst, unit, size: size.saturating_sub(1) }
            }
            (unit, Count { size, .. }) => Excerpt { part: Part::Last, unit, size },
        }
    }

    fn chosen(&self) -> (Unit, Count) {
        self.bytes.map_or((Unit::Lines, self.lines), |bytes| (Unit::Bytes, bytes))
    }
}

/// The wanted part of one text.
#[derive(Clone)]
pub struct Excerpt {
    part: Part,
    unit: Unit,
    /// Counts down as the text goes by.
    size: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    First,
    AllButFirst,
    Last,
    AllButLast,
}

impl Excerpt {
    /// Whether [`Self::take`] must get the text in one piece, because it counts from the end.
    pub fn needs_whole_text(&self) -> bool {
        matches!(self.part, Part::Last | Part::AllButLast)
    }

    /// Whether the rest of the text need not be read.
    pub fn is_complete(&self) -> bool {
        self.part == Part::First && self.size == 0
    }

    /// What is wanted of the text's next lines.
    pub fn take<'a>(&mut self, lines: &'a str) -> &'a str {
        let count = self.unit.count(lines);
        let first_size = if self.needs_whole_text() { count.saturating_sub(self.size) } else { self.size };
        let (first, last) = self.unit.split_after(lines, first_size);
        self.size = self.size.saturating_sub(count);
        match self.part {
            Part::First | Part::AllButLast => first,
            Part::Last | Part::AllButFirst => last,
        }
    }
}

#[derive(Clone, Copy)]
struct Count {
    sign: Option<char>,
    size: usize,
}

impl FromStr for Count {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sign = text.chars().next().filter(|sign| matches!(sign, '+' | '-'));
        let size: u64 = text.strip_prefix('-').unwrap_or(text).parse().map_err(|_| "give a whole number")?;
        Ok(Self { sign, size: size.try_into().unwrap_or(usize::MAX) })
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Lines,
    Bytes,
}

impl Unit {
    /// Splits `text` after its first `count` units.
    fn split_after(self, text: &str, count: usize) -> (&str, &str) {
        text.split_at(match self {
            Self::Lines => text.split_inclusive('\n').take(count).map(str::len).sum(),
            Self::Bytes => text.floor_char_boundary(count),
        })
    }

    fn count(self, text: &str) -> usize {
        match self {
            Self::Lines => text.split_inclusive('\n').count(),
            Self::Bytes => text.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    #[test]
    fn counting_from_the_start_goes_line_by_line() {
        let mut head = options::<Amount>("-n 2").head();
        assert_eq!((head.take("a\n"), head.is_complete()), ("a\n", false));
        assert_eq!((head.take("b\n"), head.is_complete()), ("b\n", true));
        let mut tail = options::<Amount>("-n +2").tail();
        assert_eq!([tail.take("a\n"), tail.take("b\n")], ["", "b\n"]);
        assert!(!tail.is_complete() && !tail.needs_whole_text());
    }

    #[test]
    fn counting_from_the_end_needs_the_whole_text() {
        let amount = options::<Amount>("-n -1");
        assert!(amount.head().needs_whole_text() && amount.tail().needs_whole_text());
        assert_eq!([amount.head().take("a\nb\nc"), amount.tail().take("a\nb\nc")], ["a\nb\n", "c"]);
    }

    #[test]
    fn a_character_is_never_cut_in_two() {
        assert_eq!(options::<Amount>("-c 2").head().take("aé"), "a");
    }
}
