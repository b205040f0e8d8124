//! Puts each record's parts in the columns that they fit best, keeping their order.

use std::cmp::Reverse;

use super::column::Column;
use crate::SharedSort;
use crate::records::parts::Part;
use crate::records::values::Value;

/// Bounds on the work for one record. Parts beyond them are left over.
const MAX_PARTS: usize = 60;
const MAX_COLUMNS: usize = 90;
/// How well a part must fit a column to go there.
pub(super) const FITS: f32 = 1.6;

/// The columns, and the parts that found no room with their rows.
pub(super) fn align(rows: Vec<Vec<Part>>) -> (Vec<Column>, Vec<(usize, Part)>) {
    let mut rows: Vec<_> = rows.into_iter().enumerate().collect();
    // The fullest records lay out the columns, so that the others need only choose among them.
    rows.shared_sort_by_key(|(_, parts)| Reverse(parts.len()));
    let (mut columns, mut left_over, mut table) = (Vec::<Column>::new(), Vec::new(), Vec::new());
    for (row, mut parts) in rows {
        let is_table_row = parts.first().is_some_and(|part| part.header.is_some());
        if !is_table_row {
            left_over.extend(parts.drain(MAX_PARTS.min(parts.len())..).map(|part| (row, part)));
        }
        let (mut next, mut added) = (0, 0);
        for (place, part) in best_places(&columns, &parts, &mut table).into_iter().zip(parts) {
            let has_room = columns.len() < MAX_COLUMNS;
            match place.and_then(|place| Some((place + added, columns.get_mut(place + added)?))) {
                Some((at, column)) => {
                    column.cells.push((row, part));
                    next = at + 1;
                }
                None if has_room => {
                    columns.insert(next, Column::new(vec![(row, part)]));
                    (next, added) = (next + 1, added + 1);
                }
                None => left_over.push((row, part)),
            }
        }
    }
    (columns, left_over)
}

/// For each part its column, by the weighted longest common subsequence.
fn best_places(columns: &[Column], parts: &[Part], table: &mut Vec<f32>) -> Vec<Option<usize>> {
    let width = columns.len() + 1;
    table.clear();
    table.resize(width * (parts.len() + 1), 0.0);
    let best = |table: &[f32], part: usize, column: usize| table.get(part * width + column).copied().unwrap_or(0.0);
    for (at, part) in parts.iter().enumerate().rev() {
        for (place, column) in columns.iter().enumerate().rev() {
            let matched = column.fit(part) - FITS + best(table, at + 1, place + 1);
            let most = matched.max(best(table, at + 1, place)).max(best(table, at, place + 1));
            table.get_mut(at * width + place).into_iter().for_each(|cell| *cell = most);
        }
    }
    let (mut places, mut place) = (Vec::new(), 0);
    while places.len() < parts.len() {
        let (at, most) = (places.len(), best(table, places.len(), place));
        if place == columns.len() || most == best(table, at + 1, place) {
            places.push(None);
            continue;
        }
        let fit = columns.get(place).zip(parts.get(at)).map_or(0.0, |(column, part)| column.fit(part));
        if fit - FITS + best(table, at + 1, place + 1) >= most {
            places.push(Some(place));
        }
        place += 1;
    }
    places
}

impl Column {
    fn fit(&self, part: &Part) -> f32 {
        let ends = self.cells.first().into_iter().chain(self.cells.last());
        ends.map(|(_, other)| likeness(part, other)).fold(0.0, f32::max)
    }
}

/// How likely two parts of different records are to be the same field.
pub(super) fn likeness(one: &Part, other: &Part) -> f32 {
    let (own, its) = (&one.setting, &other.setting);
    let points = |holds: bool, points: f32| if holds { points } else { 0.0 };
    if one.header.is_some() || other.header.is_some() {
        return points(one.header == other.header, 3.0 + points(own.path == its.path, 1.0));
    }
    if one.label.is_some() || other.label.is_some() {
        return points(one.label == other.label, 5.0);
    }
    let (shorter, longer) = (one.text.len().min(other.text.len()), one.text.len().max(other.text.len()));
    // Two fields often hold the same number.
    let are_numbers = one.value == Value::Number;
    let shares_word = || {
        one.text.split(' ').next() == other.text.split(' ').next()
            || one.text.rsplit(' ').next() == other.text.rsplit(' ').next()
    };
    2.0 * own.marks.likeness(&its.marks).unwrap_or(1.0)
        + points(own.path == its.path, 1.0)
        + points(own.kind == its.kind, 0.5)
        + points(own.position == its.position && own.path == its.path, 0.9)
        + points(one.value == other.value, if one.value == Value::Words { 0.3 } else { 0.8 })
        + points(!are_numbers && longer < 40 && shares_word(), 0.6)
        + points(!are_numbers && one.text == other.text, 1.0)
        + points(own.in_heading && its.in_heading || own.hint.is_some() && own.hint == its.hint, 0.6)
        + 0.5 * shorter as f32 / longer.max(1) as f32
        - points(own.hint != its.hint, 0.7)
        - points(own.in_heading != its.in_heading, 0.7)
        - points(own.is_struck != its.is_struck && one.value == Value::Price, 3.0)
        - points(own.in_control != its.in_control, 1.0)
        - points(one.link.is_some() != other.link.is_some(), 0.3)
}
