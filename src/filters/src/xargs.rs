//! `xargs`: text split into the arguments of commands.

use std::num::NonZeroUsize;

use domshell_shell::{Escapes, JS_COMMANDS, escape_for_js, unescape};

use crate::error::{Result, fail};
use crate::text::check_size;

const MAX_WORDS: usize = 200_000;

#[derive(clap::Args)]
pub struct Options {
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

impl Options {
    /// The words for each run of the command.
    pub fn batches(&self, text: &str) -> Result<Vec<Vec<String>>> {
        let delimiter = self.delimiter.as_deref().or(self.null.then_some("\0"));
        let delimiter = delimiter.map(|delimiter| unescape(delimiter, Escapes::String).text);
        let lines = text.lines().map(str::trim_start).filter(|line| !line.is_empty());
        let records: Box<dyn Iterator<Item = Vec<String>>> = match &delimiter {
            Some(delimiter) => Box::new(text.split_terminator(delimiter.as_str()).map(|item| vec![item.to_owned()])),
            None if self.mark().is_some() => Box::new(lines.map(|line| vec![line.to_owned()])),
            None => Box::new(lines.map(words)),
        };
        let records: Vec<_> = records.take(MAX_WORDS + 1).collect();
        if records.iter().map(Vec::len).sum::<usize>() > MAX_WORDS {
            fail!("the input has more than {MAX_WORDS} words; use `while read`");
        }
        Ok(match self.max_lines {
            _ if self.mark().is_some() => records,
            _ if records.is_empty() && !self.no_run_if_empty => vec![Vec::new()],
            Some(count) => records.chunks(count.get()).map(<[_]>::concat).collect(),
            None => records.concat().chunks(self.max_args.map_or(MAX_WORDS, usize::from)).map(<[_]>::to_vec).collect(),
        })
    }

    /// The words of one run: those that the user wrote, then those that the input has a part in.
    pub fn command_for(&self, batch: Vec<String>) -> Result<(Vec<String>, Vec<String>)> {
        let mut words = self.command.clone();
        let Some(mark) = self.mark() else { return Ok((words, batch)) };
        let is_code = words.first().is_some_and(|name| JS_COMMANDS.contains(&name.to_lowercase().as_str()));
        let line = if is_code { escape_for_js(&batch.concat()) } else { batch.concat() };
        let marked = words.split_off(words.iter().take_while(|word| !word.contains(mark)).count());
        check_size(marked.concat().matches(mark).count().saturating_mul(line.len()))?;
        Ok((words, marked.iter().map(|word| word.replace(mark, &line)).collect()))
    }

    fn mark(&self) -> Option<&str> {
        self.replace.as_deref().or(self.replace_braces.then_some("{}"))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn batches(flags: &str, text: &str) -> Vec<Vec<String>> {
        options::<Options>(flags).batches(text).unwrap()
    }

    #[test]
    fn splits_at_blanks_outside_quotes_or_at_a_delimiter() {
        assert_eq!(batches("", "'a b' c\\ d it's\n"), [["a b", "c d", "it's"]]);
        assert_eq!(batches("-n2", "a b\nc d"), [["a", "b"], ["c", "d"]]);
        assert_eq!(batches("-d,", "a b,c"), [["a b", "c"]]);
    }

    #[test]
    fn empty_input_runs_the_command_once_unless_told_not_to() {
        assert_eq!([batches("", "\n").len(), batches("-r", "\n").len(), batches("-i", "\n").len()], [1, 0, 0]);
    }

    #[test]
    fn a_line_takes_the_place_of_the_mark_and_cannot_end_a_string_of_code() {
        let command = |line| options::<Options>(line).command_for(vec!["a'b".into()]).unwrap();
        assert_eq!(command("-i echo <{}> end"), (vec!["echo".into()], vec!["<a'b>".into(), "end".into()]));
        assert_eq!(command("-I@ js '@'"), (vec!["js".into()], vec![r"'a\u{27}b'".into()]));
    }
}
