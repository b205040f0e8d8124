//! Marks the headings: those that the bookmarks name, or else the paragraphs that stand out.

use std::collections::{BTreeMap, BTreeSet};

use super::blocks::{Block, Paragraph};
use super::facts::{Bookmark, Page};
use super::letters::plain;

const MAX_BYTES: usize = 300;
/// Room for "Chapter 12" or "4.1.2", which a bookmark often leaves out.
const MAX_PREFIX_LETTERS: usize = 11;
const MAX_TRIED_ON_PAGE: usize = 500;

/// The size in which most of the text is set.
pub fn body_size(pages: &[Page]) -> f32 {
    let mut amounts = BTreeMap::<u32, usize>::new();
    for run in pages.iter().flat_map(|page| &page.runs) {
        *amounts.entry(half_points(run.size)).or_default() += run.text.len();
    }
    amounts.into_iter().max_by_key(|&(_, amount)| amount).map_or(10.0, |(size, _)| size as f32 / 2.0)
}

pub fn mark(pages: &mut [Vec<Block>], bookmarks: &[Bookmark], body_size: f32) {
    let mut by_page = BTreeMap::<usize, Vec<&Bookmark>>::new();
    bookmarks.iter().for_each(|bookmark| by_page.entry(bookmark.page).or_default().push(bookmark));
    let mut found = 0;
    for (index, blocks) in pages.iter_mut().enumerate() {
        found += by_page.get(&(index + 1)).map_or(0, |bookmarks| mark_named(blocks, bookmarks));
    }
    if found < 2 || found * 2 < bookmarks.len() {
        mark_by_size(pages, body_size);
    }
}

fn short_paragraphs(blocks: &mut [Block]) -> impl Iterator<Item = &mut Paragraph> {
    blocks.iter_mut().filter_map(|block| match block {
        Block::Paragraph(paragraph) if paragraph.text.as_str().len() <= MAX_BYTES => Some(paragraph),
        _ => None,
    })
}

/// Gives how many of the bookmarks it found.
fn mark_named(blocks: &mut [Block], bookmarks: &[&Bookmark]) -> usize {
    let key = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let mut paragraphs: Vec<_> =
        short_paragraphs(blocks).take(MAX_TRIED_ON_PAGE).map(|it| (key(it.text.as_str()), it)).collect();
    let mut found = 0;
    for bookmark in bookmarks {
        let title = key(&plain(&bookmark.title));
        let is_prefix = |rest: &str| rest.chars().count() <= MAX_PREFIX_LETTERS;
        let is_named = |text: &str| {
            let is_number = |rest: &str| rest.len() < 2 || is_prefix(rest) && rest.contains(char::is_numeric);
            text.strip_suffix(&title).is_some_and(is_prefix) || title.strip_suffix(text).is_some_and(is_number)
        };
        let named = paragraphs.iter_mut().filter(|(text, paragraph)| {
            !title.is_empty()
                && text.contains(char::is_alphabetic)
                && paragraph.heading_level.is_none()
                && is_named(text)
        });
        // The page's header may repeat the title, in smaller letters.
        if let Some((_, paragraph)) = named.rev().max_by_key(|(_, it)| (half_points(it.size), it.is_bold)) {
            paragraph.heading_level = Some(bookmark.level);
            found += 1;
        }
    }
    found
}

fn mark_by_size(pages: &mut [Vec<Block>], body_size: f32) {
    let stands_out = |paragraph: &&mut Paragraph| {
        let text = paragraph.text.as_str();
        let is_bold_line = paragraph.is_bold && !paragraph.is_close && paragraph.size >= body_size * 0.95;
        (paragraph.size >= body_size * 1.15 || is_bold_line && text.len() < 100)
            && text.chars().filter(|letter| letter.is_alphabetic()).count() > 1
            && !text.ends_with(['.', ',', ';', '。'])
            && !text.contains(" | ")
    };
    let headings: Vec<_> = pages.iter_mut().flat_map(|blocks| short_paragraphs(blocks)).filter(stands_out).collect();
    let sizes: BTreeSet<_> = headings.iter().map(|heading| half_points(heading.size)).collect();
    for heading in headings {
        heading.heading_level.get_or_insert(sizes.range(half_points(heading.size)..).take(6).count());
    }
}

fn half_points(size: f32) -> u32 {
    (size * 2.0).round() as u32
}
