//! From a region's rows to paragraphs and tables.

use super::hyphens::Vocabulary;
use super::letters::{LEADER, is_bullet, is_marker, is_unspaced, width};
use super::piece::{Piece, Row, is_one_phrase, joined};
use super::table::{Table, table_at};
use super::text::Text;

/// Outside a table, a wider gap is marked.
const WIDEST_JUSTIFIED_SPACE: f32 = 2.5;
/// A shorter line that ends at the margin may do so by chance, as in an address.
const LONG_LINE: f32 = 22.0;

pub enum Block {
    Paragraph(Paragraph),
    Table(Table),
}

pub struct Paragraph {
    pub text: Text,
    pub size: f32,
    pub is_bold: bool,
    /// Whether it is only a new line under the paragraph before it.
    pub is_close: bool,
    pub heading_level: Option<usize>,
}

struct Line {
    piece: Piece,
    has_cells: bool,
}

pub struct Layout<'a> {
    pub vocabulary: &'a Vocabulary,
    pub body_size: f32,
    pub blocks: Vec<Block>,
}

impl Layout<'_> {
    pub fn add_region(&mut self, rows: Vec<Row>) {
        let rows: Vec<_> = rows.into_iter().map(cells).collect();
        let (mut rest, mut lines) = (rows.as_slice(), Vec::new());
        while !rest.is_empty() {
            let (table, count) = table_at(rest, self.vocabulary);
            let (taken, after) = rest.split_at_checked(count.max(1)).unwrap_or((rest, &[]));
            if let Some(table) = table {
                self.add_lines(&std::mem::take(&mut lines));
                self.blocks.push(Block::Table(table));
            } else {
                lines.extend(taken.iter().cloned().filter_map(line_of));
            }
            rest = after;
        }
        self.add_lines(&lines);
    }

    fn add_lines(&mut self, lines: &[Line]) {
        let widest_drop = usual_drop(lines) * 1.2;
        let is_close = |above: &Line, below: &Line| {
            let (above, below) = (&above.piece, &below.piece);
            (above.size - below.size).abs() < above.size * 0.1
                && below.baseline - above.baseline < above.size * widest_drop
        };
        for (group_index, group) in lines.chunk_by(is_close).enumerate() {
            let margin = group.iter().map(|line| line.piece.right).fold(f32::MIN, f32::max);
            let is_running_text = group.iter().filter(|line| margin - line.piece.right < line.piece.size).count() > 2;
            let mut above: Option<&Line> = None;
            for line in group {
                let piece = &line.piece;
                let goes_on = match above {
                    Some(above) => self.wraps(above, line, margin, is_running_text),
                    None => group_index == 0 && self.is_left_open(line),
                };
                match self.blocks.last_mut() {
                    Some(Block::Paragraph(last)) if goes_on => {
                        last.is_bold &= piece.is_bold;
                        self.vocabulary.join(&mut last.text, piece.text.clone());
                    }
                    _ => self.blocks.push(Block::Paragraph(Paragraph {
                        text: piece.text.clone(),
                        size: piece.size,
                        is_bold: piece.is_bold,
                        is_close: above.is_some_and(|above| above.piece.left > piece.left - piece.size / 2.0),
                        heading_level: None,
                    })),
                }
                above = Some(line);
            }
        }
    }

    /// Whether the line above ended only because it was full.
    fn wraps(&self, above: &Line, below: &Line, margin: f32, is_running_text: bool) -> bool {
        let first_word = below.piece.text.as_str().split(' ').next().unwrap_or_default();
        let may_be_in_sentence = first_word.starts_with('[') && !is_bullet(first_word);
        if above.has_cells || below.has_cells || is_marker(first_word) && !may_be_in_sentence {
            return false;
        }
        let (above, below) = (&above.piece, &below.piece);
        let is_small = first_word.starts_with(char::is_lowercase);
        if above.size > self.body_size * 1.15
            && !first_word.starts_with(char::is_numeric)
            && above.width() > above.size * 12.0
        {
            return true;
        }
        let needed = if first_word.starts_with(is_unspaced) { 1.5 } else { first_word.chars().map(width).sum() };
        let is_full = above.right + (needed * 1.2 + 0.5) * above.size > margin;
        let ends_sentence = above.text.as_str().ends_with(['.', '!', '?', ':', '。']);
        let starts_anew = ends_sentence && (below.left - above.left > above.size * 0.6 || is_marker(first_word));
        let length = above.width() / above.size;
        let has_no_case = first_word.starts_with(|it: char| it.is_alphabetic() && !it.is_uppercase());
        let is_prose = length > LONG_LINE || length > 7.0 && (is_running_text || has_no_case);
        let is_mid_sentence = is_small || above.text.as_str().ends_with('-');
        is_full && (is_mid_sentence && length > 5.0 || is_prose && !starts_anew && above.is_bold == below.is_bold)
    }

    /// Whether the line finishes a sentence from the foot of the column before.
    fn is_left_open(&self, line: &Line) -> bool {
        let Some(Block::Paragraph(last)) = self.blocks.last() else { return false };
        let (before, after) = (last.text.as_str(), line.piece.text.as_str());
        let is_letter = |letter: char| is_unspaced(letter) && letter.is_alphabetic();
        let goes_on = after.starts_with(char::is_lowercase) && !before.ends_with(['.', '!', '?', ':'])
            || after.starts_with(is_letter) && before.ends_with(is_letter);
        goes_on && !line.has_cells && before.len() > 40 && (last.size - line.piece.size).abs() < last.size * 0.05
    }
}

/// A bullet or a number before some words is no cell of its own.
fn cells(row: Row) -> Row {
    let row = joined(row, is_one_phrase);
    if is_stretched(&row) {
        return joined(row, |_, _| true);
    }
    let is_pair = row.len() == 2;
    joined(row, |one, next| {
        let (marker, gap) = (one.text.as_str(), one.gap_to(next));
        let is_section = one.is_bold && marker.len() < 9 && marker.chars().all(|it| it.is_ascii_digit() || it == '.');
        let is_item = is_marker(marker) || is_section;
        gap < 3.0 && next.text.as_str().starts_with(char::is_alphabetic) && (is_bullet(marker) || is_pair && is_item)
    })
}

/// Whether the row is a justified line, whose spaces are wide but all alike.
fn is_stretched(row: &Row) -> bool {
    let gaps = || row.iter().zip(row.iter().skip(1)).map(|(one, next)| one.gap_to(next));
    let (narrowest, widest) = (gaps().fold(f32::MAX, f32::min), gaps().fold(0.0, f32::max));
    let is_word =
        |piece: &&Piece| piece.text.as_str().starts_with(char::is_lowercase) && !piece.text.as_str().contains(' ');
    row.len() > 2 && widest < 6.0 && widest - narrowest < 0.04 && row.iter().filter(is_word).count() * 2 >= row.len()
}

fn line_of(row: Row) -> Option<Line> {
    let mut cells = joined(row, |one, next| one.gap_to(next) < WIDEST_JUSTIFIED_SPACE).into_iter();
    let (mut piece, has_cells) = (cells.next()?, cells.len() > 0);
    for cell in cells {
        piece.right = cell.right;
        piece.is_bold &= cell.is_bold;
        piece.text.append(" | ", cell.text);
    }
    Some(Line { has_cells: has_cells || piece.text.as_str().contains(LEADER), piece })
}

/// From one line of a paragraph to the next. The gaps between paragraphs are wider, so a low one is taken.
fn usual_drop(lines: &[Line]) -> f32 {
    let pairs = lines.iter().zip(lines.iter().skip(1));
    let drops = pairs.map(|(above, below)| (below.piece.baseline - above.piece.baseline) / above.piece.size);
    let mut drops: Vec<_> = drops.filter(|drop| (0.9..2.5).contains(drop)).collect();
    drops.sort_by(f32::total_cmp);
    drops.get(drops.len() / 3).map_or(1.2, |drop| drop.max(1.15))
}
