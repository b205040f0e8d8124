//! A table as an application draws it: its header in one element and its body in another, which may be plain boxes.

use std::collections::HashMap;

use super::table::{Line, Row, TableTooLarge, is_header_row, is_table, lines, number, rows};
use super::{TextOptions, text};
use crate::{DomNode, Tree};

/// How far up the two halves may meet.
const MAX_LEVELS: usize = 3;
/// The head of a table has no more rows, which spares a look at all those of any other.
const MAX_HEADER_NODES: usize = 5000;

pub struct Grid<'a> {
    /// The smallest element with all of it.
    pub whole: DomNode<'a>,
    pub caption: String,
    pub lines: Vec<Line<'a>>,
    /// How many rows it says that it has, which may count the headers, less those that it hides.
    pub declared_rows: Option<usize>,
    pub declared_columns: Option<usize>,
}

impl<'a> Grid<'a> {
    /// `table` is either half, or a box of [plain rows](Self::has_plain_rows).
    pub fn of(tree: &'a Tree, table: DomNode<'a>, options: TextOptions<'_>) -> Result<Self, TableTooLarge> {
        let own = if is_table(table) { rows(tree, table, options.hidden) } else { plain_rows(table, None) };
        let own = with_frozen_columns(tree, table, own, options.hidden);
        let (whole, all) = match (body_after(tree, table), head_before(tree, table, &own)) {
            (Some((whole, body)), _) if starts_with_header(tree, &body) => (whole, body),
            (Some((whole, body)), _) => (whole, [own, body].concat()),
            (_, Some((whole, head))) => (whole, [head, own].concat()),
            _ => (table, own),
        };
        let declaring = table.ancestors().take(MAX_LEVELS).find(|outer| outer.attr("aria-rowcount").is_some());
        let declaring = declaring.filter(|_| table.attr("aria-rowcount").is_none() && whole != table).unwrap_or(table);
        let hidden = || rows(tree, table, true).len().saturating_sub(rows(tree, table, options.hidden).len());
        let caption = table.children().find(|child| child.tag() == "caption");
        Ok(Self {
            whole,
            caption: caption
                .map(|caption| text(tree, caption.extent(), TextOptions { one_line: true, ..options }))
                .unwrap_or_default(),
            lines: lines(tree, all, options)?,
            declared_rows: number(declaring, &["aria-rowcount"]).map(|count| count.saturating_sub(hidden())),
            declared_columns: number(declaring, &["aria-colcount"]),
        })
    }

    /// Whether it is only the head of the table that comes next.
    pub fn is_head_of_next(tree: &Tree, table: DomNode<'_>) -> bool {
        body_after(tree, table).is_some_and(|(whole, _)| next_table(table, whole).is_some())
    }

    /// Whether it only draws the frozen columns of a table beside it.
    pub fn is_frozen_part(tree: &Tree, table: DomNode<'_>) -> bool {
        let width = || rows(tree, table, false).first().map(|(_, cells)| cells.len());
        let leaves_room = |main: DomNode| {
            rows(tree, main, false).first().is_some_and(|row| gaps_in(row).contains(&width().unwrap_or(usize::MAX)))
        };
        tables_beside(table).any(leaves_room)
    }

    /// Whether it holds boxes that are alike in having several parts, and so can be read as rows.
    pub fn has_plain_rows(element: DomNode<'_>) -> bool {
        plain_rows(element, None).len() > 1
    }
}

fn tables_beside(table: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    let siblings = table.parent().filter(|_| table.tag() != "table").into_iter().flat_map(DomNode::children);
    siblings.take(8).filter(move |other| *other != table && other.is_rendered() && is_table(*other))
}

/// How many empty boxes stand before a row's cells, and how many after.
fn gaps_in((row, cells): &Row<'_>) -> [usize; 2] {
    let boxes =
        || row.children().filter(|it| it.text().is_none() && !it.is_generated() && it.children().next().is_none());
    let (first, last) = (cells.first().map(|cell| cell.id()), cells.last().map(|cell| cell.id()));
    [
        boxes().filter(|it| Some(it.id()) < first).count(),
        boxes().filter(|it| last.is_some_and(|last| it.id() > last)).count(),
    ]
}

/// Fills those gaps from the tables beside it. While one of them has other rows, only the first row is given.
fn with_frozen_columns<'a>(tree: &'a Tree, table: DomNode<'a>, mut own: Vec<Row<'a>>, hidden: bool) -> Vec<Row<'a>> {
    let [mut before, mut after] = own.first().map(gaps_in).unwrap_or_default();
    for side in tables_beside(table).map(|side| rows(tree, side, hidden)) {
        let width = side.first().map_or(0, |(_, cells)| cells.len());
        let is_left = width == before;
        if width == 0 || !is_left && width != after {
            continue;
        }
        *(if is_left { &mut before } else { &mut after }) = 0;
        if side.len() != own.len() {
            own.truncate(1);
        }
        for ((_, cells), (_, frozen)) in own.iter_mut().zip(side) {
            let at = if is_left { 0 } else { cells.len() };
            cells.splice(at..at, frozen);
        }
    }
    own
}

fn starts_with_header(tree: &Tree, rows: &[Row<'_>]) -> bool {
    rows.first().is_some_and(|(row, cells)| is_header_row(tree, *row, cells))
}

fn width_of(rows: &[Row<'_>]) -> usize {
    let span = |cell: &DomNode| number(*cell, &["colspan", "aria-colspan"]).unwrap_or(1).min(1000);
    rows.iter().take(3).map(|(_, cells)| cells.iter().map(span).sum()).max().unwrap_or_default()
}

fn shows_text(node: DomNode<'_>) -> bool {
    node.is_visible() && node.text().is_some_and(|text| !text.trim().is_empty())
}

/// The table in `outer` that has the first words after `table`.
fn next_table<'a>(table: DomNode<'a>, outer: DomNode<'a>) -> Option<DomNode<'a>> {
    let words =
        outer.descendants().skip(table.extent().end.index() - outer.id().index() - 1).find(|it| shows_text(*it))?;
    words.ancestors().take_while(|inner| *inner != outer).find(|inner| is_table(*inner))
}

/// The rows of a table that has nothing but headers.
fn only_headers<'a>(tree: &'a Tree, table: DomNode<'a>) -> Option<Vec<Row<'a>>> {
    let is_small = is_table(table) && table.extent().end.index() - table.id().index() <= MAX_HEADER_NODES;
    let all = if is_small { rows(tree, table, false) } else { Vec::new() };
    (!all.is_empty() && all.iter().all(|(row, cells)| is_header_row(tree, *row, cells))).then_some(all)
}

/// The rows that come straight after a table of headers, with the element that holds both.
fn body_after<'a>(tree: &'a Tree, head: DomNode<'a>) -> Option<(DomNode<'a>, Vec<Row<'a>>)> {
    let width = width_of(&only_headers(tree, head)?);
    let has_more = |outer: &DomNode| tree.dom().nodes(head.extent().end..outer.extent().end).any(shows_text);
    let outer = head.ancestors().take(MAX_LEVELS).find(has_more)?;
    let body = match next_table(head, outer) {
        Some(table) => rows(tree, table, false),
        None => {
            let words = tree.dom().nodes(head.extent().end..outer.extent().end).find(|it| shows_text(*it))?;
            let body = words.ancestors().find(|inner| inner.parent() == Some(outer))?;
            let says_row = |(row, _): &Row| row.attr("class").is_some_and(|class| class.to_lowercase().contains("row"));
            let found = plain_rows(body, Some(width));
            if found.len() > 2 || found.iter().any(says_row) { found } else { Vec::new() }
        }
    };
    // The head may have one more column, above the scrollbar.
    (!body.is_empty() && (width_of(&body)..=width_of(&body) + 1).contains(&width)).then_some((outer, body))
}

/// The same from the other side, for a table that has no headers of its own.
fn head_before<'a>(tree: &'a Tree, body: DomNode<'a>, own: &[Row<'a>]) -> Option<(DomNode<'a>, Vec<Row<'a>>)> {
    let last_words = |outer: DomNode<'a>| tree.dom().nodes(outer.id()..body.id()).rfind(|it| shows_text(*it));
    let words =
        body.ancestors().take(MAX_LEVELS + 2).find_map(last_words).filter(|_| !starts_with_header(tree, own))?;
    let head = words.ancestors().find(|outer| is_table(*outer))?;
    let (whole, after) = body_after(tree, head)?;
    (after.first().map(|(row, _)| *row) == own.first().map(|(row, _)| *row)).then(|| (whole, rows(tree, head, false)))
}

/// The largest set of siblings that have as many parts as each other, or as `width` says.
fn plain_rows(within: DomNode<'_>, width: Option<usize>) -> Vec<Row<'_>> {
    let mut sets = HashMap::<_, Vec<Row>>::new();
    for row in within.rendered().filter(|it| it.text().is_none()) {
        let cells: Vec<_> =
            row.children().filter(|it| it.text().is_none() && !it.is_generated() && it.is_rendered()).collect();
        if cells.len() > 1 && width.is_none_or(|width| (cells.len()..=cells.len() + 1).contains(&width)) {
            sets.entry((row.parent().map(DomNode::id), cells.len())).or_default().push((row, cells));
        }
    }
    // Of two as large the inner one, since a box of rows may pass for one row.
    sets.into_iter().max_by_key(|(key, rows)| (rows.len(), *key)).map(|(_, rows)| rows).unwrap_or_default()
}
