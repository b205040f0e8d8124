//! Hashes of tags and classes, by which elements are compared.

use crate::DomNode;
use crate::sight::classes::{classes, is_among, words};

/// Words of classes that come and go on one kind of element.
const STATES: [&str; 14] = [
    "active", "selected", "current", "odd", "even", "first", "last", "is", "has", "hover", "focused", "read", "unread",
    "loaded",
];
/// Further classes of an element are passed over.
const MAX_CLASSES: usize = 24;

pub(super) fn mix(first: u32, second: u32) -> u32 {
    let mixed = (first.rotate_left(5) ^ second).wrapping_mul(0x9e37_79b1);
    mixed ^ (mixed >> 15)
}

pub(super) fn hash(text: &str) -> u32 {
    hash_of(text.bytes())
}

fn hash_of(bytes: impl Iterator<Item = u8>) -> u32 {
    mix(bytes.fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193)), 0)
}

/// The classes that say what kind of element it is. Digits count only in minified ones,
/// so `post-17` is the same as `post-18`.
pub(super) fn class_marks(element: DomNode<'_>) -> impl Iterator<Item = u32> {
    let is_state = |class: &str| words(class).next().is_some_and(|word| is_among(word, &STATES));
    let lasting = classes(element).take(MAX_CLASSES).filter(move |class| !is_state(class));
    lasting.map(|class| hash_of(class.bytes().filter(|byte| class.len() <= 3 || !byte.is_ascii_digit())))
}

/// The tag and the first class.
pub(super) fn kind_of(element: DomNode<'_>) -> u32 {
    mix(hash(element.tag()), class_marks(element).next().unwrap_or_default())
}

/// A set of hashes in a fixed space. Two of them may fall on one bit, which makes sets seem a little more alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Marks<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Default for Marks<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> FromIterator<u32> for Marks<WORDS> {
    fn from_iter<Hashes: IntoIterator<Item = u32>>(marks: Hashes) -> Self {
        let mut set = Self::default();
        marks.into_iter().for_each(|mark| set.add(mark));
        set
    }
}

impl<const WORDS: usize> Marks<WORDS> {
    pub fn add(&mut self, mark: u32) {
        if let Some(word) = self.0.get_mut(mark as usize / 64 % WORDS) {
            *word |= 1 << (mark % 64);
        }
    }

    pub fn join(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, its)| *own |= its);
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The share of all their marks that both sets have. `None` if both are empty.
    pub fn likeness(&self, other: &Self) -> Option<f32> {
        let (both, either) = (self.0.iter().zip(other.0)).fold((0, 0), |(both, either), (own, its)| {
            (both + (own & its).count_ones(), either + (own | its).count_ones())
        });
        (either > 0).then(|| both as f32 / either as f32)
    }
}
