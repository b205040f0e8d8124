//! Tells a page's main content from its furniture: menus, sidebars, footers, comments and the like.
//!
//! The page is cut into blocks of text. A first look weighs the clues to each block, and a second adds how the blocks
//! around it fared. Rules then keep together what belongs together.

mod choice;
mod clue;
mod company;
mod headings;
mod markup;
mod omission;
mod page;
mod repeats;
mod survey;
mod weights;
mod wording;

use self::company::Company;
use self::page::Page;
use self::survey::Survey;
use super::{Format, TextOptions, text};
use crate::{DomId, Extent, Tree};

/// The main content of a whole page.
pub fn article(tree: &Tree, format: Format) -> String {
    let omit = furniture(tree, tree.dom().extent());
    text(tree, tree.dom().extent(), TextOptions { format, omit: &omit, ..TextOptions::default() })
}

/// What to leave out of `extent` so that its main content remains, in document order. It is never all of the text.
/// Where no text is visible, as on a page that waits for its scripts, the hidden text is judged.
pub fn furniture(tree: &Tree, extent: Extent) -> Vec<DomId> {
    let mut page = Page::read(tree, extent.clone(), false);
    if page.blocks.is_empty() {
        page = Page::read(tree, extent, true);
    }
    let survey = Survey::of(&page);
    omission::omitted(&page, &choice::kept(&survey, &chances(&survey)))
}

/// For each block, how likely it is to be content.
fn chances(survey: &Survey<'_>) -> Vec<f32> {
    let blocks = 0..survey.page.blocks.len();
    let first: Vec<_> = blocks.clone().map(|block| weights::first_look(survey.evidence(block))).collect();
    let company = Company::of(survey, &first);
    blocks.map(|block| weights::second_look(survey.evidence(block).chain(company.evidence(block)))).collect()
}
