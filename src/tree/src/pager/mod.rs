//! Which control leads to more of a list. What is pressed acts as the user, so in doubt nothing is chosen.
//!
//! The controls and texts around the items are read as pieces, each with a sign. Runs of them are bars, each of
//! which gets a verdict. Of the bars that belong to this list, the nearest decides.

mod address;
mod bar;
mod belonging;
mod list;
mod numbers;
mod piece;
mod setting;
mod sign;
mod surroundings;
mod tally;
#[cfg(test)]
mod tests;
mod trust;
mod verdict;
mod vocabulary;

use address::Lead;
use bar::Bar;
use belonging::{Claim, Neighbours};
use list::List;

use verdict::Verdict;

use crate::{DomNode, Extent, Tree};

/// On each side of the list, how many bars are judged and how many of their offers weighed.
const MAX_BARS: usize = 100;
const MAX_OFFERS: usize = 8;

pub enum Pager<'a> {
    /// Pressing it replaces the list with the next page.
    Next(DomNode<'a>),
    /// Pressing it adds items.
    More(DomNode<'a>),
    /// The list has a pager, which plainly shows that this is the last page.
    Last,
    /// These suggest more pages, but none is safe to press unasked.
    Unsure(Vec<DomNode<'a>>),
    None,
}

/// `list` is the table or the container of the cards, and `items` are its rows or cards in order.
pub fn of<'a>(tree: &'a Tree, list: Extent, items: &[Extent]) -> Pager<'a> {
    weigh(tree, list, items, |_, offers| choose(offers)).unwrap_or(Pager::None)
}

/// False only if the pager plainly shows that earlier pages exist.
pub fn is_first_page(tree: &Tree, list: Extent, items: &[Extent]) -> bool {
    let shows_earlier =
        |list: &List, offers: &[Offer]| nearest_sure(offers).any(|it| verdict::shows_earlier_pages(it.bar, list));
    weigh(tree, list, items, shows_earlier) != Some(true)
}

/// A verdict on a bar that is not another list's.
struct Offer<'a, 'p> {
    bar: &'p Bar<'a, 'p>,
    verdict: Verdict<'a, 'p>,
    distance: usize,
}

/// Calls `decide` with the offers, those after the list first.
fn weigh<'a, T>(
    tree: &'a Tree,
    extent: Extent,
    items: &[Extent],
    decide: impl FnOnce(&List, &[Offer<'a, '_>]) -> T,
) -> Option<T> {
    let list = List::new(tree, extent, items)?;
    let around = surroundings::of(&list);
    let bars = bar::all(&around, &list);
    let neighbours = Neighbours::new(&list, &around.pieces);
    let judged = |bar| verdict::all(bar, &list).map(move |it| (bar, it));
    let span = list.span();
    let after =
        bars.iter().filter(|bar| bar.extent().start >= span.end).take(MAX_BARS).flat_map(judged).take(MAX_OFFERS);
    let before = bars
        .iter()
        .rev()
        .filter(|bar| bar.extent().start < span.start)
        .take(MAX_BARS)
        .flat_map(judged)
        .take(MAX_OFFERS);
    let offers = after.chain(before).filter_map(|(bar, verdict)| {
        let verdict = match (neighbours.claim(bar, verdict.piece()), verdict) {
            (Claim::Ours, _) => verdict,
            (Claim::Shared, Verdict::Next(piece) | Verdict::More(piece)) => Verdict::Unsure(piece),
            _ => return None,
        };
        Some(Offer { bar, verdict, distance: list.distance(verdict.piece().node) })
    });
    Some(decide(&list, &offers.collect::<Vec<_>>()))
}

fn nearest_sure<'o, 'a, 'p>(offers: &'o [Offer<'a, 'p>]) -> impl Iterator<Item = &'o Offer<'a, 'p>> {
    let sure = || offers.iter().filter(|offer| !matches!(offer.verdict, Verdict::Unsure(_)));
    let least = sure().map(|offer| offer.distance).min();
    sure().filter(move |offer| Some(offer.distance) == least)
}

fn choose<'a>(offers: &[Offer<'a, '_>]) -> Pager<'a> {
    let control = |offer: &Offer<'a, '_>| offer.verdict.piece().node;
    let nearest = |is_wanted: fn(Verdict) -> bool| nearest_sure(offers).filter(|it| is_wanted(it.verdict)).collect();
    let nexts: Vec<_> = nearest(|verdict| matches!(verdict, Verdict::Next(_)));
    let mores: Vec<_> = nearest(|verdict| matches!(verdict, Verdict::More(_)));
    let lasts: Vec<_> = nearest(|verdict| matches!(verdict, Verdict::Last(_)));
    match (nexts.first(), mores.first()) {
        (Some(next), _) if lasts.is_empty() && nexts.iter().all(|other| agree(next, other)) => {
            Pager::Next(control(next))
        }
        (Some(_), _) => Pager::Unsure(nexts.into_iter().map(control).collect()),
        (None, Some(more)) => Pager::More(control(more)),
        _ if !lasts.is_empty() => Pager::Last,
        _ if offers.is_empty() => Pager::None,
        _ => Pager::Unsure(offers.iter().map(control).collect()),
    }
}

/// Whether two pagers are the same one, shown twice.
fn agree(one: &Offer, other: &Offer) -> bool {
    let (first, second) = (one.verdict.piece(), other.verdict.piece());
    if first.lead != Lead::Script && second.lead != Lead::Script {
        return first.leads_to_page_of(second);
    }
    let numbers = |offer: &Offer| offer.bar.numbers.as_ref().map(|row| (row.current, row.highest()));
    numbers(one).zip(numbers(other)).is_none_or(|(one, other)| one == other)
        && one.bar.tally.zip(other.bar.tally).is_none_or(|(one, other)| one == other || one.unit != other.unit)
}
