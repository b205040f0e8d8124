//! Reads a sed script.

use fancy_regex::Regex;

use crate::error::{Error, Result};
use crate::posix_regex::{self, Dialect};

pub enum Address {
    Line(u64),
    Last,
    Matching(Regex),
    /// `FIRST~STEP`.
    Every(u64, u64),
    /// `+N`, as the end of a range.
    Following(u64),
}

pub enum Action {
    Substitute(Substitution),
    Transliterate(Vec<(char, char)>),
    Print,
    Delete,
    Quit,
    Number,
    Append(String),
    Insert(String),
    Change(String),
    /// The steps before the one at `end` run only on selected lines.
    Block {
        end: usize,
    },
}

pub struct Substitution {
    pub pattern: Regex,
    pub replacement: String,
    /// Which match to replace, from 1.
    pub occurrence: usize,
    pub and_later: bool,
    pub prints: bool,
}

pub struct Step {
    pub first: Option<Address>,
    pub last: Option<Address>,
    pub negated: bool,
    pub action: Action,
}

pub fn parse(script: &str, dialect: Dialect) -> Result<Vec<Step>> {
    let mut reader = Reader { rest: script, dialect, last_expression: String::new() };
    let mut steps: Vec<Step> = Vec::new();
    let mut open_blocks = Vec::new();
    loop {
        reader.take_while(|c| c.is_whitespace() || c == ';');
        if reader.rest.is_empty() {
            return if open_blocks.is_empty() { Ok(steps) } else { Err(mistake("a { is not closed")) };
        }
        let count = steps.len();
        if reader.eat('}') {
            let block = open_blocks.pop().and_then(|index| steps.get_mut(index));
            block.map(|step: &mut Step| step.action = Action::Block { end: count }).ok_or(mistake("a } has no {"))?;
            continue;
        }
        let step = reader.step()?;
        if matches!(step.action, Action::Block { .. }) {
            open_blocks.push(count);
        } else if !reader.rest.is_empty() && !reader.rest.starts_with([';', '\n', '}']) {
            return Err(mistake(&format!("unexpected `{}`", reader.rest)));
        }
        steps.push(step);
    }
}

fn mistake(message: &str) -> Error {
    Error::Failed(format!("{message}; `sed --help` lists the commands"))
}

struct Reader<'a> {
    rest: &'a str,
    dialect: Dialect,
    /// What an empty regular expression stands for.
    last_expression: String,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().filter(|c| self.eat(*c))
    }

    fn eat(&mut self, c: char) -> bool {
        self.rest.strip_prefix(c).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn skip_spaces(&mut self) {
        self.take_while(|c| c == ' ');
    }

    fn number(&mut self) -> Option<u64> {
        self.take_while(|c| c.is_ascii_digit()).parse().ok()
    }

    fn step(&mut self) -> Result<Step> {
        let first = self.address()?;
        let last = if self.eat(',') { Some(self.address()?.ok_or(mistake("a range has no end"))?) } else { None };
        let negated = self.eat('!');
        self.skip_spaces();
        let action = match self.next().ok_or(mistake("an address has no command"))? {
            's' => Action::Substitute(self.substitution()?),
            'y' => self.transliteration()?,
            'p' => Action::Print,
            'd' => Action::Delete,
            'q' => Action::Quit,
            '=' => Action::Number,
            'a' => Action::Append(self.text()),
            'i' => Action::Insert(self.text()),
            'c' => Action::Change(self.text()),
            '{' => Action::Block { end: 0 },
            other => return Err(mistake(&format!("the command `{other}` is not supported"))),
        };
        self.skip_spaces();
        Ok(Step { first, last, negated, action })
    }

    fn address(&mut self) -> Result<Option<Address>> {
        self.skip_spaces();
        let address = if self.eat('$') {
            Some(Address::Last)
        } else if self.eat('+') {
            self.number().map(Address::Following)
        } else if self.eat('/') {
            let pattern = self.delimited('/', true)?;
            let ignore_case = self.eat('I');
            Some(Address::Matching(self.regex(&pattern, ignore_case)?))
        } else {
            let line = self.number();
            if self.eat('~') {
                line.zip(self.number()).map(|(first, step)| Address::Every(first, step))
            } else {
                line.map(Address::Line)
            }
        };
        self.skip_spaces();
        Ok(address)
    }

    fn regex(&mut self, pattern: &str, ignore_case: bool) -> Result<Regex> {
        if !pattern.is_empty() {
            self.last_expression = posix_regex::translate(pattern, self.dialect);
        }
        posix_regex::compile(&self.last_expression, ignore_case)
    }

    /// The text up to `delimiter`, which a backslash or a regular expression's `[…]` can hide.
    fn delimited(&mut self, delimiter: char, is_pattern: bool) -> Result<String> {
        let mut text = String::new();
        loop {
            match self.next().ok_or_else(|| mistake(&format!("a closing {delimiter} is missing")))? {
                c if c == delimiter => return Ok(text),
                '\\' if self.eat(delimiter) => text.push(delimiter),
                '\\' => text.extend(std::iter::once('\\').chain(self.next())),
                '[' if is_pattern => {
                    let mut after = self.rest.chars();
                    posix_regex::bracket(&mut after);
                    text.extend(["[", self.rest.strip_suffix(after.as_str()).unwrap_or_default()]);
                    self.rest = after.as_str();
                }
                c => text.push(c),
            }
        }
    }

    fn two_parts(&mut self, first_is_pattern: bool) -> Result<(String, String)> {
        let delimiter = self.next().ok_or(mistake("write s/OLD/NEW/"))?;
        Ok((self.delimited(delimiter, first_is_pattern)?, self.delimited(delimiter, false)?))
    }

    fn substitution(&mut self) -> Result<Substitution> {
        let (pattern, replacement) = self.two_parts(true)?;
        let flags = self.take_while(|c| c.is_ascii_digit() || "gpiI".contains(c));
        let pattern = self.regex(&pattern, flags.contains(['i', 'I']))?;
        let mut escapes = replacement.split(r"\\").flat_map(|text| text.split('\\').skip(1));
        if escapes.any(|text| text.chars().next().and_then(|c| c.to_digit(10)) >= Some(pattern.captures_len() as u32)) {
            return Err(mistake(r"the replacement names a group that the pattern lacks; write \(…\), or use -E"));
        }
        let occurrence = flags.trim_matches(char::is_alphabetic).parse().unwrap_or(1);
        Ok(Substitution {
            pattern,
            replacement,
            occurrence,
            and_later: flags.contains('g'),
            prints: flags.contains('p'),
        })
    }

    fn transliteration(&mut self) -> Result<Action> {
        let (from, to) = self.two_parts(false)?;
        let [from, to] = [from, to].map(|text| domshell_shell::unescape(&text, domshell_shell::Escapes::String).text);
        if from.chars().count() != to.chars().count() {
            return Err(mistake("the two sides of y differ in length"));
        }
        Ok(Action::Transliterate(from.chars().zip(to.chars()).collect()))
    }

    fn text(&mut self) -> String {
        self.skip_spaces();
        if self.eat('\\') {
            self.eat('\n');
        }
        self.take_while(|c| c != '\n').replace(r"\n", "\n").replace(r"\t", "\t")
    }
}
