//! A recursive-descent parser. It never goes back over nested text, so its time is linear.

mod command;
mod compound;
mod dollar;
mod raw;
mod redirect;
mod word;
mod written;

use std::fmt;

use crate::ast::{Command, List};
use crate::limits::MAX_NESTING;

pub use raw::JS_COMMANDS;
pub(crate) use raw::awaits_code;
pub use written::{WrittenWord, written_commands};

const NO_BREAK_SPACE_NOTE: &str = " (the text has a no-break space, which does not separate words)";

/// Why source text cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    message: String,
    /// Counted from 1; `None` where the source is one line.
    line: Option<usize>,
    /// More lines could mend it.
    incomplete: bool,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "syntax error on line {line}: {}", self.message),
            None => write!(f, "syntax error: {}", self.message),
        }
    }
}

impl std::error::Error for SyntaxError {}

type Parsed<T> = Result<T, SyntaxError>;

/// A script as an editor may have saved it, without its BOM and with plain line ends.
pub fn normalize(source: &str) -> String {
    source.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// `source` is [normalized](normalize), and starts on `line` of its script.
pub(crate) fn parse(source: &str, line: usize) -> Parsed<List> {
    Parser { counted: (0, line), ..Parser::new(source, 0) }.program()
}

pub(crate) fn parse_function_body(source: &str) -> Parsed<Command> {
    Parser::new(source, 0).command()
}

/// Whether a prompt should ask for another line: a quote, block or here-document is still open.
pub fn is_incomplete(source: &str) -> bool {
    let backslashes = source.len() - source.trim_end_matches('\\').len();
    parse(&normalize(source), 1).map_or_else(|error| error.incomplete, |_| backslashes % 2 == 1)
}

/// The text of each top-level line of a script. A block or here-document stays with the line that opens it;
/// comments and empty lines are left out.
pub fn statements(source: &str) -> Result<Vec<String>, SyntaxError> {
    Ok(numbered_statements(source)?.into_iter().map(|(_, text)| text).collect())
}

/// [`statements`], each with the line on which it starts.
pub fn numbered_statements(source: &str) -> Result<Vec<(usize, String)>, SyntaxError> {
    let source = normalize(source);
    let mut parser = Parser::new(&source, 0);
    let mut statements = Vec::new();
    while let Some((line, text, _)) = parser.statement()? {
        statements.push((line, text.to_owned()));
    }
    Ok(statements)
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
    depth: usize,
    /// How many `(` and `$(` are open.
    open_parentheses: usize,
    /// Here-documents whose text starts after the current line.
    here_documents: Vec<redirect::HereDocument>,
    /// The last byte whose line was asked for, and that line.
    counted: (usize, usize),
    /// For [`written_commands`] alone.
    written: Option<Vec<Vec<WrittenWord>>>,
}

fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t'
}

/// Whether an unquoted word ends where `rest` starts. A single `&` is text, as in a URL.
fn ends_word(rest: &str) -> bool {
    rest.is_empty()
        || rest.starts_with([' ', '\t', '\n', ';', '|', '<', '>', '(', ')'])
        || rest.starts_with("&&")
        || rest.starts_with("&>")
}

fn starts_with_word(rest: &str, word: &str) -> bool {
    rest.strip_prefix(word).is_some_and(ends_word)
}

/// Whether a command's words end where `rest` starts. `#id` is a word; `# text` is a comment.
fn ends_command(rest: &str) -> bool {
    rest.is_empty()
        || rest.starts_with(['\n', ';', '|', ')'])
        || rest.starts_with("&&")
        || rest.strip_prefix('#').is_some_and(|after| after.is_empty() || after.starts_with([' ', '\t', '\n', '#']))
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, depth: usize) -> Self {
        Self { source, at: 0, depth, open_parentheses: 0, here_documents: Vec::new(), counted: (0, 1), written: None }
    }

    /// Counts on from the last answer, which keeps the time linear.
    fn line(&mut self) -> usize {
        let (at, line) = self.counted;
        let breaks = |from, to| self.source.get(from..to).map_or(0, |text: &str| text.matches('\n').count());
        self.counted = (self.at, (line + breaks(at, self.at)).saturating_sub(breaks(self.at, at)));
        self.counted.1
    }

    fn rest(&self) -> &'a str {
        self.source.get(self.at..).unwrap_or_default()
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    fn since(&self, start: usize) -> &'a str {
        self.source.get(start..self.at).unwrap_or_default()
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next_char(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        if found {
            self.at += text.len();
        }
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest().split(|c| !wanted(c)).next().unwrap_or_default();
        self.at += text.len();
        text
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        starts_with_word(self.rest(), keyword) && self.eat(keyword)
    }

    fn expect_keyword(&mut self, keyword: &str) -> Parsed<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    fn skip_blanks(&mut self) {
        while !self.take_while(is_blank).is_empty() || self.eat("\\\n") {}
    }

    fn skip_comment(&mut self) {
        self.skip_blanks();
        if self.peek() == Some('#') {
            self.at += self.rest_of_line().len();
        }
    }

    /// Takes a line break and the here-documents that follow it.
    fn eat_line_break(&mut self) -> Parsed<bool> {
        let found = self.eat("\n");
        if found || self.rest().is_empty() {
            self.read_here_documents()?;
        }
        Ok(found)
    }

    fn skip_empty_lines(&mut self) -> Parsed<()> {
        loop {
            self.skip_comment();
            if !self.eat_line_break()? {
                return Ok(());
            }
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.error(format!("nested more than {MAX_NESTING} levels deep")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses text that was cut out of the source, which further lines cannot complete.
    fn within<T>(&mut self, text: &str, parse: impl FnOnce(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        self.nested(|outer| parse(&mut Parser::new(text, outer.depth)).map_err(|error| outer.error(error.message)))
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        let has_lines = self.source.trim_end().contains('\n');
        let line = has_lines.then(|| self.since(0).matches('\n').count() + 1);
        let mut message = message.into();
        // Text copied from a web page often has one, and it looks like any space.
        if self.source.contains('\u{a0}') && !message.ends_with(NO_BREAK_SPACE_NOTE) {
            message += NO_BREAK_SPACE_NOTE;
        }
        SyntaxError { message, line, incomplete: false }
    }

    /// The error for something opened at `start` and still open at the end of the source.
    fn unclosed(&mut self, start: usize, message: impl Into<String>) -> SyntaxError {
        self.at = start;
        SyntaxError { incomplete: true, ..self.error(message) }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        let found: String = self.rest().chars().take_while(|c| !c.is_whitespace()).take(20).collect();
        match self.peek() {
            None => SyntaxError { incomplete: true, ..self.error(format!("expected {what} before the end")) },
            Some('\n') => self.error(format!("expected {what} before the end of the line")),
            Some(_) => self.error(format!("expected {what}, found `{found}`; put text in quotes")),
        }
    }

    fn unsupported(&self, feature: &str, advice: &str) -> SyntaxError {
        self.error(format!("{feature} is not supported; {advice}"))
    }
}
