//! Breaks output between words, in such a way that it is still copied as it was printed.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Has the terminal wrap by itself, so that it knows the next row for the same line: two spaces from the last column,
/// of which the first is erased again and the second is written over.
const SOFT_BREAK: &str = "\x1b[999C  \x1b[A\x1b[999C\x1b[X\x1b[B\r";
/// The last escape that `clear` prints. It leaves the cursor at the start of a row.
pub const END_OF_CLEAR: &str = "\x1b[3J";
const TAB_STOP: usize = 8;

/// Follows the cursor from one piece of output to the next.
#[derive(Default)]
pub struct Wrapper {
    column: usize,
    /// A break is safe only there: should the terminal measure a word otherwise, it costs that space and no letter.
    follows_space: bool,
}

impl Wrapper {
    pub fn wrap(&mut self, text: &str, columns: usize) -> String {
        let mut wrapped = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            // No character is wider than it is long, but for a tab.
            if line.ends_with('\n') && self.column + line.len() <= columns && !line.contains('\t') {
                wrapped += line;
            } else {
                line.split_inclusive(' ').for_each(|word| self.add(word, columns, &mut wrapped));
            }
            if line.ends_with('\n') || line.ends_with(END_OF_CLEAR) {
                *self = Self::default();
            }
        }
        wrapped
    }

    /// A word that is longer than a row is left to the terminal.
    fn add(&mut self, word: &str, columns: usize, wrapped: &mut String) {
        let shown = without_escapes(word.trim_end_matches(['\r', '\n']));
        let width = shown.width();
        if self.follows_space && self.column < columns && self.column + width > columns && width <= columns {
            *wrapped += SOFT_BREAK;
            self.column = 0;
        }
        *wrapped += word;
        for character in shown.graphemes(true) {
            self.column = match (character, character.width()) {
                ("\t", _) => ((self.column / TAB_STOP + 1) * TAB_STOP).min(columns.saturating_sub(1)),
                (_, width) if self.column + width > columns => width,
                (_, width) => self.column + width,
            };
            self.follows_space = character == " ";
        }
    }
}

fn without_escapes(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.filter_map(|piece| Some(piece.split_once(|c: char| c.is_ascii_alphabetic())?.1));
    std::iter::once(first).chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(pieces: &[&str], columns: usize) -> String {
        let mut wrapper = Wrapper::default();
        pieces.iter().map(|piece| wrapper.wrap(piece, columns)).collect::<String>().replace(SOFT_BREAK, "|")
    }

    #[test]
    fn a_word_that_does_not_fit_starts_the_next_row() {
        assert_eq!(wrapped(&["one two three\nfour five\n"], 10), "one two |three\nfour five\n");
        assert_eq!(wrapped(&["one ", "two ", "日本\n"], 10), "one two |日本\n");
        assert_eq!(wrapped(&["a\tb cd\n"], 11), "a\tb |cd\n");
    }

    #[test]
    fn colour_takes_no_room() {
        assert_eq!(wrapped(&["\x1b[32mone\x1b[0m two six\n"], 11), "\x1b[32mone\x1b[0m two six\n");
    }

    #[test]
    fn a_full_row_and_a_long_word_wrap_by_themselves() {
        assert_eq!(wrapped(&["four five six\n"], 10), "four five six\n");
        assert_eq!(wrapped(&["a 0123456789abc de fghi\n"], 10), "a 0123456789abc de |fghi\n");
    }
}
