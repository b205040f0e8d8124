use clap::ValueEnum;
use domshell_tree::DomNode;
use domshell_tree::view::{self, Table, TextOptions};
use serde_json::json;

use super::operands::{each, remark};
use crate::commands::prelude::*;
use crate::fs::{Entry, Target};

/// Print a table or grid, with merged cells repeated in each place that they cover
#[derive(Parser)]
#[command(name = "extract_table")]
pub struct ExtractTable {
    /// Tables, or elements or headings that hold one; the current directory if none
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    #[arg(long, default_value = "markdown", ignore_case = true)]
    format: Format,
    /// At most this many rows, the header among them
    #[arg(short = 'n', value_name = "ROWS")]
    limit: Option<usize>,
    /// Keep links, as [text](url)
    #[arg(long)]
    links: bool,
    /// Hidden rows and text too
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

impl Command for ExtractTable {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const JSON_HELP: &str = "The same as --format json";
    const PRINTS_PAGE_TEXT: bool = true;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] =
        &["extract_table 'table[0]'", "extract_table prices_heading --format csv", "extract_table --json"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut is_first = true;
        each(cx, &self.paths, async |path| {
            let target = path.target().await?;
            let table = self.read(&target, table_in(cx, &target)?)?;
            self.print(cx, table, std::mem::take(&mut is_first))
        })
        .await
    }
}

impl ExtractTable {
    fn read(&self, target: &Target, table: DomNode<'_>) -> Result<Table> {
        if !table.is_rendered() && !self.all {
            fail!("the table is hidden; --all reads it anyway");
        }
        let format = if self.links { view::Format::Links } else { view::Format::Plain };
        let options = TextOptions { format, hidden: self.all, ..TextOptions::default() };
        Table::of(&target.page.tree, table, options)
            .map_err(|limit| Error::Failed(format!("{limit}; read it with `text`")))
    }

    fn print(&self, cx: &Context<'_>, mut table: Table, is_first: bool) -> Result<()> {
        let total = table.rows.len();
        table.rows.truncate(self.limit.unwrap_or(total));
        if self.format == Format::Json || cx.wants_json() && (cx.has_json_flag || self.format != Format::Csv) {
            let rows: Vec<_> = table.rows.iter().skip(table.header_rows).collect();
            return cx.print_json(&json!({ "caption": table.caption, "headers": table.headers(), "rows": rows }));
        }
        let text = match self.format {
            Format::Csv => table.csv().map_err(|error| Error::Failed(error.to_string()))?,
            _ => table.markdown(),
        };
        cx.print(&format!("{}{text}", if is_first { "" } else { "\n" }))?;
        if total == 0 {
            remark(cx, "(the table is empty)");
        } else if table.rows.len() < total {
            remark(cx, format_args!("... {} of {total} rows", table.rows.len()));
        }
        Ok(())
    }
}

/// The target, or the one table in it. Tables that only lay out count where there is no other.
fn table_in<'a>(cx: &Context<'_>, target: &'a Target) -> Result<DomNode<'a>> {
    if let Some(table) = target.dom().filter(|element| view::is_table(*element)) {
        return Ok(table);
    }
    let mut tables: Vec<_> =
        target.descendants().filter(|node| node.role().is_table()).filter_map(|node| node.dom()).collect();
    if tables.is_empty() {
        let elements = target.page.tree.dom().nodes(target.extent());
        tables.extend(elements.filter(|element| element.is_rendered() && view::is_table(*element)));
    }
    match tables.as_slice() {
        [table] => Ok(*table),
        [] => {
            Err(Error::NotFound(format!("there is no table in {}; `outline` lists the page's tables", target.name())))
        }
        several => {
            let entries = several.iter().map(|table| Entry::Element(target.at_element(table.element()))).collect();
            Err(cx.resolver().several(&format!("tables in {}", target.name()), entries))
        }
    }
}
