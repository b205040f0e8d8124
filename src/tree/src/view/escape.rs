//! Keeps a page's text from being taken for markup, or from hiding in invisible letters.

use std::borrow::Cow;

pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Without no-break spaces, invisible break hints, noncharacters, and the private letters that icon fonts use.
pub(crate) fn readable(text: &str) -> Cow<'_, str> {
    let is_noise = |letter| matches!(letter, '\u{ad}' | '\u{200b}' | '\u{feff}' | '\u{e000}'..='\u{f8ff}' | '\u{fdd0}'..='\u{fdef}');
    if text.is_ascii() || !text.contains(|letter| letter == '\u{a0}' || is_noise(letter)) {
        return text.into();
    }
    text.chars()
        .filter(|&letter| !is_noise(letter))
        .map(|letter| if letter == '\u{a0}' { ' ' } else { letter })
        .collect()
}

/// Round brackets that pair up, as in Wikipedia's addresses, can stay.
pub(super) fn bracketed(url: &str) -> String {
    let depth = url.chars().try_fold(0_usize, |depth, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    let url = url.replace(char::is_whitespace, "%20");
    if depth == Some(0) { url } else { url.replace('(', "%28").replace(')', "%29") }
}

/// `[label](url)`.
pub fn link(label: &str, url: &str) -> String {
    format!("[{}]({})", escaped(&readable(label), true), bracketed(url))
}

/// Text that Markdown takes for nothing else.
pub(super) fn escaped(text: &str, in_link: bool) -> Cow<'_, str> {
    if !text.contains(['\\', '*', '`', '<', '_', '[', ']', '~']) {
        return text.into();
    }
    let mut out = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied();
        let is_mark = match letter {
            '\\' | '*' | '`' => true,
            '<' => next.is_some_and(|next| next.is_ascii_alphabetic() || "/!?".contains(next)),
            '_' => !(out.ends_with(char::is_alphanumeric) && next.is_some_and(char::is_alphanumeric)),
            '[' => in_link,
            ']' => in_link || next == Some('('),
            '~' => next == Some('~'),
            _ => false,
        };
        out.extend(is_mark.then_some('\\').into_iter().chain([letter]));
    }
    out.into()
}

pub(super) fn escaped_at_line_start(word: &str) -> String {
    let is_number = |digits: &&str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    match word.strip_suffix('.').filter(is_number) {
        Some(number) => format!("{number}\\."),
        None if word.starts_with('>') || !word.is_empty() && word.chars().all(|mark| "#-+=".contains(mark)) => {
            format!("\\{word}")
        }
        None => word.to_owned(),
    }
}
