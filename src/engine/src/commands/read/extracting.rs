//! What `extract_table` and `extract_records` share: their flags, and printing what was gathered however that ends.

use std::cell::RefCell;

use clap::ValueEnum;
use domshell_filters::wording::counted;
use domshell_session::files::FilePath;
use domshell_tree::view::{self, Table, TextOptions};
use serde_json::json;

use super::operands::remark;
use crate::commands::prelude::*;
use crate::fs::Target;
use crate::gather::{Breadth, Haul, Source, gather};

#[derive(clap::Args)]
pub struct Extracting {
    #[arg(long, default_value = "markdown", ignore_case = true)]
    format: Format,
    /// Keep links, as [text](url)
    #[arg(long)]
    links: bool,
    /// Hidden rows and text too
    #[arg(long)]
    pub all: bool,
    /// Only the rows and columns that are drawn now, without scrolling
    #[arg(long, conflicts_with_all = ["follow", "next"])]
    visible: bool,
    /// Go on through "Next", "Load more" and endless scrolling; needs the write tier
    #[arg(long)]
    follow: bool,
    /// The same, by pressing this control
    #[arg(long, value_name = "TARGET")]
    next: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

/// Prints the rows so far if the call is stopped.
struct Rescue<'a> {
    cx: &'a Context<'a>,
    how: &'a Extracting,
    haul: RefCell<Haul>,
}

impl Extracting {
    fn follows(&self) -> bool {
        self.follow || self.next.is_some()
    }

    pub fn needs(&self) -> Needs {
        if self.follows() { Needs::WRITE } else { Needs::READ }
    }

    pub fn text_options(&self) -> TextOptions<'static> {
        let format = if self.links { view::Format::Links } else { view::Format::Plain };
        TextOptions { format, hidden: self.all, ..TextOptions::default() }
    }

    /// `lead` goes before any rows that are not JSON.
    pub async fn run(
        &self,
        cx: &Context<'_>,
        page: &Target,
        source: &dyn Source,
        haul: Haul,
        lead: &str,
    ) -> Result<()> {
        let breadth = match (self.visible, self.follows()) {
            (true, _) => Breadth::Drawn,
            (_, true) => Breadth::Pages(self.next.as_deref()),
            _ => Breadth::Page,
        };
        let rescue = Rescue { cx, how: self, haul: haul.into() };
        let outcome = Box::pin(gather(cx, page, source, breadth, &rescue.haul)).await;
        let haul = rescue.haul.take();
        let ending = match outcome {
            Ok(ending) => ending,
            Err(error) if !self.follows() || haul.count() == 0 => return Err(error),
            Err(error) => {
                let count = counted(haul.count(), "row");
                cx.print(&self.text_of(cx, &haul.into_table().0, lead)?)?;
                fail!("{error}. The {count} so far were printed")
            }
        };
        let (is_cut, counts_headers, (table, more)) = (haul.is_full(), haul.counts_headers, haul.into_table());
        let shown = table.rows.len().saturating_sub(if counts_headers { 0 } else { table.header_rows });
        cx.print(&self.text_of(cx, &table, lead)?)?;
        match ending {
            Some(ending) => cx.warn(format_args!("({ending})")),
            _ if self.is_json(cx) => {}
            _ if table.rows.is_empty() && !is_cut => remark(cx, "(the table is empty)"),
            _ if more > 0 => remark(cx, format_args!("... {shown} of {} rows", shown + more)),
            _ => {}
        }
        Ok(())
    }

    fn is_json(&self, cx: &Context<'_>) -> bool {
        self.format == Format::Json || cx.wants_json() && (cx.has_json_flag || self.format != Format::Csv)
    }

    fn text_of(&self, cx: &Context<'_>, table: &Table, lead: &str) -> Result<String> {
        Ok(match self.format {
            _ if self.is_json(cx) => {
                let rows: Vec<_> = table.rows.iter().skip(table.header_rows).collect();
                format!("{}\n", json!({ "caption": table.caption, "headers": table.headers(), "rows": rows }))
            }
            Format::Csv => [lead, &table.csv().map_err(|error| Error::Failed(error.to_string()))?].concat(),
            _ => [lead, &table.markdown()].concat(),
        })
    }
}

impl Drop for Rescue<'_> {
    fn drop(&mut self) {
        let (cx, haul) = (self.cx, self.haul.take());
        let count = haul.count();
        let Some(text) = self.how.text_of(cx, &haul.into_table().0, "").ok().filter(|_| count > 0) else { return };
        drop(cx.print(&text));
        // The rest of a pipeline is stopped too, and would never pass them on.
        let copy = FilePath::Lane("stopped-rows".into());
        let is_copied = !cx.io.stdout.is_sink()
            && cx.change_file(copy.name(), |files| files.write(copy.name(), &text, false)).is_ok();
        let place = if is_copied { format!(", which are also in {copy}") } else { String::new() };
        let line = format!("{}: stopped after {}{place}", cx.mandate.name(), counted(count, "row"));
        cx.call.remark(domshell_protocol::Stream::Stderr, &line);
    }
}
