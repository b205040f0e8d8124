//! Which row names the columns.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use serde_json::{Map, Value};

use super::{Row, SAMPLED_ROWS, commonest};
use crate::error::{Result, fail};
use crate::wording::quoted;

/// A header further down is named with `--header`.
const MAX_TITLE_ROWS: usize = 30;

pub struct Records {
    names: Vec<String>,
    rows: Vec<Row>,
    /// How many rows stood above the header.
    pub passed_over: usize,
}

impl Records {
    pub fn unnamed(rows: Vec<Row>) -> Self {
        Self { names: unique(&[], widest(&rows)), rows, passed_over: 0 }
    }

    pub fn under_header(mut rows: Vec<Row>, line: Option<NonZeroUsize>) -> Result<Self> {
        let passed_over = match line.map(usize::from) {
            Some(line) => match rows.iter().position(|row| row.line == line) {
                Some(place) => place,
                None => fail!("line {line} starts no row; give --header the line that has the columns' names"),
            },
            None => title_rows(&rows)?,
        };
        let Some(header) = rows.drain(..rows.len().min(passed_over + 1)).next_back() else {
            return Ok(Self::unnamed(rows));
        };
        // A column with no name is still one of the header's, but a value beyond them has shifted its row.
        if let Some(long) = rows.iter().find(|row| row.cells.len() > header.width) {
            fail!(
                "line {} has {} values, and the header on line {} has {}; put a value that holds the separator in \
                 quotes, or give -d or --header",
                long.line,
                long.cells.len(),
                header.line,
                header.width
            );
        }
        Ok(Self { names: unique(&header.cells, widest(&rows)), rows, passed_over })
    }

    pub fn json_lines(self) -> impl Iterator<Item = String> {
        // A table that starts further right has columns with neither name nor value.
        let is_used = |at: usize| {
            self.names.get(at) != Some(&unnamed(at))
                || self.rows.iter().any(|row| row.cells.get(at).is_some_and(|cell| !cell.is_empty()))
        };
        let used: Vec<_> = (0..self.names.len()).map(is_used).collect();
        self.rows.into_iter().map(move |row| {
            let values = row.cells.into_iter().chain(std::iter::repeat(String::new())).map(Value::String);
            let pairs = self.names.iter().cloned().zip(values).zip(&used).filter(|(_, is_used)| **is_used);
            Value::Object(pairs.map(|(pair, _)| pair).collect::<Map<_, _>>()).to_string()
        })
    }
}

fn widest(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or_default()
}

fn unnamed(column: usize) -> String {
    format!("col{}", column + 1)
}

/// At least `count` names, no two alike.
fn unique(titles: &[String], count: usize) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |column: usize| {
        let title = titles.get(column).filter(|title| !title.is_empty());
        let mut name = title.map_or_else(|| unnamed(column), |it| it.split_whitespace().collect::<Vec<_>>().join(" "));
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", column + 1);
        }
        name
    };
    (0..count.max(titles.len())).map(name).collect()
}

/// A title fills fewer columns than the rows below it do.
fn title_rows(rows: &[Row]) -> Result<usize> {
    let sample = rows.get(..SAMPLED_ROWS).unwrap_or(rows);
    let spans = || sample.iter().filter(|row| filled(row).count() > 1).map(|row| row.cells.len());
    let is_one_column = sample.iter().rev().take(2).any(|row| row.width == 1) && spans().count() * 2 <= sample.len();
    let Some((_, usual)) = commonest(spans()).filter(|_| !is_one_column) else { return Ok(0) };
    let doubt = |row: &Row| {
        let words = quoted(&row.cells.join(", "), 60);
        fail!(
            "line {} ({words}) may be a title, or a header that lacks names; say which line is the header with --header",
            row.line
        )
    };
    let mut doubted = None;
    for (place, row) in sample.iter().enumerate().take(MAX_TITLE_ROWS) {
        let first = filled(row).next().map_or("", String::as_str);
        let is_remark = first.starts_with("# ") && first.len() > 12
            || first.ends_with(':')
            || filled(row).any(|cell| is_value(cell));
        let names = |row: &Row| filled(row).count() >= usual && !filled(row).any(|cell| is_value(cell));
        let has_gaps = row.cells.iter().skip(1).any(String::is_empty);
        // It names groups of columns, above their own names.
        if has_gaps && filled(row).count() > 1 && !is_remark && sample.get(place + 1).is_some_and(names) {
            if sample.get(place + 2).is_none_or(names) {
                return doubt(row);
            }
            continue;
        }
        if row.cells.len() >= usual && !(first.ends_with(':') && filled(row).count() == 2 && usual > 2) {
            // Names are seldom numbers, so the real header may have been passed over.
            let is_data = place > 0 && filled(row).any(|cell| is_value(cell));
            return doubted.or(sample.first().filter(|_| is_data)).map_or(Ok(place), doubt);
        }
        let touches_next = sample.get(place + 1).is_some_and(|next| next.line == row.line + 1);
        if filled(row).count() > 1 && !is_remark && touches_next {
            doubted = doubted.or(Some(row));
        }
    }
    fail!("no line looks like the header; name it with --header LINE, or give --no-header")
}

fn filled(row: &Row) -> impl Iterator<Item = &String> {
    row.cells.iter().filter(|cell| !cell.is_empty())
}

/// A number or a date, but no year, which may name a column.
fn is_value(cell: &str) -> bool {
    let is_year = cell.len() == 4 && cell.parse::<u16>().is_ok_and(|year| (1900..2200).contains(&year));
    !is_year && cell.contains(|it: char| it.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}
