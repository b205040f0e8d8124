//! Lists, pipelines and simple commands.

use super::{Parsed, Parser, SyntaxError, ends_command, starts_with_word};
use crate::ast::{Assignment, Chain, Command, CommandKind, List, Pipeline, Redirect, RunIf, Simple, Stream};
use crate::ast::{Word, leading_name};

/// Keywords that end the list before them.
pub(super) const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

impl<'a> Parser<'a> {
    pub(super) fn program(&mut self) -> Parsed<List> {
        let mut program = List::new();
        while let Some((_, _, list)) = self.statement()? {
            program.extend(list);
        }
        Ok(program)
    }

    /// One top-level line, with its number and its text.
    pub(super) fn statement(&mut self) -> Parsed<Option<(usize, &'a str, List)>> {
        self.skip_empty_lines()?;
        let (start, line) = (self.at, self.line());
        let mut list = List::new();
        while !self.rest().is_empty() && self.peek() != Some('\n') {
            list.push(self.chain()?);
            self.end_chain()?;
        }
        self.eat_line_break()?;
        let text = self.since(start);
        Ok((!list.is_empty()).then(|| (line, text.strip_suffix('\n').unwrap_or(text), list)))
    }

    /// The commands up to a closing keyword, `)` or `;;`. There may be none.
    pub(super) fn list(&mut self) -> Parsed<List> {
        self.nested(|parser| {
            let mut list = List::new();
            loop {
                parser.skip_empty_lines()?;
                if parser.at_end_of_list() {
                    return Ok(list);
                }
                list.push(parser.chain()?);
                parser.end_chain()?;
            }
        })
    }

    fn at_end_of_list(&self) -> bool {
        let rest = self.rest();
        rest.is_empty()
            || rest.starts_with(')')
            || rest.starts_with(";;")
            || CLOSERS.iter().any(|closer| starts_with_word(rest, closer))
    }

    fn end_chain(&mut self) -> Parsed<()> {
        self.skip_comment();
        if self.rest().starts_with(";&") || self.rest().starts_with(";;&") {
            return Err(self.unsupported("falling through a case with `;&`", "end each arm with `;;`"));
        }
        if self.peek() == Some('&') {
            return Err(self.background_job());
        }
        if !(self.at_end_of_list() || self.peek() == Some('\n') || self.eat(";")) {
            return Err(self.expected("`;` or a new line"));
        }
        self.skip_comment();
        Ok(())
    }

    fn background_job(&self) -> SyntaxError {
        self.unsupported("a background job (`&`)", "run the commands in turn, or write '&' for the character")
    }

    fn chain(&mut self) -> Parsed<Chain> {
        let mut chain = vec![(RunIf::Always, self.pipeline()?)];
        loop {
            let condition = if self.eat("&&") {
                RunIf::Succeeded
            } else if self.eat("||") {
                RunIf::Failed
            } else {
                return Ok(chain);
            };
            self.skip_empty_lines()?;
            chain.push((condition, self.pipeline()?));
        }
    }

    fn pipeline(&mut self) -> Parsed<Pipeline> {
        let mut pipeline = Pipeline { negated: false, stages: Vec::new(), line: self.line(), span: self.at..self.at };
        while self.eat_keyword("!") {
            pipeline.negated ^= true;
            self.skip_blanks();
        }
        loop {
            let mut stage = self.command()?;
            let continues = !self.rest().starts_with("||") && self.eat("|");
            if continues && self.eat("&") {
                stage.redirects.push(Redirect::Duplicate { stream: Stream::Stderr, onto: Stream::Stdout });
            }
            pipeline.stages.push(stage);
            if !continues {
                pipeline.span.end = self.at;
                return Ok(pipeline);
            }
            self.skip_empty_lines()?;
        }
    }

    pub(super) fn command(&mut self) -> Parsed<Command> {
        if self.at_end_of_list() || ends_command(self.rest()) {
            return Err(self.expected("a command"));
        }
        let mut redirects = Vec::new();
        let kind = match self.compound(&mut redirects)? {
            Some(kind) => kind,
            None => CommandKind::Simple(self.simple(&mut redirects)?),
        };
        self.skip_blanks();
        while self.redirect(&mut redirects)? {
            self.skip_blanks();
        }
        Ok(Command { kind, redirects })
    }

    pub(super) fn simple(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<Simple> {
        let (mut simple, mut spans) = (Simple::default(), Vec::new());
        loop {
            self.skip_blanks();
            if ends_command(self.rest()) {
                self.note_words(&simple.words, spans);
                return Ok(simple);
            }
            if self.redirect(redirects)? {
                continue;
            }
            if simple.words.is_empty()
                && let Some(assignment) = self.assignment()?
            {
                simple.assignments.push(assignment);
                continue;
            }
            let start = self.at;
            let word = self.word()?;
            spans.push(start..self.at);
            self.skip_blanks();
            if word.bare() == Some("&") && ends_command(self.rest()) {
                return Err(self.background_job());
            }
            simple.words.push(word);
            let start = self.at;
            self.raw_arguments(&mut simple.words)?;
            spans.resize(simple.words.len(), start..self.at);
        }
    }

    fn assignment(&mut self) -> Parsed<Option<Assignment>> {
        let start = self.at;
        let name = leading_name(self.rest());
        self.at += name.len();
        if !name.is_empty()
            && self.eat("[")
            && !self.take_while(|c| !" \n;|&)]".contains(c)).is_empty()
            && self.eat("]=")
        {
            return Err(self.array());
        }
        let mut value = Word::default();
        let appends = self.eat("+=");
        if name.is_empty() || !(appends || self.eat("=")) {
            self.at = start;
            return Ok(None);
        }
        if self.peek() == Some('(') {
            return Err(self.array());
        }
        self.extend_word(&mut value)?;
        Ok(Some(Assignment { name: name.to_owned(), value, appends }))
    }

    pub(super) fn array(&self) -> SyntaxError {
        self.unsupported("an array", "keep the items in one variable, or use `set -- a b c` and \"$@\"")
    }
}
