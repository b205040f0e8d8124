//! Cuts a page into the regions that are read one after another.
//!
//! A gap that runs down through many rows parts either columns of text or those of a table, whose rows must stay whole.
//! The order of drawing tells most of them apart: a table is drawn across the gap, and text down each side of it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::letters::is_unspaced;
use super::piece::{Piece, Row, drawn_together, drop_between, median, rows};
use crate::html::is_figure;

const MAX_CUTS: usize = 24;
/// Bounds the time that a page with a vast number of pieces takes.
const MAX_PIECES_TIMES_CUTS: usize = 20_000;
const MAX_GUTTERS_TRIED: usize = 16;
/// Lines of text are at least this wide, and most cells are not.
const TEXT_WIDTH: f32 = 9.0;
/// Taller than a table's row.
const MANY_LINES: usize = 10;

struct Cut {
    /// Where the right side begins.
    x: f32,
    rows: Range<usize>,
}

pub fn regions(pieces: Vec<Piece>) -> Vec<Vec<Row>> {
    let max_cuts = MAX_CUTS.min(MAX_PIECES_TIMES_CUTS / pieces.len().max(1));
    let (mut waiting, mut regions, mut cuts) = (vec![pieces], Vec::new(), 0);
    while let Some(pieces) = waiting.pop() {
        let rows = rows(pieces);
        let Some(cut) = (cuts < max_cuts).then(|| best_cut(&rows)).flatten() else {
            regions.extend(Some(rows).filter(|rows| !rows.is_empty()));
            continue;
        };
        cuts += 1;
        let [mut above, mut left, mut right, mut below] = [const { Vec::new() }; 4];
        for (index, row) in rows.into_iter().enumerate() {
            for piece in row {
                match index {
                    _ if index < cut.rows.start => above.push(piece),
                    _ if index >= cut.rows.end => below.push(piece),
                    _ if is_right_of(cut.x, &piece) => right.push(piece),
                    _ => left.push(piece),
                }
            }
        }
        waiting.extend([below, right, left, above]);
    }
    regions
}

fn is_right_of(x: f32, piece: &Piece) -> bool {
    piece.left > x - piece.size * 0.6
}

/// The places at which the most pieces begin.
fn gutters(rows: &[Row]) -> Vec<f32> {
    let mut counts = BTreeMap::<i32, usize>::new();
    rows.iter().flatten().for_each(|piece| *counts.entry(piece.left.round() as i32).or_default() += 1);
    let mut edges: Vec<_> = counts.into_iter().skip(1).collect();
    edges.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    edges.iter().take(MAX_GUTTERS_TRIED).map(|&(x, _)| x as f32).collect()
}

fn best_cut(rows: &[Row]) -> Option<Cut> {
    let mut cuts = Vec::new();
    for x in gutters(rows) {
        let crosses = |piece: &Piece| !is_right_of(x, piece) && piece.right > x + piece.size * 0.6;
        let mut start = 0;
        for clear in rows.split(|row| row.iter().any(crosses)) {
            let body = without_margins(clear);
            let body_rows = clear.get(body.clone()).unwrap_or_default();
            let is_text = Sides::of(body_rows, x).is_text_drawn_across();
            let mut at = start + body.start;
            for group in if is_text { vec![body_rows] } else { drawn_together(body_rows) } {
                if is_text || Sides::of(group, x).is_text_drawn_down() {
                    cuts.push(Cut { x, rows: at..at + group.len() });
                }
                at += group.len();
            }
            start += clear.len() + 1;
        }
    }
    cuts.into_iter().max_by(|one, other| one.rows.len().cmp(&other.rows.len()).then(other.x.total_cmp(&one.x)))
}

/// Leaves out a first or last row that stands apart, as a page's header and footer do.
fn without_margins(rows: &[Row]) -> Range<usize> {
    let is_apart = |above: &Row, below: &Row| drop_between(above, below) > 2.3;
    let has_header = matches!(rows, [first, second, _, ..] if is_apart(first, second));
    let has_footer = matches!(rows, [.., _, before, last] if is_apart(before, last));
    usize::from(has_header)..rows.len() - usize::from(has_footer)
}

/// Some rows as a gutter parts them.
#[derive(Default)]
struct Sides<'a> {
    /// The piece next to the gutter, from each row that has one on that side.
    left: Vec<&'a Piece>,
    right: Vec<&'a Piece>,
    shared_rows: usize,
    /// How often the drawing goes from one side to the other.
    crossings: usize,
}

impl<'a> Sides<'a> {
    fn of(rows: &'a [Row], x: f32) -> Self {
        let mut sides = Self::default();
        for row in rows {
            let left = row.iter().rfind(|piece| !is_right_of(x, piece));
            let right = row.iter().find(|piece| is_right_of(x, piece));
            sides.shared_rows += usize::from(left.is_some() && right.is_some());
            sides.left.extend(left);
            sides.right.extend(right);
        }
        let mut drawn: Vec<_> = rows.iter().flatten().map(|piece| (piece.order, is_right_of(x, piece))).collect();
        drawn.sort_unstable();
        drawn.dedup_by_key(|&mut (_, is_right)| is_right);
        sides.crossings = drawn.len().saturating_sub(1);
        sides
    }

    fn narrower_width(&self) -> f32 {
        let width = |side: &[&Piece]| median(side.iter().map(|piece| piece.width() / piece.size));
        width(&self.left).min(width(&self.right))
    }

    fn is_text_drawn_down(&self) -> bool {
        let (fewer, more) = (self.left.len().min(self.right.len()), self.left.len().max(self.right.len()));
        if fewer == 0 || self.crossings > 2 + more / 12 {
            return false;
        }
        // Formulas and lists make many of a column's lines short.
        let has_prose = |side: &[&Piece]| side.iter().any(|it| goes_on(it) && it.width() > it.size * TEXT_WIDTH * 2.0);
        if self.narrower_width() >= TEXT_WIDTH || has_prose(&self.left) && has_prose(&self.right) {
            return more >= 4 || fewer >= 2 && self.left.iter().any(|piece| goes_on(piece));
        }
        // Some tables and most filled-in forms are drawn a column at a time too, but their sides pair up.
        let figures = self.right.iter().filter(|piece| is_figure(piece.text.as_str())).count();
        let is_paired =
            self.shared_rows * 10 >= more * 9 || self.shared_rows == fewer && figures * 2 > self.right.len();
        fewer >= MANY_LINES && !is_paired
    }

    fn is_text_drawn_across(&self) -> bool {
        let is_prose =
            |side: &[&Piece]| side.len() >= 4 && side.iter().filter(|it| goes_on(it)).count() * 2 > side.len();
        self.crossings * 2 > self.left.len().min(self.right.len()) * 3
            && self.narrower_width() >= TEXT_WIDTH * 1.2
            && is_prose(&self.left)
            && is_prose(&self.right)
    }
}

/// Whether the piece may begin in the middle of a sentence.
fn goes_on(piece: &Piece) -> bool {
    let text = piece.text.as_str();
    text.starts_with(char::is_lowercase) && text.contains(' ')
        || text.starts_with(is_unspaced) && text.contains(['。', '、', '，'])
}
