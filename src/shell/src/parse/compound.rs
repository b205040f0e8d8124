//! Blocks, loops, conditionals and function definitions.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Parsed, Parser, ends_command, starts_with_word};
use crate::ast::{CommandKind, Function, List, Redirect, Word, leading_name};

/// Keywords of bash that this shell lacks, with what to do instead.
const REFUSED: [(&str, &str); 3] = [
    ("[[", "use `[ … ]`, `case` or `grep -q`"),
    ("coproc", "run the commands in turn"),
    ("time", "run the command without it"),
];

impl Parser<'_> {
    /// A command that starts with a keyword, `(` or `NAME()`.
    pub(super) fn compound(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<Option<CommandKind>> {
        if let Some((keyword, advice)) = REFUSED.iter().find(|(keyword, _)| starts_with_word(self.rest(), keyword)) {
            return Err(self.unsupported(&format!("`{keyword}`"), advice));
        }
        let kind = if self.eat("((") {
            CommandKind::Arithmetic(self.arithmetic()?)
        } else if self.eat("(") {
            CommandKind::Subshell(self.parenthesized()?)
        } else if self.eat_keyword("{") {
            CommandKind::Group(self.block("}")?)
        } else if self.eat_keyword("if") {
            self.conditional()?
        } else if self.eat_keyword("while") {
            CommandKind::While { until: false, condition: self.block("do")?, body: self.block("done")? }
        } else if self.eat_keyword("until") {
            CommandKind::While { until: true, condition: self.block("do")?, body: self.block("done")? }
        } else if ["for", "For", "FOR"].iter().any(|keyword| self.eat_keyword(keyword)) {
            self.for_loop(redirects)?
        } else if self.eat_keyword("case") {
            self.case()?
        } else {
            return self.function();
        };
        Ok(Some(kind))
    }

    /// The commands after `(` or `$(`, and the `)`.
    pub(super) fn parenthesized(&mut self) -> Parsed<List> {
        self.open_parentheses += 1;
        let list = self.list()?;
        self.open_parentheses -= 1;
        if self.eat(")") { Ok(list) } else { Err(self.expected("`)`")) }
    }

    fn commands(&mut self) -> Parsed<List> {
        let list = self.list()?;
        if list.is_empty() { Err(self.expected("a command")) } else { Ok(list) }
    }

    fn block(&mut self, closer: &str) -> Parsed<List> {
        let list = self.commands()?;
        self.expect_keyword(closer)?;
        Ok(list)
    }

    fn conditional(&mut self) -> Parsed<CommandKind> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat_keyword("elif") {
            branches.push((self.block("then")?, self.commands()?));
        }
        let otherwise = if self.eat_keyword("else") { self.commands()? } else { List::new() };
        self.expect_keyword("fi")?;
        Ok(CommandKind::If { branches, otherwise })
    }

    fn for_loop(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<CommandKind> {
        self.skip_blanks();
        if self.rest().starts_with("((") {
            return Err(self.unsupported("a C-style `for ((…))` loop", "use `for i in $(seq 1 5)` or `while`"));
        }
        let start = self.at;
        let variable = leading_name(self.rest()).to_owned();
        self.at += variable.len();
        self.skip_blanks();
        let mut words = Vec::new();
        if !variable.is_empty() && self.eat_keyword("in") {
            self.skip_blanks();
            while !ends_command(self.rest()) {
                words.push(self.word()?);
                self.skip_blanks();
            }
        } else if !variable.is_empty() && (self.rest().starts_with([';', '\n']) || starts_with_word(self.rest(), "do"))
        {
            let mut arguments = Word::default();
            arguments.push_parameter("@", true);
            words.push(arguments);
        } else {
            self.at = start;
            return self.template_loop(redirects).map(CommandKind::Simple);
        }
        self.eat(";");
        self.skip_empty_lines()?;
        self.expect_keyword("do")?;
        Ok(CommandKind::For { variable, words, body: self.block("done")? })
    }

    fn case(&mut self) -> Parsed<CommandKind> {
        self.skip_blanks();
        let subject = self.word()?;
        self.skip_empty_lines()?;
        self.expect_keyword("in")?;
        let mut arms = Vec::new();
        loop {
            self.skip_empty_lines()?;
            if self.eat_keyword("esac") {
                return Ok(CommandKind::Case { subject, arms });
            }
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                self.skip_blanks();
                patterns.push(self.word()?);
                self.skip_blanks();
            }
            if !self.eat(")") {
                return Err(self.expected("`)` after the pattern"));
            }
            arms.push((patterns, self.list()?));
            if !self.eat(";;") && !starts_with_word(self.rest(), "esac") {
                return Err(self.expected("`;;` or `esac`"));
            }
        }
    }

    fn function(&mut self) -> Parsed<Option<CommandKind>> {
        let start = self.at;
        let has_keyword = self.eat_keyword("function");
        self.skip_blanks();
        let name = self.take_while(|c| c.is_alphanumeric() || "_-.".contains(c)).to_owned();
        self.skip_blanks();
        let has_parentheses = self.eat("(") && {
            self.skip_blanks();
            self.eat(")")
        };
        // `js () => 1` is code.
        let is_code = super::JS_COMMANDS.iter().any(|command| command.eq_ignore_ascii_case(&name));
        if name.is_empty() || !(has_keyword || has_parentheses && !is_code) {
            self.at = start;
            return Ok(None);
        }
        self.skip_empty_lines()?;
        let (start, line, waiting) = (self.at, self.line(), self.here_documents.len());
        let body = self.nested(Self::command)?;
        if matches!(body.kind, CommandKind::Simple(_) | CommandKind::Define { .. }) {
            self.at = start;
            return Err(self.expected("`{` to open the function"));
        }
        if self.here_documents.len() > waiting {
            return Err(self.error("a function's here-document must end before the function does"));
        }
        let function =
            Rc::new(Function { source: self.since(start).into(), body, line, start, script: OnceCell::new() });
        Ok(Some(CommandKind::Define { name, function }))
    }
}
