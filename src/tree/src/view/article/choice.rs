//! Decides which blocks stay. Chances alone would leave holes in a table or a text, and at worst nothing.

use super::clue::Clue::*;
use super::clue::Clues;
use super::page::{Page, Part, share};
use super::survey::Survey;
use super::weights::{FURNITURE, HINTS};

const EVEN: f32 = 0.5;
/// These go however much they look like content, unless the page has nothing else.
const NEVER: Clues = Clues::of(&[Navigation, Footer, Dialog, NamedUnprinted]);
/// Where fewer words look like content, the page is too short or too odd to weigh, and only its markup is trusted.
const MIN_WORDS: f32 = 30.0;
/// An element with paragraphs of prose is running text if this share of its words stays.
const MIN_RUNNING: f32 = 0.4;

/// For each block, whether it stays. At least one does.
pub fn kept(survey: &Survey<'_>, chances: &[f32]) -> Vec<bool> {
    let stays = |(chance, clues): (&f32, &Clues)| *chance > EVEN && !clues.has_any(NEVER);
    let mut kept: Vec<_> = chances.iter().zip(&survey.clues).map(stays).collect();
    join_units(survey, &mut kept);
    fill_running_text(survey, &mut kept);
    drop_bare_headings(survey, &mut kept);
    if kept_words(survey.page, &kept)[0] < MIN_WORDS {
        let is_plain = |clues: &Clues| !clues.has_any(FURNITURE) && !clues.has(OutsideMain);
        kept.iter_mut().zip(&survey.clues).for_each(|(kept, clues)| *kept |= is_plain(clues));
    }
    if !kept.contains(&true) {
        kept.fill(true);
    }
    if let Some(title) = survey.title {
        kept[title] = true;
    }
    kept
}

fn kept_words(page: &Page<'_>, kept: &[bool]) -> Vec<f32> {
    page.sum(|index, block| f32::from(kept[index]) * block.size.words)
}

/// A paragraph, a heading, a plain list or a table of data stays whole if most of it does.
fn join_units(survey: &Survey<'_>, kept: &mut [bool]) {
    let page = survey.page;
    let (content, items, cells) = (kept_words(page, kept), page.count(&["li"]), page.count(&["td", "th"]));
    let is_unit = |index: usize, part: &Part| match part.tag() {
        "ul" | "ol" => part.blocks.len() as f32 <= items[index],
        _ if part.marks.has(Table) => part.blocks.len() as f32 <= 1.5 * cells[index],
        _ => part.marks.has_any(Clues::of(&[Paragraph, Heading])),
    };
    let stays = page.inherit(false, |outer, index, part| {
        let is_mostly_kept = || share(content[index], part.size.words) > EVEN;
        outer && !part.marks.has_any(FURNITURE) || is_unit(index, part) && is_mostly_kept()
    });
    kept.iter_mut().zip(&page.blocks).for_each(|(kept, block)| *kept |= stays[block.part]);
}

/// What an author writes between paragraphs stays with them, unless something speaks against it.
fn fill_running_text(survey: &Survey<'_>, kept: &mut [bool]) {
    const AGAINST: Clues =
        Clues::of(&[SaysSignUp, SaysSmallPrint, SaysCredit, UnderRelated, UnderComments, UnderAppeal, UnderContents]);
    let page = survey.page;
    let (content, listings) = (kept_words(page, kept), page.count(&["pre", "table"]));
    let mut has_prose = vec![false; page.parts.len()];
    for (block, _) in page.blocks.iter().zip(&*kept).filter(|(block, kept)| **kept && block.size.prose > 0.0) {
        let part = &page.parts[block.part];
        has_prose[part.parent] |= part.marks.has(Paragraph);
    }
    let is_running = |part: usize| has_prose[part] && share(content[part], page.parts[part].size.words) > MIN_RUNNING;
    let is_written = |index: usize, part: &Part| {
        let is_text = matches!(part.tag(), "p" | "ul" | "ol" | "dl" | "blockquote" | "figure")
            || part.marks.has_any(Clues::of(&[Heading, NamedNote]));
        is_text || listings[index] > 0.0
    };
    let doubtful = (FURNITURE | HINTS) - Clues::of(&[NamedCaption]);
    let stays = page.inherit(false, |outer, index, part| {
        (outer || is_running(part.parent) && is_written(index, part)) && !part.marks.has_any(doubtful)
    });
    for (index, block) in page.blocks.iter().enumerate() {
        let clues = survey.clues[index];
        kept[index] |= stays[block.part] && (clues.has(Code) || !clues.has_any(AGAINST));
    }
}

/// Such as "Contents", once its list has gone.
fn drop_bare_headings(survey: &Survey<'_>, kept: &mut [bool]) {
    const ANNOUNCING: Clues = Clues::of(&[UnderContents, UnderRelated, UnderComments, NamedContents]);
    for (index, clues) in survey.clues.iter().enumerate().rev() {
        if clues.has(Heading) && clues.has_any(ANNOUNCING) && kept.get(index + 1) != Some(&true) {
            kept[index] = false;
        }
    }
}
