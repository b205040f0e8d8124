//! Merges, drops and folds columns until each one that is left says something.

use std::cmp::Reverse;

use super::align::{FITS, likeness};
use super::column::Column;
use super::names::as_name;
use crate::records::parts::{Hint, Part};
use crate::records::values::Value;

/// Columns of text beyond this many are folded into one.
const MAX_COLUMNS: usize = 10;

/// Merges columns of one field that records have in different places, and so never both fill.
pub(super) fn merge_alternatives(columns: &mut Vec<Column>) {
    let mut kept = Vec::<Column>::new();
    for mut column in columns.drain(..) {
        let is_free = |other: &Column| column.cells.iter().all(|(row, _)| other.get(*row).is_none());
        let fit = |other: &Column| {
            column.first().zip(other.first()).map_or(0.0, |(own, its)| likeness(own, its) + kinship(own, its))
        };
        let fitting = kept.iter_mut().filter(|other| fit(other) > FITS && is_free(other));
        match fitting.max_by(|one, other| fit(one).total_cmp(&fit(other))) {
            Some(other) => {
                other.cells.append(&mut column.cells);
                other.cells.sort_by_key(|(row, _)| *row);
            }
            None => kept.push(column),
        }
    }
    *columns = kept;
}

fn kinship(one: &Part, other: &Part) -> f32 {
    let (own, its) = (&one.setting, &other.setting);
    let is_same = own.in_heading && its.in_heading
        || own.hint.is_some() && own.hint == its.hint
        || one.value == Value::Date && other.value == Value::Date
        || one.text.len().min(other.text.len()) > 80;
    if is_same && one.header.is_none() { 1.0 } else { 0.0 }
}

/// Drops what is the same in every row. A label such as `Size:` names the column after it first.
pub(super) fn drop_labels(columns: &mut Vec<Column>, rows: usize) {
    let mut kept = Vec::<Column>::new();
    let mut label = None::<Column>;
    for mut column in columns.drain(..) {
        let is_constant = column.is_constant() && column.cells.len() > 1 && column.name.is_none();
        if let Some(label) = label.take() {
            let goes_with =
                !is_constant && label.cells.iter().map(|(row, _)| row).eq(column.cells.iter().map(|(row, _)| row));
            let text = label.first().map_or("", |part| &part.text);
            let is_label = text.ends_with([':', '：'])
                || label.cells.len() > 2 && label.cells.len() == rows && column.mostly(|it| it.value == Value::Number);
            if goes_with && is_label && !label.mostly(|part| part.setting.in_control) {
                column.name = column.name.or(as_name(text));
            } else if !says_nothing(&label, rows) {
                kept.push(label);
            }
        }
        if is_constant {
            label = Some(column);
        } else {
            kept.push(column);
        }
    }
    kept.extend(label.filter(|label| !says_nothing(label, rows)));
    *columns = kept;
}

/// For a column of one text. If only some rows have it, as with `Sold out`, it tells them from the rest.
fn says_nothing(column: &Column, rows: usize) -> bool {
    let Some(part) = column.first() else { return true };
    let is_fact = matches!(part.value, Value::Price | Value::Date) || part.setting.hint == Some(Hint::Named("author"));
    let is_price_label = part.setting.hint.is_some_and(Hint::is_price) && part.text.to_lowercase().contains("price");
    match column.header() {
        Some(header) => column.cells.len() == rows && (header.is_empty() || part.setting.in_control),
        None if is_fact => false,
        None => {
            is_price_label || column.cells.len() == rows && (rows > 2 || part.setting.in_control || part.link.is_some())
        }
    }
}

/// Drops each column that only repeats what another says, as a card's copy for narrow screens does.
pub(super) fn drop_repeats(columns: &mut Vec<Column>) {
    for at in (0..columns.len()).rev() {
        let Some(column) = columns.get(at).filter(|it| it.name.is_none() && it.header().is_none()) else { continue };
        let is_short = column.mean_length() < 4;
        let repeats = |other: &Column| {
            let is_said = |own: &Part, its: &Part| {
                own.text == its.text || own.text.len() > 12 && its.text.starts_with(&*own.text)
            };
            column.cells.iter().all(|(row, own)| other.get(*row).is_some_and(|its| is_said(own, its)))
        };
        if !(is_short && column.distinct_texts() < 3)
            && columns.iter().enumerate().any(|(place, other)| place != at && repeats(other))
        {
            columns.remove(at);
        }
    }
}

/// Takes out the columns that few rows fill, or that are too many, and gives their cells.
pub(super) fn fold_rare(columns: &mut Vec<Column>, rows: usize) -> Vec<(usize, Part)> {
    let is_fixed = |column: &Column| column.name.as_deref() == Some("title") || column.header().is_some();
    let worth = |column: &Column| {
        let is_telling =
            column.mean_length() > 60 || column.mostly(|it| it.setting.hint.is_some() || it.value == Value::Date);
        let is_noise = column.is_constant() || column.mostly(|part| part.setting.in_control);
        column.cells.len()
            * if is_noise {
                1
            } else if is_telling {
                4
            } else {
                2
            }
    };
    let mut order: Vec<_> = columns.iter().enumerate().filter(|(_, column)| !is_fixed(column)).collect();
    order.sort_by_cached_key(|(_, column)| Reverse(worth(column)));
    let is_folded = |(rank, (_, column)): &(usize, &(usize, &Column))| {
        *rank >= MAX_COLUMNS || *rank >= 4 && column.cells.len() * 6 < rows
    };
    let mut folded: Vec<_> = order.iter().enumerate().filter(is_folded).map(|(_, (at, _))| *at).collect();
    if folded.len() < 2 {
        return Vec::new();
    }
    folded.sort_unstable();
    let taken = columns.iter_mut().enumerate().filter(|(at, _)| folded.binary_search(at).is_ok());
    let cells = taken.flat_map(|(_, column)| std::mem::take(&mut column.cells)).collect();
    columns.retain(|column| !column.cells.is_empty());
    cells
}
