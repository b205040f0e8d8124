//! An xlsx file as rows of text.
//!
//! xls and ods are refused: calamine reads them only as whole rectangles, so a tiny file could use up all memory.

mod html;
mod survey;
mod value;

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use serde::{Deserialize, Serialize};

pub use html::html_of_sheets;

use crate::html::is_figure;
use crate::kind::{is_locked_office_file, is_other_workbook};

const MAX_CELLS: usize = 2_000_000;
/// Many cells can share one long text.
const MAX_TEXT_BYTES: usize = 64 << 20;
const MAX_TITLE_ROWS: usize = 10;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// All of one length, without the rows and columns that are wholly empty.
    pub rows: Vec<Vec<String>>,
}

enum Refusal {
    Locked,
    OtherFormat,
    Damaged,
    TooManyCells,
    TooLarge,
}

/// What the sheets read so far have used.
#[derive(Default)]
struct Used {
    cells: usize,
    text_bytes: usize,
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    read(bytes).map_err(|refusal| match refusal {
        Refusal::Locked => "the file is locked with a password; ask for a copy that is saved without one".into(),
        Refusal::OtherFormat => "the workbook is an xls, xlsb or ods file; save or export it as xlsx or CSV".into(),
        Refusal::Damaged => "the workbook is damaged or cut short; download it again, or export it as CSV".into(),
        Refusal::TooManyCells => format!("the workbook has over {MAX_CELLS} cells; export a part of it, or use CSV"),
        Refusal::TooLarge => "the workbook is too large once unpacked; export a part of it, or use CSV".into(),
    })
}

impl Sheet {
    /// How many of the first rows are titles or notes above the table. The row after them is its header.
    pub fn title_rows(&self) -> usize {
        let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
        let widest = self.rows.iter().take(MAX_TITLE_ROWS * 2).map(filled).max().unwrap_or(0);
        let is_title = |row: &&Vec<String>| filled(row) * 2 <= widest;
        let count = self.rows.iter().take(MAX_TITLE_ROWS + 1).take_while(is_title).count();
        let has_header_next = self.rows.get(count).is_some_and(|row| !row.iter().any(|cell| is_figure(cell)));
        if count <= MAX_TITLE_ROWS && has_header_next {
            return count;
        }
        // A narrow row may then be the header itself, unless it is a lone cell that a fuller row follows.
        let lone = self.rows.iter().take(MAX_TITLE_ROWS).take_while(|row| filled(row) == 1).count();
        if widest > 2 && lone < MAX_TITLE_ROWS { lone } else { 0 }
    }
}

fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Refusal> {
    if is_locked_office_file(bytes) {
        return Err(Refusal::Locked);
    }
    if is_other_workbook(bytes) {
        return Err(Refusal::OtherFormat);
    }
    survey::check(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| Refusal::Damaged)?;
    let listed = workbook.sheets_metadata().to_vec();
    if listed.is_empty() {
        return Err(Refusal::Damaged);
    }
    let mut used = Used::default();
    let worksheets = listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets
        .map(|sheet| {
            let rows = read_rows(&mut workbook, &sheet.name, &mut used)?;
            Ok(Sheet { name: sheet.name, is_hidden: sheet.visible != SheetVisible::Visible, rows })
        })
        .collect()
}

fn read_rows(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str, used: &mut Used) -> Result<Vec<Vec<String>>, Refusal> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(|_| Refusal::Damaged)?;
    let formats: Vec<_> = reader.styles().iter().map(value::Format::of).collect();
    let (mut cells, mut columns) = (Vec::new(), BTreeSet::new());
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(|_| Refusal::Damaged)? {
        let text = value::text(cell.get_value(), formats.get(style).copied().unwrap_or_default());
        used.text_bytes += text.len();
        if used.text_bytes > MAX_TEXT_BYTES {
            return Err(Refusal::TooLarge);
        }
        if !text.trim().is_empty() {
            columns.insert(cell.get_position().1);
            cells.push((cell.get_position(), text));
        }
        if used.cells + cells.len() > MAX_CELLS {
            return Err(Refusal::TooManyCells);
        }
    }
    cells.sort_by_key(|&(position, _)| position);
    let columns: Vec<u32> = columns.into_iter().collect();
    let mut rows = Vec::new();
    for filled in cells.chunk_by_mut(|(one, _), (next, _)| one.0 == next.0) {
        used.cells += columns.len();
        if used.cells > MAX_CELLS {
            return Err(Refusal::TooManyCells);
        }
        let mut row = vec![String::new(); columns.len()];
        for ((_, column), text) in filled {
            if let Some(place) = columns.binary_search(column).ok().and_then(|index| row.get_mut(index)) {
                *place = std::mem::take(text);
            }
        }
        rows.push(row);
    }
    Ok(rows)
}
