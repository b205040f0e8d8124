//! The words by which a person would name an element, the best first. Whether they name it alone is not known here.

use std::iter::successors;

use super::Use;
use super::phrase::without_count;
use crate::sight::cards::{has_peer, is_region, is_row};
use crate::sight::classes::ends_in;
use crate::sight::lines::{is_apparatus, lines};
use crate::sight::{caption, icons};
use crate::{DomNode, Node, Role, Tree};

/// In characters. Anything longer is prose.
const MAX_WORDS: usize = 120;
/// How many lines of a control or a row are offered.
const MAX_LINES: usize = 5;
/// What has more lines is a part of the page, and neither a control nor a row.
const MAX_ROW_LINES: usize = 24;
const LEVELS: usize = 12;

/// What a press on `hit` is meant for: the control around it, or else `hit` itself.
pub fn pressed<'a>(tree: &'a Tree, hit: DomNode<'a>) -> DomNode<'a> {
    let control_at = |outer: DomNode<'a>| {
        let labelled = outer.related(".control").find(|control| tree.node_of(*control).is_some());
        labelled.or_else(|| tree.node_of(outer).filter(|node| node.is_control()).map(|_| outer))
    };
    let Some(control) = around(hit).take_while(|outer| outer.frame() == hit.frame()).find_map(control_at) else {
        return hit;
    };
    let is_declared = tree.node_of(control).is_some_and(|node| node.role().is_interactive() || node.is_field());
    let count = || texts(tree, control, false).take(MAX_ROW_LINES + 1).count();
    // An icon in a row mostly does something else than the row, through a listener further up.
    let is_icon = || matches!(hit.tag(), "svg" | "path" | "use" | "i") || icons::name(hit).is_some();
    let is_apart = || texts(tree, hit, false).next().is_none() && is_icon() && (count() > 1 || is_row(tree, control));
    if !is_declared && (count() > MAX_ROW_LINES || is_apart()) { hit } else { control }
}

/// Whether input that is meant for `wanted` does the same when it goes to `found`.
pub fn stands_for<'a>(tree: &'a Tree, found: DomNode<'a>, wanted: DomNode<'a>, purpose: Use) -> bool {
    let address = |it: DomNode| it.attr("href").filter(|link| !link.starts_with('#')).and(it.url("href"));
    let is_other_field = |it: DomNode| !wanted.contains(it) && tree.node_of(it).is_some_and(Node::is_field);
    let is_field = wanted.descendants().chain([wanted]).any(|it| tree.node_of(it).is_some_and(Node::is_field));
    let is_wrapper = found.contains(wanted)
        && match purpose {
            Use::Look | Use::Click => {
                tree.node_of(wanted).is_none_or(|node| !node.is_control()) && {
                    texts(tree, found, false).eq(texts(tree, wanted, false))
                        && texts(tree, wanted, false).next().is_some()
                }
            }
            _ => found.descendants().filter(|it| is_other_field(*it)).count() < if is_field { 1 } else { 2 },
        };
    let is_inner_control =
        around(found).take_while(|it| *it != wanted).any(|it| tree.node_of(it).is_some_and(Node::is_control));
    found == wanted
        || wanted.contains(found) && (purpose == Use::Look || !is_inner_control)
        || around(found).take(3).any(|label| label.related(".control").any(|control| control == wanted))
        || is_wrapper
        || purpose == Use::Click && address(found).is_some_and(|link| address(wanted) == Some(link))
}

/// What the element itself shows or is captioned with. None is a field's present value.
pub fn words_for<'a>(tree: &'a Tree, element: DomNode<'a>, purpose: Use) -> Vec<String> {
    let node = tree.node_of(element).filter(|node| node.role() != Role::Text);
    let shown: Vec<_> = texts(tree, element, false).take(MAX_LINES).collect();
    let holds_value = matches!(purpose, Use::Text | Use::Choice) || node.is_some_and(|node| node.value().is_some());
    let mut found = Vec::new();
    if let Some(node) = node {
        found.extend(node.seen_label().map(|seen| seen.text));
        let has_content = shown.iter().any(|text| node.label().contains(text.as_str()));
        let is_own = !node.label_is_content() && !(holds_value && has_content) || shown.is_empty();
        found.extend(is_own.then(|| node.label().to_owned()));
        if holds_value || node.is_field() {
            found.extend(caption::of(node).map(|caption| caption.text));
            found.extend(element.related("aria-labelledby").take(1).flat_map(|label| texts(tree, label, false)));
        }
    }
    let dom = tree.dom();
    let labels =
        dom.nodes(dom.extent()).filter(|it| it.tag() == "label" && it.related(".control").any(|of| of == element));
    for label in labels.filter_map(|label| texts(tree, label, true).next()) {
        // Its name may go on with a sentence of help.
        let at = found.iter().position(|long| long.starts_with(&label));
        found.insert(at.unwrap_or(found.len()), label);
    }
    found.extend(element.attr("placeholder").map(str::to_owned));
    if !holds_value {
        found.extend(best_first(shown));
        found.extend(node.filter(|node| node.label_is_content()).map(|node| node.label().to_owned()));
    }
    found.extend(icons::tooltip(element).filter(|_| !holds_value).map(str::to_owned));
    found.extend(node.map(|node| node.label().to_owned()));
    // A count is another tomorrow.
    tidy(found.iter().flat_map(|text| [without_count(text).unwrap_or(text), text]).map(str::to_owned))
}

/// The words of the row or card around the element, if it could not be told from its like in another row without them.
pub fn row_words<'a>(tree: &'a Tree, element: DomNode<'a>) -> Vec<String> {
    let own: Vec<_> = texts(tree, element, false).take(MAX_LINES).collect();
    let node = tree.node_of(element);
    let has_twin = || {
        let is_alike = |it: DomNode| it.text().zip(own.first()).is_some_and(|(text, own)| text.trim() == own);
        tree.dom().nodes(tree.dom().extent()).filter(|it| is_alike(*it)).nth(1).is_some()
    };
    let is_entry = |outer: &DomNode<'a>| {
        is_row(tree, *outer)
            || is_region(tree, *outer)
            || (ends_in(*outer, &["item", "entry", "result"]) || has_peer(*outer) && (own.is_empty() || has_twin()))
                && others(tree, *outer, element).next().is_some()
    };
    let Some(row) = around(element).take(LEVELS).find(is_entry).filter(|row| !is_region(tree, *row)) else {
        return Vec::new();
    };
    let words: Vec<_> = others(tree, row, element).take(MAX_ROW_LINES + 1).collect();
    let is_tabular = row.tag() == "tr" || row.attr("role") == Some("row");
    let is_form = !is_tabular && row.descendants().any(|it| tree.node_of(it).is_some_and(|it| it.states().editable));
    let title = node.map(Node::title).unwrap_or_default();
    let is_captioned = words.first().is_some_and(|first| !title.is_empty() && trimmed(first) == trimmed(&title));
    let says_which = match node {
        Some(node) if node.is_field() => is_captioned || !is_tabular && !title.is_empty(),
        Some(node) if node.role() == Role::Button => false,
        _ => {
            let leads = || own.first() == best_first(texts(tree, row, true).take(MAX_LINES).collect()).first();
            !own.is_empty() && (leads() || has_peer(row) && !has_twin())
        }
    };
    // A number is the row's place or its key, and another row's next time.
    let name = own.first().unwrap_or(&title);
    let says_which = says_which && !(!name.is_empty() && is_figure(name) && !words.iter().all(|it| is_figure(it)));
    if says_which || is_form || words.len() > MAX_ROW_LINES {
        return Vec::new();
    }
    tidy(best_first(words).into_iter().take(MAX_LINES))
}

/// What else could follow `--in`: the words and kinds of the parts around the element, from the inside out.
pub fn places_around<'a>(tree: &'a Tree, element: DomNode<'a>) -> Vec<String> {
    let (mut sure, mut doubtful) = (Vec::new(), Vec::new());
    for outer in element.ancestors().filter(|outer| !matches!(outer.tag(), "html" | "body")) {
        let role = tree.node_of(outer).map(Node::role);
        let words = best_first(others(tree, outer, element).take(MAX_LINES).collect());
        let is_named = is_row(tree, outer) || is_region(tree, outer) || has_peer(outer);
        let has_kind =
            role.filter(|role| role.is_landmark() || matches!(role, Role::Menu | Role::Toolbar | Role::Listbox));
        sure.extend(tree.is_dialog(outer).then(|| "dialog".to_owned()));
        sure.extend(has_kind.map(|role| role.as_str().to_owned()));
        if is_named { &mut sure } else { &mut doubtful }.extend(words.into_iter().take(if is_named {
            MAX_LINES
        } else {
            1
        }));
    }
    tidy(sure.into_iter().take(2 * LEVELS).chain(doubtful.into_iter().take(MAX_LINES)))
}

fn around(element: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    successors(Some(element), |it| it.parent())
}

/// Its lines, perhaps without those of its buttons and fields.
fn texts<'a>(tree: &'a Tree, element: DomNode<'a>, is_bare: bool) -> impl Iterator<Item = String> {
    lines(tree, element.extent(), move |it| is_bare && it != element && is_apparatus(tree, it)).map(|line| line.text)
}

/// What `outer` says besides `element`. A line of several parts, such as a name and its badge, gives its first too.
fn others<'a>(tree: &'a Tree, outer: DomNode<'a>, element: DomNode<'a>) -> impl Iterator<Item = String> {
    let all = lines(tree, outer.extent(), move |it| it == element || it != outer && is_apparatus(tree, it));
    all.flat_map(|line| {
        let worded = line.pieces.iter().filter_map(|piece| piece.text()).find(|it| it.contains(char::is_alphanumeric));
        let first = worded.map(|text| text.trim().to_owned()).filter(|text| *text != line.text);
        first.into_iter().chain([line.text])
    })
}

/// Names come before numbers, dates and initials, which other data is less likely to keep.
fn best_first(mut texts: Vec<String>) -> Vec<String> {
    let is_initials = |text: &str| text.len() <= 2 && text.is_ascii() && !text.contains(char::is_lowercase);
    texts.sort_by_key(|text| is_figure(text) || is_initials(text));
    texts
}

/// A number, a date or an amount.
pub fn is_figure(text: &str) -> bool {
    let count = |is: fn(char) -> bool| text.chars().filter(|it| is(*it)).count();
    count(char::is_alphabetic) <= count(char::is_numeric) / 2
}

fn trimmed(text: &str) -> &str {
    let words = text.trim_end_matches([' ', '*', ':', '\u{a0}', '\u{2009}', '\u{200b}']).trim_start_matches(['*', ' ']);
    if words.is_empty() { text.trim() } else { words }
}

fn tidy(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts.map(|text| crate::view::single_spaced(trimmed(&text))) {
        if (1..=MAX_WORDS).contains(&text.chars().count()) && !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}
