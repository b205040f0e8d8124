//! What both kinds of document need in order to write HTML.

/// A little under what a tree may hold.
pub const MAX_NODES: usize = 550_000;

/// Writes `text` so that it is safe between tags and in a quoted attribute.
pub fn push_escaped(out: &mut String, text: &str) {
    for letter in text.chars() {
        match letter {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            _ if letter.is_control() => out.push(' '),
            _ => out.push(letter),
        }
    }
}

pub fn push_element(out: &mut String, tag: &str, text: &str) {
    out.extend(["<", tag, ">"]);
    push_escaped(out, text);
    out.extend(["</", tag, ">"]);
}

/// Whether the text is an amount, a date or the like: digits, and at most a unit or a currency's code.
pub fn is_figure(text: &str) -> bool {
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    let digits = text.chars().filter(|letter| letter.is_numeric()).count();
    digits > 0 && letters <= digits.min(3)
}
