//! From runs to pieces, each a line of one column or of one cell, and from pieces to rows.
//!
//! Here and in the rest of the layout, a distance is judged against the size of the text.

use super::facts::{Page, levelled};
use super::letters::{is_right_to_left, plain};
use super::links::Links;
use super::text::Text;

/// Narrower than the gap between two columns, and wider than most spaces.
const WIDEST_SPACE: f32 = 0.8;
const NARROWEST_SPACE: f32 = 0.12;
const TURNS: u8 = 5;

#[derive(Clone, Debug)]
pub struct Piece {
    pub text: Text,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub is_bold: bool,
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
        // The wider part decides, so that neither a footnote's mark nor a large first letter does.
        if next.width() > self.width() {
            (self.baseline, self.size) = (next.baseline, next.size);
        }
        self.is_bold &= next.is_bold;
        (self.right, self.order) = (self.right.max(next.right), self.order.min(next.order));
        match gap {
            WIDEST_SPACE.. => self.text.append(" ", next.text),
            NARROWEST_SPACE.. => self.text.append_word(next.text),
            _ => self.text.append("", next.text),
        }
    }

    fn leads_into(&self, next: &Self) -> bool {
        (-0.7..WIDEST_SPACE).contains(&self.gap_to(next))
            && (self.baseline - next.baseline).abs() < self.size.max(next.size) * 0.55
    }

    /// Text is drawn twice for a shadow, or to look bold.
    fn is_copy_of(&self, other: &Self) -> bool {
        let shift = (self.left - other.left).abs().max((self.baseline - other.baseline).abs());
        shift < self.size * 0.15 && self.text.as_str() == other.text.as_str()
    }
}

/// The page's pieces for each way in which its text runs, the commonest way first. Each lot is turned level.
pub fn pieces_by_turn(page: &Page, links: &mut Links) -> Vec<Vec<Piece>> {
    let mut lots: Vec<_> = (0..TURNS).map(|turn| pieces(page, turn, links)).collect();
    lots.sort_by_cached_key(|lot| std::cmp::Reverse(lot.iter().map(|piece| piece.text.as_str().len()).sum::<usize>()));
    lots
}

fn pieces(page: &Page, turn: u8, links: &mut Links) -> Vec<Piece> {
    let mut pieces = Vec::<Piece>::new();
    let runs = || page.runs.iter().filter(|run| run.turn == turn && !run.text.trim().is_empty());
    let count = |is_kind: fn(char) -> bool| runs().flat_map(|run| run.text.chars()).filter(|&it| is_kind(it)).count();
    let is_mirrored = count(is_right_to_left) * 2 > count(char::is_alphabetic);
    for (order, run) in runs().enumerate() {
        let (left, baseline) = levelled(run.x, run.y, turn);
        let (text, size) = (Text::new(&plain(run.text.trim()), None), run.size.max(1.0));
        let mut piece = Piece { text, left, right: left + run.length, baseline, size, is_bold: run.bold > 0, order };
        piece.text = links.apply(&piece, turn);
        match pieces.last_mut() {
            Some(last) if last.is_copy_of(&piece) => {}
            Some(last) if !is_mirrored && last.leads_into(&piece) => last.absorb(piece),
            _ => pieces.push(piece),
        }
    }
    if turn == 0 {
        add_fields(page, &mut pieces);
    }
    if is_mirrored {
        pieces.iter_mut().for_each(|piece| (piece.left, piece.right) = (-piece.right, -piece.left));
    }
    pieces
}

/// Each value goes on the baseline of the nearest words beside it, as if drawn with them.
fn add_fields(page: &Page, pieces: &mut Vec<Piece>) {
    const MAX_LABELS: usize = 2000;
    let labels = pieces.len().min(MAX_LABELS);
    for field in &page.fields {
        let area = field.area;
        let first_line = area.top + 2.0..area.bottom.min(area.top + 24.0) + 2.0;
        let distance = |piece: &Piece| (area.left - piece.right).abs().min((piece.left - area.right).abs());
        let beside = pieces.iter().take(labels).filter(|piece| first_line.contains(&piece.baseline));
        let label = beside.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let alone = (first_line.end - 5.0, 9.0, usize::MAX);
        let (baseline, size, order) = label.map_or(alone, |label| (label.baseline, label.size, label.order));
        let text = Text::new(&plain(&field.text), None);
        // Inset, so that a space parts it from its label.
        let left = area.left + 2.0;
        let right = (left + field.text.chars().count() as f32 * size / 2.0).min(area.right - 2.0).max(left);
        pieces.push(Piece { text, left, right, baseline, size, is_bold: false, order });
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
    one.gap_to(next) < WIDEST_SPACE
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
