//! Words that other data is unlikely to keep.

use crate::SharedSort;

/// A number, a date, an amount or an age.
pub fn is_figure(text: &str) -> bool {
    let count = |is: fn(char) -> bool| text.chars().filter(|it| is(*it)).count();
    let lower = text.trim().to_lowercase();
    count(char::is_alphabetic) <= count(char::is_numeric) / 2
        || lower.ends_with(" ago")
        || ["now", "just now", "today", "yesterday"].contains(&lower.as_str())
}

/// Names come before figures and initials.
pub(super) fn best_first(mut texts: Vec<String>) -> Vec<String> {
    let is_initials = |text: &str| text.len() <= 2 && text.is_ascii() && !text.contains(char::is_lowercase);
    texts.shared_sort_by_key(|text| is_figure(text) || is_initials(text));
    texts
}
