//! The words that `expect` looks for in a text.

use std::ops::Range;

use domshell_filters::wording::{clipped, nearest};
use domshell_tree::view::single_spaced;
use regex::{Regex, RegexBuilder};

use crate::commands::prelude::*;

/// How much of a long text is shown before a match, in bytes.
const LEAD: usize = 60;
/// Only so many lines of a page are compared with a text that it lacks.
const MAX_COMPARED: usize = 2000;

pub struct Sought {
    words: String,
    pattern: Regex,
    is_exact: bool,
}

impl Sought {
    pub fn new(words: &str, is_exact: bool) -> Result<Self> {
        let words = single_spaced(words);
        let pattern = RegexBuilder::new(&regex::escape(&words)).case_insensitive(!is_exact).build();
        let pattern = pattern.map_err(|_| Error::Usage("the text is too long; expect a part of it".into()))?;
        Ok(Self { words, pattern, is_exact })
    }

    /// All of it if exact, and otherwise any part.
    pub fn is_all_or_part_of(&self, text: &str) -> bool {
        let text = single_spaced(text);
        if self.is_exact { text == self.words } else { !self.places_in(&text).is_empty() }
    }

    /// "Saved" is not in "Unsaved", nor "1" in "10" or "1.5", but "error" is in "errors". `text` is single-spaced.
    pub fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        let (mut places, mut from) = (Vec::new(), 0);
        while let Some(found) = (from < text.len()).then(|| self.pattern.find_at(text, from)).flatten() {
            let ((before, rest), (through, after)) = (text.split_at(found.start()), text.split_at(found.end()));
            if !splits_word(before, rest) && !splits_number(before, rest) && !splits_number(through, after) {
                places.push(found.range());
            }
            from = text.ceil_char_boundary(found.start() + 1);
        }
        places
    }

    /// From a little before the first match, or all of `text`.
    pub fn around<'a>(&self, text: &'a str) -> &'a str {
        let lead = self.places_in(text).first().and_then(|place| place.start.checked_sub(LEAD));
        let before = lead.and_then(|lead| text.get(..text.floor_char_boundary(lead)));
        before.and_then(|before| text.get(before.rfind(' ')? + 1..)).unwrap_or(text)
    }

    pub fn nearest_line<'a>(&self, text: &'a str) -> Option<&'a str> {
        let lines: Vec<_> = text.split(['\n', '\t']).take(MAX_COMPARED).collect();
        let folded: Vec<_> = lines.iter().map(|line| clipped(line, 100).to_lowercase()).collect();
        let best = *nearest(&self.words, folded.iter().map(String::as_str)).first()?;
        lines.get(folded.iter().position(|line| line == best)?).copied()
    }
}

/// A capital starts a word, as in "TypeError". Scripts without capitals may have no spaces either.
fn splits_word(before: &str, after: &str) -> bool {
    before.chars().next_back().zip(after.chars().next()).is_some_and(|(last, next)| {
        last.is_lowercase() && next.is_lowercase()
            || last.is_uppercase() && (next.is_lowercase() || next.is_uppercase())
    })
}

fn splits_number(before: &str, after: &str) -> bool {
    let (ends, starts) =
        (|text: &str| text.ends_with(char::is_numeric), |text: &str| text.starts_with(char::is_numeric));
    ends(before) && (starts(after) || after.strip_prefix(['.', ',']).is_some_and(starts))
        || starts(after) && before.strip_suffix(['.', ',']).is_some_and(ends)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_starts_a_word_and_cuts_no_number() {
        let finds = |words, text| Sought::new(words, false).unwrap().is_all_or_part_of(text);
        for (words, text) in [
            ("saved", "Unsaved, now\n Saved."),
            ("error", "2 TypeErrors"),
            ("5", "Total5."),
            ("保存", "已保存了"),
            ("é", "É"),
        ] {
            assert!(finds(words, text), "{words} in {text}");
        }
        for (words, text) in [("Saved", "Unsaved"), ("1", "10 21 1.5 3,1"), ("2 items", "12 items"), ("a.c", "abc")] {
            assert!(!finds(words, text), "{words} in {text}");
        }
    }
}
