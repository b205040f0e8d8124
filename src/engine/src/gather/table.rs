//! The rows of a table or grid.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_session::error::{Error, Result};
use domshell_tree::view::{self, Grid, Line, TextOptions};
use domshell_tree::{DomNode, Role, SharedSort};
use futures::future::{LocalBoxFuture, ready};

use super::Source;
use super::drawing::Drawing;
use super::row::{COLUMN_STEP, Content, Row};
use crate::command::Context;
use crate::fs::Target;

pub struct TableSource {
    /// As it was last found.
    table: RefCell<Target>,
    /// By these it is known on another page.
    likeness: RefCell<Option<Likeness>>,
    options: TextOptions<'static>,
}

#[derive(Clone, PartialEq)]
struct Likeness {
    /// In letters alone, without the marks of sorting.
    headers: Vec<String>,
    columns: usize,
    names: [Option<String>; 2],
}

/// The target, or the tables in it. Those that only lay out, or make a menu, count where there is no other.
pub fn tables_in(target: &Target) -> Vec<DomNode<'_>> {
    let tree = &target.page.tree;
    if let Some(table) = target.dom().filter(|element| view::is_table(*element)) {
        let grid = table
            .ancestors()
            .filter(|_| view::is_scaffold(table))
            .find(|it| view::is_table(*it) && !view::is_scaffold(*it));
        return vec![grid.unwrap_or(table)];
    }
    let mut tables: Vec<_> =
        target.descendants().filter(|node| node.role().is_table()).filter_map(|node| node.dom()).collect();
    if tables.is_empty() {
        tables.extend(
            tree.dom().nodes(target.extent()).filter(|element| element.is_rendered() && view::is_table(*element)),
        );
    }
    if let [_, .., last] = tables[..] {
        let is_part = |table: DomNode| {
            view::is_scaffold(table)
                || table != last && Grid::is_head_of_next(tree, table)
                || Grid::is_frozen_part(tree, table)
        };
        let is_menu = |table: DomNode| {
            table.ancestors().any(|outer| tree.node_of(outer).is_some_and(|it| it.role() == Role::Navigation))
        };
        for is_spare in [&is_part as &dyn Fn(DomNode) -> bool, &is_menu] {
            let rest: Vec<_> = tables.iter().copied().filter(|table| !is_spare(*table)).collect();
            tables = if rest.is_empty() { tables } else { rest };
        }
    }
    tables
}

impl TableSource {
    pub fn new(table: Target, options: TextOptions<'static>) -> Self {
        Self { table: table.into(), likeness: RefCell::default(), options }
    }

    fn grid<'a>(&self, page: &'a Target, table: DomNode<'a>) -> Result<Grid<'a>> {
        Grid::of(&page.page.tree, table, self.options)
            .map_err(|limit| Error::Failed(format!("{limit}; read it with `text`")))
    }

    fn find<'a>(&self, page: &'a Target, root: &'a Target) -> Result<Option<(DomNode<'a>, Grid<'a>)>> {
        let last = self.table.borrow().clone();
        let same = page.page.tree.dom().element(last.element());
        let is_same = |table: &DomNode| {
            last.dom().is_some_and(|old| old.document().document_id() == table.document().document_id())
                && (table.is_rendered() || self.options.hidden)
        };
        if let Some(table) = same.filter(is_same) {
            return Ok(Some((table, self.grid(page, table)?)));
        }
        let Some(wanted) = self.likeness.borrow().clone() else { return Ok(None) };
        let tables = root.page.tree.dom().nodes(root.extent()).filter(|it| it.is_rendered() && view::is_table(*it));
        let mut best = None;
        for table in tables {
            let grid = self.grid(page, table)?;
            let own = Likeness::of(table, &grid);
            let is_alike = own.headers == wanted.headers && (own.columns == wanted.columns || !own.headers.is_empty());
            let rank = (own.names == wanted.names, grid.lines.len());
            if is_alike && best.as_ref().is_none_or(|(other, _)| rank > *other) {
                best = Some((rank, (table, grid)));
            }
        }
        Ok(best.map(|(_, found)| found))
    }

    fn drawing(&self, page: &Target) -> Result<Option<Drawing>> {
        let (tree, root) = (&page.page.tree, page.at(page.page.tree.root()));
        let Some((table, grid)) = self.find(page, &root)? else { return Ok(None) };
        self.table.replace(page.at_element(table.element()));
        self.likeness.borrow_mut().get_or_insert_with(|| Likeness::of(table, &grid));
        let row = |line: &Line| {
            let cells = (0..).step_by(COLUMN_STEP as usize).zip(&line.texts);
            let cells = cells.filter_map(|(column, text): (i32, &Option<Rc<str>>)| Some((column, text.clone()?)));
            Row::new(tree, line.element.extent(), Content::Cells(cells.collect()))
        };
        let (foot, rest): (Vec<_>, Vec<_>) = grid
            .lines
            .iter()
            .partition(|line| !line.is_header && line.element.parent().is_some_and(|it| it.tag() == "tfoot"));
        let (head, body): (Vec<&Line>, Vec<&Line>) = rest.iter().partition(|line| line.is_header);
        let mut extents: Vec<_> = body.iter().map(|line| line.element.extent()).collect();
        extents.shared_sort_by_key(|extent| extent.start);
        Ok(Some(Drawing {
            caption: grid.caption.clone(),
            head: head.into_iter().map(row).collect(),
            foot: foot.into_iter().map(row).collect(),
            cells: rest.iter().map(|line| line.cells.iter().map(|cell| cell.element().id).collect()).collect(),
            numbers_columns: body.iter().flat_map(|line| &line.cells).any(|cell| cell.attr("aria-colindex").is_some()),
            declared_rows: grid.declared_rows,
            declared_columns: grid.declared_columns,
            ..Drawing::new(page.at_element(grid.whole.element()), body.iter().copied().map(row).collect(), extents)
        }))
    }
}

impl Source for TableSource {
    fn read<'a>(&'a self, _: &'a Context<'a>, page: &'a Target) -> LocalBoxFuture<'a, Result<Option<Drawing>>> {
        Box::pin(ready(self.drawing(page)))
    }
}

impl Likeness {
    fn of(table: DomNode<'_>, grid: &Grid<'_>) -> Self {
        let headers = grid.lines.iter().filter(|line| line.is_header).flat_map(|line| line.texts.iter().flatten());
        Self {
            headers: headers.map(|text| text.chars().filter(|letter| letter.is_alphabetic()).collect()).collect(),
            columns: grid.lines.first().map_or(0, |line| line.texts.len()),
            names: ["id", "class"].map(|name| table.attr(name).map(str::to_owned)),
        }
    }
}
