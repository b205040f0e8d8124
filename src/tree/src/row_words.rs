//! The words that tell a row from the others. A snapshot asks for them for each of its refs.

use crate::DomNode;

/// How far to look for the words that say which row a control is in.
const CONTEXT_REACH: usize = 60;

/// The first words of the row around `element`, or else of the nearest thing around it that has words of its own.
pub fn first_words_around(element: DomNode<'_>) -> Option<&str> {
    let around = || element.ancestors().take(8);
    let is_row = |outer: &DomNode| matches!(outer.tag(), "tr" | "li") || outer.attr("role") == Some("row");
    around().find(is_row).into_iter().chain(around()).find_map(|outer| first_words(outer, Some(element)))
}

/// Buttons are passed over, because every row has the same ones.
pub fn first_words<'a>(holder: DomNode<'a>, except: Option<DomNode<'a>>) -> Option<&'a str> {
    let is_other = |text: &DomNode| {
        text.is_visible()
            && except.is_none_or(|except| !except.contains(*text))
            && !text.ancestors().take(2).any(|outer| outer.tag() == "button")
    };
    let has_words = |text: &DomNode| text.text().is_some_and(|text| text.contains(char::is_alphanumeric));
    holder.descendants().take(CONTEXT_REACH).filter(has_words).find(is_other)?.text().map(str::trim)
}
