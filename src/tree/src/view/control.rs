//! How a snapshot shows something to act on.

use super::clue::short_address;
use super::escape::readable;
use super::line::{choice_of, cut, line_with, quoted};
use super::{SnapshotOptions, told_apart, words};
use crate::{DomNode, Node, Role};

/// How many letters of a label or value, and how many of a list's options, the list of controls shows.
const BRIEF_LETTERS: usize = 100;
const BRIEF_OPTIONS: usize = 25;

/// The control alone on a line.
pub(super) fn brief_line(control: Node<'_>, reference: &str, limit: usize) -> String {
    line_with(control, reference, &label_of(control, false, true, limit).0, limit)
}

/// What to call a control, and the words that it shows.
fn label_of(control: Node<'_>, opens: bool, brief: bool, limit: usize) -> (String, String) {
    if let Some(seen) = control.seen_label() {
        return (seen.text, String::new());
    }
    let shown = match control.value() {
        _ if control.is_drop_down() => choice_of(control),
        None if !opens || brief => words(control, limit),
        _ => String::new(),
    };
    // A label made of the contents has the pictures' labels in it too.
    let has_pictures = || control.subtree().any(|inner| inner.role() == Role::Image && !inner.label().is_empty());
    let label = match control.label() {
        "" if shown.is_empty() => control.description(),
        "" => &shown,
        own if !control.label_is_content() => own,
        whole if !opens && (shown.is_empty() || has_pictures() && control.label_as_seen() == whole) => whole,
        _ => &shown,
    };
    (label.to_owned(), if control.is_drop_down() { String::new() } else { shown })
}

/// Labels for the list of controls, for those that would look the same if they were simply cut.
pub(super) fn long_labels<'a>(controls: &[Node<'a>]) -> Vec<(Node<'a>, String)> {
    let is_long = |control: &&Node| control.label_is_content() && control.label().len() > BRIEF_LETTERS / 2;
    let long: Vec<_> = controls.iter().filter(is_long).copied().collect();
    let mut found = Vec::new();
    for (opens, limit) in [(false, BRIEF_LETTERS), (true, BRIEF_LETTERS / 2)] {
        let set: Vec<_> =
            long.iter().copied().filter(|it| it.subtree().skip(1).any(Node::is_control) == opens).collect();
        let whole: Vec<_> = set.iter().map(|control| words(*control, 20 * limit)).collect();
        let told = set.into_iter().zip(told_apart(&whole, limit)).zip(&whole);
        found.extend(told.filter(|((_, told), whole)| *told != cut(whole, limit)).map(|(pair, _)| pair));
    }
    found
}

/// A control that `opens` has further controls in it, which are shown below it.
pub(super) fn describe(
    control: Node<'_>,
    reference: &str,
    opens: bool,
    options: SnapshotOptions,
    value_letters: usize,
    told: Option<&String>,
) -> String {
    let brief = options.interactive;
    let limit = match (brief, opens) {
        (false, _) if control.value().is_some() => value_letters,
        (false, _) => usize::MAX,
        (true, false) => BRIEF_LETTERS,
        (true, true) => BRIEF_LETTERS / 2,
    };
    let (label, shown) = label_of(control, opens, brief, limit);
    let mut line = told.map_or_else(
        || line_with(control, reference, &label, limit),
        |told| line_with(control, reference, told, usize::MAX),
    );
    if !brief && !control.label_is_content() && !readable(&label).to_lowercase().contains(&shown.to_lowercase()) {
        line += &format!(" shows {}", quoted(&shown, limit));
    }
    if options.urls || label.is_empty() && !opens {
        line.extend(
            control.url("href").map(|url| format!(" <{}>", if options.urls { &url } else { short_address(&url) })),
        );
    }
    if control.tag() == "select" {
        line += &options_of(control, if brief { BRIEF_OPTIONS } else { usize::MAX });
    }
    line
}

/// `select` takes an option's label, so the options of a native list need no refs.
fn options_of(list: Node<'_>, limit: usize) -> String {
    let options: Vec<_> = list.descendants().filter(|node| node.role() == Role::Option).collect();
    let mut last_group = None;
    let shown = options.iter().take(limit).map(|option| {
        let group = option.dom().and_then(DomNode::parent).filter(|outer| outer.tag() == "optgroup");
        let title =
            group.filter(|_| std::mem::replace(&mut last_group, group) != group).and_then(|it| it.attr("label"));
        format!(
            "{}{}{}",
            title.map(|title| format!("{}: ", readable(title))).unwrap_or_default(),
            readable(option.label()),
            if option.states().disabled && !list.states().disabled { " [disabled]" } else { "" }
        )
    });
    let more = options.len().checked_sub(limit).filter(|more| *more > 0).map(|more| format!("… {more} more"));
    format!(" ({})", shown.chain(more).collect::<Vec<_>>().join(" | "))
}
