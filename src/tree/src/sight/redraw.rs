//! Knowing a control again after the page has drawn it anew.

use std::collections::HashMap;
use std::iter::successors;

use super::cards::{are_peers, card, has_peer, is_region, is_row};
use super::flat;
use super::lines::{is_apparatus, joined, lines};
use crate::view::is_announcement;
use crate::{DomNode, ElementRef, Extent, Node, Role, SharedSort, Tree};

/// A dialog with more nodes than this is no plain question.
const MAX_QUESTION: usize = 200;
const MAX_TABS: usize = 40;

/// The one new node of `after` that has the role, label and place of `gone`, among the same words.
/// There is none if `gone` had a twin that nothing told from it.
///
/// `edited` has the titles of the fields that the reader has acted on since, whose values may differ.
pub fn successor<'a>(gone: Node<'_>, after: &'a Tree, edited: &[String]) -> Option<Node<'a>> {
    let (before, element) = (gone.tree(), gone.dom()?);
    let (own, others) = (twins(gone, before), twins(gone, after));
    let has_twins = own.len() > 1;
    // Rows that read the same may lie in cards that do not.
    let (row, only) = [false, true].into_iter().find_map(|is_wide| {
        let part = |tree, twin, twins: &[_]| {
            if is_wide { Some(card(twin, twins, tree).extent()) } else { row_of(tree, twin, has_twins, twins) }
        };
        let row = part(before, element, &own);
        let words = row.clone().map(|row| contents(before, row, edited));
        let is_alike =
            |tree, twin, twins: &[_]| part(tree, twin, twins).map(|row| contents(tree, row, edited)) == words;
        let was_alone = own.iter().filter(|twin| is_alike(before, **twin, &own)).nth(1).is_none();
        let mut alike = others.iter().filter(|twin| is_alike(after, **twin, &others));
        was_alone.then(|| (row, alike.next().copied().filter(|_| alike.next().is_none())))
    })?;
    let only = only?;
    let is_new = before.dom().element(ElementRef { id: only.element().id, ..element.element() }).is_none();
    let dialog_words =
        |tree: &Tree, it: DomNode| tree.dialog_around(it).map(|dialog| contents(tree, dialog.extent(), edited));
    let is_in_place = match dialog_words(before, element) {
        Some(words) => Some(words) == dialog_words(after, only),
        None if row.is_none() && is_tab(gone) || gone.ancestors().any(|outer| outer.role() == Role::Navigation) => true,
        None => {
            let (old, new) =
                (around(before, element, row.is_some(), edited), around(after, only, row.is_some(), edited));
            element.document().url() == only.document().url() && !has_replacement(old, new)
        }
    };
    after.node_of(only).filter(|_| is_new && is_in_place)
}

/// One of a set of which one is chosen, which does the same whatever the page is about.
fn is_tab(control: Node<'_>) -> bool {
    let is_chosen = |it: DomNode| control.tree().node_of(it).is_some_and(|node| node.states().selected == Some(true));
    let set = control.dom().filter(|it| has_peer(*it)).and_then(DomNode::parent);
    !control.is_field() && set.is_some_and(|set| set.children().take(MAX_TABS).any(is_chosen))
}

/// What a dialog that has no fields asks, for a control in it. Pages reuse one such dialog for every question.
pub fn question_around(control: Node<'_>) -> Option<String> {
    let tree = control.tree();
    let dialog = tree.dialog_around(control.dom()?).filter(|it| it.descendants().nth(MAX_QUESTION).is_none())?;
    let is_plain =
        |inner: DomNode| !tree.node_of(inner).is_some_and(|node| node.is_field() || node.role() == Role::Menu);
    let is_passing = |inner: DomNode| {
        !inner.contains(dialog)
            && (is_apparatus(tree, inner) || tree.node_of(inner).is_some_and(|it| it.role() == Role::Status))
    };
    dialog.descendants().all(is_plain).then(|| joined(lines(tree, dialog.extent(), is_passing), usize::MAX))
}

/// The elements of `tree` with the role, label and place of `model`.
fn twins<'a>(model: Node<'_>, tree: &'a Tree) -> Vec<DomNode<'a>> {
    let title = model.title();
    let is_placed = |other: &DomNode| {
        model.dom().is_some_and(|own| {
            own.document().document_id() == other.document().document_id() && way_up(own).eq(way_up(*other))
        })
    };
    let same = tree.root().subtree().filter(|node| node.role() == model.role());
    let same = same.filter(|node| node.dom().as_ref().is_some_and(is_placed) && node.title() == title);
    let mut found: Vec<_> = same.filter_map(Node::dom).collect();
    found.shared_sort_by_key(|twin| twin.id());
    found
}

fn way_up(element: DomNode<'_>) -> impl Iterator<Item = &str> {
    successors(Some(element), |it| it.parent()).map(DomNode::tag)
}

/// The row of one of the `twins`. Without twins, only an element that calls itself a row is one.
fn row_of<'a>(tree: &'a Tree, element: DomNode<'a>, has_twins: bool, twins: &[DomNode<'a>]) -> Option<Extent> {
    let says_more =
        |outer: &DomNode<'a>| contents(tree, outer.extent(), &[]).len() > contents(tree, element.extent(), &[]).len();
    let around = element.ancestors().take_while(|outer| !is_region(tree, *outer));
    let row = around.filter(|outer| is_row(tree, *outer) || has_twins && has_peer(*outer)).find(says_more);
    let own = || Some(card(element, twins, tree)).filter(|_| has_twins);
    row.or_else(|| own().filter(says_more)).map(DomNode::extent).or_else(|| flat::row_of(tree, own()?, twins))
}

/// All that a part of the page says: its words, the labels of its pictures, and its fields' values.
fn contents(tree: &Tree, part: Extent, edited: &[String]) -> Vec<String> {
    said(tree, part, |node| node.is_field() && edited.contains(&node.title()))
}

fn said(tree: &Tree, part: Extent, skips: impl Fn(Node<'_>) -> bool) -> Vec<String> {
    let (mut found, mut skipped) = (Vec::new(), None::<Node>);
    for node in tree.nodes_in(part).into_iter().flat_map(Node::subtree) {
        if skipped.is_some_and(|outer| outer.contains(node)) {
            continue;
        }
        if skips(node) {
            skipped = Some(node);
            continue;
        }
        let label = Some(node.label()).filter(|_| !node.label_is_content());
        found.extend(label.into_iter().chain(node.value()).filter(|text| !text.is_empty()).map(str::to_owned));
    }
    found
}

/// What the rest of the page says, without its dialogs, its messages and the other rows of the element's list.
fn around(tree: &Tree, element: DomNode<'_>, is_in_row: bool, edited: &[String]) -> Vec<String> {
    let row = element.ancestors().find(|outer| is_in_row && (is_row(tree, *outer) || has_peer(*outer)));
    let is_listed = |it: DomNode| {
        row.is_some_and(|row| {
            successors(Some(it), |it| it.parent())
                .any(|it| it.parent() == row.parent() && it.tag() == row.tag() && (it == row || are_peers(it, row)))
        })
    };
    let is_apart = |node: Node| {
        let is_passing = node.role() == Role::Text && is_announcement(node);
        is_passing
            || node.is_field() && edited.contains(&node.title())
            || node.dom().is_some_and(|it| is_listed(it) || tree.dialog_around(it).is_some())
    };
    said(tree, tree.dom().extent(), is_apart).iter().map(|text| without_counts(text)).collect()
}

/// A number that starts a text or stands in brackets counts things, where one after a word names a thing.
fn without_counts(text: &str) -> String {
    let text = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let count =
        text.strip_suffix(')').and_then(|rest| rest.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix('('));
    count.unwrap_or(text).to_owned()
}

/// Things may come or go, but if one comes as another goes, the page may be about something else now.
fn has_replacement(old: Vec<String>, new: Vec<String>) -> bool {
    let mut balance: HashMap<String, isize> = HashMap::new();
    for (text, step) in old.into_iter().map(|text| (text, -1)).chain(new.into_iter().map(|text| (text, 1))) {
        *balance.entry(text).or_default() += step;
    }
    balance.values().any(|count| *count < 0) && balance.values().any(|count| *count > 0)
}
