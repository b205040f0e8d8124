//! The words in an element's classes, which say what its author took it for.

use crate::DomNode;

/// Utility classes such as `active:bg-red` or `w-[3px]` describe a style, not the element.
pub(crate) fn classes(element: DomNode<'_>) -> impl Iterator<Item = &str> {
    element.attr("class").unwrap_or_default().split_ascii_whitespace().filter(|class| !class.contains([':', '[', '/']))
}

/// `tab`, `Is` and `Active` of `tab--IsActive`.
pub(crate) fn words(class: &str) -> impl Iterator<Item = &str> {
    class.split(['-', '_']).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let is_hump = |pair: &[u8]| matches!(pair, [b'a'..=b'z', b'A'..=b'Z']);
            let end = rest.as_bytes().windows(2).position(is_hump).map_or(rest.len(), |at| at + 1);
            let (word, after) = rest.split_at_checked(end).filter(|_| end > 0)?;
            rest = after;
            Some(word)
        })
    })
}

pub(crate) fn is_among(word: &str, wanted: &[&str]) -> bool {
    wanted.iter().any(|each| each.eq_ignore_ascii_case(word))
}

pub(crate) fn has_word(element: DomNode<'_>, wanted: &[&str]) -> bool {
    classes(element).flat_map(words).any(|word| is_among(word, wanted))
}

/// Whether a class ends in one of the words, and does not deny it. A CSS module's hash after `__` does not count.
pub(crate) fn ends_in(element: DomNode<'_>, wanted: &[&str]) -> bool {
    class_ends_in(classes(element), wanted)
}

pub(crate) fn class_ends_in<'a>(mut classes: impl Iterator<Item = &'a str>, wanted: &[&str]) -> bool {
    let ends = |class: &str| words(class).last().is_some_and(|last| is_among(last, wanted));
    let is_denied = |class: &str| words(class).any(|word| is_among(word, &["not", "no", "non", "hover", "focus"]));
    classes.any(|class| {
        (ends(class) || class.rsplit_once("__").is_some_and(|(start, _)| start.contains(['_', '-']) && ends(start)))
            && !is_denied(class)
    })
}
