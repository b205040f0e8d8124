use std::time::Duration;

use std::num::NonZeroUsize;

use domshell_shell::{Escapes, Io, JS_COMMANDS, Reader, Status, escape_for_js, unescape};

use super::input;
use crate::commands::prelude::*;
use crate::commands::scripting::ends_repetition;

/// Run a command with the words of the input as its arguments
///
/// The input is data: it never names the command, and nothing in it is expanded.
#[derive(Parser)]
#[command(name = "xargs")]
pub struct Xargs {
    /// At most N words a command
    #[arg(short = 'n', long, value_name = "N")]
    max_args: Option<NonZeroUsize>,
    /// The words of N lines a command
    #[arg(short = 'L', value_name = "N")]
    max_lines: Option<NonZeroUsize>,
    /// One command a line, with the line in place of MARK
    #[arg(short = 'I', value_name = "MARK", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    replace: Option<String>,
    /// The same as -I {}
    #[arg(short = 'i')]
    replace_braces: bool,
    /// Split at this character only, such as '\n'
    #[arg(short, long, value_name = "CHAR")]
    delimiter: Option<String>,
    /// Split at NUL characters
    #[arg(short = '0', long)]
    null: bool,
    /// Do nothing when the input is empty
    #[arg(short = 'r', long)]
    no_run_if_empty: bool,
    /// Accepted; the commands still run in turn.
    #[arg(short = 'P', hide = true)]
    _max_procs: Option<usize>,
    /// The command and its first arguments
    #[arg(trailing_var_arg = true, default_value = "echo")]
    command: Vec<String>,
}

impl Command for Xargs {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["find --type link --paths | xargs -n 1 cat", "seq 2 | xargs -I{} echo item {}"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        self.replace = self.replace.or(self.replace_braces.then(|| "{}".into()));
        let text = input::open(cx, &[]).await?.text().await;
        let (host, io) = (crate::interpreter::host(cx), Io { stdin: Reader::empty(), ..cx.io.clone() });
        let mut outcome = Ok(());
        for batch in self.batches(&text)? {
            let (mut words, mut data) = (self.command.clone(), batch);
            if let Some(mark) = &self.replace {
                let is_code = words.first().is_some_and(|name| JS_COMMANDS.contains(&name.to_lowercase().as_str()));
                let line = if is_code { escape_for_js(&data.concat()) } else { data.concat() };
                let marked = words.split_off(words.iter().take_while(|word| !word.contains(mark)).count());
                input::check_size(marked.concat().matches(mark).count().saturating_mul(line.len()))?;
                data = marked.iter().map(|word| word.replace(mark, &line)).collect();
            }
            match cx.shell.run_with_data(words, data, &host, &io).await {
                0 => {}
                status if ends_repetition(cx, status) => return Err(Error::Status(status)),
                _ => outcome = Err(Error::Status(SOME_FAILED)),
            }
            io.stdout.ready().await;
        }
        outcome
    }
}

const SOME_FAILED: Status = 123;
const MAX_WORDS: usize = 200_000;

impl Xargs {
    /// The words for each run of the command.
    fn batches(&self, text: &str) -> Result<Vec<Vec<String>>> {
        let delimiter = self.delimiter.as_deref().or(self.null.then_some("\0"));
        let delimiter = delimiter.map(|delimiter| unescape(delimiter, Escapes::String).text);
        let lines = text.lines().map(str::trim_start).filter(|line| !line.is_empty());
        let records: Box<dyn Iterator<Item = Vec<String>>> = match &delimiter {
            Some(delimiter) => Box::new(text.split_terminator(delimiter.as_str()).map(|item| vec![item.to_owned()])),
            None if self.replace.is_some() => Box::new(lines.map(|line| vec![line.to_owned()])),
            None => Box::new(lines.map(words)),
        };
        let records: Vec<_> = records.take(MAX_WORDS + 1).collect();
        if records.iter().map(Vec::len).sum::<usize>() > MAX_WORDS {
            fail!("the input has more than {MAX_WORDS} words; use `while read`");
        }
        Ok(match self.max_lines {
            _ if self.replace.is_some() => records,
            _ if records.is_empty() && !self.no_run_if_empty => vec![Vec::new()],
            Some(count) => records.chunks(count.get()).map(<[_]>::concat).collect(),
            None => records.concat().chunks(self.max_args.map_or(MAX_WORDS, usize::from)).map(<[_]>::to_vec).collect(),
        })
    }
}

/// Splits at blanks outside quotes. A quote that is never closed, as in "it's", is text.
fn words(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut rest = line.chars();
    while let Some(c) = rest.next().filter(|_| words.len() <= MAX_WORDS) {
        if matches!(c, '\'' | '"')
            && let Some((quoted, after)) = rest.as_str().split_once(c)
        {
            word.get_or_insert_default().push_str(quoted);
            rest = after.chars();
        } else if c.is_ascii_whitespace() {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(if c == '\\' { rest.next().unwrap_or(c) } else { c });
        }
    }
    words.extend(word);
    words
}
