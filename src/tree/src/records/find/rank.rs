//! How likely a list is to be the one that the page is about.

use super::gather::typical;
use super::siblings::Item;
use super::survey::{Block, Survey, Tally};
use crate::records::parts::{header_row_of, is_cell};
use crate::{Display, Extent};

/// More letters than this make an item no more of a record.
const FULL_ITEM: u32 = 300;
/// A link of fewer letters, with nothing beside it, is likely in a menu.
const MENU_ENTRY: u32 = 20;

pub(super) struct Candidate {
    pub items: Vec<Item>,
    pub score: f32,
}

fn sum<'a>(items: impl Iterator<Item = &'a Item>) -> (Tally, usize) {
    items.fold(Default::default(), |(mut tally, count), item| {
        tally.add(&item.tally);
        (tally, count + 1)
    })
}

impl Candidate {
    pub fn tally(&self) -> Tally {
        sum(self.items.iter()).0
    }

    pub fn mostly(&self, holds: impl Fn(&Tally) -> bool) -> bool {
        self.items.iter().filter(|item| holds(&item.tally)).count() * 10 > self.items.len() * 7
    }

    /// Whether its items are built alike, which the head and the foot of each post are not.
    pub fn is_even(&self) -> bool {
        (0..self.items.len()).map(|at| likeness_to_neighbours(&self.items, at)).sum::<f32>()
            > self.items.len() as f32 * 0.6
    }

    /// What those of its items show that lie in items of `outer`, and how many they are.
    pub fn inside(&self, outer: &Self) -> (Tally, usize) {
        let mut around = outer.items.iter().peekable();
        sum(self.items.iter().filter(|item| {
            while around.next_if(|other| other.extent.end <= item.extent.start).is_some() {}
            around.peek().is_some_and(|it| it.extent.start <= item.extent.start && item.extent.end <= it.extent.end)
        }))
    }

    pub fn count_in(&self, extent: &Extent) -> usize {
        let before = |place| self.items.partition_point(|item| item.extent.start < place);
        before(extent.end) - before(extent.start)
    }
}

pub(super) fn score(survey: &Survey<'_>, items: &[Item]) -> f32 {
    let Some(model) = typical(survey, items) else { return 0.0 };
    let worth_of = |(at, item): (usize, &Item)| {
        let likeness = likeness_to_neighbours(items, at);
        let is_section = item.in_cards as f32 > item.tally.letters as f32 * 0.6;
        let weight = survey.get(item.head).map_or(0.0, |head| match is_menu_entry(&item.tally) {
            true if head.in_main => head.weight * 0.3,
            true => head.weight * 0.1,
            false => head.weight,
        });
        worth(&item.tally) * weight * (0.1 + likeness.min(0.8)) * if is_section { 0.3 } else { 1.0 }
    };
    let count = items.len() as f32;
    let evidence = (count - 1.0) / count * count.powf(-0.25);
    items.iter().enumerate().map(worth_of).sum::<f32>() * evidence * fitness(model, items)
}

fn likeness_to_neighbours(items: &[Item], at: usize) -> f32 {
    let neighbours = at.checked_sub(1).into_iter().chain([at + 1]).filter_map(|at| items.get(at));
    neighbours.filter_map(|other| items.get(at)?.build.likeness(&other.build).or(Some(1.0))).fold(0.0, f32::max)
}

/// Cells, paragraphs and the words of a sentence repeat without being records.
fn fitness(model: &Block<'_>, items: &[Item]) -> f32 {
    let element = model.node;
    let is_run = items.get(items.len() / 2).is_some_and(|item| item.is_run);
    let is_in_text = element.display() == Display::Inline && element.parent().is_some_and(|outer| outer.tag() == "p");
    match element.tag() {
        _ if is_cell(element) || is_in_text => 0.3,
        _ if header_row_of(element).is_some() => 1.8,
        "p" if element.filled("class").is_none() => 0.6,
        // A run starts with a title, not with a whole section.
        _ if is_run && model.tally.letters > FULL_ITEM => 0.5,
        _ if matches!(element.attr("role"), Some("row" | "listitem" | "article" | "option" | "treeitem")) => 1.4,
        _ => 1.0,
    }
}

/// A record has words of its own, in several parts.
fn worth(tally: &Tally) -> f32 {
    let parts = match tally.fields.count() {
        0 | 1 => 0.25,
        2 => 0.55,
        3 => 0.8,
        4 | 5 => 1.0,
        _ => 1.2,
    };
    let signs =
        [(tally.links, 0.6), (tally.images, 0.6), (tally.prices, 1.4), (tally.dates, 0.7), (tally.headings, 0.3)];
    let signs: f32 = signs.iter().filter(|(count, _)| *count > 0).map(|(_, weight)| weight).sum();
    (tally.fresh.clamp(1, FULL_ITEM) as f32).powf(0.42) * parts * (1.0 + signs)
}

pub(super) fn is_menu(survey: &Survey<'_>, items: &[Item]) -> bool {
    let is_aside = |item: &Item| {
        survey.get(item.head).is_some_and(|head| head.weight <= 0.25 && !head.in_main || head.weight <= 0.1)
    };
    items.iter().filter(|item| is_menu_entry(&item.tally) && is_aside(item)).count() * 2 > items.len()
}

/// Short links with little beside them.
fn is_menu_entry(tally: &Tally) -> bool {
    tally.linked as f32 > tally.letters as f32 * 0.8
        && tally.prices + tally.dates == 0
        && tally.letters < MENU_ENTRY * tally.links.max(1)
        && (tally.links > 3 || tally.images + tally.headings == 0)
}
