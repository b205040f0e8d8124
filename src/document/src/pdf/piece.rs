//! Pieces, each a line of one column or of one cell, and the rows that they form.
//!
//! Here and in the rest of the layout, a distance is judged against the size of the text.

use super::text::Text;

/// Narrower than the gap between two columns, and wider than most spaces.
const WIDEST_SPACE: f32 = 0.8;
const NARROWEST_SPACE: f32 = 0.12;
/// More than an accent or kerning goes back.
pub const OVERLAP: f32 = -0.7;

#[derive(Clone, Debug)]
pub struct Piece {
    pub text: Text,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub is_bold: bool,
    /// Whether it is a cell of its own however close it is to the piece before.
    pub starts_cell: bool,
    /// When it was drawn. Most files draw in the order in which they are read.
    pub order: usize,
}

/// The pieces on one baseline, from left to right.
pub type Row = Vec<Piece>;

impl Piece {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn gap_to(&self, next: &Self) -> f32 {
        (next.left - self.right) / self.size.max(next.size)
    }

    pub fn absorb(&mut self, next: Self) {
        let gap = self.gap_to(&next);
        // A power or a footnote's mark must not become one more digit of a number.
        let is_raised_digit = self.baseline - next.baseline > self.size * 0.2
            && next.size < self.size * 0.9
            && self.text.as_str().ends_with(char::is_numeric)
            && next.text.as_str().starts_with(|it: char| it.is_numeric() || it == '−');
        // The wider part decides, so that neither a footnote's mark nor a large first letter does.
        if next.width() > self.width() {
            (self.baseline, self.size) = (next.baseline, next.size);
        }
        self.is_bold &= next.is_bold;
        (self.right, self.order) = (self.right.max(next.right), self.order.min(next.order));
        match gap {
            ..OVERLAP | WIDEST_SPACE.. => self.text.append(" ", next.text),
            NARROWEST_SPACE.. => self.text.append_word(next.text),
            _ => self.text.append(if is_raised_digit { "^" } else { "" }, next.text),
        }
    }

    /// Text is drawn twice for a shadow, or to look bold.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let shift = (self.left - other.left).abs().max((self.baseline - other.baseline).abs());
        shift < self.size * 0.15 && self.text.as_str() == other.text.as_str()
    }
}

/// From the top down.
pub fn rows(mut pieces: Vec<Piece>) -> Vec<Row> {
    pieces.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let mut rows = Vec::<Row>::new();
    for piece in pieces {
        let is_level = |first: &Piece| piece.baseline - first.baseline < piece.size.min(first.size) * 0.45;
        match rows.last_mut() {
            Some(row) if row.first().is_some_and(is_level) => row.push(piece),
            _ => rows.push(vec![piece]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by(|one, other| one.left.total_cmp(&other.left)));
    rows
}

/// Joins the neighbours in a row for which `belong` holds.
pub fn joined(row: Row, belong: impl Fn(&Piece, &Piece) -> bool) -> Row {
    let mut out = Row::new();
    for piece in row {
        match out.last_mut() {
            Some(last) if last.is_copy_of(&piece) => {}
            Some(last) if belong(last, &piece) => last.absorb(piece),
            _ => out.push(piece),
        }
    }
    out
}

pub fn is_one_phrase(one: &Piece, next: &Piece) -> bool {
    one.gap_to(next) < WIDEST_SPACE && !next.starts_cell
}

/// From baseline to baseline.
pub fn drop_between(above: &[Piece], below: &[Piece]) -> f32 {
    match (above.first(), below.first()) {
        (Some(above), Some(below)) => (below.baseline - above.baseline) / above.size.min(below.size),
        _ => f32::MAX,
    }
}

/// Parts the rows wherever all above was drawn before all below.
pub fn drawn_together(rows: &[Row]) -> Vec<&[Row]> {
    let mut earliest_below = vec![usize::MAX];
    for row in rows.iter().skip(1).rev() {
        let so_far = earliest_below.last().copied().unwrap_or(usize::MAX);
        earliest_below.push(row.iter().map(|piece| piece.order).fold(so_far, usize::min));
    }
    let (mut groups, mut start, mut latest) = (Vec::new(), 0, 0);
    for (index, (row, &earliest)) in rows.iter().zip(earliest_below.iter().rev()).enumerate() {
        // A field with no words beside it has no place in the order.
        latest = row.iter().map(|piece| piece.order).filter(|&order| order != usize::MAX).fold(latest, usize::max);
        if latest < earliest {
            groups.extend(rows.get(start..=index));
            start = index + 1;
        }
    }
    groups
}

pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
