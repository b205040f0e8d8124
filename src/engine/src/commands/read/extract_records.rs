use std::time::Duration;

use domshell_filters::wording::{clipped, counted, quoted};
use domshell_tree::records::{self, List};
use domshell_tree::view::{self, TextOptions};
use serde_json::json;

use super::extracting::Extracting;
use crate::commands::prelude::*;
use crate::fs::{Entry, Target};
use crate::gather::{Field, Haul, Patience, RecordSource, Source, TableSource, lists_in};

/// So many records tell a list's columns.
const SAMPLED: usize = 20;

/// Print a list of cards, results or posts as a table, one row each
///
/// With no arguments it finds the page's main list and names the columns itself. A list that draws only what is in view
/// is scrolled through, as by extract_table.
#[derive(Parser)]
#[command(name = "extract_records", override_usage = "extract_records [OPTIONS] [TARGET] [NAME=SELECTOR[@ATTR]]...")]
pub struct ExtractRecords {
    /// The list, or all of its records as in css=.card; then the only columns that are wanted, as in link=a@href
    #[arg(value_name = "TARGET|FIELD")]
    words: Vec<String>,
    /// At most this many records
    #[arg(short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// Show the page's lists, the likeliest first
    #[arg(long, conflicts_with_all = ["follow", "next"])]
    list: bool,
    #[command(flatten)]
    how: Extracting,
}

impl Command for ExtractRecords {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const JSON_HELP: &str = "The same as --format json";
    const PRINTS_PAGE_TEXT: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] =
        &["extract_records --format csv", "extract_records --list", "extract_records 'css=tbody tr' tea=td"];

    fn needs(&self) -> Needs {
        self.how.needs()
    }

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (word, fields) = self.target_and_fields()?;
        let (mut found, mut patience) = (Box::pin(places(cx, word)).await?, Patience::new(cx));
        while let [page] = &found[..]
            && page.is_root()
            && lists_in(page).iter().all(List::is_menu)
            && patience.waits(cx, page).await?
        {
            found = Box::pin(places(cx, word)).await?;
        }
        let Some(first) = found.first() else { return Ok(()) };
        if self.list {
            return self.print_lists(cx, first);
        }
        let source: Box<dyn Source> = match data_grid(&found).filter(|_| fields.is_empty()) {
            Some(grid) => Box::new(TableSource::new(grid, self.how.text_options())),
            None => Box::new(RecordSource::new(word, &found, fields, self.how.text_options()).await?),
        };
        self.how.run(cx, first, &*source, Haul::new(self.limit, false), "").await
    }
}

impl ExtractRecords {
    fn target_and_fields(&self) -> Result<(Option<&str>, Vec<Field>)> {
        let target = self.words.first().filter(|word| word.parse::<Field>().is_err());
        let field = |word: &String| {
            let complaint = || format!("{} is no field; write NAME=SELECTOR, as in price=.price", clipped(word, 80));
            word.parse().map_err(|()| Error::Usage(complaint()))
        };
        Ok((
            target.map(String::as_str),
            self.words.iter().skip(target.iter().count()).map(field).collect::<Result<_>>()?,
        ))
    }

    fn print_lists(&self, cx: &Context<'_>, place: &Target) -> Result<()> {
        let (tree, lists) = (&place.page.tree, lists_in(place));
        if lists.is_empty() {
            return Err(Error::NoMatch(format!("No list of repeated things in {}", place.name())));
        }
        let describe = |list: &List| {
            let sample = list.items().iter().take(SAMPLED).map(|item| records::read(tree, item.clone(), self.how.all));
            let first = list.items().first().cloned().unwrap_or_default();
            (
                place.at_element(list.container().element()).reference().to_string(),
                list.items().len(),
                records::line_up(&sample.collect::<Vec<_>>()).headers(),
                clipped(&view::text(tree, first, TextOptions { one_line: true, ..TextOptions::default() }), 60),
            )
        };
        let mut described = lists.iter().map(describe);
        if cx.wants_json() {
            let object =
                |(id, count, headers, first)| json!({ "ref": id, "count": count, "headers": headers, "first": first });
            return cx.print_json(&json!({ "lists": described.map(object).collect::<Vec<_>>() }));
        }
        described.try_for_each(|(reference, count, headers, first)| {
            cx.println(format_args!(
                "{reference} {} ({}) {}",
                counted(count, "record"),
                headers.join(", "),
                quoted(&first, 60)
            ))
        })
    }
}

/// All that the word names. One of them holds a list, and several are its records.
async fn places(cx: &Context<'_>, word: Option<&str>) -> Result<Vec<Target>> {
    let Some(word) = word else { return Ok(vec![cx.target_or_here(None).await?]) };
    let found = cx.resolver().all(word).await.unwrap_or_default();
    let elements: Vec<_> =
        found.iter().filter_map(|it| if let Entry::Element(it) = it { Some(it.clone()) } else { None }).collect();
    let is_one_page = elements.iter().all(|it| elements.first().is_some_and(|first| first.tab.id == it.tab.id));
    if elements.len() > 1 && is_one_page { Ok(elements) } else { Ok(vec![cx.target(word).await?]) }
}

/// A data grid draws its columns in parts, which only its cells' own numbers line up.
fn data_grid(found: &[Target]) -> Option<Target> {
    let [place] = found else { return None };
    let dom = place.page.tree.dom();
    let is_grid = |it: &domshell_tree::DomNode| {
        it.attr("aria-colcount").or(it.attr("aria-rowcount")).is_some() && view::is_table(*it)
    };
    // Most pages have none, which is far cheaper to see than their lists.
    dom.nodes(dom.extent()).find(is_grid)?;
    let item = dom.get(lists_in(place).first()?.items().first()?.start)?;
    item.ancestors().find(is_grid).map(|grid| place.at_element(grid.element()))
}
