mod edit;
mod script;

use std::time::Duration;

use domshell_shell::Writer;

use super::input;
use super::posix_regex::Dialect;
use crate::commands::prelude::*;

/// Edit lines: substitute, print, delete
///
/// Commands are s, y, p, d, q, =, a, i, c and { }, after an address such as 3, $, /RE/, 2,5 or /RE/,+2, perhaps with !.
#[derive(Parser)]
#[command(name = "sed")]
pub struct Sed {
    /// Print only what the script prints
    #[arg(short = 'n', long, alias = "silent")]
    quiet: bool,
    /// Extended regular expressions
    #[arg(short = 'E', short_alias = 'r', long)]
    regexp_extended: bool,
    /// A script; may be repeated
    #[arg(short, long, value_name = "SCRIPT")]
    expression: Vec<String>,
    /// Write the result back to each file
    #[arg(short, long)]
    in_place: bool,
    /// The script unless -e gives it, then files in ~/tmp
    #[arg(value_name = "SCRIPT|FILE", required_unless_present = "expression")]
    operands: Vec<String>,
}

impl Command for Sed {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | sed 's/_/ /g'", "text | sed -n 1,3p"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (text, files) = match self.operands.split_first() {
            Some((script, files)) if self.expression.is_empty() => (script.clone(), files),
            _ => (self.expression.join("\n"), self.operands.as_slice()),
        };
        let script = script::parse(&text, if self.regexp_extended { Dialect::Extended } else { Dialect::Basic })?;
        if !self.in_place {
            let source = input::open(cx, files).await.map_err(input::as_trouble)?;
            return edit::run(cx, &script, self.quiet, &source, &cx.io.stdout).await;
        }
        if files.is_empty() {
            return Err(Error::Usage("-i needs a file in ~/tmp".into()));
        }
        for source in input::open_each(cx, files).await.map_err(input::as_trouble)? {
            let (writer, edited) = Writer::capture();
            edit::run(cx, &script, self.quiet, &source, &writer).await?;
            crate::interpreter::host(cx).write_file(&source.name, &edited(), false).map_err(Error::Failed)?;
        }
        Ok(())
    }
}
