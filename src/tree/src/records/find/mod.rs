//! Finds the lists of repeated things on a page.

mod gather;
mod rank;
mod shape;
mod siblings;
mod survey;
mod zones;

use std::iter::once;

use rank::Candidate;
use siblings::{Group, Item};
use survey::Survey;
pub(super) use survey::is_heading;

use crate::{DomId, DomNode, Extent, Tree};

const MAX_LISTS: usize = 10;
/// How many of the best groups are looked for in the rest of the page.
const MAX_SEEDS: usize = 32;

/// Things of one kind, in document order.
pub struct List<'a> {
    items: Vec<Extent>,
    container: DomNode<'a>,
    shape: u64,
}

impl<'a> List<'a> {
    fn of(survey: &Survey<'a>, items: &[Item]) -> Option<Self> {
        let heads: Vec<_> = items.iter().filter_map(|item| survey.get(item.head)).map(|head| head.node).collect();
        let container = holder(heads.first()?.parent()?, items.last()?.extent.end)?;
        Some(Self {
            items: items.iter().map(|item| item.extent.clone()).collect(),
            container,
            shape: shape::shape_of(&heads),
        })
    }

    /// Each is an element or a run of siblings.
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
    let ranked = ranked(&survey, &groups);
    let passes = |items: &[Item], test: fn(DomNode<'_>, u64) -> bool| {
        items.iter().filter_map(|item| survey.get(item.head)).filter(|head| test(head.node, shape)).count()
    };
    let fits =
        |items: &&Vec<Item>| passes(items, shape::is_in_place) > 0 && passes(items, shape::has_mark) * 2 > items.len();
    let candidates = || ranked.iter().map(|candidate| &candidate.items);
    let largest = || {
        groups
            .iter()
            .map(|group| &group.items)
            .filter(fits)
            .max_by_key(|it| it.iter().map(|item| item.tally.letters).sum::<u32>())
    };
    let moved = || candidates().next().filter(|items| passes(items, shape::has_class) == items.len());
    let items = candidates().find(fits).or_else(largest).or_else(moved)?;
    Some(List { shape, ..List::of(&survey, items)? })
}

fn ranked(survey: &Survey<'_>, groups: &[Group]) -> Vec<Candidate> {
    let repeated = groups.iter().enumerate().filter(|(_, group)| group.items.len() > 1);
    let mut seeds: Vec<_> = repeated.map(|(index, group)| (index, rank::score(survey, &group.items))).collect();
    seeds.sort_by(|one, other| other.1.total_cmp(&one.1));
    let (mut candidates, mut is_taken) = (Vec::new(), vec![false; groups.len()]);
    for (seed, _) in seeds {
        if candidates.len() < MAX_SEEDS && is_taken.get(seed) == Some(&false) {
            let kindred = gather::kindred(survey, groups, seed);
            kindred.iter().for_each(|&group| is_taken.get_mut(group).into_iter().for_each(|taken| *taken = true));
            let items = gather::items_of(groups, &kindred);
            candidates.push(Candidate { score: rank::score(survey, &items), items });
        }
    }
    rank::settle_nesting(&mut candidates);
    candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
    if let Some(own) = candidates.iter().position(|candidate| fills_scope(survey, candidate)) {
        candidates.get_mut(..=own).unwrap_or_default().rotate_right(1);
    }
    candidates
}

/// Whether the element that is searched is this list's container.
fn fills_scope(survey: &Survey<'_>, candidate: &Candidate) -> bool {
    let Some(scope) = survey.get(0).filter(|scope| scope.node.tag() != "html") else { return false };
    let first = candidate.items.first().and_then(|item| survey.get(item.head)?.node.parent());
    let container = first.zip(candidate.items.last()).and_then(|(first, last)| holder(first, last.extent.end));
    container == Some(scope.node) && candidate.letters() * 2 >= scope.tally.letters
}
