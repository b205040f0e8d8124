use std::time::Duration;

use domshell_tree::view::Grid;
use domshell_tree::{DomNode, Role};

use super::extracting::Extracting;
use super::operands::each;
use crate::commands::prelude::*;
use crate::fs::{Entry, Target};
use crate::gather::{Haul, Patience, TableSource, tables_in};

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
    const EXAMPLES: &[&str] =
        &["extract_table 'table[0]'", "extract_table prices_heading --format csv", "extract_table --json"];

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
