//! `xargs`: text split into the arguments of commands.

use std::num::NonZeroUsize;

use domshell_shell::{Escapes, JS_COMMANDS, escape_for_js, unescape};

use crate::error::{Result, fail};
use crate::text::check_size;

const MAX_WORDS: usize = 200_000;
const MAX_AT_ONCE: usize = 16;

type Filled = (String, usize);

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
    /// Run N at once, 16 at most, each in background tabs of its own
    #[arg(short = 'P', long, value_name = "N", default_value_t = 1, hide_default_value = true)]
    max_procs: usize,
    /// The command and its first arguments, or a whole line in quotes with {} for each line of the input
    #[arg(trailing_var_arg = true, default_value = "echo")]
    command: Vec<String>,
}

impl Options {
    /// How many runs go on side by side. As in GNU xargs, `-P 0` is as many as may.
    pub fn at_once(&self) -> Result<usize> {
        match self.max_procs {
            0 => Ok(MAX_AT_ONCE),
            count @ ..=MAX_AT_ONCE => Ok(count),
            _ => fail!("at most {MAX_AT_ONCE} run at once; give -P {MAX_AT_ONCE}"),
        }
    }

    /// The command, if it is given as a line of the shell.
    pub fn line(&self) -> Option<&str> {
        let [only] = self.command.as_slice() else { return None };
        only.contains([' ', '\n', ';', '|']).then_some(only)
    }

    /// That line with `{}` where the input goes, which is at the end unless it says.
    pub fn template(&self) -> Option<String> {
        let line = self.line()?.replace(self.mark()?, "{}");
        Some(if line.contains("{}") { line } else { format!("{} {{}}", line.trim_end()) })
    }

    /// Whether the command is `name` and nothing else.
    pub fn only_runs(&self, name: &str) -> bool {
        let words =
            self.line().map_or(self.command.iter().map(String::as_str).collect(), |it| Vec::from_iter(it.split(' ')));
        words.first().is_some_and(|first| first.eq_ignore_ascii_case(name))
            && !self.line().is_some_and(|line| line.contains(['\n', ';', '|', '&']))
    }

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
            None => {
                let usual = if self.max_procs == 1 { MAX_WORDS } else { 1 };
                records.concat().chunks(self.max_args.map_or(usual, usize::from)).map(<[_]>::to_vec).collect()
            }
        })
    }

    /// The words of one run: those that the user wrote, then those that the input has a part in, each with
    /// where that part starts.
    pub fn command_for(&self, batch: Vec<String>) -> Result<(Vec<String>, Vec<Filled>)> {
        let mut words = self.command.clone();
        let Some(mark) = self.mark() else { return Ok((words, batch.into_iter().map(|word| (word, 0)).collect())) };
        let is_code = words.first().is_some_and(|name| JS_COMMANDS.contains(&name.to_lowercase().as_str()));
        let line = if is_code { escape_for_js(&batch.concat()) } else { batch.concat() };
        let marked = words.split_off(words.iter().take_while(|word| !word.contains(mark)).count());
        check_size(marked.concat().matches(mark).count().saturating_mul(line.len()))?;
        Ok((
            words,
            marked.iter().map(|word| (word.replace(mark, &line), word.find(mark).unwrap_or(word.len()))).collect(),
        ))
    }

    fn mark(&self) -> Option<&str> {
        self.replace.as_deref().or((self.replace_braces || self.line().is_some()).then_some("{}"))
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
        assert_eq!(command("-i echo <{}> end"), (vec!["echo".into()], vec![("<a'b>".into(), 1), ("end".into(), 3)]));
        assert_eq!(command("-I@ js '@'"), (vec!["js".into()], vec![(r"'a\u{27}b'".into(), 1)]));
    }
}
