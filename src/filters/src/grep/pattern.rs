//! The one regular expression that the patterns and options stand for.

use super::Options;
use crate::posix_regex::{Dialect, compile, translate};

/// The marks of a listing, which as regular expressions would match nearly every line.
const KIND_MARKS: [&str; 3] = ["[x]", "[d]", "[-]"];

#[derive(Clone, Copy, PartialEq)]
pub enum Matching {
    Exact,
    /// Also finds each pattern as plain text in any letter case, as DOMShell does.
    Lenient,
}

impl Options {
    /// Whether no option says how to read the patterns.
    pub fn has_default_syntax(&self) -> bool {
        self.dialect() == Dialect::Basic && !self.word_regexp && !self.line_regexp
    }

    fn dialect(&self) -> Dialect {
        let dialects = [
            (self.fixed_strings, Dialect::Fixed),
            (self.perl_regexp, Dialect::Perl),
            (self.extended_regexp, Dialect::Extended),
        ];
        dialects.iter().find(|(chosen, _)| *chosen).map_or(Dialect::Basic, |(_, dialect)| *dialect)
    }

    /// In the syntax of the regex library. Letter case is left to whoever compiles it.
    pub fn expression(&self, matching: Matching) -> String {
        let alternative = |pattern: &str| {
            let (exact, plain) = (translate(pattern, self.dialect()), format!("(?i:{})", regex::escape(pattern)));
            if matching == Matching::Exact {
                exact
            } else if KIND_MARKS.iter().any(|mark| pattern.contains(mark)) || compile(&exact, false).is_err() {
                plain
            } else {
                format!("{exact}|{plain}")
            }
        };
        let alternatives: Vec<_> = self.regexp.iter().flat_map(|lines| lines.split('\n')).map(alternative).collect();
        let any = alternatives.join("|");
        if self.regexp.is_empty() {
            r"[^\s\S]".to_owned()
        } else if self.line_regexp {
            format!("^(?:{any})$")
        } else if self.word_regexp {
            format!(r"\b{{start-half}}(?:{any})\b{{end-half}}")
        } else {
            any
        }
    }
}
