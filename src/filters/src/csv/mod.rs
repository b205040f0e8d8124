//! `csv`: a table as people really save it, into rows with named columns.

mod header;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use header::Records;

use crate::error::{Result, fail};

/// In a tie the earlier wins, since a comma is the likeliest to be part of a value.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
const SAMPLED_ROWS: usize = 200;
const MAX_CELLS: usize = 2_000_000;
/// Follows the text, to tell whether a quote is still open there.
const END_MARK: &str = "\u{1}";

pub struct Row {
    line: usize,
    /// Without the empty ones at the end.
    cells: Vec<String>,
    /// With them.
    width: usize,
}

impl Row {
    pub fn new(line: usize, mut cells: Vec<String>) -> Self {
        let width = cells.len();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Self { line, cells, width }
    }
}

/// Reads the value of `--delimiter`.
pub fn separator(word: &str) -> Result<u8, &'static str> {
    match word.as_bytes() {
        br"\t" | b"tab" => Ok(b'\t'),
        [only] => Ok(*only),
        _ => Err(r"give one character, such as ';' or '\t'"),
    }
}

/// The rows that hold anything.
pub fn parse(text: &str, separator: Option<u8>) -> Result<Vec<Row>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // Excel's way to name the separator. The line stays, empty, so that the others keep their numbers.
    let (first, _) = text.split_once('\n').unwrap_or_default();
    let (stated, text) = match first.trim_matches('"').to_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', stated] => (Some(*stated), text.strip_prefix(first).unwrap_or_default()),
        _ => (None, text.as_str()),
    };
    let separator = separator.or(stated).unwrap_or_else(|| likeliest_separator(text));
    let (mut rows, mut count) = (Vec::new(), 0);
    for row in rows_of(&format!("{text}\n{END_MARK}"), separator) {
        count += row.cells.len();
        if count > MAX_CELLS {
            fail!("the table has over {MAX_CELLS} cells; split it with head and tail");
        }
        rows.push(row);
    }
    match rows.pop() {
        Some(last) if last.cells != [END_MARK] => {
            fail!("line {}: a quote is opened and never closed; a quote within a value is written twice", last.line)
        }
        _ => Ok(rows),
    }
}

fn rows_of(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    let records = reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = records.into_records().map_while(Result::ok).map(|record| {
        // A record's position is that of any empty lines before it.
        let (line, start) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let empty_lines = text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        Row::new(line + empty_lines, record.iter().map(value_of).collect())
    });
    // Text that is copied from a chat has a fence around it.
    rows.filter(|row| !row.cells.is_empty() && !matches!(&row.cells[..], [only] if only.starts_with("```")))
}

/// Without the apostrophe that keeps a spreadsheet from running it, or the `="…"` that keeps its leading zeros.
fn value_of(cell: &str) -> String {
    let cell = cell.trim();
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']));
    let wrapped = || cell.strip_prefix("=\"")?.strip_suffix('"').filter(|inner| !inner.contains('"'));
    guarded.or_else(wrapped).unwrap_or(cell).to_owned()
}

/// The one that gives the most rows the same number of columns.
fn likeliest_separator(text: &str) -> u8 {
    let evenness = |separator: &u8| {
        let rows: Vec<_> = rows_of(text, *separator).take(SAMPLED_ROWS).collect();
        let split = rows.iter().filter(|row| row.width > 1).count();
        let even = commonest(rows.iter().map(|row| row.width).filter(|width| *width > 1)).map_or(0, |(count, _)| count);
        // One column stays one, although a few of its values hold the character.
        if split * 2 >= rows.len() { even + split } else { 0 }
    };
    SEPARATORS.into_iter().rev().max_by_key(evenness).filter(|best| evenness(best) > 0).unwrap_or(b',')
}

/// How often the commonest number comes, and which it is. In a tie it is the largest.
fn commonest(numbers: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = HashMap::new();
    numbers.for_each(|number| *counts.entry(number).or_default() += 1);
    counts.into_iter().map(|(number, count)| (count, number)).max()
}
