//! A table's or grid's cells by their column.

use std::iter::successors;

use super::figures::is_figure;
use super::{Fit, Phrase};
use crate::sight::lines::{is_apparatus, lines};
use crate::{DomNode, SharedSort, Tree};

/// Up from a row, to what holds its header too. That may be a table of its own.
const LEVELS: usize = 9;
/// How many rows are compared.
const SAMPLE: usize = 50;

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub element: DomNode<'a>,
    row: DomNode<'a>,
    column: usize,
}

impl<'a> Cell<'a> {
    /// The cell of data that holds `inner`.
    pub fn around(inner: DomNode<'a>) -> Option<Self> {
        let element = successors(Some(inner), |it| it.parent()).find(|it| is_cell(*it))?;
        let row = element.ancestors().find(|it| is_table_row(*it)).filter(|row| !is_header_row(*row))?;
        Some(Self { element, row, column: cells_of(row).iter().position(|it| *it == element)? })
    }

    /// All of its row.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        cells_of(self.row).into_iter().enumerate().map(move |(column, element)| Self { element, column, ..self })
    }

    pub fn header(self, tree: &'a Tree) -> Option<String> {
        let last_before = |outer: DomNode<'a>| {
            let earlier = outer.descendants().take_while(|it| it.id() < self.row.id());
            let rows = earlier.filter(|it| is_table_row(*it) && it.is_rendered() && !it.contains(self.row));
            rows.take(SAMPLE).filter(|row| is_header_row(*row)).find_map(|row| self.counterpart_in(row))
        };
        let header = self.row.ancestors().take(LEVELS).take_while(|it| it.tag() != "body").find_map(last_before)?;
        lines(tree, header.extent(), |_| false).next().map(|line| line.text)
    }

    pub fn is_under(self, tree: &'a Tree, header: &str) -> bool {
        let phrase = Phrase::new(header, Fit::Whole);
        self.header(tree).is_some_and(|own| phrase.fit(&own, Fit::Whole).is_some())
    }

    /// Its first line, apart from buttons and fields.
    pub fn words(self, tree: &'a Tree) -> Option<String> {
        words_of(tree, self.element)
    }

    /// Whether no column before it holds names.
    pub fn is_leading(self, tree: &'a Tree) -> bool {
        let has_name = |cell: &DomNode<'a>| words_of(tree, *cell).is_some_and(|words| !is_figure(&words));
        !self.rows().any(|row| cells_of(row).iter().take(self.column).any(has_name))
    }

    /// Whether no two rows say the same in its column.
    pub fn has_distinct_column(self, tree: &'a Tree) -> bool {
        let mut all: Vec<_> = self.rows().filter_map(|row| words_of(tree, self.counterpart_in(row)?)).collect();
        all.shared_sort();
        all.windows(2).all(|pair| pair.first() != pair.last())
    }

    fn rows(self) -> impl Iterator<Item = DomNode<'a>> {
        let others = self.row.parent().into_iter().flat_map(DomNode::children);
        let is_alike = move |row: &DomNode<'a>| {
            *row != self.row && is_table_row(*row) && !is_header_row(*row) && self.counterpart_in(*row).is_some()
        };
        others.filter(is_alike).take(SAMPLE).chain([self.row])
    }

    fn counterpart_in(self, row: DomNode<'a>) -> Option<DomNode<'a>> {
        let cells = cells_of(row);
        match self.element.attr("aria-colindex") {
            Some(index) => cells.into_iter().find(|it| it.attr("aria-colindex") == Some(index)),
            None => cells.get(self.column).copied().filter(|_| cells.len() == cells_of(self.row).len()),
        }
    }
}

fn words_of<'a>(tree: &'a Tree, cell: DomNode<'a>) -> Option<String> {
    let line = lines(tree, cell.extent(), |it| it != cell && is_apparatus(tree, it)).next()?;
    Some(line.first_words().filter(|it| !is_figure(it)).map_or(line.text, |it| it.trim().to_owned()))
}

pub fn is_table_row(element: DomNode<'_>) -> bool {
    element.tag() == "tr" || element.attr("role") == Some("row")
}

fn is_cell(element: DomNode<'_>) -> bool {
    matches!(element.tag(), "td" | "th")
        || matches!(element.attr("role"), Some("cell" | "gridcell" | "rowheader" | "columnheader"))
}

fn is_header_row(row: DomNode<'_>) -> bool {
    let cells = cells_of(row);
    row.parent().is_some_and(|it| it.tag() == "thead")
        || cells.iter().any(|it| it.attr("role") == Some("columnheader"))
        || cells.len() > 1 && cells.iter().all(|it| it.tag() == "th")
}

/// A grid may wrap its pinned and its scrolling cells.
fn cells_of(row: DomNode<'_>) -> Vec<DomNode<'_>> {
    let inner =
        |part| if is_cell(part) { vec![part] } else { Vec::from_iter(part.children().filter(|it| is_cell(*it))) };
    row.children().flat_map(inner).filter(|it| it.is_rendered()).collect()
}
