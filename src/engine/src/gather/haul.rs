//! The rows that have been gathered so far.

use std::collections::BTreeMap;
use std::rc::Rc;

use domshell_session::error::{Error, Result};
use domshell_tree::records;
use domshell_tree::view::Table;

use super::drawing::Drawing;
use super::row::{Content, Row, State};
use super::stitch;

/// Cells that start this near each other are in one column.
const SAME_COLUMN: i32 = 6;
/// What a record counts as towards the limit on cells.
const CELLS_A_RECORD: usize = 10;

#[derive(Default)]
pub struct Haul {
    /// No more rows are wanted.
    limit: Option<usize>,
    /// The limit counts the headers too.
    pub counts_headers: bool,
    caption: String,
    head: Vec<Content>,
    foot: Vec<Content>,
    /// Those of earlier pages.
    earlier: Vec<Content>,
    pub(super) rows: Vec<Row>,
    /// The next rows are on another page, though they may repeat the last of this one.
    pub(super) is_turned: bool,
    declared: Option<usize>,
    /// The one that `rows` were read in.
    document: String,
    /// In cells and in bytes.
    size: (usize, usize),
}

impl Haul {
    pub fn new(limit: Option<usize>, counts_headers: bool) -> Self {
        Self { limit, counts_headers, ..Self::default() }
    }

    /// Of the body's rows.
    pub fn count(&self) -> usize {
        self.earlier.len() + self.rows.len()
    }

    /// Those of them that are within the limit.
    pub(super) fn kept(&self) -> usize {
        let headers = if self.counts_headers { self.head.len() } else { 0 };
        self.limit.map_or(self.count(), |limit| self.count().min(limit.saturating_sub(headers)))
    }

    pub fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.count() + if self.counts_headers { self.head.len() } else { 0 } >= limit)
    }

    /// How many more rows, if there is a limit.
    pub(super) fn wanted(&self) -> Option<usize> {
        self.limit.map(|limit| limit.saturating_sub(self.count()))
    }

    pub(super) fn has_last_declared_row(&self) -> bool {
        self.rows.last().and_then(|row| row.index).zip(self.declared).is_some_and(|(index, all)| index >= all)
    }

    /// How many rows the body is said to have. Only the rows' own numbers tell whether a grid counts its headers.
    pub(super) fn declared(&self) -> Option<usize> {
        let has_first = self.earlier.is_empty() && self.rows.first().is_some_and(|row| row.index == Some(1));
        let unseen_header = self.head.is_empty() && self.rows.first().is_some_and(|row| row.index == Some(2));
        let headers = if has_first { 0 } else { self.head.len() + self.foot.len() + usize::from(unseen_header) };
        self.declared.map(|all| all.saturating_sub(headers))
    }

    /// That number, if more were wanted than have come.
    pub(super) fn missed_total(&self) -> Option<usize> {
        self.declared().filter(|declared| self.count() < *declared && !self.is_full())
    }

    /// Takes note of all but the body.
    pub(super) fn note(&mut self, drawing: &Drawing) {
        let contents = |rows: &[Row]| rows.iter().map(|row| row.content.clone()).collect();
        if self.head.is_empty() {
            (self.head, self.caption) = (contents(&drawing.head), drawing.caption.clone());
        }
        if !drawing.foot.is_empty() {
            self.foot = contents(&drawing.foot);
        }
        self.declared = drawing.declared_rows;
    }

    /// Adds a list that is drawn whole, without the rows that it had before, or that only say that more are coming.
    pub(super) fn add_whole(&mut self, mut drawing: Drawing) -> Result<()> {
        self.note(&drawing);
        while drawing.body.pop_if(|row| row.state == State::Loading).is_some() {}
        let is_same_document = std::mem::replace(&mut self.document, drawing.document().to_owned()) == self.document;
        let junction =
            if self.is_turned { None } else { stitch::junction(&self.rows, &drawing.body, is_same_document) };
        let repeated = match junction {
            Some((staying, repeated)) => {
                for (cells, bytes) in self.rows.drain(staying..).map(|row| size_of(&row)) {
                    self.size = (self.size.0 - cells, self.size.1 - bytes);
                }
                repeated
            }
            None => {
                let repeated = stitch::repeated(&self.rows, &drawing.body);
                self.begin_page();
                repeated
            }
        };
        let fresh = drawing.body.split_off(repeated);
        // They may have new elements and places.
        self.rows.iter_mut().rev().zip(drawing.body.into_iter().rev()).for_each(|(row, again)| *row = again);
        self.extend(fresh)
    }

    pub(super) fn begin_page(&mut self) {
        self.earlier.extend(self.rows.drain(..).map(|row| row.content));
        self.is_turned = false;
    }

    pub(super) fn extend(&mut self, rows: Vec<Row>) -> Result<()> {
        for row in rows {
            let (cells, bytes) = size_of(&row);
            self.size = (self.size.0 + cells, self.size.1 + bytes);
            Table::check_size(self.size.0, self.size.1)
                .map_err(|limit| Error::Failed(format!("{limit}; -n takes a part")))?;
            self.rows.push(row);
        }
        Ok(())
    }

    /// The rows so far, with how many more than the limit there were.
    pub fn into_table(self) -> (Table, usize) {
        let mut body: Vec<_> = self.earlier.into_iter().chain(self.rows.into_iter().map(|row| row.content)).collect();
        let limit = self.limit.unwrap_or(usize::MAX);
        if body.iter().any(|content| matches!(content, Content::Record(_))) {
            let more = body.split_off(limit.min(body.len())).len();
            let record = |content| if let Content::Record(record) = content { Some(record) } else { None };
            return (records::line_up(&body.into_iter().filter_map(record).collect::<Vec<_>>()), more);
        }
        let (header_rows, all) = (self.head.len(), [self.head, body, self.foot].concat());
        let mut table = Table { caption: self.caption, ..Table::squared(lined_up(&all), header_rows) };
        let limit = if self.counts_headers { limit } else { limit.saturating_add(header_rows) };
        let more = table.rows.split_off(limit.min(table.rows.len())).len();
        (table, more)
    }
}

fn size_of(row: &Row) -> (usize, usize) {
    let cells = row.content.cells();
    (if cells.is_empty() { CELLS_A_RECORD } else { cells.len() }, cells.iter().map(|(_, text)| text.len()).sum())
}

/// Without the columns that no row has drawn.
fn lined_up(rows: &[Content]) -> Vec<Vec<Rc<str>>> {
    let cells = || rows.iter().flat_map(Content::cells);
    // What stands in for columns is empty, and starts where a real one may not.
    let is_real = |(column, text): &&(i32, Rc<str>)| !text.is_empty() || column % super::row::COLUMN_STEP == 0;
    let mut places: BTreeMap<i32, usize> = cells().filter(is_real).map(|(column, _)| (*column, 0)).collect();
    let (mut count, mut before) = (0, None);
    for (column, place) in &mut places {
        count += usize::from(before.replace(*column).is_none_or(|before| column.saturating_sub(before) > SAME_COLUMN));
        *place = count - 1;
    }
    let empty = Rc::<str>::default();
    let line = |content: &Content| {
        let mut line = vec![empty.clone(); count];
        for (column, text) in content.cells().iter().filter(|(_, text)| !text.is_empty()) {
            places.get(column).and_then(|place| line.get_mut(*place)).into_iter().for_each(|cell| *cell = text.clone());
        }
        line
    };
    rows.iter().map(line).collect()
}
