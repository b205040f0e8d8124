//! Joins the groups that rows, columns or sections make of one list.

use super::siblings::{Group, Item};
use super::survey::{Block, Survey};
use super::threads::flattened;
use crate::SharedSort;
use crate::records::marks::{kind_of, mix};

/// With this many marks, an item's build alone tells its kind.
const DISTINCTIVE: u32 = 8;

/// The groups of the same kind as `seed`, itself among them.
pub(super) fn kindred(survey: &Survey<'_>, groups: &[Group], seed: usize) -> Vec<usize> {
    let Some((own, model)) = groups.get(seed).and_then(|own| Some((own, typical(survey, &own.items)?))) else {
        return Vec::new();
    };
    let (home, own_columns) = (place(survey, model), columns(model));
    let home_parent = model.node.parent();
    let (mut near, mut far, mut near_items, mut far_items) = (vec![seed], Vec::new(), own.items.len(), 0);
    for (index, group) in
        groups.iter().enumerate().filter(|(index, it)| *index != seed && it.has_runs() == own.has_runs())
    {
        let Some(other) = typical(survey, &group.items).filter(|other| other.tag == model.tag) else { continue };
        let (build, classes) = (model.build_likeness(other), model.classes.likeness(&other.classes).unwrap_or(0.6));
        if other.weight < model.weight * 0.6 || classes < 0.3 || build < 0.35 || columns(other) != own_columns {
            continue;
        }
        let is_cousin = model.kinship(other) >= 1.0 && other.parent != model.parent && place(survey, other) == home;
        let is_twin = model.build.count() >= DISTINCTIVE && build >= 0.6 && classes >= 0.5;
        if is_cousin || is_twin && home_parent.is_some_and(|parent| parent.contains(other.node)) {
            near.push(index);
            near_items += group.items.len();
        } else if is_twin {
            far.push(index);
            far_items += group.items.len();
        }
    }
    // A few of the same cards in another setting are teasers beside the list.
    if far_items * 2 >= near_items {
        near.append(&mut far);
    }
    near
}

/// The groups' items in document order.
pub(super) fn items_of(survey: &Survey<'_>, groups: &[Group], chosen: &[usize]) -> Vec<Item> {
    let mut items: Vec<_> = chosen.iter().filter_map(|&it| groups.get(it)).flat_map(|it| &it.items).cloned().collect();
    items.shared_sort_by_key(|item| item.head);
    let mut outermost = items.clone();
    outermost.dedup_by(|later, earlier| later.extent.start < earlier.extent.end);
    if outermost.len() == items.len() {
        return items;
    }
    let letters = outermost.iter().map(|item| item.tally.letters).sum();
    // A wrapper of the whole list may look like one of its items.
    let innermost = || {
        let holds_next =
            |at: usize, item: &Item| items.get(at + 1).is_some_and(|next| next.extent.start < item.extent.end);
        items.iter().enumerate().filter(|(at, item)| !holds_next(*at, item)).map(|(_, item)| item.clone()).collect()
    };
    flattened(survey, &items, letters).unwrap_or_else(|| if outermost.len() > 1 { outermost } else { innermost() })
}

/// The first and last items are the likeliest to be special.
pub(super) fn typical<'s, 'a>(survey: &'s Survey<'a>, items: &[Item]) -> Option<&'s Block<'a>> {
    survey.get(items.get(items.len() / 2)?.head)
}

/// The kinds of the nearest elements around a block.
fn place(survey: &Survey<'_>, block: &Block<'_>) -> u32 {
    let outer = std::iter::successors(Some(block), |inner| survey.get(inner.parent?)).skip(1);
    outer.take(3).fold(0, |place, outer| mix(place, kind_of(outer.node)))
}

/// Rows of tables that differ in width are not one list.
fn columns(block: &Block<'_>) -> usize {
    if block.node.tag() == "tr" { block.node.children().take(200).filter(|it| it.text().is_none()).count() } else { 0 }
}
