//! Sets of clues.

use std::ops::{BitOr, Sub};

pub use super::weights::Clue;

const _: () = assert!(Clue::ALL.len() <= u128::BITS as usize);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Clues(u128);

impl Clues {
    pub const fn of(mut clues: &[Clue]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = clues {
            bits |= 1 << *first as u32;
            clues = rest;
        }
        Self(bits)
    }

    pub fn that_hold(clues: impl IntoIterator<Item = (Clue, bool)>) -> Self {
        clues.into_iter().filter_map(|(clue, holds)| holds.then_some(clue)).collect()
    }

    pub fn has(self, clue: Clue) -> bool {
        self.has_any(Self::of(&[clue]))
    }

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Clue> {
        let without_lowest = |bits: &u128| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), without_lowest)
            .map_while(|bits| Clue::ALL.get(bits.trailing_zeros() as usize).copied())
    }
}

impl FromIterator<Clue> for Clues {
    fn from_iter<I: IntoIterator<Item = Clue>>(clues: I) -> Self {
        clues.into_iter().fold(Self::default(), |all, clue| all | Self::of(&[clue]))
    }
}

impl BitOr for Clues {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Clues {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
