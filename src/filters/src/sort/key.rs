//! The part of a line that `-k` names.

use std::str::FromStr;

use super::order::Order;
use crate::text::is_blank;

/// A field and a character in it, both from 1. Character 0 is the field's last.
type Place = (usize, usize);

#[derive(Clone)]
pub struct Key {
    start: Place,
    end: Option<Place>,
    pub order: Order,
}

impl FromStr for Key {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let place = |text: &str, default: &str| {
            let text = text.trim_end_matches(|c| "nghVrfb".contains(c));
            let (field, character) = text.split_once('.').unwrap_or((text, default));
            let place = field.parse().ok().filter(|field| *field > 0).zip(character.parse().ok());
            place.ok_or("give fields from 1, as in 2, 2,3 or 2,2nr")
        };
        let (start, end) = text.split_once(',').map_or((text, None), |(start, end)| (start, Some(end)));
        let [numeric, general, human, by_version, reverse, ignore_case, ignore_leading_blanks] =
            ['n', 'g', 'h', 'V', 'r', 'f', 'b'].map(|letter| text.contains(letter));
        Ok(Self {
            start: place(start, "1")?,
            end: end.map(|end| place(end, "0")).transpose()?,
            order: Order { numeric, general, human, by_version, reverse, ignore_case, ignore_leading_blanks },
        })
    }
}

impl Key {
    pub fn whole_line() -> Self {
        Self { start: (1, 1), end: None, order: Order::default() }
    }

    pub fn text<'a>(&self, line: &'a str, separator: Option<char>) -> &'a str {
        // Without a separator, the blanks before a field are part of it.
        let after_field = |rest: &'a str| match separator {
            Some(separator) => rest.trim_start_matches(|c| c != separator),
            None => rest.trim_start_matches(is_blank).trim_start_matches(|c| !is_blank(c)),
        };
        let from_field = |field: usize| {
            let next =
                |rest| Some(after_field(rest)).map(|rest| separator.and_then(|c| rest.strip_prefix(c)).unwrap_or(rest));
            std::iter::successors(Some(line), |rest| next(rest).filter(|rest| !rest.is_empty()))
                .nth(field - 1)
                .unwrap_or("")
        };
        let offset = |field, characters| {
            let rest = from_field(field);
            let rest = if self.order.ignore_leading_blanks { rest.trim_start_matches(is_blank) } else { rest };
            line.len() - rest.chars().skip(characters).map(char::len_utf8).sum::<usize>()
        };
        let end = match self.end {
            None => line.len(),
            Some((field, 0)) => line.len() - after_field(from_field(field)).len(),
            Some((field, character)) => offset(field, character),
        };
        line.get(offset(self.start.0, self.start.1.saturating_sub(1))..end).unwrap_or("")
    }
}
