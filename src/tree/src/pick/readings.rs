//! The words by which a person might name one control.

use super::Use;
use super::phrase::{Fit, Phrase, is_count, plain};
use crate::sight::cards::has_peer;
use crate::sight::lines::{joined, lines};
use crate::sight::{caption, icons};
use crate::{DomNode, Node, Role};

/// How much of a control's text is read.
const MAX_BYTES: usize = 1000;
const MAX_LINES: usize = 40;

/// The best fit, with the element to act on.
pub(super) fn fit_of<'a>(node: Node<'a>, phrase: &Phrase, purpose: Use) -> Option<(Fit, DomNode<'a>)> {
    let element = node.dom()?;
    let seen = node.seen_label();
    let is_captioned = seen.as_ref().is_some_and(|seen| seen.caption.is_some());
    // A drop-down's choice and a field's hint come after a caption, and an icon's name after its tooltip.
    let is_sign = !is_captioned && !node.label().contains(char::is_alphanumeric);
    let is_unseen = node.attr("title") == Some(node.label())
        || node.is_control() && node.tag() != "input" && !icons::has_words(node);
    let is_tooltip = !node.label_is_content() && is_unseen && !node.is_field();
    let is_icon = node.label_is_content() && node.is_control() && !icons::has_words(node) && !has_picture_label(node);
    let own = if (seen.is_some() || is_icon) && !is_sign {
        Fit::Piece
    } else if is_tooltip {
        Fit::Tooltip
    } else {
        Fit::Whole
    };
    let other_caption = || {
        let may_have = node.is_field()
            || matches!(purpose, Use::Choice | Use::Value)
                && (may_open_list(node) || is_plain_box(node) || purpose == Use::Choice && offers_change(node));
        (may_have && !is_captioned).then(|| caption::of(node)).flatten().map(|caption| caption.text)
    };
    let first_line_of_label = || {
        let label = element.related(".aria-labelledby").next()?;
        lines(node.tree(), label.extent(), |it| it == element).next().map(|line| line.text)
    };
    let is_bare = || !icons::has_words(node);
    let is_cross = !node.label().is_ascii()
        && plain(node.label()) == "×"
        && seen.as_ref().is_none_or(|seen| seen.text.to_lowercase().contains("close"));
    let readings = [
        (Some(node.label().to_owned()).filter(|_| !node.label_is_content() || !node.is_control() || is_bare()), own),
        (
            seen.map(|seen| seen.text),
            if is_captioned || node.is_field() {
                Fit::Whole
            } else if icons::tooltip(element).is_some() {
                Fit::Tooltip
            } else {
                Fit::Piece
            },
        ),
        (node.attr("placeholder").map(str::to_owned), Fit::Piece),
        (other_caption(), Fit::Piece),
        // A label may go on with a sentence of help.
        (node.is_field().then(first_line_of_label).flatten(), Fit::Piece),
        (element.filled("title").map(str::to_owned), Fit::Piece),
        (is_bare().then(|| icons::name(element)).flatten(), Fit::Piece),
        (is_cross.then(|| "close".to_owned()), Fit::Tooltip),
    ];
    let labels = readings.into_iter().filter_map(|(text, whole)| Some((phrase.fit(&text?, whole)?, element)));
    let is_choice = node.is_drop_down() && is_captioned && purpose == Use::Text;
    // A drop-down with no label may show its name in place of a choice.
    let shows_name =
        node.role() == Role::Combobox && node.label().is_empty() && node.tag() != "select" && purpose != Use::Text;
    let shown = (node.is_control() && (node.value().is_none() || shows_name) && !is_choice)
        .then(|| fit_of_shown(node, element, phrase, own, purpose));
    labels.chain(shown.flatten()).min_by_key(|(fit, _)| *fit)
}

fn fit_of_shown<'a>(
    node: Node<'a>,
    element: DomNode<'a>,
    phrase: &Phrase,
    whole: Fit,
    purpose: Use,
) -> Option<(Fit, DomNode<'a>)> {
    let tree = node.tree();
    let is_inner_control = |inner: DomNode| {
        inner != element
            && element.contains(inner)
            && tree
                .node_of(inner)
                .is_some_and(|it| it.is_control() && it.role() != Role::Link && !it.states().clickable)
    };
    let read = || lines(tree, element.extent(), is_inner_control).take(MAX_LINES);
    let all = joined(read(), MAX_BYTES);
    if all.len() < MAX_BYTES / 2 && phrase.is_absent_from(&all) && phrase.is_absent_from(node.label()) {
        return None;
    }
    let pieces: Vec<_> = read().flat_map(|line| line.pieces).collect();
    let worded =
        |piece: &&DomNode| piece.text().is_some_and(|text| text.contains(char::is_alphanumeric) && !is_count(text));
    // A count at either end is a badge if it has an element of its own.
    let is_badge = |piece: &&DomNode| {
        !worded(piece) && piece.parent().is_some_and(|it| it != element && it.children().nth(1).is_none())
    };
    let start = pieces.iter().take_while(is_badge).count();
    let end = pieces.len() - pieces.iter().rev().take_while(is_badge).count();
    let unbadged = pieces
        .get(start..end)
        .filter(|kept| kept.len() < pieces.len())
        .and_then(|kept| Some(kept.first()?.id()..kept.last()?.extent().end));
    let unbadged = unbadged.map(|extent| joined(lines(tree, extent, is_inner_control), MAX_BYTES));
    let label = node.label_is_content().then(|| node.label().to_owned());
    let fit = [Some(all), unbadged].into_iter().flatten().filter_map(|text| phrase.fit(&text, whole)).min();
    let fit = fit
        .into_iter()
        .chain(
            label.and_then(|label| phrase.fit(&label, whole)).filter(|fit| *fit < Fit::Part || has_picture_label(node)),
        )
        .min();
    if fit.is_some_and(|fit| fit < Fit::Part) {
        return fit.map(|fit| (fit, element));
    }
    let is_whole = |text: &str| phrase.fit(text, Fit::Piece) == Some(Fit::Piece);
    let by_line = || read().find(|line| is_whole(&line.text))?.holder();
    let by_piece = || pieces.iter().find(|piece| piece.text().is_some_and(is_whole))?.parent();
    // In a large row, the middle may be something else than the words.
    let is_row = node.states().clickable && !node.is_field() && purpose == Use::Click;
    // A list may listen for all of its entries.
    let is_entry = |piece: DomNode| {
        purpose == Use::Look && node.states().clickable && matches!(element.tag(), "ul" | "ol") && piece != element
    };
    let piece = by_line().or_else(by_piece).filter(|it| !it.is_generated());
    let loose = || read().find_map(|line| phrase.fit(&line.text, Fit::Piece));
    piece
        .map(|piece| (Fit::Piece, if is_row || is_entry(piece) { piece } else { element }))
        .or_else(|| Some((fit.or_else(loose)?, element)))
}

/// A button such as "Edit", which beside a caption leads to that thing's choices.
fn offers_change(node: Node<'_>) -> bool {
    ["edit", "change", "choose", "select"].contains(&plain(&node.title()).as_str())
}

/// A box that stands alone under its caption, as the face of a drop-down does.
pub(super) fn is_plain_box(node: Node<'_>) -> bool {
    let is_alone = |it: DomNode| {
        !has_peer(it)
            && it.parent().is_some_and(|outer| {
                outer
                    .descendants()
                    .filter_map(|inner| node.tree().node_of(inner))
                    .filter(|other| other.is_control())
                    .take(2)
                    .count()
                    == 1
            })
    };
    node.role() == Role::Generic
        && node.dom().is_some_and(|it| it.tag() != "a" && it.is_block() && is_alone(it))
        && caption::of(node).is_some()
}

/// Whether a control shows signs of a list. A plain button or link beside a caption could do anything.
pub(super) fn may_open_list(node: Node<'_>) -> bool {
    let Some(element) = node.dom() else { return false };
    let mut later = std::iter::successors(element.next(), |it| it.next()).filter(|it| it.text().is_none());
    let ends_in_icon = || {
        element
            .children()
            .filter(|it| it.text().is_none_or(|text| !text.trim().is_empty()))
            .last()
            .is_some_and(|it| matches!(it.tag(), "svg" | "i" | "img"))
    };
    let points_down = || {
        icons::name(element)
            .is_some_and(|name| ["down", "caret", "chevron", "expand"].iter().any(|word| name.contains(word)))
    };
    node.states().expanded.is_some()
        || node.attr("aria-haspopup").is_some()
        || later.next().is_some_and(|list| !list.is_visible() && list.children().nth(1).is_some())
        || icons::has_words(node) && ends_in_icon() && (node.role() == Role::Generic || points_down())
}

/// Whether a part of the label comes from a picture, and so is not among the lines.
fn has_picture_label(node: Node<'_>) -> bool {
    node.subtree().take(MAX_LINES).any(|inner| inner.role() == Role::Image && !inner.label().is_empty())
}
