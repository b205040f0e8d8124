//! What a person plainly sees although `aria-hidden` keeps it from screen readers.

use super::classes::has_word;
use super::icons::is_ligature;
use crate::DomNode;
use crate::capture::Fact;

/// In DOM nodes, beyond a few times the element's own size.
const NEIGHBOURHOOD: usize = 60;
/// In DOM nodes, and in letters.
const MAX_COMPARED: usize = 2000;
const LABELS: [&str; 6] = ["aria-label", "alt", "title", "placeholder", "aria-placeholder", ".value"];

pub(crate) fn is_aria_hidden(element: DomNode<'_>) -> bool {
    let hides = |value: &str| !["false", "undefined"].iter().any(|word| value.eq_ignore_ascii_case(word));
    element.filled("aria-hidden").is_some_and(hides) && !matches!(element.tag(), "html" | "body")
}

/// Whether it shows something that is neither decoration nor said nearby.
pub(crate) fn is_worth_showing(element: DomNode<'_>) -> bool {
    if !element.has(Fact::InPlainSight) || has_word(element, &["gutter", "gutters", "avatar"]) {
        return false;
    }
    if size(element) > MAX_COMPARED || holds_control(element, &["input", "select", "textarea"]) {
        return true;
    }
    let words = words_in(element);
    let own = words.concat();
    !own.is_empty()
        && !are_line_numbers(&words)
        && (is_cell(element) || own.len() > MAX_COMPARED || !is_said_nearby(element, &own))
}

/// Whether `text` can do without it: it repeats its neighbour, or is the unseen notch that
/// a field's outline leaves for its label.
pub(crate) fn is_double(element: DomNode<'_>) -> bool {
    if element.has(Fact::InPlainSight) || element.tag() != "fieldset" || !is_aria_hidden(element) {
        return has_twin(element);
    }
    is_said_nearby(element, &words_in(element).concat())
}

fn has_twin(element: DomNode<'_>) -> bool {
    if !element.has(Fact::InPlainSight) || is_cell(element) || size(element) > NEIGHBOURHOOD {
        return false;
    }
    let is_twin = |other: DomNode| {
        !is_aria_hidden(other) && size(other) <= NEIGHBOURHOOD && words_in(other).concat() == words_in(element).concat()
    };
    let has_substance = |it: &DomNode| it.text().is_none_or(|text| !text.trim().is_empty());
    let before = std::iter::successors(element.previous(), |it| it.previous()).find(has_substance);
    let after = std::iter::successors(element.next(), |it| it.next()).find(has_substance);
    before.into_iter().chain(after).any(is_twin)
}

pub(crate) fn holds_control(element: DomNode<'_>, tags: &[&str]) -> bool {
    element.rendered().chain([element]).any(|inner| tags.contains(&inner.tag()))
}

fn is_said_nearby(element: DomNode<'_>, own: &str) -> bool {
    let (mut around, limit) = (None, NEIGHBOURHOOD + 4 * size(element));
    for outer in element.ancestors().take(2).take_while(|outer| size(*outer) <= limit) {
        around = Some(outer);
        if is_cell(outer) {
            break;
        }
    }
    let Some(around) = around else { return has_twin(element) };
    let (mut words, mut hidden_to) = (Vec::new(), around.id());
    for piece in std::iter::once(around).chain(around.rendered()) {
        if is_aria_hidden(piece) && !piece.contains(element) || piece == element {
            hidden_to = hidden_to.max(piece.extent().end);
        }
        if piece.id() >= hidden_to {
            // A formula is drawn once more for the eye, with its letters in another order.
            if piece.tag() == "math" {
                return true;
            }
            let texts = LABELS.iter().filter_map(|name| piece.attr(name)).chain(piece.text());
            words.extend(texts.flat_map(words_of));
        }
    }
    // Whole words only, though they may be parted in other places: 19.99 repeats 19⁹⁹, and 15 does not repeat 5.
    (0..words.len()).any(|start| {
        let rest = words.iter().skip(start).try_fold(own, |rest, word| rest.strip_prefix(word.as_str()).ok_or(rest));
        matches!(rest, Ok("") | Err(""))
    })
}

fn words_in(element: DomNode<'_>) -> Vec<String> {
    let pieces = element.rendered().chain([element]).filter(|piece| piece.is_visible() && !is_ligature(*piece));
    pieces.filter_map(DomNode::text).flat_map(words_of).collect()
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn are_line_numbers(words: &[String]) -> bool {
    let mut numbers = words.iter().map(|word| word.parse::<u32>().ok()).collect::<Option<Vec<_>>>().unwrap_or_default();
    numbers.sort_unstable();
    numbers.len() > 2 && numbers.iter().zip(numbers.iter().skip(1)).all(|(number, next)| next - number == 1)
}

fn is_cell(element: DomNode<'_>) -> bool {
    matches!(element.tag(), "td" | "th") || element.attr("role").is_some_and(|role| role.ends_with("cell"))
}

fn size(element: DomNode<'_>) -> usize {
    element.extent().end.index() - element.id().index()
}
