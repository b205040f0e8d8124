//! Finds the rows whose cells line up.

use super::hyphens::Vocabulary;
use super::piece::{Piece, Row, drawn_together, drop_between};
use super::text::Text;
use crate::html::is_figure;

const MAX_COLUMNS: usize = 60;
const MAX_ROW_DROP: f32 = 4.0;
/// The lines of one cell are no further apart.
const MAX_LINE_DROP: f32 = 1.5;
const MAX_LINES_IN_CELL: usize = 12;

pub struct Table {
    pub rows: Vec<Vec<Text>>,
    pub has_header: bool,
}

/// The left and right edge of each column, in order.
#[derive(Clone, Default)]
struct Columns(Vec<(f32, f32)>);

impl Columns {
    fn index_of(&self, cell: &Piece) -> usize {
        self.0.partition_point(|&(_, right)| right < cell.left)
    }

    /// None if a cell would join two columns, or share one with another cell.
    fn with(&self, row: &Row) -> Option<Self> {
        let mut wider = self.clone();
        let mut previous = None;
        for cell in row {
            let index = wider.index_of(cell);
            let touched = wider.0.iter().skip(index).take_while(|&&(left, _)| left <= cell.right).count();
            match wider.0.get_mut(index) {
                _ if touched > 1 || previous == Some(index) => return None,
                Some(column) if touched == 1 => *column = (column.0.min(cell.left), column.1.max(cell.right)),
                _ => wider.0.insert(index, (cell.left, cell.right)),
            }
            previous = Some(index);
            if wider.0.len() > MAX_COLUMNS {
                return None;
            }
        }
        Some(wider)
    }

    /// A title that is set to the left over figures that are set to the right makes two columns of one.
    fn join_titles_to_figures(&mut self, rows: &[Row]) {
        let used = |rows: &[Row], index| rows.iter().flatten().any(|cell| self.index_of(cell) == index);
        let Some((header, body)) = rows.split_at_checked(1) else { return };
        let uses: Vec<_> = (0..self.0.len()).map(|index| (used(header, index), used(body, index))).collect();
        for (index, pair) in uses.windows(2).enumerate().rev() {
            if pair == [(true, false), (false, true)]
                && let Some([title, figures]) = self.0.get_mut(index..index + 2)
            {
                title.1 = figures.1;
                self.0.remove(index + 1);
            }
        }
    }
}

/// How many of the first rows line up, and their table if they are one.
pub fn table_at(rows: &[Row], vocabulary: &Vocabulary) -> (Option<Table>, usize) {
    let (columns, count) = extent(rows).unwrap_or_default();
    (rows.get(..count).and_then(|rows| table_of(rows, columns, vocabulary)), count)
}

fn table_of(rows: &[Row], mut columns: Columns, vocabulary: &Vocabulary) -> Option<Table> {
    let widest_gap = |row: &Row| row.iter().zip(row.iter().skip(1)).map(|(a, b)| a.gap_to(b)).fold(0.0, f32::max);
    let full_rows = rows.iter().filter(|row| row.len() > 1).count();
    // The wide spaces of two justified lines can line up by chance.
    let are_spaces = rows.iter().all(|row| widest_gap(row) < 2.0)
        && rows.iter().filter(|row| row.len() == columns.0.len()).count() < 2;
    if full_rows < 2 || are_spaces {
        return None;
    }
    columns.join_titles_to_figures(rows);
    let mut records = Vec::<Vec<Text>>::new();
    let mut above: Option<&Row> = None;
    for lines in records_of(rows, &columns) {
        let goes_on = above.zip(lines.first()).is_some_and(|(above, line)| is_rest_of(above, line, &columns));
        if !goes_on {
            records.push(vec![Text::default(); columns.0.len()]);
        }
        for cell in lines.iter().flatten() {
            vocabulary.join(records.last_mut()?.get_mut(columns.index_of(cell))?, cell.text.clone());
        }
        above = lines.last();
    }
    let is_bold = |row: Option<&Row>| row.is_some_and(|row| row.iter().all(|cell| cell.is_bold));
    let has_header = is_bold(rows.first()) && !rows.iter().all(|row| is_bold(Some(row))) || heads_figures(&records);
    Some(Table { rows: records, has_header })
}

fn extent(rows: &[Row]) -> Option<(Columns, usize)> {
    let mut columns = Columns::default().with(rows.first().filter(|row| row.len() > 1)?)?;
    let (mut kept, mut lone_rows) = ((columns.clone(), 1), 0);
    for (index, (above, row)) in rows.iter().zip(rows.iter().skip(1)).enumerate() {
        let drop = drop_between(above, row);
        let Some(wider) = columns.with(row).filter(|_| drop < MAX_ROW_DROP) else { break };
        let is_lone = row.len() == 1;
        lone_rows = if is_lone { lone_rows + 1 } else { 0 };
        let is_title = row.first().zip(above.first()).is_some_and(|(it, above)| is_lone && it.size > above.size * 1.12);
        let is_stray = is_lone && (wider.0.len() > columns.0.len() && drop > MAX_LINE_DROP || drop > 2.8);
        let is_header = row.len() > columns.0.len() && !row.iter().any(|cell| is_figure(cell.text.as_str()));
        let starts_another =
            is_header && index > 0 && drop > MAX_LINE_DROP && (above.len() == 1 || row.iter().all(|it| it.is_bold));
        if lone_rows > MAX_LINES_IN_CELL || is_title || is_stray || starts_another {
            break;
        }
        columns = wider;
        // A lone cell at the end is the table's only as the rest of a cell above.
        let latest_above = above.iter().map(|cell| cell.order).max();
        let was_drawn_with_above = row.iter().all(|cell| Some(cell.order) < latest_above);
        if !is_lone || kept.1 == index + 1 && (was_drawn_with_above || is_rest_of(above, row, &columns)) {
            kept = (columns.clone(), index + 2);
        }
    }
    Some(kept)
}

/// The lines of each of the table's rows. A cell's lines are drawn before the next cell, and so hold a row together.
fn records_of<'a>(rows: &'a [Row], columns: &Columns) -> Vec<&'a [Row]> {
    let groups = drawn_together(rows);
    let is_one_record = |lines: &[Row]| {
        let figures = lines.iter().flatten().filter(|cell| is_figure(cell.text.as_str()));
        let mut places: Vec<_> = figures.map(|cell| columns.index_of(cell)).collect();
        places.sort_unstable();
        let is_stacked = places.chunk_by(usize::eq).any(|same| same.len() > 1);
        let is_full = lines.iter().all(|line| line.len() == columns.0.len());
        lines.len() <= MAX_LINES_IN_CELL && groups.len() > 1 && !is_stacked && !(is_full && lines.len() > 2)
    };
    groups.iter().flat_map(|lines| lines.chunks(if is_one_record(lines) { lines.len().max(1) } else { 1 })).collect()
}

fn is_rest_of(above: &Row, line: &Row, columns: &Columns) -> bool {
    drop_between(above, line) < MAX_LINE_DROP
        && line.len() * 2 <= columns.0.len()
        && line.iter().all(|cell| columns.index_of(cell) > 0 && !is_figure(cell.text.as_str()))
}

/// Whether the first row has only words, and one of them stands over nothing but figures.
fn heads_figures(records: &[Vec<Text>]) -> bool {
    let Some((first, rest)) = records.split_first() else { return false };
    let is_over_figures = |column: usize| {
        let mut below = rest.iter().filter_map(|row| row.get(column)).map(Text::as_str).filter(|it| !it.is_empty());
        below.next().is_some_and(is_figure) && below.all(is_figure)
    };
    !first.iter().any(|cell| is_figure(cell.as_str()))
        && first.iter().enumerate().any(|(column, cell)| !cell.as_str().is_empty() && is_over_figures(column))
}
