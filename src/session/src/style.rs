//! Colour, and making output safe for a terminal.
//!
//! Commands mark colour with Unicode noncharacters, and `for_client` is the only place that writes an escape. So
//! every control character in output is somebody's text, and can be made harmless.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Bold,
    Dim,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

const FIRST_MARK: u32 = 0xFDD0;
/// The codes of each `Style` in order, then the reset.
const CODES: [&str; 9] = ["1", "2", "31", "32", "33", "34", "35", "36", "0"];

/// The mark that wipes a colour terminal.
pub const CLEAR_SCREEN: char = '\u{FDEF}';

impl Style {
    /// Only for output that goes straight to a colour terminal: see `Context::paint`.
    pub fn mark(self, text: &str) -> String {
        let mark = |index: usize| char::from_u32(FIRST_MARK + index as u32).unwrap_or_default();
        format!("{}{text}{}", mark(self as usize), mark(CODES.len() - 1))
    }
}

/// Turns control characters into their visible pictures, and with `color` the marks into escapes.
pub(crate) fn for_client(text: &str, color: bool) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(char) = chars.next() {
        let code = (char as u32).checked_sub(FIRST_MARK).and_then(|index| CODES.get(index as usize));
        match (char, code) {
            (_, Some(code)) if color => safe.extend(["\x1b[", code, "m"]),
            (CLEAR_SCREEN, _) if color => safe.push_str("\x1b[H\x1b[2J\x1b[3J"),
            ('\n' | '\t', _) => safe.push(char),
            ('\r', _) if chars.peek() == Some(&'\n') => safe.push(char),
            ('\0'..' ', _) => safe.extend(char::from_u32(0x2400 + char as u32)),
            _ if char.is_control() => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(char),
        }
    }
    safe
}

/// Breaks a line between words. Later rows are indented as the first is, and by `hang` more.
pub fn wrapped(line: &str, columns: usize, hang: usize) -> String {
    let indent = (line.len() - line.trim_start_matches(' ').len() + hang).min(columns / 2);
    let (mut rows, mut used) = (String::new(), 0);
    for word in line.split_inclusive(' ') {
        if used > indent && used + word.trim_end().width() > columns {
            rows.truncate(rows.trim_end_matches(' ').len());
            rows += &format!("\n{}", " ".repeat(indent));
            used = indent;
        }
        rows += word;
        used += word.width();
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_only_between_words() {
        assert_eq!(wrapped(" 日本 go a_very_long_name b", 8, 1), " 日本 go\n  a_very_long_name\n  b");
    }

    #[test]
    fn only_marks_become_escapes() {
        let text = Style::Red.mark("a\x1b]0;x\x07\u{9b}2J\rb\r\n");
        assert_eq!(for_client(&text, true), "\x1b[31ma␛]0;x␇\u{fffd}2J␍b\r\n\x1b[0m");
    }
}
