//! The words of commands as they were written, for whoever must hide some of them.

use std::ops::Range;

use super::Parser;
use crate::ast::{Expansion, Part, Word};

pub struct WrittenWord {
    pub span: Range<usize>,
    /// Without its quotes, or as it stands if it has an expansion.
    pub text: String,
    /// It is nothing but variables, such as `"$1"`, and so gives no value away.
    pub is_variable: bool,
}

/// The words of each simple command in `source`, nested ones too, up to any syntax error.
pub fn written_commands(source: &str) -> Vec<Vec<WrittenWord>> {
    let mut parser = Parser { written: Some(Vec::new()), ..Parser::new(source, 0) };
    drop(parser.program());
    parser.written.unwrap_or_default()
}

impl Parser<'_> {
    pub(super) fn note_words(&mut self, words: &[Word], spans: Vec<Range<usize>>) {
        let Some(written) = &mut self.written else { return };
        let spelled = |(word, span): (&Word, Range<usize>)| {
            let literal = word.0.iter().map(|part| match part {
                Part::Text { text, .. } => Some(text.as_str()),
                Part::Expansion { .. } => None,
            });
            let is_variable = word.0.iter().all(|part| match part {
                Part::Text { text, .. } => text.is_empty(),
                Part::Expansion { expansion, .. } => {
                    matches!(**expansion, Expansion::Parameter { operation: None, .. })
                }
            });
            let as_it_stands = || self.source.get(span.clone()).unwrap_or_default().to_owned();
            WrittenWord { text: literal.collect::<Option<String>>().unwrap_or_else(as_it_stands), span, is_variable }
        };
        written.push(words.iter().zip(spans).map(spelled).collect());
    }
}
