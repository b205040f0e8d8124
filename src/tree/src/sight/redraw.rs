//! Knowing a control again after the page has drawn it anew.

use std::iter::successors;

use super::cards::{card, has_peer, is_region, is_row};
use super::lines::{is_apparatus, joined, lines};
use crate::{DomId, DomNode, Node, Role, Tree};

/// A dialog with more nodes than this is no plain question.
const MAX_QUESTION: usize = 200;

/// The one new node of `after` that has the role, label and place of `gone`, among the same words.
/// There is none if `gone` had a twin that nothing told from it.
pub fn successor<'a>(gone: Node<'_>, after: &'a Tree) -> Option<Node<'a>> {
    let (before, element) = (gone.tree(), gone.dom()?);
    let (own, others) = (twins(gone, before), twins(gone, after));
    let in_rows = own.len() > 1;
    let setting = setting_of(before, element, in_rows, &own);
    let is_alike = |tree, twin, twins: &[_]| setting_of(tree, twin, in_rows, twins) == setting;
    if own.iter().filter(|twin| is_alike(before, **twin, &own)).count() > 1 {
        return None;
    }
    let mut alike = others.iter().filter(|twin| is_alike(after, **twin, &others));
    let only = *alike.next().filter(|_| alike.next().is_none())?;
    let is_new = before.dom().element(crate::ElementRef { id: only.element().id, ..element.element() }).is_none();
    after.node_of(only).filter(|_| is_new)
}

/// What a dialog that has no fields asks, for a control in it. Pages reuse one such dialog for every question.
pub fn question_around(control: Node<'_>) -> Option<String> {
    let tree = control.tree();
    let dialog = tree.dialog_around(control.dom()?).filter(|it| it.descendants().nth(MAX_QUESTION).is_none())?;
    let is_plain =
        |inner: DomNode| !tree.node_of(inner).is_some_and(|node| node.is_field() || node.role() == Role::Menu);
    dialog.descendants().all(is_plain).then(|| own_words(tree, dialog))
}

/// The elements of `tree` with the role, label and place of `model`.
fn twins<'a>(model: Node<'_>, tree: &'a Tree) -> Vec<DomNode<'a>> {
    let title = model.title();
    let is_placed = |node: &DomNode| {
        model.dom().is_some_and(|own| {
            own.document().document_id() == node.document().document_id() && way_up(own).eq(way_up(*node))
        })
    };
    let same = tree.root().subtree().filter(|node| node.role() == model.role());
    same.filter(|node| node.dom().as_ref().is_some_and(is_placed) && node.title() == title)
        .filter_map(Node::dom)
        .collect()
}

fn way_up(element: DomNode<'_>) -> impl Iterator<Item = &str> {
    successors(Some(element), |it| it.parent()).map(DomNode::tag)
}

/// All the words that could say what the element is about: its row's, and its dialog's or its region's.
fn setting_of<'a>(tree: &'a Tree, element: DomNode<'a>, in_rows: bool, twins: &[DomNode<'a>]) -> Vec<String> {
    let has_words = |outer: &DomNode<'a>| {
        lines(tree, outer.extent(), |it| it == element || is_apparatus(tree, it)).next().is_some()
    };
    let within = || element.ancestors().take_while(|outer| !is_region(tree, *outer));
    let row = within().filter(|outer| is_row(tree, *outer) || in_rows && has_peer(*outer)).find(has_words);
    let row = row.or_else(|| Some(card(element, twins, tree)).filter(|card| in_rows && has_words(card)));
    let row_words = row.map(|row| {
        let values = row.descendants().filter(|it| *it != element).filter_map(|it| tree.node_of(it)?.value());
        let words = joined(lines(tree, row.extent(), |it| it != row && is_apparatus(tree, it)), usize::MAX);
        if words.is_empty() { values.collect() } else { words }
    });
    let region = element.ancestors().find(|outer| is_region(tree, *outer));
    let is_menu = |region| tree.node_of(region).is_some_and(|it| matches!(it.role(), Role::Navigation | Role::Banner));
    let wider = match (tree.dialog_around(element), region) {
        (Some(dialog), _) => own_words(tree, dialog),
        (None, Some(region)) if is_menu(region) => return row_words.into_iter().collect(),
        (None, Some(region)) if row.is_none() => own_words(tree, region),
        _ => String::new(),
    };
    let heading = tree.dom().nodes(DomId(0)..element.id()).rev().filter_map(|it| tree.node_of(it)).find(|it| {
        it.role() == Role::Heading
            && row.is_none_or(|row| {
                it.dom().is_some_and(|title| {
                    row.contains(title) || !title.ancestors().any(|outer| super::cards::are_peers(outer, row))
                })
            })
    });
    let address = element.document().url().to_owned();
    row_words.into_iter().chain([wider, address]).chain(heading.map(|it| it.label().to_owned())).collect()
}

/// The words that are no control's, which stay while a form is filled in.
fn own_words<'a>(tree: &'a Tree, part: DomNode<'a>) -> String {
    let is_passing = |inner: DomNode| {
        let is_news = |node: Node| node.states().clickable || matches!(node.role(), Role::Status | Role::Alert);
        inner != part
            && !inner.contains(part)
            && (is_apparatus(tree, inner) || tree.node_of(inner).is_some_and(is_news))
    };
    joined(lines(tree, part.extent(), is_passing), usize::MAX)
}
