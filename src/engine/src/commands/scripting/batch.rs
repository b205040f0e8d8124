use std::time::Duration;

use domshell_shell::{Io, Writer};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::inner::Tally;
use crate::commands::prelude::*;
use crate::interpreter::host;

/// Run several commands, given as arguments or as JSON on the input
#[derive(Parser)]
#[command(name = "batch")]
pub struct Batch {
    /// Stop at the first failure
    #[arg(long)]
    bail: bool,
    /// A line, or a JSON array of words. With none, the input is a JSON array of such arrays
    commands: Vec<String>,
}

impl Command for Batch {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const JSON_HELP: &str = "Print a JSON array with the outcome of each command";
    const EXAMPLES: &[&str] = &["batch pwd 'ls -n 2'", r#"batch --bail '["cd", "main"]' '["text"]'"#];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let commands = self.read_commands(cx).await?;
        let wants_json = cx.wants_json();
        let (mut tally, mut outcomes) = (Tally::default(), Vec::new());
        for command in commands {
            let ((stdout, output), (stderr, errors)) = (Writer::capture(), Writer::capture());
            let io = if wants_json { Io { stdout, stderr, ..cx.io.clone() } } else { cx.io.clone() };
            let status = match &command {
                Step::Line(line) => cx.shell.run(line, &host(cx), &io).await,
                Step::Words(words) => cx.shell.run_words(words.clone(), &host(cx), &io).await,
            };
            let (output, error) = (output(), (status != 0).then(|| errors().trim_end().to_owned()));
            let result =
                serde_json::from_str::<Value>(&output).unwrap_or_else(|_| output.trim_end_matches('\n').into());
            outcomes.push(json!({ "command": command, "success": status == 0, "result": result, "error": error }));
            tally.add(cx, status);
            if status != 0 && self.bail {
                break;
            }
        }
        if wants_json {
            cx.print_json(&outcomes)?;
        }
        tally.outcome(cx)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Step {
    Line(String),
    Words(Vec<String>),
}

impl Batch {
    async fn read_commands(&self, cx: &Context<'_>) -> Result<Vec<Step>> {
        let has_page_text = cx.io.stdin.is_tagged() && self.commands.is_empty();
        if has_page_text || self.commands.iter().any(|command| cx.shell.is_data(command)) {
            return Err(Error::Denied("a command's output is data and is never run; write the commands out".into()));
        }
        if self.commands.is_empty() {
            let input = cx.io.stdin.read_to_end().await;
            return serde_json::from_str(input.trim_start_matches('\u{feff}')).map_err(|error| {
                Error::Usage(format!(r#"the input must be JSON such as [["open", "example.com"], ["ls"]]: {error}"#))
            });
        }
        let step = |text: &String| serde_json::from_str(text).map_or_else(|_| Step::Line(text.clone()), Step::Words);
        Ok(self.commands.iter().map(step).collect())
    }
}
