//! A run of pieces that may be one pager.

use super::List;
use super::address::Lead;
use super::numbers::Numbers;
use super::pieces::{Piece, Use};
use super::setting;
use super::sign::Sign;
use super::tally::{self, Tally};
use crate::{DomNode, Extent};

/// How many other pieces may stand between two of a pager's, as in "Page [2] of 6".
const MAX_GAP: usize = 4;
/// In bytes, for such a piece.
const MAX_FILLER: usize = 60;
/// How far above a control its pager's name is looked for.
const NAME_REACH: usize = 5;

pub(super) struct Bar<'a, 'p> {
    pub pieces: &'p [Piece<'a>],
    pub numbers: Option<Numbers<'a, 'p>>,
    pub tally: Option<Tally>,
}

pub(super) fn all<'a, 'p>(pieces: &'p [Piece<'a>], list: &List<'a, '_>) -> Vec<Bar<'a, 'p>> {
    let is_short = |piece: &Piece| piece.text.len() <= MAX_FILLER || is_telling(piece);
    let is_unbroken = |one: &Piece, other: &Piece| {
        is_short(one) && is_short(other) && list.items_before(one.node) == list.items_before(other.node)
    };
    let mut bars = Vec::new();
    for stretch in pieces.chunk_by(is_unbroken) {
        let telling: Vec<_> = stretch.iter().enumerate().filter(|(_, piece)| is_telling(piece)).collect();
        for run in telling.chunk_by(|(one, _), (other, _)| other - one <= MAX_GAP + 1) {
            let (Some(&(first, _)), Some(&(last, _))) = (run.first(), run.last()) else { continue };
            let run = stretch.get(first..=last).unwrap_or_default();
            // One pager ends where another's numbers or "Previous" start over.
            let parts = run.chunk_by(|one, other| !(is_forward(one.sign) && starts_anew(one, other)));
            bars.extend(parts.map(|pieces| Bar::new(pieces, list)));
        }
    }
    bars
}

fn is_forward(sign: Sign) -> bool {
    matches!(sign, Sign::NextPage | Sign::Next | Sign::Onward | Sign::Arrow { points_right: true, .. })
}

fn starts_anew(one: &Piece, other: &Piece) -> bool {
    matches!(other.sign, Sign::Previous | Sign::Number(1)) && one.slot.parent() != other.slot.parent()
}

fn is_telling(piece: &Piece) -> bool {
    match piece.sign {
        Sign::Unrelated => false,
        Sign::Other if piece.usage == Use::Text => {
            piece.text.len() <= 2 * MAX_FILLER && piece.text.contains(char::is_numeric)
        }
        Sign::Other => piece.lead == Lead::Step,
        _ => true,
    }
}

impl<'a, 'p> Bar<'a, 'p> {
    fn new(pieces: &'p [Piece<'a>], list: &List) -> Self {
        let is_read = |piece: &Piece| matches!(piece.usage, Use::Text | Use::Field) && piece.sign != Sign::Unrelated;
        let texts = pieces.chunk_by(|one, other| is_read(one) && is_read(other)).filter(|run| run.iter().all(is_read));
        let tally_of = |run: &[Piece]| {
            let alone = run.iter().find_map(|piece| tally::of(&piece.text, list.items.len()));
            alone.or_else(|| {
                tally::of(&run.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" "), list.items.len())
            })
        };
        let tally = texts.filter_map(tally_of).max_by_key(|tally| tally.counts_items);
        Self { pieces, numbers: Numbers::among(pieces), tally }
    }

    pub fn extent(&self) -> Extent {
        let ends = self.pieces.first().zip(self.pieces.last());
        ends.map(|(first, last)| first.node.id()..last.node.extent().end).unwrap_or_default()
    }

    pub fn with(&self, is_wanted: impl Fn(Sign) -> bool) -> impl DoubleEndedIterator<Item = &'p Piece<'a>> {
        self.pieces.iter().filter(move |piece| is_wanted(piece.sign))
    }

    /// The arrows that lead on, with those that lead back before them.
    pub fn arrows(&self, list: &List, double: bool) -> (Option<&'p Piece<'a>>, Option<&'p Piece<'a>>) {
        let of_kind = || self.with(move |sign| matches!(sign, Sign::Arrow { is_double, .. } if is_double == double));
        let points_right = |piece: &&Piece| matches!(piece.sign, Sign::Arrow { points_right: true, .. });
        let is_after_numbers = |piece: &&Piece| {
            self.numbers.as_ref().and_then(|row| row.all.first()).map(|first| first.node.id() < piece.node.id())
        };
        if !list.reads_leftwards {
            let on = of_kind().filter(points_right).filter(|it| is_after_numbers(it) != Some(false));
            return (of_kind().find(|it| !points_right(it)), on.max_by_key(|it| it.usage != Use::Text));
        }
        // Some signs are mirrored by the browser, some by a style and some by hand, so only the order tells.
        match (of_kind().next(), of_kind().next_back()) {
            (Some(first), Some(last)) if first.node != last.node => (Some(first), Some(last)),
            (Some(only), _) if is_after_numbers(&only).unwrap_or(!points_right(&only)) => (None, Some(only)),
            (only, _) => (only, None),
        }
    }

    /// Two or four nameless icons side by side are arrows if just those are disabled that the tally says must be.
    pub fn nameless_arrow(&self) -> Option<&'p Piece<'a>> {
        let tally = self.tally?;
        let icons: Vec<_> = self.with(|sign| sign == Sign::Blank).filter(|it| it.usage != Use::Text).collect();
        let ([back, on] | [_, back, on, _]) = *icons.as_slice() else { return None };
        let agrees = back.is_pressable() == (tally.from > 1) && on.is_pressable() != tally.is_at_end();
        (agrees && back.slot.parent() == on.slot.parent()).then_some(on)
    }

    /// Whether the page numbers or the tally show that more pages follow, or that none does.
    pub fn is_at_end(&self) -> Option<bool> {
        let by_numbers = self.numbers.as_ref().filter(|row| row.current.is_some()).map(Numbers::is_at_end);
        self.tally.filter(|tally| tally.total.is_some()).map(Tally::is_at_end).or(by_numbers)
    }

    pub fn shows_earlier_pages(&self, list: &List) -> bool {
        let by_numbers = self.numbers.as_ref().and_then(|row| row.current);
        if let Some(position) = by_numbers.or(self.tally.map(|tally| tally.from)) {
            return position > 1;
        }
        let mut back = self.with(|sign| matches!(sign, Sign::Previous | Sign::Back)).chain(self.arrows(list, false).0);
        back.any(|piece| piece.is_pressable() && !matches!(piece.lead, Lead::Step | Lead::Here | Lead::Elsewhere))
    }
}

/// Whether the control, or something around it that does not hold the list, is called a pager.
pub(super) fn is_in_named_pager(control: DomNode<'_>, list: &List) -> bool {
    let around = std::iter::once(control).chain(control.ancestors()).take(1 + NAME_REACH);
    around.take_while(|outer| !list.is_within(*outer)).any(setting::is_called_pager)
}
