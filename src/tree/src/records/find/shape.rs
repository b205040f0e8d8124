//! A number that stands for a kind of list, on whichever of a site's pages it is.
//!
//! Its upper half is a hash of where the items are, and its lower half one of a class that they all have.
//! The last bit of the upper half tells whether the items are runs.

use std::iter::once;

use super::rank::Candidate;
use super::siblings::{Group, Item};
use super::survey::Survey;
use crate::DomNode;
use crate::records::marks::{class_marks, hash, kind_of, mix};

/// How many nodes of an item are searched for a class.
const REACH: usize = 24;
const RUNS: u64 = 1 << 32;

fn heads<'a>(survey: &Survey<'a>, items: &[Item]) -> impl Iterator<Item = DomNode<'a>> {
    items.iter().filter_map(|item| survey.get(item.head)).map(|head| head.node)
}

pub(super) fn shape_of(survey: &Survey<'_>, items: &[Item]) -> u64 {
    let Some(first) = heads(survey, items).next() else { return 0 };
    let is_common = |mark: &u32| heads(survey, items).all(|head| marks(head).any(|own| own == *mark));
    let mark = marks(first).find(is_common).unwrap_or(hash(first.tag()));
    place(first) | if items.iter().any(|item| item.is_run) { RUNS } else { 0 } | u64::from(mark)
}

/// The items of the list that has this shape.
pub(super) fn find(survey: &Survey<'_>, groups: &[Group], ranked: &[Candidate], shape: u64) -> Option<Vec<Item>> {
    let (mark, has_runs) = (shape as u32, shape & RUNS != 0);
    let marked = |items: &[Item]| heads(survey, items).filter(|head| marks(*head).any(|own| own == mark)).count();
    let fits = |items: &&Vec<Item>| {
        heads(survey, items).any(|head| place(head) >> 33 == shape >> 33)
            && (items.len() == 1 || items.iter().any(|item| item.is_run) == has_runs)
            && (marked(items) * 2 > items.len() || heads(survey, items).all(|head| hash(head.tag()) == mark))
    };
    let candidates = || ranked.iter().map(|candidate| &candidate.items);
    let letters = |items: &&Vec<Item>| items.iter().map(|item| item.tally.letters).sum::<u32>();
    let largest = || groups.iter().map(|group| &group.items).filter(fits).max_by_key(letters);
    // A first page may wrap its list in more than the later ones do.
    let moved = || candidates().next().filter(|items| marked(items) == items.len());
    let mut items = candidates().find(fits).or_else(largest).or_else(moved)?.clone();
    if let ([only], true) = (items.as_mut_slice(), has_runs) {
        complete_run(survey, only);
    }
    Some(items)
}

/// No second run shows where the only one ends, so it takes in its next sibling, and further paragraphs.
fn complete_run(survey: &Survey<'_>, run: &mut Item) {
    let Some(parent) = survey.get(run.head).and_then(|head| head.parent) else { return };
    let head = run.head;
    let mut later = survey.children(parent).filter(|(index, _)| *index > head).map(|(_, sibling)| sibling);
    let next = later.next();
    next.into_iter().chain(later.take_while(|it| matches!(it.node.tag(), "p" | "dd"))).for_each(|it| run.take_in(it));
}

fn place(head: DomNode<'_>) -> u64 {
    let parent = mix(hash(head.tag()), head.parent().map_or(0, kind_of));
    u64::from(head.ancestors().skip(1).take(4).fold(parent, |place, outer| mix(place, hash(outer.tag())))) << 33
}

fn marks(head: DomNode<'_>) -> impl Iterator<Item = u32> {
    let of_node = move |node: DomNode<'_>| mix(hash(head.tag()), hash(node.tag()));
    let nodes = once(head).chain(head.descendants().take(REACH));
    nodes.flat_map(move |node| class_marks(node).take(4).map(move |class| mix(of_node(node), class)))
}
