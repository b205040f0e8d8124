//! Finds the lists of repeated things on a page.

mod gather;
mod nesting;
mod rank;
mod shape;
mod siblings;
mod survey;
mod threads;
mod zones;

use std::iter::once;

use rank::Candidate;
use siblings::{Group, Item};
use survey::Survey;
pub(super) use survey::is_heading;

use crate::{DomId, DomNode, Extent, SharedSort, Tree};

const MAX_LISTS: usize = 10;
/// How many of the best groups are looked for in the rest of the page.
const MAX_SEEDS: usize = 32;

/// Things of one kind, in document order.
pub struct List<'a> {
    items: Vec<Extent>,
    container: DomNode<'a>,
    shape: u64,
    is_menu: bool,
}

impl<'a> List<'a> {
    fn of(survey: &Survey<'a>, items: &[Item]) -> Option<Self> {
        let extents = items.iter().map(|item| item.extent.clone()).collect();
        let (container, shape) = (container_of(survey, items)?, shape::shape_of(survey, items));
        Some(Self { items: extents, container, shape, is_menu: rank::is_menu(survey, items) })
    }

    /// Short links in a bar, a footer or a side bar, which are no records unless they are asked for.
    pub fn is_menu(&self) -> bool {
        self.is_menu
    }

    /// Each is an element, a run of siblings, or a comment as far as its first reply.
    pub fn items(&self) -> &[Extent] {
        &self.items
    }

    /// The smallest element that holds all the items.
    pub fn container(&self) -> DomNode<'a> {
        self.container
    }

    /// Stands for the kind of item, whatever their number and text. [`list_like`] takes it.
    pub fn shape(&self) -> u64 {
        self.shape
    }
}

fn container_of<'a>(survey: &Survey<'a>, items: &[Item]) -> Option<DomNode<'a>> {
    holder(survey.get(items.first()?.head)?.node.parent()?, items.last()?.extent.end)
}

/// The nearest element at or around `first` that reaches to `end`.
fn holder(first: DomNode<'_>, end: DomId) -> Option<DomNode<'_>> {
    once(first).chain(first.ancestors()).find(|outer| outer.extent().end >= end)
}

/// The likeliest lists, best first. If `within` is a list's container, that list comes first, be it a menu.
pub fn lists<'a>(tree: &'a Tree, within: Extent) -> Vec<List<'a>> {
    let survey = Survey::of(tree, within);
    let mut shown = Vec::<Candidate>::new();
    for candidate in ranked(&survey, &siblings::groups(&survey)) {
        // The same things with a part more or less are no other list.
        let repeats = |better: &Candidate| {
            let count = candidate.items.len();
            count <= better.items.len() && (candidate.inside(better).1 == count || better.inside(&candidate).1 == count)
        };
        if shown.len() < MAX_LISTS && !shown.iter().any(repeats) {
            shown.push(candidate);
        }
    }
    shown.iter().filter_map(|candidate| List::of(&survey, &candidate.items)).collect()
}

/// The list of this [shape](List::shape), even if it has only one item.
pub fn list_like<'a>(tree: &'a Tree, within: Extent, shape: u64) -> Option<List<'a>> {
    let survey = Survey::of(tree, within);
    let groups = siblings::groups(&survey);
    let items = shape::find(&survey, &groups, &ranked(&survey, &groups), shape)?;
    Some(List { shape, ..List::of(&survey, &items)? })
}

fn ranked(survey: &Survey<'_>, groups: &[Group]) -> Vec<Candidate> {
    let repeated = groups.iter().enumerate().filter(|(_, group)| group.items.len() > 1);
    let mut seeds: Vec<_> = repeated.map(|(index, group)| (index, rank::score(survey, &group.items))).collect();
    seeds.shared_sort_by(|one, other| other.1.total_cmp(&one.1));
    let (mut candidates, mut is_taken) = (Vec::new(), vec![false; groups.len()]);
    for (seed, _) in seeds {
        if candidates.len() < MAX_SEEDS && is_taken.get(seed) == Some(&false) {
            let kindred = gather::kindred(survey, groups, seed);
            kindred.iter().for_each(|&group| is_taken.get_mut(group).into_iter().for_each(|taken| *taken = true));
            let items = gather::items_of(survey, groups, &kindred);
            candidates.push(Candidate { score: rank::score(survey, &items), items });
        }
    }
    nesting::settle(survey, &mut candidates);
    candidates.shared_sort_by(|one, other| other.score.total_cmp(&one.score));
    if let Some(own) = candidates.iter().position(|candidate| fills_scope(survey, candidate)) {
        candidates.get_mut(..=own).unwrap_or_default().rotate_right(1);
    }
    candidates
}

/// Whether the element that is searched is this list's container.
fn fills_scope(survey: &Survey<'_>, candidate: &Candidate) -> bool {
    let Some(scope) = survey.get(0).filter(|scope| scope.node.tag() != "html") else { return false };
    container_of(survey, &candidate.items) == Some(scope.node) && candidate.tally().letters * 4 >= scope.tally.letters
}
