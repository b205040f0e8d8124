//! File names: short words that need no quotes in a shell and that a reader of the page could guess.

use std::fmt::Write;

use foldhash::HashMap;

use crate::capture::Fact;
use crate::span::Span;
use crate::{Gap, Node, NodeId, Role, Tree};

const MAX_STEM_LETTERS: usize = 40;
/// How much of its text names a node that has no label of its own.
const FIRST_WORDS: usize = 3;
const FIRST_WORDS_LETTERS: usize = 24;
/// How many nodes are searched for those words, which keeps deep nesting linear.
const LOOKAHEAD: usize = 32;
/// Emptying a table costs as much as its room, so a large directory's is not kept for the next.
const SMALL_DIRECTORY: usize = 32;

/// Names the nodes that are new in this tree, and numbers the repeats in their directories.
pub(crate) fn name_nodes(tree: &mut Tree) {
    let mut names = std::mem::take(&mut tree.names);
    let (mut stems, mut directories) = (Vec::new(), vec![NodeId(0)]);
    for node in tree.walk(|node| node.data.origin == tree.root.origin).skip(1) {
        if node.data.origin != tree.root.origin {
            continue;
        }
        let start = names.len();
        if is_listed(node, node.container().is_some_and(|outer| outer.data.within.prose)) {
            write_name(node, &mut names);
            stems.push((node.id(), Span::new(start, names.len())));
        }
        directories.extend((!node.role().is_cell() && node.contents().next().is_some()).then_some(node.id()));
    }
    for (id, stem) in stems {
        tree.data_mut(id).into_iter().for_each(|data| (data.name, data.stem) = (stem, stem));
    }
    let mut numbered = String::new();
    let mut renamed = Vec::new();
    let mut uses = HashMap::default();
    for directory in directories.into_iter().filter_map(|id| tree.get(id)) {
        uses.clear();
        uses.shrink_to(SMALL_DIRECTORY);
        uses.extend(directory.children().map(|child| (child.data.stem.of(&names), 0_u32)));
        for Node { id, data, .. } in directory.children() {
            let start = numbered.len();
            write_repeat(data.stem.of(&names), &mut uses, &mut numbered);
            let name = numbered.get(start..).unwrap_or_default();
            if name.is_empty() {
                renamed.push((id, data.stem));
            } else if name == data.name.of(&names) {
                numbered.truncate(start);
            } else {
                renamed.push((id, Span::new(names.len() + start, names.len() + numbered.len())));
            }
        }
    }
    drop(uses);
    for (id, name) in renamed {
        tree.data_mut(id).into_iter().for_each(|data| data.name = name);
    }
    tree.names = names + &numbered;
}

/// Writes nothing for a stem's first use. A repeat is numbered, passing over any number that is a sibling's name.
fn write_repeat<'a>(stem: &'a str, uses: &mut HashMap<&'a str, u32>, out: &mut String) {
    let (start, mut count) = (out.len(), uses.get(stem).copied().unwrap_or_default() + 1);
    while count > 1 {
        let _ = write!(out, "{stem}_{count}");
        if !uses.contains_key(out.get(start..).unwrap_or_default()) {
            break;
        }
        out.truncate(start);
        count += 1;
    }
    uses.insert(stem, count);
}

fn is_listed(node: Node<'_>, in_prose: bool) -> bool {
    match node.role() {
        Role::Text => !in_prose && !node.repeats_label() && node.label().chars().any(char::is_alphanumeric),
        // An empty cell of a grid can still be clicked.
        Role::GridCell if node.contents().next().is_none() => true,
        role if role.is_cell() => {
            node.is_interactive()
                || node.contents().any(|inner| inner.role() == Role::Text || inner.data.is_inner_action)
        }
        _ => true,
    }
}

fn write_name(node: Node<'_>, out: &mut String) {
    let start = out.len();
    let role = apparent_role(node);
    let by_first_words = matches!(role, Role::Row | Role::ListItem | Role::Article | Role::Text) || role.is_cell();
    if role == Role::Heading {
        write_slug(heading_title(node), usize::MAX, MAX_STEM_LETTERS, out);
    } else if by_first_words && (node.label().is_empty() || node.label_is_content() || role == Role::Text) {
        write_slug(&first_line(node), FIRST_WORDS, FIRST_WORDS_LETTERS, out);
    } else {
        write_slug(node.label(), usize::MAX, MAX_STEM_LETTERS, out);
    }
    if out.len() == start {
        write_slug(&stand_in(node), usize::MAX, MAX_STEM_LETTERS, out);
    }

    if node.data.is_inner_action {
        // Its row may have the same words, and keeps the plain name.
        out.push_str(if out.len() == start { "action" } else { "_action" });
    } else if out.len() == start {
        out.push_str(role.as_str());
    } else if let Some(suffix) = suffix(role) {
        out.push('_');
        out.push_str(suffix);
    }
}

fn apparent_role(node: Node<'_>) -> Role {
    let looks_plain = || node.label_is_content() && node.dom().is_some_and(|element| !element.has(Fact::Pointer));
    match node.role() {
        Role::Generic if node.states().editable => Role::Textbox,
        // Listeners come to light only with the debugger, and text keeps the name that it had before.
        Role::Generic if looks_plain() && !node.label().is_empty() => Role::Text,
        role => role,
    }
}

/// What a reader would call a node that has no label.
fn stand_in(node: Node<'_>) -> String {
    let hints = [node.description(), node.attr("placeholder").unwrap_or_default()];
    match hints.into_iter().find(|hint| !hint.is_empty()) {
        Some(hint) => hint.to_owned(),
        None if node.is_interactive() && node.value().is_none() => first_line(node),
        None => String::new(),
    }
}

fn suffix(role: Role) -> Option<&'static str> {
    use Role::*;
    match role {
        Button | Summary => Some("btn"),
        Textbox | SpinButton => Some("input"),
        Searchbox => Some("search"),
        Checkbox => Some("chk"),
        Combobox => Some("select"),
        MenuItem | ListItem => Some("item"),
        Image => Some("img"),
        Link | Radio | Tab | Slider | Switch | Heading | Row | Article | Text => Some(role.as_str()),
        _ => role.is_cell().then_some("cell"),
    }
}

/// The start of the node's text, up to the end of the first cell or line that has a word in it.
fn first_line(node: Node<'_>) -> String {
    let mut line = String::new();
    for inner in node.subtree().take(LOOKAHEAD) {
        let has_words = line.chars().any(char::is_alphanumeric);
        if has_words
            && (inner.gap() == Gap::Line || inner.role() == Role::Button || line.len() > 4 * FIRST_WORDS_LETTERS)
        {
            break;
        }
        if inner.gap() != Gap::None {
            line.push(' ');
        }
        if inner.role() == Role::Text {
            line.push_str(inner.label());
        }
    }
    if line.trim().is_empty() {
        line.extend(node.subtree().take(LOOKAHEAD).map(Node::label).find(|label| !label.is_empty()));
    }
    line
}

/// A heading's label without an edit or permalink link at either end.
fn heading_title(heading: Node<'_>) -> &str {
    let mut title = heading.label();
    let links =
        heading.subtree().take(LOOKAHEAD).filter(|node| node.role() == Role::Link && heading.label_is_content());
    for link in links.filter(|&link| is_furniture(link)).collect::<Vec<_>>().into_iter().rev() {
        let is_mark = |letter: char| !letter.is_alphanumeric();
        let words = link.label().trim_matches(is_mark);
        let trimmed = title.trim_matches(is_mark);
        let rest = trimmed.strip_suffix(words).or_else(|| trimmed.strip_prefix(words));
        title = rest.filter(|rest| rest.chars().any(char::is_alphanumeric)).unwrap_or(title);
    }
    title
}

/// Whether a link in a heading is about the heading, and not part of what it says.
pub(crate) fn is_furniture(link: Node<'_>) -> bool {
    let href = link.attr("href").unwrap_or_default();
    let says_nothing =
        !link.subtree().any(|node| node.role() == Role::Text && node.label().chars().any(char::is_alphanumeric));
    let label = link.label().trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
    href.starts_with('#') && says_nothing
        || href.contains("action=edit")
        || matches!(label.as_str(), "edit" | "edit source" | "permalink" | "link" | "anchor")
}

/// Writes `text` in lower case with `_` between words, keeping letters, digits, their marks and inner hyphens.
fn write_slug(text: &str, max_words: usize, max_letters: usize, out: &mut String) {
    let start = out.len();
    let (mut words, mut letters) = (1, 0);
    let (mut spaced, mut after_letter) = (false, false);
    for letter in text.chars() {
        let is_mark = after_letter && !letter.is_ascii() && is_combining(letter);
        after_letter = letter.is_alphanumeric() || is_mark;
        if !(after_letter || matches!(letter, '-' | '_') && out.len() > start) {
            spaced |= letter.is_whitespace() && out.len() > start;
            continue;
        }
        if std::mem::take(&mut spaced) {
            (words, letters) = (words + 1, letters + 1);
            out.push('_');
        }
        if words > max_words || letters >= max_letters {
            break;
        }
        letters += 1;
        if letter.is_ascii() {
            out.push(letter.to_ascii_lowercase());
        } else {
            out.extend(letter.to_lowercase());
        }
    }
    let kept = out.get(start..).map_or(0, |slug| slug.trim_end_matches(['_', '-']).len());
    out.truncate(start + kept);
}

fn is_combining(letter: char) -> bool {
    let is_invisible = matches!(letter, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
    let is_middle_dot = matches!(letter, '·' | '・' | '･');
    unicode_ident::is_xid_continue(letter) && !is_invisible && !is_middle_dot
}

pub(crate) fn same_name(name: &str, typed: &str) -> bool {
    fn folded(text: &str) -> impl Iterator<Item = char> {
        text.chars().flat_map(char::to_lowercase).flat_map(char::to_uppercase)
    }
    if name.is_ascii() && typed.is_ascii() { name.eq_ignore_ascii_case(typed) } else { folded(name).eq(folded(typed)) }
}
