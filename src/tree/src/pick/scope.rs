//! Narrowing matches to the row, card, section or dialog that holds some words.

use std::iter::successors;

use super::{Fit, Match, Phrase, showing};
use crate::sight::cards::{are_peers, card, has_peer, is_region, is_row, words_of};
use crate::sight::classes::{classes, ends_in};
use crate::sight::flat;
use crate::sight::lines::{is_apparatus, lines};
use crate::{DomNode, Extent, Node, Role, SharedSort, Tree};

/// In DOM nodes, a heading with the buttons beside it.
const MAX_TITLE_BAR: usize = 30;
/// In DOM nodes.
const MAX_LONE_ROW: usize = 100;
/// A part with more matches than this is a list, in which only a title speaks for more than its neighbours.
const MAX_IN_CARD: usize = 8;

/// Where the words of an `--in` stand.
pub fn anchors<'a>(tree: &'a Tree, extent: Extent, phrase: &Phrase) -> Vec<Match<'a>> {
    let mut found = showing(tree, extent, phrase);
    let is_any_seen = found.iter().any(|it| !tree.is_covered(it.element));
    found.retain(|it| !is_any_seen || !tree.is_covered(it.element));
    let best = found.iter().map(|it| it.fit).min();
    let is_title = |it: &Match<'a>| is_first_in(tree, it.element, card_around(tree, it.element));
    // A row's title with a remark in it counts as much as the very words in a later column of another.
    let has_title = found.iter().any(|it| Some(it.fit) == best && is_title(it));
    found.retain(|it| {
        Some(it.fit) == best || !has_title && is_title(it) && is_row_like(tree, card_around(tree, it.element))
    });
    found
}

/// Of the `found`, those that are nearest to one of the `anchors` and belong with it.
pub fn narrowed<'a>(tree: &'a Tree, mut found: Vec<Match<'a>>, anchors: &[Match<'a>]) -> Vec<Match<'a>> {
    found.shared_sort_by_key(|it| it.element.id());
    let elements: Vec<_> = found.iter().map(|it| it.element).collect();
    let mut scopes: Vec<_> = anchors.iter().filter_map(|anchor| nearest(tree, &elements, anchor)).collect();
    scopes.shared_sort_by_key(|(scope, _)| scope.id());
    let holds_other = |scope: DomNode| {
        let later = scopes.get(scopes.partition_point(|(other, _)| other.id() <= scope.id()));
        later.is_some_and(|(other, _)| scope.contains(*other))
    };
    // Where the words are in a row and in another within that, either may be meant.
    let is_kept = |(scope, _): &&(DomNode, Vec<DomNode>)| !holds_other(*scope) || is_row_like(tree, *scope);
    let mut kept: Vec<_> = scopes.iter().filter(is_kept).flat_map(|(_, inside)| inside).map(|it| it.id()).collect();
    kept.shared_sort();
    found.retain(|it| kept.binary_search(&it.element.id()).is_ok());
    found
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

/// Of `tied` matches, those whose row or card starts as an ambiguity's list shows it, values and all.
pub fn by_card<'a>(tree: &'a Tree, tied: &[Match<'a>], phrase: &Phrase) -> Vec<Match<'a>> {
    let twins: Vec<_> = tied.iter().map(|it| it.element).collect();
    let is_own = |it: &&Match<'a>| {
        let card = card(it.element, &twins, tree);
        let is_one_row = !it
            .element
            .ancestors()
            .take_while(|outer| *outer != card)
            .any(|outer| is_row(tree, outer) && !words_of(tree, outer, it.element).is_empty());
        card != it.element && is_one_row && phrase.starts(&words_of(tree, card, it.element))
    };
    tied.iter().filter(is_own).copied().collect()
}

fn is_row_like(tree: &Tree, element: DomNode<'_>) -> bool {
    is_row(tree, element) || has_peer(element)
}

/// The smallest element around the anchor that holds a match of its own, with those matches.
fn nearest<'a>(tree: &'a Tree, found: &[DomNode<'a>], anchor: &Match<'a>) -> Option<(DomNode<'a>, Vec<DomNode<'a>>)> {
    let from = |id| found.partition_point(|it| it.id() < id);
    let is_found = |it: &DomNode| found.get(from(it.id())) == Some(it);
    let around: Vec<_> = successors(Some(anchor.element), |it| it.parent()).filter(is_found).collect();
    if !around.is_empty() {
        return Some((anchor.element, around));
    }
    let heading =
        successors(Some(tree.node_around(anchor.element)), |it| it.container()).find(|it| it.role() == Role::Heading);
    let heading = heading.and_then(|it| it.dom().zip(it.section())).map(|(title, section)| (title, section.extent()));
    let mut own = None;
    for scope in successors(Some(anchor.element), |it| it.parent()) {
        let mut inside = found.get(from(scope.id())..from(scope.extent().end))?;
        let place = own.map(|own| Place {
            tree,
            anchor,
            own,
            scope,
            heading: heading.clone(),
            is_title: is_title(tree, anchor, own, scope),
            found,
        });
        if inside.len() > MAX_IN_CARD && place.as_ref().is_some_and(|place| !place.is_title && place.heading.is_none())
        {
            let at = inside.partition_point(|it| it.id() < anchor.element.id());
            inside = inside.get(at.saturating_sub(2)..inside.len().min(at + 2))?;
        }
        let inside: Vec<_> = inside
            .iter()
            .copied()
            .filter(|it| !is_subordinate(tree, *it, scope))
            .filter(|it| place.as_ref().is_none_or(|place| place.has(*it)))
            .collect();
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

/// Whether the control is that of a row within the row `scope`, as in a tree.
fn is_subordinate<'a>(tree: &'a Tree, control: DomNode<'a>, scope: DomNode<'a>) -> bool {
    let mut between =
        control.ancestors().take_while(|it| *it != scope).filter(|_| control != scope && is_row(tree, scope));
    between.any(|it| it.tag() == scope.tag() && is_row(tree, it) && !words_of(tree, it, control).is_empty())
}

/// An anchor as it lies in `own`, one of the children of `scope`.
struct Place<'m, 'a> {
    tree: &'a Tree,
    anchor: &'m Match<'a>,
    own: DomNode<'a>,
    scope: DomNode<'a>,
    /// The heading that the anchor is in, with its section.
    heading: Option<(DomNode<'a>, Extent)>,
    is_title: bool,
    found: &'m [DomNode<'a>],
}

impl<'a> Place<'_, 'a> {
    /// Whether a control in another child of the scope goes with the anchor.
    fn has(&self, control: DomNode<'a>) -> bool {
        let Self { tree, own, scope, .. } = *self;
        let way: Vec<_> = successors(Some(control), |it| it.parent()).take_while(|it| *it != scope).collect();
        let Some(&theirs) = way.last().filter(|theirs| **theirs != own) else { return false };
        let is_in_section = self
            .heading
            .as_ref()
            .is_some_and(|(title, section)| section.contains(&control.id()) || title.contains(control));
        if self.heading.is_some() && !is_in_section && scope.descendants().nth(MAX_TITLE_BAR).is_some() {
            return false;
        }
        let is_worded = |part: &DomNode<'a>| *part != control && !words_of(tree, *part, control).is_empty();
        if are_peers(own, theirs) && is_worded(&theirs) {
            return false;
        }
        if let Some((title, _)) = self.heading {
            let is_other_title = |inner: DomNode| inner != title && tree.node_of(inner).and_then(Node::level).is_some();
            return is_in_section || !way.iter().any(is_worded) && !scope.descendants().any(is_other_title);
        }
        let is_entry = |part: &DomNode<'a>| (is_row_like(tree, *part) || is_region(tree, *part)) && is_worded(part);
        let is_card = is_row_like(tree, scope) || tree.is_dialog(scope);
        if way.iter().any(is_entry) || !is_card && way.iter().any(is_worded) {
            // Only a title speaks for the entries below it.
            return self.is_title && self.anchor.fit == Fit::Whole && !way.iter().any(|part| tree.is_dialog(*part));
        }
        let is_alone = self
            .found
            .iter()
            .skip(self.found.partition_point(|it| it.id() < scope.id()))
            .nth(1)
            .is_none_or(|second| !scope.contains(*second));
        let is_in_row =
            || flat::row_of(tree, theirs, self.found).is_some_and(|row| row.contains(&self.anchor.element.id()));
        let is_neighbour = are_peers(own, theirs) && scope.tag() != "body" && is_alone;
        let is_beside =
            || if is_alone { !self.is_listed() && (is_in_row() || is_lone_row(tree, scope)) } else { is_in_row() };
        is_neighbour || is_card && (is_alone || way.iter().any(is_worded) || !has_peer(theirs)) || is_beside()
    }

    /// Whether `own` is a column that holds a whole list, with the anchor in one entry.
    fn is_listed(&self) -> bool {
        let has_twin = |entry: DomNode<'a>, class| {
            let siblings = entry.parent().into_iter().flat_map(DomNode::children).take(MAX_LONE_ROW);
            siblings.filter(|it| it.attr("class") == Some(class)).count() > 1
        };
        successors(Some(self.anchor.element), |it| it.parent())
            .take_while(|it| *it != self.own)
            .any(|it| is_row(self.tree, it) || it.attr("class").is_some_and(|class| has_twin(it, class)))
    }
}

/// A list of one, as a search leaves it, has no neighbour to tell its row by.
fn is_lone_row(tree: &Tree, element: DomNode<'_>) -> bool {
    let has_class = |wanted| classes(element).any(|class| class == wanted);
    let looks_like_row = tree.node_of(element).is_some_and(|node| node.states().clickable || node.role() == Role::Link)
        || ends_in(element, &["row", "item", "entry", "result"])
        || has_class("flex") && !has_class("flex-col");
    looks_like_row && element.descendants().nth(MAX_LONE_ROW).is_none()
}

/// Whether the anchor is the title of `scope`: its first words, with nothing more beside them unless it is marked.
fn is_title<'a>(tree: &'a Tree, anchor: &Match<'a>, own: DomNode<'a>, scope: DomNode<'a>) -> bool {
    let is_marked = matches!(anchor.element.tag(), "legend" | "caption" | "summary")
        || ends_in(anchor.element, &["title", "heading"]);
    let is_other = |inner: DomNode| inner == anchor.element || is_apparatus(tree, inner);
    let stands_alone = || lines(tree, own.extent(), is_other).all(|line| !line.text.contains(char::is_alphabetic));
    is_first_in(tree, anchor.element, scope) && (is_marked || scope.tag() != "body" && stands_alone())
}

fn is_first_in<'a>(tree: &'a Tree, words: DomNode<'a>, part: DomNode<'a>) -> bool {
    let skips = |inner: DomNode| !inner.contains(words) && is_apparatus(tree, inner);
    let first = lines(tree, part.extent(), skips).next().and_then(|line| line.pieces.first().copied());
    first.is_some_and(|first| words.contains(first))
}
