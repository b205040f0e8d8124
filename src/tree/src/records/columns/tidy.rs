//! Merges, drops and folds columns until each one that is left says something.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::align::{FITS, likeness};
use super::column::Column;
use super::names::as_name;
use crate::SharedSort;
use crate::records::parts::{Hint, Part};
use crate::records::values::Value;
use crate::sight::classes::is_among;

/// Columns of text beyond this many are folded into one.
const MAX_COLUMNS: usize = 9;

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
                other.cells.shared_sort_by_key(|(row, _)| *row);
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
    if is_same && one.header.is_none() && one.label == other.label { 1.0 } else { 0.0 }
}

/// Drops what is the same in every row. A word such as `Replies` names the number after it first.
pub(super) fn drop_labels(columns: &mut Vec<Column>, rows: usize) {
    let mut kept = Vec::<Column>::new();
    let mut rest = std::mem::take(columns).into_iter().peekable();
    while let Some(column) = rest.next() {
        if !column.is_constant() || column.cells.len() < 2 || column.name.is_some() {
            kept.push(column);
        } else if let Some(value) = rest.peek_mut().filter(|next| introduces(&column, next, rows)) {
            if value.mostly(|part| part.value == Value::Number && !part.text.starts_with('#')) {
                value.name = column.first().and_then(|label| as_name(&label.text));
            }
        } else if !says_nothing(&column, rows) {
            kept.push(column);
        }
    }
    *columns = kept;
}

/// Whether a column of one text leads in to the next, as `by` does to an author.
fn introduces(label: &Column, value: &Column, rows: usize) -> bool {
    let is_plain = |part: &Part| part.value == Value::Words && part.link.is_none() && !part.setting.in_control;
    let is_usual = label.cells.len() > 2 && label.cells.len() * 2 > rows;
    is_usual
        && label.first().is_some_and(|part| is_plain(part) && part.header.is_none() && part.label.is_none())
        && value.name.is_none()
        && !value.is_constant()
        && label.cells.iter().map(|(row, _)| row).eq(value.cells.iter().map(|(row, _)| row))
}

/// For a column of one text. If only some rows have it, as with `Sold out`, it tells them from the rest.
fn says_nothing(column: &Column, rows: usize) -> bool {
    let Some(part) = column.first() else { return true };
    let is_author = part.setting.hint == Some(Hint::Named("author")) && part.link.is_some();
    let is_fact = matches!(part.value, Value::Price | Value::Date) || part.label.is_some() || is_author;
    let (is_everywhere, is_usual) = (column.cells.len() == rows, column.cells.len() * 3 > rows * 2);
    match column.header() {
        Some(header) => is_everywhere && (header.is_empty() || part.setting.in_control),
        None if is_fact => false,
        None if is_connective(&part.text) => true,
        None if part.setting.hint.is_some_and(Hint::is_price) && part.text.to_lowercase().contains("price") => true,
        None => is_usual && part.setting.in_control || is_everywhere && (rows > 2 || part.link.is_some()),
    }
}

/// `by`, `Posted on` and the like.
fn is_connective(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or_default();
    text.len() < 20 && is_among(last, &["by", "at", "from", "von", "par", "por"])
        || ["on", "in", "Posted on", "Posted in"].contains(&text)
}

/// Drops second copies of the title, and columns such as `Add TITLE to the basket`.
pub(super) fn drop_echoes_of_title(columns: &mut Vec<Column>) {
    let Some(title) = columns.iter().find(|column| column.is_title()) else { return };
    let is_echo = |column: &Column| {
        let mut ends = column.first().into_iter().chain(column.parts().last()).map(words);
        let frame = &ends.next().unwrap_or_default() & &ends.next().unwrap_or_default();
        let echoes = |(row, part): &(usize, Part)| {
            let (own, of_title) = (words(part), title.get(*row).map(words).unwrap_or_default());
            own.iter().all(|word| of_title.contains(word) || frame.contains(word))
                && (&own & &of_title).len() * 2 >= of_title.len()
        };
        let is_apparatus = column.mostly(|part| part.setting.in_control) || frame.len() <= 4 && column.cells.len() > 4;
        is_apparatus
            && !column.is_title()
            && column.label().is_none()
            && !frame.is_empty()
            && !column.is_constant()
            && column.cells.iter().all(echoes)
    };
    let mut echoes = columns.iter().map(is_echo).collect::<Vec<_>>().into_iter();
    let title = Column::new(title.cells.clone());
    for column in columns.iter_mut().filter(|column| !column.is_title()) {
        let is_title = |(row, part): &(usize, Part)| title.get(*row).is_some_and(|title| title.text == part.text);
        if column.cells.iter().filter(|cell| is_title(cell)).count() * 2 > column.cells.len() {
            column.cells.retain(|cell| !is_title(cell));
        }
    }
    columns.retain(|column| echoes.next() != Some(true) && !column.cells.is_empty());
}

fn words(part: &Part) -> HashSet<&str> {
    part.text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// Drops each column that only repeats what another says, as a card's copy for narrow screens does.
pub(super) fn drop_repeats(columns: &mut Vec<Column>) {
    for at in (0..columns.len()).rev() {
        let Some(column) = columns.get(at).filter(|it| it.name.is_none() && it.header().or(it.label()).is_none())
        else {
            continue;
        };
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
    let is_fixed = |column: &Column| column.is_title() || column.header().is_some();
    let worth = |column: &Column| {
        let is_telling = column.mean_length() > 60
            || column.mostly(|it| it.setting.hint.is_some() || it.label.is_some() || it.value == Value::Date);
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
    order.shared_sort_by_cached_key(|(_, column)| Reverse(worth(column)));
    let is_folded = |(rank, (_, column)): &(usize, &(usize, &Column))| {
        *rank >= MAX_COLUMNS || *rank >= 4 && column.cells.len() * 6 < rows
    };
    let mut folded: Vec<_> = order.iter().enumerate().filter(is_folded).map(|(_, (at, _))| *at).collect();
    if folded.len() < 2 {
        return Vec::new();
    }
    folded.shared_sort();
    let taken = columns.iter_mut().enumerate().filter(|(at, _)| folded.binary_search(at).is_ok());
    let cells = taken.flat_map(|(_, column)| std::mem::take(&mut column.cells)).collect();
    columns.retain(|column| !column.cells.is_empty());
    cells
}
