use std::time::Duration;

use domshell_filters::jq::{Job, Options, Report};
use serde_json::Value;

use super::input;
use crate::commands::prelude::*;

/// Query and reshape JSON with a jq program (run by jaq)
#[derive(Parser)]
#[command(name = "jq")]
pub struct Jq {
    #[command(flatten)]
    options: Options,
    /// Set $NAME to a string
    #[arg(long, num_args = 2, value_names = ["NAME", "VALUE"], allow_hyphen_values = true)]
    arg: Vec<String>,
    /// Set $NAME to a JSON value
    #[arg(long, num_args = 2, value_names = ["NAME", "JSON"], allow_hyphen_values = true)]
    argjson: Vec<String>,
    /// Put the words that follow in $ARGS.positional
    #[arg(long)]
    args: bool,
    /// Like --args, for JSON values
    #[arg(long, conflicts_with = "args")]
    jsonargs: bool,
    #[arg(short = 'M', long, alias = "unbuffered", hide = true)]
    monochrome_output: bool,
    #[arg(default_value = ".")]
    program: String,
    /// Files; otherwise the input
    files: Vec<String>,
}

impl Command for Jq {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["find --type link --json | jq -r '.results[].label'", "jq -n '[1, 2] | add'"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        let mut words = args.into_iter();
        let mut marked = Vec::new();
        while let Some(word) = words.next() {
            marked.extend(matches!(word.as_str(), "--args" | "--jsonargs").then(|| END_OF_FILES.to_owned()));
            let values = if matches!(word.as_str(), "--arg" | "--argjson") { 2 } else { 0 };
            marked.extend(std::iter::once(word).chain(words.by_ref().take(values)));
        }
        marked
    }

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        let positional = self.take_positional();
        // With -n, the client's own input is left alone: a terminal would wait for it.
        let reads = !self.options.null_input
            || cx.io.stdin.is_piped()
            || !self.files.is_empty()
            || self.program.contains("input");
        let input = if reads {
            input::open(cx, &self.files).await.map_err(input::as_trouble)?.text().await
        } else {
            String::new()
        };
        let strings =
            self.arg.as_chunks().0.iter().map(|[name, text]| (name.clone(), Value::from(text.as_str()).to_string()));
        let values = self.argjson.as_chunks().0.iter().map(|[name, json]| (name.clone(), json.clone()));
        // The variables may be megabytes, all of which would be copied to jq's worker.
        let reads_environment = self.program.contains("env") || self.program.contains("ENV");
        let environment = cx.shell.variables().filter(|_| reads_environment);
        let job = Job {
            program: self.program,
            input,
            options: self.options,
            variables: strings.chain(values).collect(),
            positional,
            environment: environment.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            now: cx.clock().now() / 1000.0,
        };
        let Some(report) = cx.clock().within(TIME_LIMIT, cx.session.offscreen.run_jq::<Report>(&job)).await else {
            fail!("stopped after {} s; does the program loop for ever?", TIME_LIMIT.as_secs());
        };
        let report = report?;
        cx.print(&report.output)?;
        report.errors.iter().for_each(|error| cx.warn(format_args!("jq: {error}")));
        match report.status {
            1 => Err(Error::NoMatch(String::new())),
            status => Error::from_status(status),
        }
    }
}

impl Jq {
    /// The operands after `--args` or `--jsonargs`, as JSON. The program may be the first of them.
    fn take_positional(&mut self) -> Vec<String> {
        let mut words = self.files.split_off(match self.program.as_str() {
            END_OF_FILES => 0,
            _ => self.files.iter().take_while(|word| *word != END_OF_FILES).count(),
        });
        words.retain(|word| word != END_OF_FILES);
        let mut words = words.into_iter();
        if self.program == END_OF_FILES {
            self.program = words.next().unwrap_or_else(|| ".".into());
        }
        words.map(|word| if self.jsonargs { word } else { Value::from(word).to_string() }).collect()
    }
}

/// An operand that marks where `--args` stood, which clap does not tell.
const END_OF_FILES: &str = "\0";
const TIME_LIMIT: Duration = Duration::from_secs(20);
