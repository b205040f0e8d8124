//! The forms that take text as it stands: `js CODE`, `script save NAME LINE` and `for SOURCE : TEMPLATE`.

use super::command::CLOSERS;
use super::redirect::starts_redirect;
use super::{Parsed, Parser, ends_command, is_blank, starts_with_word};
use crate::ast::{Redirect, Simple, Word, leading_name};

/// The commands whose argument is JavaScript.
pub const JS_COMMANDS: [&str; 2] = ["js", "eval"];
/// The commands whose arguments are another command.
const WRAPPERS: [&str; 2] = ["each", "watch"];
/// Options of `js` after which no code follows.
const CODE_ELSEWHERE: [&str; 3] = ["-b", "--base64", "--stdin"];
/// Options of `js` and the wrappers that take a value.
const VALUE_OPTIONS: [&str; 5] = ["--timeout", "--interval", "--times", "--pattern", "--limit"];
/// More words than any chain of wrappers and options has; it bounds the look back.
const LONGEST_PREFIX: usize = 24;

fn is_option(text: &str) -> bool {
    let name = text.strip_prefix("--").or(text.strip_prefix('-').filter(|letter| letter.len() == 1));
    name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()) && !name.contains(['.', '(', ';']))
}

fn starts_option(rest: &str) -> bool {
    rest.split([' ', '\t', '\n', ';', ')']).next().is_some_and(is_option)
}

/// Whether `words` are `js` with its options, perhaps behind `each` or `watch` with theirs.
pub(crate) fn awaits_code(words: &[Word]) -> bool {
    if words.len() > LONGEST_PREFIX {
        return false;
    }
    let mut words = words.iter();
    let mut is_js = false;
    while let Some(word) = words.next() {
        let fits = if word.is_any_of(&VALUE_OPTIONS) {
            words.next().is_some()
        } else if word.bare().is_some_and(is_option) {
            !word.is_any_of(&CODE_ELSEWHERE)
        } else {
            let was_js = std::mem::replace(&mut is_js, word.is_any_of(&JS_COMMANDS));
            !was_js && (is_js || word.is_any_of(&WRAPPERS))
        };
        if !fits {
            return false;
        }
    }
    is_js
}

/// The places in the first line of `text` that are outside quotes and brackets.
fn top_level(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut quote, mut escaped, mut open) = (None, false, 0_usize);
    text.char_indices().take_while(|(_, c)| *c != '\n').filter_map(move |(at, c)| {
        let is_top = quote.is_none() && !escaped && open == 0;
        match c {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            _ if quote.is_some() => quote = quote.filter(|quote| *quote != c),
            '\'' | '"' | '`' => quote = Some(c),
            '(' | '[' | '{' => open += 1,
            ')' | ']' | '}' => open = open.saturating_sub(1),
            _ => {}
        }
        text.get(at..).filter(|_| is_top).map(|rest| (at, rest))
    })
}

fn closes_block(rest: &str) -> bool {
    rest.strip_prefix(';').is_some_and(|after| {
        let next = after.trim_start_matches(is_blank);
        after.starts_with(';') || CLOSERS.iter().any(|closer| starts_with_word(next, closer))
    })
}

impl<'a> Parser<'a> {
    /// Adds the rest of the line as one word, where `words` call for that.
    pub(super) fn raw_arguments(&mut self, words: &mut Vec<Word>) -> Parsed<()> {
        let rest = self.rest();
        if ends_command(rest) || rest.starts_with(['<', '>']) || rest.starts_with("2>") || starts_option(rest) {
            return Ok(());
        }
        let saves_script = matches!(words.as_slice(), [command, verb, _] if command.is_any_of(&["script"]) && verb.is_any_of(&["save"]));
        if saves_script && !rest.starts_with('\'') {
            words.push(self.script_body()?);
        } else if awaits_code(words) {
            words.push(self.code()?);
        }
        Ok(())
    }

    /// JavaScript: a quoted word or a variable that stands alone, or else the raw line.
    fn code(&mut self) -> Parsed<Word> {
        let start = self.at;
        let mut word = Word::default();
        while self.rest().starts_with(['\'', '"', '\\'])
            || self.rest().strip_prefix('$').is_some_and(|name| name.starts_with(['{', '\'']) || is_parameter(name))
        {
            self.unquoted_piece(&mut word)?;
        }
        let spans_lines = self.since(start).contains('\n');
        self.skip_blanks();
        let rest = self.rest();
        if !word.0.is_empty() && (spans_lines || ends_command(rest) || starts_redirect(rest) || starts_option(rest)) {
            return Ok(word);
        }
        self.at = start;
        Ok(Word::quoted(self.raw_line()))
    }

    /// A script's text, with nothing expanded even in double quotes. ` ; ` becomes a line break, so that it also
    /// ends unquoted JavaScript.
    fn script_body(&mut self) -> Parsed<Word> {
        let start = self.at;
        let mut text = String::new();
        if self.eat("\"") {
            while !self.eat("\"") {
                if ["\\\"", "\\\\", "\\$", "\\`"].iter().any(|escape| self.rest().starts_with(escape)) {
                    self.eat("\\");
                }
                text.push(self.next_char().ok_or_else(|| self.unclosed(start, "a \" is not closed"))?);
            }
        } else {
            text += self.raw_line();
        }
        let breaks: Vec<_> =
            top_level(&text).filter(|(_, rest)| rest.starts_with(" ; ")).map(|(at, _)| at + 1).collect();
        let lines: String =
            text.char_indices().map(|(at, c)| if breaks.binary_search(&at).is_ok() { '\n' } else { c }).collect();
        Ok(Word::quoted(&lines.replace(" \n ", "\n")))
    }

    /// The rest of the line, short of what closes an enclosing `$(…)` or block.
    fn raw_line(&mut self) -> &'a str {
        let ends =
            |rest: &str| self.open_parentheses > 0 && rest.starts_with(')') || self.depth > 0 && closes_block(rest);
        let length = top_level(self.rest()).find(|(_, rest)| ends(rest)).map(|(at, _)| at);
        let start = self.at;
        self.at += length.unwrap_or_else(|| self.rest_of_line().len());
        self.since(start).trim_end()
    }

    /// `for SOURCE : TEMPLATE`, as the four words of a command.
    pub(super) fn template_loop(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<Simple> {
        if self.rest().starts_with('-') {
            let mut simple = self.simple(redirects)?;
            simple.words.insert(0, Word::quoted("for"));
            return Ok(simple);
        }
        let mut separators = top_level(self.rest()).filter(|(_, rest)| rest.starts_with(" : "));
        // JavaScript has colons of its own.
        let is_code = JS_COMMANDS.iter().any(|command| starts_with_word(self.rest(), command));
        let Some((length, _)) = (if is_code { separators.last() } else { separators.next() }) else {
            return Err(self.error("write `for NAME in WORDS; do COMMANDS; done` or `for COMMAND : TEMPLATE`"));
        };
        let start = self.at;
        self.at += length;
        let source = self.command_line(self.since(start))?;
        self.eat(" : ");
        self.skip_blanks();
        let template = if self.rest().starts_with(['\'', '"']) {
            self.word()?
        } else {
            let start = self.at;
            self.nested(Self::command)?;
            Word::quoted(self.since(start).trim_end())
        };
        Ok(Simple { assignments: Vec::new(), words: vec![Word::quoted("for"), source, Word::quoted(":"), template] })
    }

    /// A command line that may be written in quotes.
    fn command_line(&mut self, text: &str) -> Parsed<Word> {
        let text = text.trim();
        if !text.starts_with(['\'', '"']) {
            return Ok(Word::quoted(text));
        }
        self.within(text, |parser| {
            let word = parser.word()?;
            Ok(if parser.rest().is_empty() { word } else { Word::quoted(text) })
        })
    }
}

fn is_parameter(text: &str) -> bool {
    !leading_name(text).is_empty() || text.starts_with(|c: char| c.is_ascii_digit())
}
