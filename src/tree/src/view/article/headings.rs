//! A page's title, and the sections that its headings open.

use std::collections::HashSet;

use super::clue::Clue::{self, *};
use super::clue::Clues;
use super::page::{Block, Page, share};
use super::repeats;
use super::weights::HINTS;
use super::wording::clues_under;

/// The level of a line such as "Related stories" that is not marked up as a heading.
const LABEL_LEVEL: u8 = 7;
const MAX_LABEL_WORDS: f32 = 5.0;
const MIN_CHAPTERS: usize = 2;

/// For each part, the level of the heading that it is in.
fn levels(page: &Page<'_>) -> Vec<Option<u8>> {
    page.inherit(None, |outer, _, part| part.heading_level.map(|level| level.min(LABEL_LEVEL)).or(outer))
}

/// The block that is the page's own title: a high heading, early on, that is like the name of the document.
pub fn title(page: &Page<'_>) -> Option<usize> {
    const AWAY: &[Clue] = &[Navigation, Footer, Aside, Dialog, NamedSidebar, NamedFooter, NamedPopup];
    const MIN_LIKENESS: f32 = 0.4;
    const MIN_SCORE: f32 = 0.25;
    let name = page.parts.iter().find_map(|part| part.element)?.document().title().to_lowercase();
    let name: HashSet<_> = words(&name).collect();
    let (whole, levels, prose_above) = (page.size(), levels(page), page.before(|_, block| block.size.prose));
    let is_away = page.inherit(false, |outer, _, part| {
        outer || part.marks.has_any(Clues::of(AWAY)) && part.size.words * 2.0 <= whole.words
    });
    let scored = page.blocks.iter().enumerate().filter_map(|(index, block)| {
        let is_first_rank = levels[block.part].filter(|level| *level <= 3)? == 1;
        let shared = words(&block.text).filter(|word| name.contains(word)).count();
        let likeness = share(2.0 * shared as f32, (name.len() + words(&block.text).count()) as f32).min(1.0);
        let score = likeness + 0.6 * f32::from(is_first_rank)
            - 0.4 * (f32::from(is_away[block.part]) + share(prose_above[index], whole.prose))
            - 0.2 * share(block.size.linked, block.size.words);
        let may_be = score >= MIN_SCORE && (is_first_rank || likeness > MIN_LIKENESS) && !is_logo(page, block);
        may_be.then_some((index, score))
    });
    scored.rev().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_logo(page: &Page<'_>, block: &Block) -> bool {
    const LEVELS_TO_LINK: usize = 3;
    let holder = block.runs.first().and_then(|(_, part)| page.parts[*part].element);
    std::iter::successors(holder, |it| it.parent()).take(LEVELS_TO_LINK).any(|it| it.attr("href") == Some("/"))
}

struct Section {
    level: u8,
    end: usize,
    clues: Clues,
}

/// For each block, what the headings over it say. A section ends at the next heading of its rank or a higher one, or
/// with the first element that holds more than the heading and a line beside it.
pub fn sections(page: &Page<'_>, title: Option<usize>) -> Vec<Clues> {
    let levels = levels(page);
    let ends = page.inherit(usize::MAX, |outer, _, part| if part.blocks.len() > 2 { part.blocks.end } else { outer });
    // "Comments" or "Tags" among many other headings of its kind is a chapter like them.
    let (kinds, mut plain) = (repeats::kinds(page), vec![0; page.parts.len()]);
    for block in page.blocks.iter().filter(|block| levels[block.part].is_some()) {
        plain[kinds[block.part]] += usize::from(!clues_under(&block.text).has_any(HINTS));
    }
    let mut open = Vec::<Section>::new();
    let clues = page.blocks.iter().enumerate().map(|(index, block)| {
        let is_short = block.size.words < MAX_LABEL_WORDS && block.size.linked == 0.0;
        let is_label = || is_short && clues_under(&block.text).has(UnderRelated);
        let level = levels[block.part].or_else(|| is_label().then_some(LABEL_LEVEL));
        open.retain(|section| index < section.end && level.is_none_or(|level| section.level < level));
        if let Some(level) = level.filter(|_| title != Some(index)) {
            let void = if plain[kinds[block.part]] >= MIN_CHAPTERS { HINTS } else { Clues::default() };
            open.push(Section { level, end: ends[block.part], clues: clues_under(&block.text) - void });
        }
        open.iter().fold(Clues::default(), |all, section| all | section.clues)
    });
    clues.collect()
}
