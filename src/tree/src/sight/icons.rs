//! What an icon means: its tooltip, or its name.

use super::classes::{self, classes};
use crate::capture::Fact;
use crate::{DomNode, Node, Role};

/// How much of a control's inside is looked at.
const REACH: usize = 8;
const MAX_VALUE: usize = 24;
const TOOLTIPS: [&str; 8] = [
    "title",
    "data-tooltip",
    "data-tip",
    "data-title",
    "data-original-title",
    "data-bs-title",
    "data-tooltip-content",
    "data-tippy-content",
];
/// How the classes of icon sets start.
const SETS: [&str; 11] =
    ["icon-", "fa-", "bi-", "mdi-", "lucide-", "glyphicon-", "octicon-", "anticon-", "feather-", "codicon-", "pi-"];
/// Classes of those sets that give a size or style.
const STYLES: [&str; 18] = [
    "solid", "regular", "light", "brands", "fw", "xs", "sm", "md", "lg", "xl", "small", "large", "only", "btn",
    "button", "wrapper", "left", "right",
];

/// Whether this text is the name that an icon font draws as a picture.
pub(crate) fn is_ligature(piece: DomNode<'_>) -> bool {
    let is_name =
        |text: &str| text.len() > 1 && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    let is_icon = |holder: DomNode| {
        holder.has(Fact::IconFont)
            || holder.tag().ends_with("-icon")
            || classes(holder)
                .any(|class| ["material-icons", "material-symbols"].iter().any(|set| class.starts_with(set)))
    };
    piece.text().is_some_and(|text| is_name(text.trim_ascii())) && piece.parent().is_some_and(is_icon)
}

/// Whether it shows words, and not only a sign or a picture.
pub(crate) fn has_words(control: Node<'_>) -> bool {
    control.subtree().take(64).any(|run| run.role() == Role::Text && run.seen_text().contains(char::is_alphanumeric))
}

/// For a control that shows only an icon, a sign or a letter, and that no attribute labels.
pub(super) fn meaning(control: Node<'_>) -> Option<String> {
    let is_unlabelled = control.label().is_empty() || control.label_is_content();
    let letters = || control.label().chars().filter(|letter| letter.is_alphanumeric());
    let is_initial = || letters().nth(1).is_none() && letters().all(|letter| letter.is_ascii_alphabetic());
    let has_picture_label =
        || control.subtree().take(REACH).any(|it| it.role() == Role::Image && !it.label().is_empty());
    if !is_unlabelled || control.value().is_some() || has_words(control) && !is_initial() || has_picture_label() {
        return None;
    }
    let element = control.dom()?;
    let by_markup = || name(element).filter(|_| !has_words(control));
    tooltip(element).map(str::to_owned).or_else(by_markup)
}

fn parts(element: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    std::iter::once(element).chain(element.descendants().take(REACH)).filter(|part| part.is_rendered())
}

pub(crate) fn tooltip(element: DomNode<'_>) -> Option<&str> {
    parts(element).find_map(|part| TOOLTIPS.iter().find_map(|name| part.filled(name))).map(str::trim)
}

/// Such as `trash`, from a ligature, a class, a sprite or the action that the element is marked with.
pub(crate) fn name(element: DomNode<'_>) -> Option<String> {
    let ligature = || parts(element).find(|part| is_ligature(*part))?.text().map(str::trim);
    let of_set = |class| SETS.iter().find_map(|set| str::strip_prefix(class, set));
    let is_name = |name: &&str| !classes::is_among(name, &STYLES) && name.starts_with(char::is_alphabetic);
    let by_class = || parts(element).flat_map(classes).filter_map(of_set).find(is_name);
    let stated = || parts(element).find_map(|part| part.filled("data-icon").or(part.filled("data-lucide")));
    let test_id = || parts(element).find_map(|part| part.attr("data-testid")?.strip_suffix("Icon"));
    let sprite = || Some(parts(element).find(|part| part.tag() == "use")?.attr("href")?.rsplit_once('#')?.1);
    let action = || element.filled("data-action").filter(|action| !action.contains(['#', '>', ' ']));
    // A swatch shows its colour.
    if let Some(value) = element
        .filled("data-color")
        .or(element.filled("data-value"))
        .filter(|value| value.len() <= MAX_VALUE && element.children().next().is_none())
    {
        return Some(value.to_owned());
    }
    let name = ligature().or_else(by_class).or_else(stated).or_else(test_id).or_else(sprite).or_else(action)?;
    let words: Vec<_> = classes::words(name).filter(|word| !word.eq_ignore_ascii_case("icon")).take(6).collect();
    Some(words.join(" ").to_lowercase()).filter(|name| !name.is_empty())
}
