//! How likely a list is to be the one that the page is about.

use super::gather::typical;
use super::siblings::Item;
use super::survey::{Survey, Tally};

/// More letters than this make an item no more of a record.
const FULL_ITEM: u32 = 400;

pub(super) struct Candidate {
    pub items: Vec<Item>,
    pub score: f32,
}

impl Candidate {
    pub fn letters(&self) -> u32 {
        self.items.iter().map(|item| item.tally.letters).sum()
    }

    /// The share of its items of which something is true.
    fn share(&self, holds: impl Fn(&Tally) -> bool) -> f32 {
        self.items.iter().filter(|item| holds(&item.tally)).count() as f32 / self.items.len().max(1) as f32
    }

    /// Whether its items are whole things, and not lines or paragraphs.
    fn has_records(&self) -> bool {
        self.share(|tally| tally.fields.count() + tally.images.min(1) + tally.links.min(1) >= 3) > 0.7
    }

    /// The letters of its items that lie in items of `outer`, and how many those are.
    pub fn inside(&self, outer: &Self) -> (u32, usize) {
        let is_inside = |item: &&Item| {
            let after = outer.items.partition_point(|other| other.extent.start <= item.extent.start);
            after.checked_sub(1).and_then(|at| outer.items.get(at)).is_some_and(|it| item.extent.end <= it.extent.end)
        };
        self.items.iter().filter(is_inside).fold((0, 0), |(sum, count), item| (sum + item.tally.letters, count + 1))
    }
}

pub(super) fn score(survey: &Survey<'_>, items: &[Item]) -> f32 {
    let Some(model) = typical(survey, items) else { return 0.0 };
    let worth_of = |item: &Item| {
        survey.get(item.head).map_or(0.0, |head| worth(&item.tally) * head.weight * (0.4 + head.build_likeness(model)))
    };
    let is_cell =
        matches!(model.node.tag(), "td" | "th") || model.node.attr("role").is_some_and(|it| it.ends_with("cell"));
    let count = items.len() as f32;
    let evidence = (count - 1.0) / count * count.powf(-0.25);
    items.iter().map(worth_of).sum::<f32>() * evidence * if is_cell { 0.3 } else { 1.0 }
}

/// A record has words of its own, in several parts.
fn worth(tally: &Tally) -> f32 {
    let parts = match tally.fields.count() {
        0 | 1 => 0.2,
        2 => 0.5,
        3 => 0.75,
        4 | 5 => 1.0,
        _ => 1.2,
    };
    let signs =
        [(tally.links, 0.6), (tally.images, 0.6), (tally.prices, 1.0), (tally.dates, 0.7), (tally.headings, 0.3)];
    let signs: f32 = signs.iter().filter(|(count, _)| *count > 0).map(|(_, weight)| weight).sum();
    let is_menu = tally.links > 3 && tally.linked * 10 > tally.letters * 8 && tally.prices + tally.dates == 0;
    (tally.fresh.clamp(1, FULL_ITEM) as f32).sqrt() * parts * (1.0 + signs) * if is_menu { 0.3 } else { 1.0 }
}

/// Settles lists that lie in each other: rows give way to their cards, and paragraphs to their posts.
pub(super) fn settle_nesting(candidates: &mut [Candidate]) {
    let mut factors = vec![1.0_f32; candidates.len()];
    for (outer_at, outer) in candidates.iter().enumerate() {
        let (outer_letters, outer_has_records) = (outer.letters(), outer.has_records());
        for (inner_at, inner) in candidates.iter().enumerate().filter(|(at, _)| *at != outer_at) {
            let (letters, count) = inner.inside(outer);
            let fills = letters as f32 >= outer_letters as f32 * 0.75 && count * 2 >= outer.items.len() * 3;
            let loser = if fills && inner.has_records() && inner.score > outer.score * 0.5 {
                outer_at
            } else if count * 10 >= inner.items.len() * 9 && outer_has_records && outer.score > inner.score * 0.5 {
                inner_at
            } else {
                continue;
            };
            factors.get_mut(loser).into_iter().for_each(|factor| *factor = 0.35);
        }
    }
    candidates.iter_mut().zip(factors).for_each(|(candidate, factor)| candidate.score *= factor);
}
