//! The row of page numbers in a pager.

use super::address::Lead;
use super::piece::{Piece, Use};

pub(super) struct Numbers<'a, 'p> {
    /// In reading order, which is rising.
    pub all: Vec<&'p Piece<'a>>,
    pub current: Option<u64>,
}

impl<'a, 'p> Numbers<'a, 'p> {
    /// Page sizes are no row, because none follows on from another.
    pub fn among(pieces: &'p [Piece<'a>]) -> Option<Self> {
        let numbers: Vec<_> = pieces.iter().filter(|piece| piece.number().is_some()).collect();
        let is_together = |one: &&Piece, other: &&Piece| one.number() < other.number() && are_beside(one, other);
        let has_neighbours =
            |row: &[&Piece]| row.windows(2).any(|pair| matches!(pair, [one, other] if follows(one, other)));
        let rows = numbers.chunk_by(is_together).filter(|row| has_neighbours(row));
        let all = rows.filter(|row| row.iter().any(|it| it.usage != Use::Text)).max_by_key(|row| row.len())?.to_vec();
        Some(Self { current: current(&all), all })
    }

    pub fn following(&self) -> Option<&'p Piece<'a>> {
        let wanted = self.current?.checked_add(1);
        self.all.iter().copied().find(|piece| piece.number() == wanted && piece.is_pressable())
    }

    pub fn highest(&self) -> Option<u64> {
        self.all.last()?.number()
    }

    pub fn is_at_end(&self) -> bool {
        self.current == self.highest()
    }

    pub fn starts_at_one(&self) -> bool {
        self.all.first().is_some_and(|first| first.number() == Some(1))
    }
}

fn follows(one: &Piece, other: &Piece) -> bool {
    one.number().and_then(|number| number.checked_add(1)) == other.number()
}

fn are_beside(one: &Piece, other: &Piece) -> bool {
    one.slot.parent() == other.slot.parent() || follows(one, other)
}

fn current(row: &[&Piece]) -> Option<u64> {
    let only = |is_it: &dyn Fn(&Piece) -> bool| {
        let mut found = row.iter().filter(|piece| is_it(piece));
        found.next().filter(|_| found.next().is_none())?.number()
    };
    let by_style = || {
        let [first, second, third, ..] = row else { return None };
        let usual = if style(first) == style(second) { style(first) } else { style(third) };
        only(&|piece| style(piece) != usual)
    };
    let before_step = || row.iter().find(|piece| piece.lead == Lead::Step)?.number()?.checked_sub(1);
    only(&|piece| piece.is_current)
        .or_else(|| only(&|piece| !piece.is_pressable()))
        .or_else(|| only(&|piece| piece.node.attr("href").is_none()).filter(|_| row.len() > 1))
        .or_else(|| only(&|piece| piece.lead == Lead::Here))
        .or_else(before_step)
        .or_else(by_style)
}

fn style<'a>(piece: &Piece<'a>) -> [Option<&'a str>; 2] {
    [piece.node, piece.slot].map(|element| element.attr("class"))
}
