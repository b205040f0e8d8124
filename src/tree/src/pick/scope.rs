//! Narrowing matches to the row, card, section or dialog that holds some words.

use std::iter::successors;

use super::{Fit, Match, Phrase};
use crate::sight::cards::{are_peers, card, has_peer, is_region, is_row, words_of};
use crate::sight::classes::ends_in;
use crate::sight::lines::{is_apparatus, lines};
use crate::{DomNode, Role, Tree};

/// Of the `found`, those that are nearest to one of the `anchors` and belong with it.
pub fn narrowed<'a>(tree: &'a Tree, mut found: Vec<Match<'a>>, anchors: &[Match<'a>]) -> Vec<Match<'a>> {
    found.sort_by_key(|it| it.element.id());
    let mut scopes: Vec<_> = anchors.iter().filter_map(|anchor| nearest(tree, &found, anchor)).collect();
    scopes.sort_by_key(|(scope, _)| scope.id());
    let holds_other = |scope: DomNode| {
        let later = scopes.get(scopes.partition_point(|(other, _)| other.id() <= scope.id()));
        later.is_some_and(|(other, _)| scope.contains(*other))
    };
    // Where the words are both a title and in an entry below it, either may be meant.
    let is_kept =
        |(scope, _): &&(DomNode, Vec<Match>)| !holds_other(*scope) || is_row(tree, *scope) || has_peer(*scope);
    scopes.iter().filter(is_kept).flat_map(|(_, inside)| inside.clone()).collect()
}

/// The row or card around an element, or else its section.
pub fn card_around<'a>(tree: &'a Tree, anchor: DomNode<'a>) -> DomNode<'a> {
    let has_more = |outer: DomNode<'a>| lines(tree, outer.extent(), |it| it == anchor).next().is_some();
    let has_control = |outer: DomNode| outer.descendants().any(|it| matches!(it.tag(), "button" | "a" | "input"));
    let is_card = |outer: &DomNode<'a>| {
        is_region(tree, *outer) || is_row(tree, *outer) || has_peer(*outer) && (has_more(*outer) || has_control(*outer))
    };
    successors(Some(anchor), |it| it.parent()).find(is_card).unwrap_or(anchor)
}

/// The smallest element around the anchor that holds a match of its own, with those matches.
fn nearest<'a>(tree: &'a Tree, found: &[Match<'a>], anchor: &Match<'a>) -> Option<(DomNode<'a>, Vec<Match<'a>>)> {
    let around: Vec<_> = found.iter().copied().filter(|it| it.element.contains(anchor.element)).collect();
    if !around.is_empty() {
        return Some((anchor.element, around));
    }
    let mut own = None;
    for scope in successors(Some(anchor.element), |it| it.parent()) {
        let start = found.partition_point(|it| it.element.id() < scope.id());
        let inside = found.iter().skip(start).take_while(|it| scope.contains(it.element));
        let inside: Vec<_> =
            inside.copied().filter(|it| own.is_none_or(|own| belongs(tree, it.element, anchor, own))).collect();
        if !inside.is_empty() {
            return Some((scope, inside));
        }
        // A list of tags may lie within a card.
        if is_region(tree, scope) || is_row(tree, scope) && scope.tag() != "li" {
            break;
        }
        own = Some(scope);
    }
    None
}

/// Whether a control goes with the anchor, which lies in `own`. Both lie in the parent of `own`.
fn belongs<'a>(tree: &'a Tree, control: DomNode<'a>, anchor: &Match<'a>, own: DomNode<'a>) -> bool {
    let Some(scope) = own.parent().filter(|_| !own.contains(control)) else { return false };
    let way: Vec<_> = successors(Some(control), |it| it.parent()).take_while(|it| *it != scope).collect();
    let is_worded = |part: &DomNode<'a>| *part != control && !words_of(tree, *part, control).is_empty();
    if way.last().is_some_and(|theirs| are_peers(own, *theirs) && is_worded(theirs)) {
        return false;
    }
    let heading =
        successors(Some(tree.node_around(anchor.element)), |it| it.container()).find(|it| it.role() == Role::Heading);
    if let Some((heading, section)) = heading.and_then(|it| it.dom().zip(it.section())) {
        let is_other_title =
            |inner: DomNode| inner != heading && tree.node_of(inner).is_some_and(|it| it.role() == Role::Heading);
        let is_title_bar = scope.descendants().nth(MAX_TITLE_BAR).is_none() && !scope.descendants().any(is_other_title);
        return section.extent().contains(&control.id())
            || heading.contains(control)
            || is_title_bar && !way.iter().any(is_worded);
    }
    let is_entry = |part: &DomNode<'a>| is_row(tree, *part) || has_peer(*part) || is_region(tree, *part);
    if !way.iter().any(is_worded) {
        return scope.tag() != "body" && (are_peers(own, control) || is_next_to(tree, control, own))
            || leads(tree, anchor, scope);
    }
    if !way.iter().any(|part| is_entry(part) && is_worded(part))
        && (is_row(tree, scope) || has_peer(scope) || tree.is_dialog(scope))
    {
        return is_next_to(tree, control, own);
    }
    // Only a title speaks for the entries below it.
    anchor.fit == Fit::Whole && leads(tree, anchor, scope) && !way.iter().any(|part| tree.is_dialog(*part))
}

/// Of `tied` matches, those whose row or card reads as an ambiguity's list shows it, values and all.
pub fn by_card<'a>(tree: &'a Tree, tied: &[Match<'a>], phrase: &Phrase) -> Vec<Match<'a>> {
    let twins: Vec<_> = tied.iter().map(|it| it.element).collect();
    let is_own = |it: &&Match<'a>| {
        let card = card(it.element, &twins, tree);
        card != it.element && phrase.starts(&words_of(tree, card, it.element))
    };
    tied.iter().filter(is_own).copied().collect()
}

/// In DOM nodes, a heading with the buttons beside it.
const MAX_TITLE_BAR: usize = 30;

/// Whether no like of `own` with words lies between it and the control, as in a list whose rows have no element.
fn is_next_to<'a>(tree: &'a Tree, control: DomNode<'a>, own: DomNode<'a>) -> bool {
    let step = if control.id() > own.id() { DomNode::next } else { DomNode::previous };
    let mut between = successors(step(own), |it| step(*it)).take_while(|it| !it.contains(control));
    let is_titled = |it: DomNode<'a>| lines(tree, it.extent(), |_| false).next().is_some();
    !between.any(|it| are_peers(own, it) && is_titled(it))
}

/// Whether the anchor is the title of `scope`: its first words, or marked as a title.
fn leads<'a>(tree: &'a Tree, anchor: &Match<'a>, scope: DomNode<'a>) -> bool {
    let is_marked =
        |it: DomNode| matches!(it.tag(), "legend" | "caption" | "summary") || ends_in(it, &["title", "heading"]);
    let skips = |inner: DomNode| !inner.contains(anchor.element) && is_apparatus(tree, inner);
    let first = lines(tree, scope.extent(), skips).next().and_then(|line| line.pieces.first().copied());
    let is_first = first.is_some_and(|first| anchor.element.contains(first));
    is_first && (scope.tag() != "body" || is_marked(anchor.element))
}
