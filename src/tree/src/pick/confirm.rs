//! The button that sends a dialog or form.

use super::phrase::plain;
use crate::sight::classes::has_word;
use crate::sight::icons::has_words;
use crate::{DomNode, Extent, Node, Role, Tree};

const DECLINING: [&str; 12] =
    ["cancel", "close", "back", "no", "dismiss", "discard", "keep", "not", "don't", "skip", "reset", "previous"];

/// The buttons that could send what is in `extent`: the open dialog, or else a form. One means no doubt.
pub fn confirming(tree: &Tree, extent: Extent) -> Vec<Node<'_>> {
    let inside = || tree.root().subtree().filter(|node| extent.contains(&node.extent().start));
    // A toast may lie in front too.
    let sheet = tree.front().and_then(|front| front.main());
    let is_seen =
        |node: &Node| node.dom().is_some_and(|it| !tree.is_covered(it) && sheet.is_none_or(|sheet| sheet.contains(it)));
    let controls: Vec<_> =
        inside().filter(|node| node.is_control() && node.tag() != "option").filter(is_seen).collect();
    let in_dialog = |node: &Node| node.dom().is_some_and(|it| tree.dialog_around(it).is_some());
    let is_dialog = tree.front().is_some() || controls.iter().all(in_dialog);
    // A button that sends nothing, such as "Add row", is a step in filling in its form.
    let is_filling = |node: &Node| node.is_field() || node.role() == Role::Button && !submits(*node);
    let focused_form = inside().filter(|node| node.states().focused).filter(is_seen).find(is_filling).and_then(form_of);
    let is_own = |node: &Node| {
        if is_dialog { in_dialog(node) } else { focused_form.is_none_or(|form| form_of(*node) == Some(form)) }
    };
    let controls: Vec<_> = controls.into_iter().filter(is_own).collect();
    let is_button = |node: &Node| {
        let is_field = node.is_field() || node.attr("type") == Some("file");
        node.role() == Role::Button && !is_field && (has_words(*node) || node.tag() == "input")
    };
    let rows = controls.chunk_by(|one, next| is_button(one) && is_button(next) && are_neighbours(*one, *next));
    let mut rows: Vec<_> = rows.filter(|row| row.iter().all(is_button)).collect();
    let has_twin = |button: &Node| controls.iter().any(|other| other != button && other.label() == button.label());
    let is_last_and_only = |row: &[Node]| controls.last() == row.last() && !row.iter().any(has_twin);
    // A page has other buttons too, so there only a form's or those beside a way back count.
    if is_dialog {
        rows.drain(..rows.len().saturating_sub(1));
        rows.retain(|row| row.iter().any(|it| declines(*it) || submits(*it)) || is_last_and_only(row));
    } else {
        rows.retain(|row| row.iter().any(|it| submits(*it) && focused_form.is_some() || plain(it.label()) == "cancel"));
    }
    let mut found: Vec<_> = rows.concat().into_iter().filter(|button| !declines(*button)).collect();
    // Between "Delete" and "Save", the page's own emphasis decides.
    if rows.len() == 1 && found.iter().filter(|button| is_stressed(**button)).count() == 1 {
        found.retain(|button| is_stressed(*button));
    } else if focused_form.is_some() && found.iter().filter(|button| submits(**button)).count() == 1 {
        found.retain(|button| submits(*button));
    }
    found
}

fn form_of(node: Node<'_>) -> Option<DomNode<'_>> {
    node.dom()?.form()
}

/// Whether no words part them.
fn are_neighbours(one: Node<'_>, next: Node<'_>) -> bool {
    let mut between = one.tree().dom().nodes(one.extent().end..next.extent().start);
    !between.any(|it| it.is_visible() && it.text().is_some_and(|text| text.contains(char::is_alphanumeric)))
}

/// Whether its words only lead back.
pub fn declines(button: Node<'_>) -> bool {
    let words = plain(button.label());
    // "Cancel order" and "Close issue" do something.
    DECLINING.contains(&words.as_str())
        || ["no ", "not ", "keep ", "don't ", "go back"].iter().any(|start| words.starts_with(start))
}

fn submits(button: Node<'_>) -> bool {
    form_of(button).is_some() && button.attr("type").map_or(button.tag() == "button", |kind| kind == "submit")
}

fn is_stressed(button: Node<'_>) -> bool {
    button.dom().is_some_and(|it| has_word(it, &["primary"]) || it.attr("class") == Some("default"))
}
