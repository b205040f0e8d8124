use clap::Subcommand;
use domshell_filters::wording::counted;
use serde_json::json;

use crate::accounts::mark_token;
use crate::act::{Action, keyboard};
use crate::commands::prelude::*;

const MAX_BYTES: usize = 16 << 20;

/// Read or write the computer's clipboard, or copy and paste in the page
#[derive(Parser)]
#[command(name = "clipboard", disable_help_subcommand = true)]
pub struct Clipboard {
    #[command(subcommand)]
    operation: Option<Operation>,
}

#[derive(Subcommand)]
enum Operation {
    /// Print its text; so does `clipboard` alone
    Read,
    /// Replace it with some text
    Write {
        /// Standard input if none
        #[arg(allow_hyphen_values = true)]
        text: Vec<String>,
    },
    /// Copy what is selected, as Control+c does
    Copy,
    /// Paste where the focus is, as Control+v does
    Paste,
}

impl Command for Clipboard {
    const NEEDS: Needs = Needs::SENSITIVE;
    const TAKES_JSON: bool = true;
    const TAKES_SECRETS: bool = true;
    const EXAMPLES: &[&str] = &[
        "clipboard write Ada; clipboard read",
        "get title | clipboard write; focus name_input; clipboard paste",
        "fill Name Grace; press Control+a; clipboard copy",
    ];

    fn needs(&self) -> Needs {
        if matches!(self.operation, None | Some(Operation::Read)) { Self::NEEDS } else { Needs::WRITE }
    }

    fn subject(&self) -> Subject {
        if matches!(self.operation, Some(Operation::Copy | Operation::Paste)) {
            Subject::Found
        } else {
            Subject::NoPage
        }
    }

    fn secrets(&self) -> Vec<String> {
        if let Some(Operation::Write { text }) = &self.operation { text.clone() } else { Vec::new() }
    }

    /// Text may start with a dash, so clap would take a last `--json` for more of it.
    fn respell(mut args: Vec<String>) -> Vec<String> {
        if args.last().is_some_and(|last| last == "--json") && !args.iter().any(|word| word == "--") {
            args.rotate_right(1);
        }
        args
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.operation {
            None | Some(Operation::Read) => read(cx).await,
            Some(Operation::Write { text }) => write(cx, &text).await,
            Some(keys) => {
                let focus = keyboard::focused(cx).await?;
                let mut action = Action::begin(cx, &focus).await?;
                let (done, outcome) = match keys {
                    Operation::Copy => ("Copied", action.copy(&focus).await),
                    _ => ("Pasted", action.paste(&focus).await),
                };
                action.finish(done, outcome).await
            }
        }
    }
}

async fn read(cx: &Context<'_>) -> Result<()> {
    let Some(text) = cx.session.offscreen.read_clipboard().await? else {
        fail!("the clipboard holds no text, but a picture or the like; `clipboard paste` puts that into a page")
    };
    mark_token(cx, &text);
    match text {
        text if cx.wants_json() => cx.print_json(&json!({ "text": text })),
        text if text.is_empty() || text.ends_with('\n') => cx.print(&text),
        text => cx.println(text),
    }
}

async fn write(cx: &Context<'_>, words: &[String]) -> Result<()> {
    // Nobody knows where it will be pasted, so it may be a password.
    cx.call.keep_out_of_history();
    let text = match words {
        [] if cx.io.stdin.is_piped() => {
            let piped = cx.io.stdin.read_to_end().await;
            piped.strip_suffix('\n').unwrap_or(&piped).to_owned()
        }
        [] => return Err(Error::Usage("give the text, or pipe it in; '' empties the clipboard".into())),
        words => words.join(" "),
    };
    if text.len() > MAX_BYTES {
        fail!("the text is longer than {} MiB; write it to a file instead", MAX_BYTES >> 20);
    }
    cx.session.offscreen.write_clipboard(&text).await?;
    if cx.wants_json() {
        return cx.print_json(&json!({ "written": text }));
    }
    cx.println(format_args!("✓ Put {} on the clipboard", counted(text.chars().count(), "character")))
}
