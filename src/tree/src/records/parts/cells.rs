//! A table's row, cell by cell under the table's headers.

use std::iter::{repeat_n, successors};
use std::rc::Rc;

use super::{Part, Setting, reader};
use crate::records::marks::{hash, mix};
use crate::records::values::Value;
use crate::view::{TextOptions, is_table, text};
use crate::{DomNode, Extent, Tree};

/// How far above a row its table is looked for, and how far into the table its headers, in nodes.
const LEVELS: usize = 6;
const REACH: usize = 120;
const MAX_COLUMNS: usize = 200;
/// How many rows above are searched for cells that span into this one.
const MAX_ROWS_SPANNED: usize = 40;

fn is_row(element: DomNode<'_>) -> bool {
    element.tag() == "tr" || element.attr_is("role", "row")
}

fn cells(row: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    row.children().take(2 * MAX_COLUMNS).filter(|cell| cell.text().is_none() && !cell.is_generated())
}

pub(in crate::records) fn is_header_row(row: DomNode<'_>) -> bool {
    let is_header = |cell: DomNode| cell.tag() == "th" || cell.attr_is("role", "columnheader");
    let is_only_bold_row = || {
        let is_first = row.parent().and_then(|group| cells(group).next()) == Some(row);
        is_first
            && is_bold(row)
            && successors(row.next(), |it| it.next()).find(|it| is_row(*it)).is_some_and(|next| !is_bold(next))
    };
    is_row(row)
        && (row.parent().is_some_and(|group| group.tag() == "thead")
            || cells(row).any(is_header) && cells(row).all(|cell| is_header(cell) || cell.children().next().is_none())
            || is_only_bold_row())
}

fn is_bold(row: DomNode<'_>) -> bool {
    let is_bold = |cell: DomNode| {
        let mut shown = cell.children().filter(|it| it.text().is_none_or(|text| !text.trim().is_empty()));
        shown.next().is_some_and(|only| matches!(only.tag(), "b" | "strong")) && shown.next().is_none()
    };
    cells(row).nth(1).is_some() && cells(row).all(is_bold)
}

/// The first row of the headers over a row.
pub(in crate::records) fn header_row_of<'a>(row: DomNode<'a>) -> Option<DomNode<'a>> {
    let table = row.ancestors().take(LEVELS).find(|outer| is_table(*outer)).filter(|_| is_row(row))?;
    let first_row =
        |outer: DomNode<'a>| outer.descendants().take(REACH).find(|inner| is_row(*inner) && inner.is_rendered());
    // Headers that stay in view are often a table of their own, just above.
    let is_apart = |header: &DomNode| {
        let is_alone = header
            .ancestors()
            .take(LEVELS)
            .find(|it| is_table(*it))
            .is_some_and(|own| own.extent().end.index() <= header.extent().end.index() + 4);
        is_alone && cells(*header).count().abs_diff(cells(row).count()) <= 1
    };
    let above =
        || table.ancestors().take(3).filter_map(first_row).find(|first| is_header_row(*first) && is_apart(first));
    first_row(table).filter(|first| is_header_row(*first)).or_else(above)
}

fn span(cell: DomNode<'_>, attribute: &str) -> usize {
    cell.attr(attribute).and_then(|span| span.trim().parse().ok()).unwrap_or(1).clamp(1, MAX_COLUMNS)
}

/// `None` unless the item is a row of a table with headers.
pub(super) fn under_headers(tree: &Tree, item: Extent, hidden: bool) -> Option<Vec<Part>> {
    let row = tree.dom().get(item.start).filter(|row| is_row(*row) && row.extent() == item)?;
    let first = header_row_of(row)?;
    let header_rows = successors(Some(first), |row| row.next()).take(8).filter(|row| row.text().is_none());
    let mut headers = Vec::<String>::new();
    for header_row in header_rows.take_while(|row| is_header_row(*row)) {
        for (column, cell) in placed(header_row, usize::MAX) {
            let words = text(tree, cell.extent(), TextOptions { one_line: true, hidden, ..TextOptions::default() });
            let width = span(cell, "colspan");
            headers.resize(headers.len().max(column + width), String::new());
            for header in headers.iter_mut().skip(column).take(width).filter(|header| **header != words) {
                header.extend([if header.is_empty() || words.is_empty() { "" } else { " / " }, &words]);
            }
        }
    }
    let part = |(column, cell): (usize, DomNode)| {
        let parts = reader::read(tree, cell.extent(), hidden).parts;

        let mut text = text(tree, cell.extent(), TextOptions { one_line: true, hidden, ..TextOptions::default() });
        if text.is_empty() {
            text = parts.iter().map(|part| &*part.text).collect::<Vec<_>>().join(" ");
        }
        let header: Rc<str> = headers.get(column).map_or("", String::as_str).into();
        let setting = Setting {
            path: mix(hash(&header), column as u32),
            position: column as u32,
            in_control: parts.iter().all(|part| part.setting.in_control),
            ..Setting::default()
        };
        let link = parts.iter().find_map(|part| part.link.clone());
        Part { value: Value::of(&text), text: text.into(), link, header: Some(header), label: None, setting }
    };
    (headers.len() > 1)
        .then(|| placed(row, headers.len()).into_iter().map(part).filter(|it| !it.text.is_empty()).collect())
}

/// Each cell with its column, those that hang down from rows above among them. A row of `full` width has none.
fn placed(row: DomNode<'_>, full: usize) -> Vec<(usize, DomNode<'_>)> {
    let is_short = |row: &DomNode| cells(*row).map(|cell| span(cell, "colspan")).sum::<usize>() < full;
    let earlier = successors(Some(row), |row| row.previous()).filter(|row| row.text().is_none());
    let mut rows = Vec::new();
    for row in earlier.take(MAX_ROWS_SPANNED) {
        rows.push(row);
        if !is_short(&row) {
            break;
        }
    }
    let mut columns = Vec::<Option<(DomNode, usize)>>::new();
    for row in rows.into_iter().rev() {
        columns.iter_mut().for_each(|it| *it = it.filter(|(_, left)| *left > 1).map(|(cell, left)| (cell, left - 1)));
        let own = cells(row).flat_map(|cell| repeat_n((cell, span(cell, "rowspan")), span(cell, "colspan")));
        let mut own = own.take(MAX_COLUMNS);
        columns.iter_mut().filter(|column| column.is_none()).for_each(|column| *column = own.next());
        columns.extend(own.map(Some));
        columns.truncate(MAX_COLUMNS);
    }
    let mut found: Vec<_> = columns.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?.0))).collect();
    found.dedup_by_key(|(_, cell)| cell.id());
    found
}
