//! Finds what a page repeats: the cards of a list, the posts of a thread, and the same words again.

use std::collections::HashMap;

use super::clue::{Clue, Clues};
use super::page::{Page, Part};
use super::weights::FURNITURE;

const MIN_CARDS: usize = 3;
const MAX_CARD_WORDS: f32 = 150.0;
/// A price or a label comes again in good faith, but a sentence is then a copy for another size of window.
const MIN_SENTENCE_WORDS: f32 = 8.0;

/// The tag and the first class, without a number at its end.
fn shape<'a>(part: &Part<'a>) -> (&'a str, &'a str) {
    let class = part.element.and_then(|element| element.attr("class")?.split_ascii_whitespace().next());
    (part.tag(), class.unwrap_or_default().trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

/// For each part, the first of those that have its shape and lie in elements of the same shapes.
pub fn kinds(page: &Page<'_>) -> Vec<usize> {
    let mut known = HashMap::new();
    page.inherit(0, |outer, index, part| *known.entry((outer, shape(part))).or_insert(index))
}

/// Siblings of one shape, each with a link, and with a picture or more than one line.
#[derive(Clone, Copy, Default)]
pub struct Cards {
    pub count: usize,
    pub words: f32,
}

/// For each part, the longest row of cards that it is in.
pub fn cards(page: &Page<'_>) -> Vec<Option<Cards>> {
    let pictures = page.count(&["img"]);
    let row_of = |index: usize| {
        let part = &page.parts[index];
        let is_teaser = part.size.linked > 0.0 && part.size.words < MAX_CARD_WORDS && !part.marks.has(Clue::Paragraph);
        (is_teaser && (part.blocks.len() > 1 || pictures[index] > 0.0)).then(|| (part.parent, shape(part)))
    };
    let mut rows = HashMap::<_, Cards>::new();
    for (index, part) in page.parts.iter().enumerate() {
        if let Some(row) = row_of(index).map(|row| rows.entry(row).or_default()) {
            *row = Cards { count: row.count + 1, words: row.words + part.size.words };
        }
    }
    page.inherit(None, |outer: Option<Cards>, index, _| {
        let own = row_of(index).and_then(|row| rows.get(&row).copied()).filter(|row| row.count >= MIN_CARDS);
        outer.into_iter().chain(own).max_by_key(|row| row.count)
    })
}

/// For each block, whether its words come more than once. A copy in the furniture does not count as the first.
pub fn echoes(page: &Page<'_>, around: &[Clues]) -> Vec<Clues> {
    let mut copies = HashMap::<&str, (usize, usize)>::new();
    for (index, block) in page.blocks.iter().enumerate() {
        let (first, count) = copies.entry(&block.text).or_insert((usize::MAX, 0));
        *count += 1;
        if !around[block.part].has_any(FURNITURE | Clues::of(&[Clue::NamedHidden, Clue::NamedSpoken])) {
            *first = index.min(*first);
        }
    }
    let clues = page.blocks.iter().enumerate().map(|(index, block)| {
        let (first, count) = copies.get(block.text.as_str()).copied().unwrap_or_default();
        Clues::that_hold([
            (Clue::SaidBefore, first < index),
            (Clue::ProseSaidBefore, first < index && block.size.words > MIN_SENTENCE_WORDS),
            (Clue::SaidOften, count > 2),
        ])
    });
    clues.collect()
}
