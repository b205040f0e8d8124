use std::time::Duration;

use domshell_filters::wording::{clipped, counted, quoted};
use domshell_tree::view::{Grid, Line};
use domshell_tree::{DomNode, Role};
use serde_json::json;

use super::extracting::Extracting;
use super::operands::each;
use crate::commands::prelude::*;
use crate::fs::{Entry, Target};
use crate::gather::{Haul, Patience, TableSource, tables_in};

/// So many letters tell one table from another.
const WORDS: usize = 60;

/// Print a table or grid whole, with merged cells repeated in each place that they cover
///
/// A grid that draws only what is in view is scrolled through, which takes the navigate tier, and then put back.
#[derive(Parser)]
#[command(name = "extract_table")]
pub struct ExtractTable {
    /// Tables, or elements, headings or files that hold one; the current directory if none
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// At most this many rows, the header among them
    #[arg(short = 'n', value_name = "ROWS")]
    limit: Option<usize>,
    /// Show the tables that have something in them, each with its ref
    #[arg(long, conflicts_with_all = ["follow", "next"])]
    list: bool,
    #[command(flatten)]
    how: Extracting,
}

impl Command for ExtractTable {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const JSON_HELP: &str = "The same as --format json";
    const PRINTS_PAGE_TEXT: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &[
        "extract_table 'table[0]'",
        "extract_table prices_heading --format csv",
        "extract_table --json",
        "extract_table --list",
    ];

    fn needs(&self) -> Needs {
        self.how.needs()
    }

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut lead = "";
        each(cx, &self.paths, async |path| {
            let (mut target, mut patience) = (path.target().await?, Patience::new(cx));
            while target.is_root() && tables_in(&target).is_empty() && patience.waits(cx, &target).await? {
                target = path.target().await?;
            }
            if self.list {
                return self.print_tables(cx, &target);
            }
            let table = table_in(cx, &target, path.word.is_some())?;
            if !table.is_rendered() && !self.how.all {
                fail!("the table is hidden; --all reads it anyway");
            }
            let source = TableSource::new(target.at_element(table.element()), self.how.text_options());
            self.how.run(cx, &target, &source, Haul::new(self.limit, true), std::mem::replace(&mut lead, "\n")).await
        })
        .await
    }
}

impl ExtractTable {
    fn print_tables(&self, cx: &Context<'_>, place: &Target) -> Result<()> {
        let describe = |table: DomNode<'_>| {
            let grid = Grid::of(&place.page.tree, table, self.how.text_options()).ok();
            // One that is too large to read is listed all the same, so that no other is taken for the only one.
            let (rows, first) = match &grid {
                Some(grid) => (grid.declared_rows.unwrap_or(0).max(grid.lines.len()), first_words(grid)?),
                None => (0, String::new()),
            };
            let table = place.at_element(table.element());
            let label = table.own_node().map(|node| node.label().to_owned()).filter(|label| !label.is_empty());
            let caption = label.or(grid.map(|grid| grid.caption)).unwrap_or_default();
            Some((table.reference().to_string(), rows, clipped(&caption, WORDS), clipped(&first, WORDS)))
        };
        let shown = tables_in(place).into_iter().filter(|table| table.is_rendered() || self.how.all);
        let tables: Vec<_> = shown.filter_map(describe).collect();
        if cx.wants_json() {
            let object =
                |(id, rows, caption, first)| json!({ "ref": id, "rows": rows, "caption": caption, "first": first });
            return cx.print_json(&json!({ "tables": tables.into_iter().map(object).collect::<Vec<_>>() }));
        }
        if tables.is_empty() {
            return Err(Error::NoMatch(format!("No table in {}", place.name())));
        }
        tables.into_iter().try_for_each(|(reference, rows, caption, first)| {
            let words = if caption.is_empty() { first } else { caption };
            cx.println(format_args!("{reference} {} {}", counted(rows, "row"), quoted(&words, WORDS)))
        })
    }
}

/// The cells of the first row that has any text.
fn first_words(grid: &Grid<'_>) -> Option<String> {
    let cells = |line: &Line<'_>| {
        let texts: Vec<&str> = line.texts.iter().flatten().map(|text| &**text).filter(|it| !it.is_empty()).collect();
        texts.join(", ")
    };
    grid.lines.iter().map(cells).find(|words| !words.is_empty())
}

/// An element that was named may also be a table of plain boxes.
fn table_in<'a>(cx: &Context<'_>, target: &'a Target, is_named: bool) -> Result<DomNode<'a>> {
    match tables_in(target).as_slice() {
        [table] => Ok(*table),
        [] => {
            let is_box = is_named && !target.is_root() && !target.has_node();
            target.dom().filter(|it| (is_box || target.node().role() == Role::List) && Grid::has_plain_rows(*it)).ok_or_else(|| {
                Error::NotFound(format!(
                    "there is no table in {}; `outline` lists the page's tables, and `extract_records` reads any list",
                    target.name()
                ))
            })
        }
        several => {
            let entries = several.iter().map(|table| Entry::Element(target.at_element(table.element()))).collect();
            Err(cx.resolver().several(&format!("tables in {}", target.name()), entries))
        }
    }
}
