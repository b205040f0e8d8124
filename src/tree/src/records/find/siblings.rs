//! Sorts each element's children into groups of one kind.

use std::collections::HashSet;

use super::survey::{Block, Survey, Tally};
use crate::Extent;
use crate::records::marks::{Marks, kind_of};
use crate::records::parts::is_header_row;

/// A child is compared with this many of the groups before it.
const OPEN_GROUPS: usize = 12;

/// One entry of a list: an element, or a run of siblings.
#[derive(Clone, Default)]
pub(super) struct Item {
    /// The block that it starts with.
    pub head: usize,
    pub extent: Extent,
    pub tally: Tally,
    pub build: Marks<8>,
    /// How many of its letters are in a list of cards within it.
    pub in_cards: u32,
    /// It takes in the siblings after its head, as a `dt` does its `dd`.
    pub is_run: bool,
}

impl Item {
    pub fn of(head: usize, block: &Block<'_>) -> Self {
        Self { head, extent: block.node.extent(), tally: block.tally, build: block.build, ..Self::default() }
    }

    pub fn take_in(&mut self, sibling: &Block<'_>) {
        self.extent.end = sibling.node.extent().end;
        self.tally.add(&sibling.tally);
        self.build.join(&sibling.build);
        self.build.add(sibling.tag);
    }
}

/// Siblings of one kind, of which there may be only one.
pub(super) struct Group {
    pub items: Vec<Item>,
}

impl Group {
    pub fn has_runs(&self) -> bool {
        self.items.first().is_some_and(|item| item.is_run)
    }
}

pub(super) fn groups(survey: &Survey<'_>) -> Vec<Group> {
    let mut found = Vec::new();
    for parent in 0..survey.blocks.len() {
        let children: Vec<_> = survey.children(parent).filter(|(_, child)| !is_header_row(child.node)).collect();
        let (kinds, members) = sort_by_kind(&children);
        let repeated = members.iter().filter(|places| places.len() > 1).take(OPEN_GROUPS);
        let runs = repeated.filter_map(|places| runs(&children, &kinds, places));
        found.extend(runs.map(|items| Group { items }));
        for places in members {
            let blocks = places.iter().filter_map(|&place| children.get(place)).filter(|(_, it)| can_be_item(it));
            let items: Vec<_> = blocks.map(|&(head, block)| Item::of(head, block)).collect();
            found.extend((!items.is_empty()).then_some(Group { items }));
        }
    }
    super::nesting::measure_sections(survey, &mut found);
    found
}

fn can_be_item(block: &Block<'_>) -> bool {
    !matches!(block.node.tag(), "" | "::before" | "::after")
}

/// A card that lacks most of its optional parts still has its list's classes, and starts as the others do.
fn kinship_of(one: &Block<'_>, other: &Block<'_>) -> f32 {
    let start = |block: &Block<'_>| {
        let (class, first) = (block.node.filled("class"), block.node.children().find(|it| it.text().is_none()));
        let is_item = matches!(block.node.tag(), "li" | "article") || block.tally.headings + block.tally.links == 1;
        (class.map(|_| (kind_of(block.node), first.map(kind_of))), is_item && block.tally.letters > 0)
    };
    let ((own, is_item), (theirs, is_other_item)) = (start(one), start(other));
    let is_alike = own.is_some()
        && own == theirs
        && (is_item || is_other_item)
        && one.node.attr("class") == other.node.attr("class");
    one.kinship(other).max(if is_alike { 1.0 } else { 0.0 })
}

/// Each child's kind, and each kind's children.
fn sort_by_kind(children: &[(usize, &Block<'_>)]) -> (Vec<usize>, Vec<Vec<usize>>) {
    let (mut kinds, mut members, mut recent) = (Vec::new(), Vec::<Vec<usize>>::new(), Vec::<usize>::new());
    for (place, (_, child)) in children.iter().enumerate() {
        let kinship = |kind: usize| {
            let ends = members.get(kind).into_iter().flat_map(|places| places.first().into_iter().chain(places.last()));
            ends.filter_map(|&end| children.get(end)).map(|(_, other)| kinship_of(child, other)).fold(0.0, f32::max)
        };
        let fitting = recent.iter().map(|&kind| (kind, kinship(kind))).filter(|(_, kinship)| *kinship >= 1.0);
        let kind = fitting.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(members.len(), |(kind, _)| kind);
        match members.get_mut(kind) {
            Some(places) => places.push(place),
            None => members.push(vec![place]),
        }
        kinds.push(kind);
        recent.retain(|&other| other != kind);
        recent.insert(0, kind);
        recent.truncate(OPEN_GROUPS);
    }
    (kinds, members)
}

/// The runs that start at `heads`, if other siblings stand between most of them.
fn runs(children: &[(usize, &Block<'_>)], kinds: &[usize], heads: &[usize]) -> Option<Vec<Item>> {
    let (&first, &last) = heads.first().zip(heads.last())?;
    let gaps = || heads.iter().zip(heads.iter().skip(1)).filter_map(|(&head, &next)| kinds.get(head + 1..next));
    let between: HashSet<_> = gaps().flatten().collect();
    let longest = gaps().map(<[usize]>::len).max()?;
    let tail = kinds.iter().skip(last + 1).take(longest).take_while(|kind| between.contains(kind)).count();
    let followed = gaps().filter(|gap| !gap.is_empty()).count() + usize::from(tail > 0);
    // If what ends each run also stands before the first, the runs start elsewhere.
    let before = first.checked_sub(1).and_then(|before| kinds.get(before));
    let is_shifted = before.is_some() && gaps().filter(|gap| gap.last() == before).count() * 2 > heads.len() - 1;
    if followed * 10 < heads.len() * 6 || is_shifted && tail < longest {
        return None;
    }
    let ends = heads.iter().copied().skip(1).chain([last + 1 + tail]);
    let run = |(&start, end): (&usize, usize)| {
        let (&(head, block), rest) = children.get(start..end)?.split_first()?;
        let mut item = Some(Item::of(head, block)).filter(|_| can_be_item(block))?;
        item.is_run = true;
        rest.iter().for_each(|(_, sibling)| item.take_in(sibling));
        Some(item)
    };
    heads.iter().zip(ends).map(run).collect()
}
