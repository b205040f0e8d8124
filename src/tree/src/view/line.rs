//! One node in one line.

use std::fmt::Write;

use super::clue::clue;
use super::escape::readable;
use crate::{Gap, Node, Role, Toggle};

/// How much of a label or value [`line`] shows.
const LINE_LETTERS: usize = 120;
const MAX_NAME: usize = 28;
/// Fields that take a file or a set format, which their role does not tell.
const TYPES_WORTH_TELLING: [&str; 8] = ["file", "date", "time", "datetime-local", "month", "week", "color", "number"];

/// The node as a snapshot shows it, with its text cut short: `@e3 checkbox "Gift wrap" [checked]`.
/// `reference` may be empty, as for a node that is gone.
pub fn line(node: Node<'_>, reference: &str) -> String {
    if node.is_control() {
        return super::control::brief_line(node, reference, LINE_LETTERS);
    }
    let shown =
        if node.label().is_empty() && node.value().is_none() { words(node, LINE_LETTERS) } else { String::new() };
    let label = node.label_as_seen();
    line_with(node, reference, if shown.is_empty() { &label } else { &shown }, LINE_LETTERS)
}

pub(super) fn line_with(node: Node<'_>, reference: &str, label: &str, limit: usize) -> String {
    let mut out = String::new();
    let label = readable(label);
    let label = label.trim();
    let kind = kind_word(node, label);
    if node.role() == Role::Link && !reference.is_empty() {
        let _ = write!(out, "[{}]({reference})", cut(label, limit));
    } else {
        out.extend([reference, if reference.is_empty() { "" } else { " " }, kind]);
        if !label.is_empty() {
            let _ = write!(out, " {}", quoted(label, limit));
        } else if node.is_interactive() && node.attr("placeholder").is_none() && words(node, 1).is_empty() {
            out.extend(node.dom().and_then(clue).map(|clue| format!(" <{}>", readable(&clue))));
        }
    }
    let format = node.attr("type").filter(|kind| node.tag() == "input" && TYPES_WORTH_TELLING.contains(kind));
    out.extend(format.map(|kind| format!(" ({kind})")));
    if node.role() == Role::MenuItem && node.attr("aria-haspopup").is_some_and(|popup| popup != "false") {
        out += " (submenu)";
    }
    let choice = node.is_drop_down().then(|| choice_of(node)).filter(|choice| choice != label);
    match node.value().or(choice.as_deref()).filter(|value| !value.is_empty()) {
        Some(value) => drop(write!(out, " = {}", quoted(value, limit))),
        None => {
            let hint = node.attr("placeholder").map(str::trim).filter(|hint| !hint.is_empty() && *hint != label);
            out.extend(hint.map(|hint| format!(" placeholder {}", quoted(hint, limit))));
        }
    }
    out + &state_note(node)
}

/// ` [checked disabled]`, or nothing.
pub fn state_note(node: Node<'_>) -> String {
    let is_news = |word: &&str| *word != "clickable" || !matches!(node.role(), Role::Generic);
    let is_off = node.looks().widget.is_some() && node.states().checked == Some(Toggle::Off);
    let states: Vec<_> =
        is_off.then_some("unchecked").into_iter().chain(node.states().words().filter(is_news)).collect();
    if states.is_empty() { String::new() } else { format!(" [{}]", states.join(" ")) }
}

/// The words that a drop-down shows, without its arrow.
pub fn choice_of(drop_down: Node<'_>) -> String {
    words(drop_down, LINE_LETTERS)
        .trim_end_matches(|last: char| last.is_whitespace() || "▾▼▿⌄˅▽".contains(last))
        .to_owned()
}

/// A field goes by its name, whose suffix tells its kind, unless that is long or not made of `label`.
fn kind_word<'a>(node: Node<'a>, label: &str) -> &'a str {
    let is_named =
        || node.is_listed() && node.name().len() <= MAX_NAME && (label == node.label().trim() || label.is_empty());
    if let Some(widget) = node.looks().widget {
        return widget.as_str();
    }
    match node.role() {
        Role::Textbox | Role::Searchbox | Role::Combobox | Role::SpinButton if is_named() => node.name(),
        Role::Generic if node.states().editable => {
            if is_named() {
                node.name()
            } else {
                "textbox"
            }
        }
        Role::Generic if node.states().clickable => "clickable",
        role => role.as_str(),
    }
}

pub(super) fn cut(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit).and_then(|(end, _)| text.get(..end)) {
        Some(start) => format!("{start}…"),
        None => text.to_owned(),
    }
}

pub(super) fn quoted(text: &str, limit: usize) -> String {
    serde_json::Value::from(cut(text, limit)).to_string()
}

/// The text within a node on one line. Gathering stops soon after `limit` letters.
pub fn words(node: Node<'_>, limit: usize) -> String {
    let (mut out, mut letters) = (String::new(), 0);
    for inner in node.subtree().take(limit.saturating_mul(8)) {
        let piece = if inner.role() == Role::Text { inner.seen_text() } else { "" };
        push_spaced(&mut out, inner, piece);
        letters += piece.chars().count();
        if letters > limit {
            break;
        }
    }
    out.trim().to_owned()
}

/// The text that a node holds directly, with the labels of the links and the like that stand in it.
pub fn own_words(node: Node<'_>) -> String {
    let mut out = String::new();
    if node.contents().any(|inner| inner.role() == Role::Text && !inner.is_listed()) {
        node.contents().for_each(|inner| push_spaced(&mut out, inner, &inner.label_as_seen()));
    }
    out
}

fn push_spaced(out: &mut String, node: Node<'_>, piece: &str) {
    if node.gap() != Gap::None && !out.is_empty() && !out.ends_with(' ') {
        out.push(' ');
    }
    out.push_str(&readable(piece));
}
