//! A run of pieces that may be one pager.

use super::address::Lead;
use super::list::List;
use super::numbers::Numbers;
use super::piece::{Piece, Use};
use super::setting;
use super::sign::Sign;
use super::surroundings::Surroundings;
use super::tally::{self, Tally, Unit};
use crate::{DomNode, Extent};

/// How many other pieces may stand between two of a pager's, as in "Page [2] of 6".
const MAX_GAP: usize = 4;
/// In bytes, for such a piece.
const MAX_FILLER: usize = 60;

pub(super) struct Bar<'a, 'p> {
    pub pieces: &'p [Piece<'a>],
    pub numbers: Option<Numbers<'a, 'p>>,
    pub tally: Option<Tally>,
    /// Words such as "Size" or "Per page" stand right before it.
    pub has_caption: bool,
    /// The page looks like one step of a longer form.
    pub has_steps: bool,
}

pub(super) struct Arrows<'a, 'p> {
    pub back: Option<&'p Piece<'a>>,
    pub on: Option<&'p Piece<'a>>,
}

pub(super) fn all<'a, 'p>(around: &'p Surroundings<'a>, list: &List<'a, '_>) -> Vec<Bar<'a, 'p>> {
    let is_short = |piece: &Piece| piece.text.len() <= MAX_FILLER || is_telling(piece);
    let is_unbroken = |one: &Piece, other: &Piece| {
        is_short(one) && is_short(other) && list.items_before(one.node) == list.items_before(other.node)
    };
    let mut bars = Vec::new();
    for stretch in around.pieces.chunk_by(is_unbroken) {
        let telling: Vec<_> = stretch.iter().enumerate().filter(|(_, piece)| is_telling(piece)).collect();
        let runs = telling.chunk_by(|(at, one), (next, other)| next - at <= MAX_GAP + 1 && !starts_anew(one, other));
        for run in runs {
            let (Some(&(first, _)), Some(&(last, _))) = (run.first(), run.last()) else { continue };
            let before = first.checked_sub(1).and_then(|at| stretch.get(at)).filter(|it| it.usage == Use::Text);
            let start = first - usize::from(before.is_some_and(|it| tally::names_page(&it.text)));
            let pieces = stretch.get(start..=last).unwrap_or_default();
            let has_caption = before.is_some() && start == first;
            let (numbers, tally) = (Numbers::among(pieces), tally_in(pieces, list.items.len()));
            bars.push(Bar { pieces, numbers, tally, has_caption, has_steps: around.has_steps });
        }
    }
    bars
}

/// Whether one pager ends here, and something else with a "Back" or "Next" of its own follows.
fn starts_anew(one: &Piece, other: &Piece) -> bool {
    let is_forward = |sign| matches!(sign, Sign::NextPage | Sign::Next | Sign::Onward);
    let is_end = is_forward(one.sign) || matches!(one.sign, Sign::Arrow { points_right: true, .. } | Sign::Jump);
    let is_start = is_forward(other.sign) || matches!(other.sign, Sign::Previous | Sign::Back);
    let has_same_role = one.sign == Sign::Jump && !matches!(other.sign, Sign::Previous | Sign::Back);
    let are_apart = one.slot.parent() != other.slot.parent() && one.usage != Use::Text;
    is_end && is_start && !has_same_role && are_apart
}

fn is_telling(piece: &Piece) -> bool {
    match (piece.sign, piece.lead) {
        (Sign::Unrelated, _) => false,
        (Sign::Other, Lead::Script) => piece.text.len() <= 2 * MAX_FILLER && piece.text.contains(char::is_numeric),
        (Sign::Other, lead) => lead == Lead::Step,
        _ => true,
    }
}

fn tally_in(pieces: &[Piece], shown: usize) -> Option<Tally> {
    let is_read = |piece: &Piece| match piece.usage {
        Use::Text | Use::Field => piece.sign != Sign::Unrelated,
        _ => piece.sign == Sign::Other && piece.lead == Lead::Script,
    };
    let texts = pieces.chunk_by(|one, other| is_read(one) && is_read(other)).filter(|run| run.iter().all(is_read));
    let tally_of = |run: &[Piece]| {
        let joined = || run.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ");
        run.iter().find_map(|piece| tally::of(&piece.text, shown)).or_else(|| tally::of(&joined(), shown))
    };
    texts.filter_map(tally_of).max_by_key(|tally| tally.unit)
}

impl<'a, 'p> Bar<'a, 'p> {
    pub fn extent(&self) -> Extent {
        let ends = self.pieces.first().zip(self.pieces.last());
        ends.map(|(first, last)| first.node.id()..last.node.extent().end).unwrap_or_default()
    }

    pub fn with(&self, is_wanted: impl Fn(Sign) -> bool) -> impl DoubleEndedIterator<Item = &'p Piece<'a>> {
        self.pieces.iter().filter(move |piece| is_wanted(piece.sign))
    }

    pub fn counts(&self, unit: Unit) -> bool {
        self.tally.is_some_and(|tally| tally.unit == unit)
    }

    pub fn has_control_around(&self, part: DomNode<'_>) -> bool {
        let later = self.pieces.partition_point(|piece| piece.node.id() <= part.id());
        later.checked_sub(1).and_then(|at| self.pieces.get(at)).is_some_and(|piece| piece.node.contains(part))
    }

    /// With no other control's words in between.
    pub fn is_right_after(&self, piece: &Piece, row: &Numbers) -> bool {
        let Some(last) = row.all.last().map(|it| it.node.id()).filter(|last| *last < piece.node.id()) else {
            return false;
        };
        let mut between = self.pieces.iter().filter(|it| it.node.id() > last && it.node.id() < piece.node.id());
        between.all(|it| it.usage != Use::Pressable || !matches!(it.sign, Sign::Other | Sign::Unrelated | Sign::Back))
    }

    /// As "Back" and "Save" stand beside the "Next" of a form.
    pub fn has_other_button_beside(&self, next: &Piece) -> bool {
        let is_beside = |it: &Piece| it.usage != Use::Text && it.slot.parent() == next.slot.parent();
        self.with(|sign| sign == Sign::Other).any(|it| it.is_pressable() && is_beside(it))
    }

    /// With nothing between them but signs or a tally. A month or a title there would be what they turn.
    pub fn has_previous_right_before(&self, next: &Piece) -> bool {
        let earlier = self.pieces.iter().rev().skip_while(|piece| piece.node != next.node).skip(1);
        let is_passed = |piece: &Piece| self.tally.is_some() || !piece.text.contains(char::is_alphanumeric);
        let mut stops = earlier.filter(|piece| piece.sign == Sign::Previous || !is_passed(piece));
        stops.next().is_some_and(|piece| piece.sign == Sign::Previous)
    }

    pub fn arrows(&self, list: &List, double: bool) -> Arrows<'a, 'p> {
        let is_of_kind = move |sign| matches!(sign, Sign::Arrow { is_double, .. } if is_double == double);
        let of_kind = || self.with(is_of_kind).filter(|piece| piece.usage != Use::Text);
        let points_right = |piece: &&Piece| matches!(piece.sign, Sign::Arrow { points_right: true, .. });
        let is_after_numbers = |piece: &&Piece| {
            self.numbers.as_ref().and_then(|row| row.all.first()).map(|first| first.node.id() < piece.node.id())
        };
        if !list.reads_leftwards {
            // Both may be one icon, which a style turns round for the first.
            let on = of_kind().filter(points_right).rfind(|it| is_after_numbers(it) != Some(false));
            return Arrows { back: of_kind().find(|it| !points_right(it)), on };
        }
        // Some signs are mirrored by the browser, some by a style and some by hand, so only the order tells.
        match (of_kind().next(), of_kind().next_back()) {
            (Some(first), Some(last)) if first.node != last.node => Arrows { back: Some(first), on: Some(last) },
            (Some(only), _) if is_after_numbers(&only) == Some(true) => Arrows { back: None, on: Some(only) },
            _ => Arrows { back: None, on: None },
        }
    }

    /// Two or four nameless icons side by side are arrows if just those are disabled that the tally says must be.
    pub fn nameless_arrow(&self) -> Option<&'p Piece<'a>> {
        let tally = self.tally?;
        let icons: Vec<_> = self.with(|sign| sign == Sign::Blank).filter(|it| it.usage != Use::Text).collect();
        let ([back, on] | [_, back, on, _]) = *icons.as_slice() else { return None };
        let agrees = back.is_pressable() == (tally.from > 1) && on.is_pressable() != tally.is_at_end();
        let is_plain = back.slot.parent() == on.slot.parent() && !setting::posts_form(on.node);
        (agrees && is_plain).then_some(on)
    }

    /// Whether the page numbers or the tally show that more pages follow, or that none does.
    pub fn is_at_end(&self) -> Option<bool> {
        let by_numbers = self.numbers.as_ref().filter(|row| row.current.is_some()).map(Numbers::is_at_end);
        self.tally.filter(|tally| tally.total.is_some()).map(Tally::is_at_end).or(by_numbers)
    }
}
