use std::time::Duration;

use domshell_filters::sed::{Editor, Options, Script};
use domshell_session::files::FilePath;
use domshell_shell::Writer;

use super::input::{self, Source};
use crate::commands::prelude::*;

/// Edit lines: substitute, print, delete
///
/// Commands are s, y, p, d, q, =, a, i, c and { }, after an address such as 3, $, /RE/, 2,5 or /RE/,+2, perhaps with !.
#[derive(Parser)]
#[command(name = "sed")]
pub struct Sed {
    #[command(flatten)]
    options: Options,
    /// A script; may be repeated
    #[arg(short, long, value_name = "SCRIPT")]
    expression: Vec<String>,
    /// Write the result back to each file
    #[arg(short, long)]
    in_place: bool,
    /// The script unless -e gives it, then files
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
        let script = Script::parse(&text, &self.options)?;
        if !self.in_place {
            let source = input::open(cx, files).await.map_err(input::as_trouble)?;
            return edit(cx, &script, &source, &cx.io.stdout).await;
        }
        if files.is_empty() {
            return Err(Error::Usage("-i needs a file".into()));
        }
        for source in input::open_each(cx, files).await.map_err(input::as_trouble)? {
            let (writer, edited) = Writer::capture();
            edit(cx, &script, &source, &writer).await?;
            replace(cx, &source.name, &edited()).await?;
        }
        Ok(())
    }
}

/// Keeps the line endings and the byte order mark that the file had.
async fn replace(cx: &Context<'_>, path: &str, text: &str) -> Result<()> {
    let file = cx.destination(cx.shell.destination(path))?;
    let bytes = cx.read_bytes(&file).await?;
    let Some(old) = str::from_utf8(&bytes).ok().filter(|_| domshell_document::kind_of(&bytes).is_none()) else {
        fail!("{file} is no plain UTF-8 text, so -i would spoil it; write the result to another file")
    };
    let (mark, ending) = match file {
        FilePath::Lane(_) => ("", "\n"),
        _ => (
            if old.starts_with('\u{feff}') { "\u{feff}" } else { "" },
            if old.contains("\r\n") { "\r\n" } else { "\n" },
        ),
    };
    cx.write_bytes(&file, [mark, &text.replace('\n', ending)].concat().as_bytes(), false).await.map(drop)
}

async fn edit(cx: &Context<'_>, script: &Script, source: &Source, output: &Writer) -> Result<()> {
    // Waiting for the next line would hold up a stream.
    let looks_ahead = script.asks_for_last_line();
    let mut editor = Editor::new(script);
    let mut next = source.next_line(cx).await;
    while let Some(line) = next.take() {
        if looks_ahead {
            next = source.next_line(cx).await;
        }
        output.write(&editor.edit(&line, next.is_none())?)?;
        if editor.has_quit() {
            break;
        }
        if !looks_ahead {
            next = source.next_line(cx).await;
        }
    }
    Ok(())
}
