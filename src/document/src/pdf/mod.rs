//! A PDF as HTML. pdf.js finds the letters and their places, and this finds the order and the shape of the text.

mod blocks;
mod columns;
mod facts;
mod headings;
mod html;
mod hyphens;
mod letters;
mod links;
mod piece;
mod runs;
mod table;
mod text;

use blocks::Layout;
pub use facts::Pdf;
use facts::{Obstacle, Page};
use hyphens::Vocabulary;
use links::Links;

use crate::html::{MAX_NODES, push_element};

const DAMAGED: &str = "the PDF is damaged or cut short; download it again, or ask for another copy";
const TOO_LONG: &str = "the PDF has too much text to read at once; split it, and read the parts";

/// One section for each page, named "Page N". What is missing from the text is said in square brackets.
pub fn html_of_pdf(pdf: &Pdf) -> Result<String, String> {
    if let Some(refusal) = refusal(pdf) {
        return Err(refusal);
    }
    let (vocabulary, body_size) = (Vocabulary::of(&pdf.pages), headings::body_size(&pdf.pages));
    let lay_out = |page| {
        let (mut links, mut layout) = (Links::of(page), Layout { vocabulary: &vocabulary, body_size, blocks: vec![] });
        let regions = runs::pieces_by_turn(page, &mut links).into_iter().flat_map(columns::regions);
        regions.for_each(|rows| layout.add_region(rows));
        (layout.blocks, links.unplaced())
    };
    let (mut blocks, unplaced_links): (Vec<_>, Vec<_>) = pdf.pages.iter().map(lay_out).unzip();
    headings::mark(&mut blocks, &pdf.bookmarks, body_size);

    let mut out = String::from("<!doctype html>");
    push_element(&mut out, "title", pdf.title.trim());
    damage_note(pdf).iter().for_each(|note| push_element(&mut out, "p", note));
    for (index, ((page, blocks), links)) in pdf.pages.iter().zip(&blocks).zip(&unplaced_links).enumerate() {
        html::push_page(&mut out, index + 1, page_note(page), blocks, links);
    }
    let nodes = out.matches('<').count() - out.matches("</").count() + out.split('>').filter(is_text).count();
    if out.len() > text::MAX_HTML_BYTES || nodes > MAX_NODES { Err(TOO_LONG.into()) } else { Ok(out) }
}

fn is_text(after_tag: &&str) -> bool {
    !after_tag.starts_with('<')
}

fn refusal(pdf: &Pdf) -> Option<String> {
    let message = match pdf.obstacle {
        Some(Obstacle::Locked) => "the PDF is locked with a password; ask for a copy that is saved without one",
        Some(Obstacle::Damaged) => DAMAGED,
        Some(Obstacle::TooManyPages { count, limit }) => {
            return Some(format!(
                "the PDF has {count} pages, and at most {limit} are read; split it, and read the parts"
            ));
        }
        Some(Obstacle::TooMuchText) => TOO_LONG,
        None if pdf.pages.iter().any(has_text) => return None,
        None if pdf.is_damaged || pdf.pages.iter().any(|page| page.is_damaged) => DAMAGED,
        None if pdf.pages.iter().any(|page| page.has_pictures) => {
            "the PDF is scanned: it has pictures but no text layer; `screenshot` shows it once it is open in a tab"
        }
        None => "the PDF has only blank pages",
    };
    Some(message.into())
}

fn has_text(page: &Page) -> bool {
    !page.runs.is_empty() || !page.fields.is_empty()
}

fn damage_note(pdf: &Pdf) -> Option<String> {
    let damaged = pdf.pages.iter().filter(|page| page.is_damaged).count();
    if pdf.is_damaged {
        Some("[This PDF is damaged or cut short, so text or whole pages may be missing.]".into())
    } else {
        (damaged > 0).then(|| format!("[This PDF is damaged: text is missing on {damaged} of its pages.]"))
    }
}

fn page_note(page: &Page) -> Option<&'static str> {
    let letters = || page.runs.iter().flat_map(|run| run.text.chars());
    if page.is_damaged {
        Some("[This page is damaged, and some or all of its text is missing.]")
    } else if !has_text(page) && page.has_pictures {
        Some("[This page has only pictures, and no text; `screenshot` shows it.]")
    } else if !has_text(page) {
        Some("[This page is blank.]")
    } else if page.has_pictures {
        Some("[This page has pictures, and any words in them are not read; `screenshot` shows it.]")
    } else if letters().filter(|&letter| letters::is_unknown(letter)).count() * 5 > letters().count() {
        Some("[This page's fonts do not tell their letters, so its text is garbled; `screenshot` shows it.]")
    } else {
        None
    }
}
