use std::num::NonZeroUsize;
use std::time::Duration;

use domshell_document::{Kind, Sheet};
use domshell_filters::csv::{self, Records, Row};
use domshell_filters::wording::{clipped, counted};
use domshell_session::files::decode;
use encoding_rs::{Encoding, UTF_8};

use crate::commands::prelude::*;

/// Turn CSV, TSV or a sheet of a workbook into one JSON object a line
///
/// The separator is found out, and a title above the header and empty rows are passed over. Every value is text.
/// `csv FILE | while read --row; do …; done` has each column as a variable.
#[derive(Parser)]
#[command(name = "csv")]
pub struct Csv {
    /// A file; otherwise the input
    file: Option<String>,
    /// The separator, such as ';' or '\t'
    #[arg(short, long, value_name = "CHAR", value_parser = csv::separator)]
    delimiter: Option<u8>,
    /// The line that has the columns' names
    #[arg(long, value_name = "LINE", conflicts_with = "no_header")]
    header: Option<NonZeroUsize>,
    /// Every line is data, in columns named col1, col2, …
    #[arg(long)]
    no_header: bool,
    /// That of a file which is not in UTF-8, such as windows-1252 or shift_jis
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Of a workbook with several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl Command for Csv {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &[
        "extract_table --format csv | csv",
        r#"printf 'Name;Town\nAnn;Leeds\n' | csv | while read --row; do fill Name "$Name" || echo "$Name failed"; done"#,
    ];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let rows = Box::pin(self.rows(cx)).await?;
        let records = if self.no_header { Records::unnamed(rows) } else { Records::under_header(rows, self.header)? };
        if records.passed_over > 0 && self.header.is_none() {
            cx.warn(format_args!("(passed over {} above the header)", counted(records.passed_over, "line")));
        }
        for line in records.json_lines() {
            cx.println(line)?;
            cx.clock().pause().await;
            cx.io.stdout.ready().await;
        }
        Ok(())
    }
}

impl Csv {
    async fn rows(&self, cx: &Context<'_>) -> Result<Vec<Row>> {
        let Some(path) = self.file.as_deref().filter(|path| *path != "-") else {
            return Ok(csv::parse(&cx.io.stdin.read_to_end().await, self.delimiter)?);
        };
        let file = cx.file_path(path)?;
        let bytes = cx.read_bytes(&file).await?;
        match domshell_document::kind_of(&bytes) {
            Some(Kind::Pdf) => fail!("{file} is a PDF; `text` and `extract_table` read it"),
            Some(Kind::Workbook) => {
                let sheets =
                    cx.session.converter.sheets(&bytes).await.map_err(|why| Error::Failed(format!("{file}: {why}")))?;
                Ok(self.chosen(sheets)?.into_iter().zip(1..).map(|(cells, line)| Row::new(line, cells)).collect())
            }
            None => match decode(&bytes, self.encoding.unwrap_or(UTF_8)) {
                Some(text) => Ok(csv::parse(&text, self.delimiter)?),
                None => fail!(
                    "{file} is not {} text; save it as UTF-8, or name its encoding, as in --encoding windows-1252",
                    self.encoding.unwrap_or(UTF_8).name()
                ),
            },
        }
    }

    fn chosen(&self, mut sheets: Vec<Sheet>) -> Result<Vec<Vec<String>>> {
        let names = clipped(&sheets.iter().map(|sheet| sheet.name.as_str()).collect::<Vec<_>>().join(", "), 400);
        sheets.retain(|sheet| match &self.sheet {
            Some(name) => sheet.name.to_lowercase() == name.to_lowercase(),
            None => !sheet.is_hidden && !sheet.rows.is_empty(),
        });
        match (sheets.pop(), &self.sheet) {
            (Some(only), _) if sheets.is_empty() => Ok(only.rows),
            (None, None) => Ok(Vec::new()),
            _ => fail!("the workbook has the sheets {names}; choose one with --sheet"),
        }
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(name.as_bytes()).ok_or("no such encoding; try windows-1252, utf-16 or shift_jis")
}
