//! Settles lists that lie in each other: rows and sections give way to their cards, and paragraphs to their posts.

use std::collections::HashSet;

use super::rank::Candidate;
use super::siblings::Group;
use super::survey::{Survey, Tally};

/// What is left of the loser's score.
const DEMOTED: f32 = 0.35;

/// Notes how much of each item is a list of cards or table rows.
pub(super) fn measure_sections(survey: &Survey<'_>, groups: &mut [Group]) {
    let mut in_cards = vec![0; survey.blocks.len()];
    // A card's own two halves may pass for a list, unless they are all but the same.
    let is_list = |group: &&Group| match group.items.as_slice() {
        [_] => false,
        [one, other] => !group.has_runs() && one.build.likeness(&other.build) > Some(0.7),
        _ => !group.has_runs(),
    };
    for item in groups.iter().filter(is_list).flat_map(|group| &group.items) {
        let is_row = survey.get(item.head).is_some_and(|head| head.node.tag() == "tr");
        if let Some(letters) = in_cards.get_mut(item.head).filter(|_| is_card(&item.tally, is_row)) {
            *letters = item.tally.letters;
        }
    }
    let mut below = vec![0; survey.blocks.len()];
    for (index, block) in survey.blocks.iter().enumerate().rev() {
        let (Some(own), Some(&inner)) = (in_cards.get_mut(index), below.get(index)) else { continue };
        *own = inner.max(*own);
        block.parent.and_then(|parent| below.get_mut(parent)).into_iter().for_each(|sum| *sum += *own);
    }
    for item in groups.iter_mut().flat_map(|group| &mut group.items) {
        let run = || survey.siblings_from(item.head, item.extent.end);
        // One card in each run is a part of the record, and no list.
        let is_list = run().skip(1).filter(|&index| in_cards.get(index) > below.get(index)).nth(1).is_some();
        item.in_cards = run().filter_map(|index| if is_list { in_cards.get(index) } else { below.get(index) }).sum();
    }
}

fn is_card(tally: &Tally, is_row: bool) -> bool {
    let signs = [tally.links, tally.images, tally.headings, tally.prices].iter().filter(|count| **count > 0).count();
    if is_row {
        tally.fields.count() >= 3
    } else {
        signs >= 2 && tally.fresh >= 8 && signs as u32 + tally.fields.count() >= 4
    }
}

pub(super) fn settle(survey: &Survey<'_>, candidates: &mut [Candidate]) {
    let mut scores: Vec<_> = candidates.iter().map(|candidate| candidate.score).collect();
    let (mut are_groups, mut parts) = (HashSet::new(), Vec::new());
    for (outer_at, outer) in candidates.iter().enumerate() {
        let (whole, outer_has_records) = (outer.tally(), outer.mostly(is_record));
        for (inner_at, inner) in candidates.iter().enumerate().filter(|(at, _)| *at != outer_at) {
            let (part, count) = inner.inside(outer);
            if count * 10 < inner.items.len() * 4 {
                continue;
            }
            let is_more = count * 2 >= outer.items.len() * 3;
            let has_most = part.letters as f32 >= whole.letters as f32 * 0.7;
            let (fills, are_things) = (is_more && has_most, has_most && inner.mostly(is_record) && inner.is_even());
            let are_cards = is_more && outer.items.len() < 4 && inner.mostly(|tally| is_card(tally, false));
            if are_things && inner.items.len() * 2 >= outer.items.len() * 3 && inner.score > outer.score * 0.7 {
                are_groups.insert(outer_at);
            } else if fills && only_groups(survey, (outer, &whole), (inner, &part)) {
                scores.get_mut(inner_at).into_iter().for_each(|score| *score = score.max(outer.score));
                are_groups.insert(outer_at);
            } else if outer_has_records && !are_cards && outer.score > inner.score * 0.4 {
                parts.push((inner_at, outer_at));
            }
        }
    }
    for (at, (candidate, score)) in candidates.iter_mut().zip(scores).enumerate() {
        let is_part = parts.iter().any(|(inner, outer)| *inner == at && !are_groups.contains(outer));
        candidate.score = if is_part || are_groups.contains(&at) { score * DEMOTED } else { score };
    }
}

/// A whole thing, and not a line or a paragraph.
fn is_record(tally: &Tally) -> bool {
    tally.fields.count() + tally.images.min(1) + tally.links.min(1) >= 3
}

/// Whether the outer items add only a heading to the inner ones, as a board's columns do to its cards.
fn only_groups(survey: &Survey<'_>, (outer, whole): (&Candidate, &Tally), (inner, part): (&Candidate, &Tally)) -> bool {
    let Some(head) = inner.items.first().and_then(|item| survey.get(item.head)) else { return false };
    let counts = || outer.items.iter().map(|item| inner.count_in(&item.extent));
    let is_varied = counts().max() > counts().min().map(|fewest| fewest + 1);
    let is_child = outer.items.iter().any(|item| Some(item.head) == head.parent);
    let has_headings = whole.headings.saturating_sub(part.headings) as usize * 2 > outer.items.len();
    let is_long = inner.items.len() > 3 * outer.items.len();
    let are_groups = if is_child {
        has_headings && is_varied
    } else {
        whole.letters > part.letters && (is_varied || has_headings && is_long)
    };
    let is_prose = matches!(head.node.tag(), "p" | "td" | "th") || !head.node.is_block();
    let signs = |tally: &Tally| (tally.images + tally.prices + tally.dates) as usize;
    !is_prose
        && are_groups
        && signs(whole) <= signs(part) + outer.items.len() / 2
        && counts().filter(|count| *count > 0).count() * 2 > outer.items.len()
        && whole.fields.count() <= part.fields.count() + 3
}
