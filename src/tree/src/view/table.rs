//! A table or ARIA grid as a rectangle of text.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use super::{Format, TextOptions, text};
use crate::{DomId, DomNode, Node, Role, SharedSort, Step, Toggle, Tree};

/// Spans multiply, so a small table can ask for a huge rectangle.
const MAX_CELLS: usize = 2_000_000;
const MAX_BYTES: usize = 32 << 20;
/// HTML's own limit.
const MAX_COLUMNS_SPANNED: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub struct TableTooLarge;

impl fmt::Display for TableTooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "with its spans expanded the table has over {MAX_CELLS} cells or {} MiB of text", MAX_BYTES >> 20)
    }
}

#[derive(Debug, Default)]
pub struct Table {
    pub caption: String,
    /// All of one length. A cell that spans is repeated in each place that it covers.
    pub rows: Vec<Vec<Rc<str>>>,
    /// How many of the first rows hold only headers.
    pub header_rows: usize,
}

/// Whether the element is a grid or a table, be it one that only lays out.
pub fn is_table(element: DomNode<'_>) -> bool {
    stated_role(element).is_some_and(Role::is_table) || element.tag() == "table"
}

/// A `table` element that only arranges the rows of the grid around it.
pub fn is_scaffold(element: DomNode<'_>) -> bool {
    matches!(element.attr("role"), Some("none" | "presentation"))
        && element
            .ancestors()
            .find_map(|outer| stated_role(outer).filter(|role| role.is_table() || role.is_cell()))
            .is_some_and(Role::is_table)
}

fn stated_role(element: DomNode<'_>) -> Option<Role> {
    Role::parse(&element.attr("role")?.split_whitespace().next()?.to_ascii_lowercase())
}

/// A cell that reaches into later rows.
#[derive(Clone, Default)]
struct Hanging {
    text: Rc<str>,
    rows_left: usize,
}

/// One row as the page has it.
pub struct Line<'a> {
    pub element: DomNode<'a>,
    pub cells: Vec<DomNode<'a>>,
    /// By column. `None` where no cell is drawn.
    pub texts: Vec<Option<Rc<str>>>,
    /// It and all before it hold only headers.
    pub is_header: bool,
}

/// A row's element with its cells.
pub(super) type Row<'a> = (DomNode<'a>, Vec<DomNode<'a>>);

/// The rows that have cells, with their spans expanded.
pub(super) fn lines<'a>(
    tree: &Tree,
    rows: Vec<Row<'a>>,
    options: TextOptions<'_>,
) -> Result<Vec<Line<'a>>, TableTooLarge> {
    let options = TextOptions { one_line: true, ..options };
    let (mut columns, mut group, mut bytes, mut lines) = (Vec::<Hanging>::new(), None, 0, Vec::<Line>::new());
    for (element, cells) in rows {
        end_spans_with_group(&mut columns, &mut group, element);
        let mut column = 0;
        for &cell in &cells {
            column = place(&mut columns, column, cell, cell_text(tree, cell, options).into()).end;
            Table::check_size(columns.len() * (lines.len() + 1), bytes)?;
        }
        let texts: Vec<_> = columns.iter_mut().map(Hanging::take_row).collect();
        bytes += texts.iter().flatten().map(|text| text.len()).sum::<usize>();
        Table::check_size(columns.len() * (lines.len() + 1), bytes)?;
        if !cells.is_empty() {
            let is_header = lines.last().is_none_or(|above| above.is_header) && is_header_row(tree, element, &cells);
            // A body that scrolls may have a flat copy of the header, to get the columns' widths.
            let is_copy = |above: &Line| above.texts == texts && above.element.parent() != element.parent();
            if !(is_header && lines.iter().any(is_copy)) {
                lines.push(Line { element, cells, texts, is_header });
            }
        }
    }
    Ok(lines)
}

impl Table {
    pub fn of(tree: &Tree, table: DomNode<'_>, options: TextOptions<'_>) -> Result<Self, TableTooLarge> {
        let lines = lines(tree, rows(tree, table, options.hidden), options)?;
        let header_rows = lines.iter().filter(|line| line.is_header).count();
        let rows = lines.into_iter().map(|line| line.texts.into_iter().map(Option::unwrap_or_default).collect());
        Ok(Self::squared(rows.collect(), header_rows))
    }

    /// From rows of any length.
    pub fn squared(rows: Vec<Vec<Rc<str>>>, header_rows: usize) -> Self {
        let mut table = Self { rows, header_rows, ..Self::default() };
        table.square();
        table
    }

    pub fn check_size(cells: usize, bytes: usize) -> Result<(), TableTooLarge> {
        if cells > MAX_CELLS || bytes > MAX_BYTES { Err(TableTooLarge) } else { Ok(()) }
    }

    /// Makes the rows equally long, without the columns at the end that are empty in every row.
    fn square(&mut self) {
        let filled = |row: &Vec<Rc<str>>| row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let width = self.rows.iter().map(filled).max().unwrap_or_default();
        self.rows.iter_mut().for_each(|row| row.resize(width, Rc::default()));
        self.rows.retain(|row| !row.is_empty());
    }

    /// The first row is the header, since Markdown must have one.
    pub fn markdown(&self) -> String {
        let mut out = String::new();
        for (index, row) in self.rows.iter().enumerate() {
            out.extend(row.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|"))));
            out.push_str("|\n");
            if index == 0 {
                out.extend(["| --- ".repeat(row.len()).as_str(), "|\n"]);
            }
        }
        out
    }

    /// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn csv(&self) -> Result<String, csv::Error> {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| format!("{}{cell}", if is_formula(cell) { "'" } else { "" })))?;
        }
        drop(writer);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// A title for each column, joined from all the header rows. Empty if there are none.
    pub fn headers(&self) -> Vec<String> {
        let title = |column| {
            let cells = self.rows.iter().take(self.header_rows).filter_map(|row| row.get(column));
            let mut parts: Vec<&str> = cells.map(|cell: &Rc<str>| &**cell).filter(|part| !part.is_empty()).collect();
            parts.dedup();
            parts.join(" / ")
        };
        (0..self.rows.first().filter(|_| self.header_rows > 0).map_or(0, Vec::len)).map(title).collect()
    }
}

/// The column in which each cell starts. A table of more columns than HTML's widest span gives only its first cells.
pub(super) fn first_columns(tree: &Tree, table: DomNode<'_>) -> Vec<(DomId, usize)> {
    let (mut columns, mut group, mut found, no_text) = (Vec::new(), None, Vec::new(), Rc::<str>::default());
    for (row, cells) in rows(tree, table, false) {
        end_spans_with_group(&mut columns, &mut group, row);
        let mut covered = 0..0;
        for cell in cells {
            covered = place(&mut columns, covered.end, cell, no_text.clone());
            if columns.len() > MAX_COLUMNS_SPANNED {
                return found;
            }
            found.push((cell.id(), covered.start));
        }
        columns.iter_mut().for_each(|column| column.rows_left = column.rows_left.saturating_sub(1));
    }
    found
}

fn end_spans_with_group<'a>(columns: &mut [Hanging], group: &mut Option<DomNode<'a>>, row: DomNode<'a>) {
    if std::mem::replace(group, row.parent()) != row.parent() && row.tag() == "tr" {
        columns.fill(Hanging::default());
    }
}

/// Puts the cell in the first free column at or after `from`, and gives the columns that it covers.
fn place(columns: &mut Vec<Hanging>, from: usize, cell: DomNode<'_>, text: Rc<str>) -> Range<usize> {
    let stated = number(cell, &["aria-colindex"]).unwrap_or(0).min(MAX_COLUMNS_SPANNED);
    let mut start = from.max(stated.saturating_sub(1));
    start += columns.iter().skip(start).take_while(|above| above.rows_left > 0).count();
    let width = number(cell, &["colspan", "aria-colspan"]).unwrap_or(1).clamp(1, MAX_COLUMNS_SPANNED);
    let height = number(cell, &["rowspan", "aria-rowspan"]).unwrap_or(1);
    let placed = Hanging { text, rows_left: if height == 0 { usize::MAX } else { height } };
    columns.resize(columns.len().max(start + width), Hanging::default());
    columns.iter_mut().skip(start).take(width).for_each(|column| *column = placed.clone());
    start..start + width
}

fn is_formula(cell: &str) -> bool {
    let is_number = |rest: &str| {
        let digits = rest.trim_matches(['$', '€', '£', '¥', '%', ' ']).replace([',', ' '], "");
        rest.is_empty() || !digits.starts_with(['+', '-']) && digits.parse::<f64>().is_ok_and(f64::is_finite)
    };
    cell.starts_with(['=', '@', '＝', '＠', '＋', '－'])
        || cell.strip_prefix(['+', '-']).is_some_and(|rest| !is_number(rest))
}

impl Hanging {
    fn take_row(&mut self) -> Option<Rc<str>> {
        self.rows_left = self.rows_left.checked_sub(1)?;
        Some(self.text.clone())
    }
}

/// Each row with its cells, in the order in which they are drawn.
pub(super) fn rows<'a>(tree: &'a Tree, table: DomNode<'a>, hidden: bool) -> Vec<Row<'a>> {
    let is_row = |inner: DomNode| inner.tag() == "tr" || stated_role(inner) == Some(Role::Row);
    let is_cell = |inner: DomNode| matches!(inner.tag(), "td" | "th") || stated_role(inner).is_some_and(Role::is_cell);
    let shown = parts(tree, table, is_row, hidden).into_iter().filter(|row| hidden || row.is_visible());
    let mut rows: Vec<_> = shown.map(|row| (row, parts(tree, row, is_cell, hidden))).collect();
    let first_parent = rows.first().and_then(|(row, _)| row.parent());
    let group = |row: DomNode<'a>| row.parent().map(DomNode::tag);
    // A grid of boxes may draw its header last, so that it lies on top.
    let is_head = |(row, cells): &Row| {
        let is_title = |cell: &DomNode| stated_role(*cell) == Some(Role::ColumnHeader);
        let is_apart = || row.parent().is_some_and(|group| group != table && group.children().take(9).count() < 9);
        row.parent().is_some_and(|group| group.tag() == "thead")
            || row.tag() != "tr"
                && !cells.is_empty()
                && cells.iter().all(is_title)
                && is_apart()
                && row.parent() != first_parent
    };
    rows.shared_sort_by_key(|row| (!is_head(row), group(row.0) == Some("tfoot")));
    // A data grid draws its pinned columns as rows of their own, and reuses elements in any order.
    let row_index = |row| number(row, &["aria-rowindex"]);
    let column_index = |cell: &DomNode| number(*cell, &["aria-colindex"]);
    if rows.iter().all(|(row, cells)| row_index(*row).is_some() && cells.iter().all(|it| column_index(it).is_some())) {
        rows.shared_sort_by_key(|&(row, _)| (group(row) != Some("thead"), row_index(row)));
        rows.dedup_by(|(row, cells), (earlier, kept)| {
            let is_same_row = row_index(*row) == row_index(*earlier) && row.parent() != earlier.parent();
            // Or it draws them a second time, on top of cells that are the same or hidden.
            let twin = |cell: &DomNode| kept.iter().copied().find(|other| column_index(other) == column_index(cell));
            let words = |cell: DomNode| text(tree, cell.extent(), TextOptions::default());
            let agrees =
                |cell: DomNode, twin: DomNode| !cell.is_visible() || !twin.is_visible() || words(twin) == words(cell);
            let is_rest = is_same_row && cells.iter().all(|cell| twin(cell).is_none_or(|twin| agrees(*cell, twin)));
            if is_rest {
                kept.append(cells);
                kept.shared_sort_by_key(|cell| (column_index(cell), !cell.is_visible()));
                kept.dedup_by_key(|cell| column_index(cell));
            }
            is_rest
        });
        rows.iter_mut().for_each(|(_, cells)| cells.shared_sort_by_key(column_index));
    }
    rows
}

/// The rows of a table or the cells of a row, without those of tables nested in it.
fn parts<'a>(tree: &'a Tree, whole: DomNode<'a>, is_part: impl Fn(DomNode) -> bool, hidden: bool) -> Vec<DomNode<'a>> {
    let mut found = Vec::new();
    let mut walk = tree.dom().walk(whole.extent());
    walk.next();
    while let Some(step) = walk.next() {
        let Step::Enter(inner) = step else { continue };
        let is_shown = hidden || inner.is_rendered();
        found.extend(Some(inner).filter(|&inner| is_shown && is_part(inner)));
        if !is_shown || is_part(inner) || is_table(inner) && !is_scaffold(inner) {
            walk.skip_children();
        }
    }
    found
}

/// As in HTML, what follows the digits is passed over.
pub(super) fn number(part: DomNode<'_>, attributes: &[&str]) -> Option<usize> {
    attributes
        .iter()
        .find_map(|name| part.attr(name)?.trim().split(|it: char| !it.is_ascii_digit()).next()?.parse().ok())
}

pub(super) fn is_header_row(tree: &Tree, row: DomNode<'_>, cells: &[DomNode<'_>]) -> bool {
    let is_header = |cell: &DomNode| cell.tag() == "th" || stated_role(*cell) == Some(Role::ColumnHeader);
    let is_empty = |cell: &DomNode| text(tree, cell.extent(), TextOptions::default()).is_empty();
    row.parent().is_some_and(|group| group.tag() == "thead")
        || cells.iter().any(is_header) && cells.iter().all(|cell| is_header(cell) || is_empty(cell))
}

/// A cell with no text reads as its picture's label or its checkbox's state.
fn cell_text(tree: &Tree, cell: DomNode<'_>, options: TextOptions<'_>) -> String {
    let shown = text(tree, cell.extent(), options);
    if !shown.trim().is_empty() {
        return shown;
    }
    let stand_in = |node: Node<'_>| match node.states().checked {
        Some(state) => Some(if state == Toggle::On { "[x]" } else { "[ ]" }.to_owned()),
        None if options.format == Format::Markdown => Some(super::escape::escaped(node.label(), false).into_owned()),
        None => Some(node.label().to_owned()),
    };
    let nodes = cell.descendants().filter_map(|inner| tree.node_of(inner));
    nodes.filter_map(stand_in).find(|words| !words.trim().is_empty()).unwrap_or_default()
}
