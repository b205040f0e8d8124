//! The pieces of an expanded word, and how they split into fields.

use std::ops::Range;

use crate::limits::MAX_WORDS;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// Typed without quotes: globbed, but not split.
    Written,
    /// The result of an unquoted expansion: split and globbed.
    Expanded,
    Quoted,
}

enum Piece {
    Text(Value, Origin),
    /// Between two arguments of `$@`.
    Gap,
}

#[derive(Default)]
pub(super) struct Pieces {
    pieces: Vec<Piece>,
    size: usize,
}

/// One argument before globbing.
#[derive(Default)]
pub(super) struct Field {
    text: String,
    /// Where in `text` the quoted stretches are.
    quoted: Vec<Range<usize>>,
    has_wildcard: bool,
    /// Where its first data is.
    data_start: Option<usize>,
}

impl From<Value> for Pieces {
    fn from(value: Value) -> Self {
        let mut pieces = Self::default();
        pieces.push(value, Origin::Expanded);
        pieces
    }
}

impl Pieces {
    /// One field for each of `values`, even inside quotes.
    pub fn separate(values: &[Value]) -> Self {
        let mut pieces = Self::default();
        for (index, value) in values.iter().enumerate() {
            pieces.pieces.extend((index > 0).then_some(Piece::Gap));
            pieces.push(value.clone(), Origin::Expanded);
        }
        pieces
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn push(&mut self, value: Value, origin: Origin) {
        self.size += value.text.len();
        self.pieces.push(Piece::Text(value, origin));
    }

    /// Adds the result of an expansion.
    pub fn extend(&mut self, expanded: Self, quoted: bool) {
        for piece in expanded.pieces {
            match piece {
                Piece::Text(value, origin) if quoted || origin == Origin::Quoted => self.push(value, Origin::Quoted),
                Piece::Text(value, _) => self.push(value, Origin::Expanded),
                Piece::Gap => self.pieces.push(Piece::Gap),
            }
        }
    }

    pub fn joined(self) -> Field {
        let mut field = Field::default();
        for piece in self.pieces {
            match piece {
                Piece::Text(value, origin) => field.push(&value.text, data_start(&value), origin),
                Piece::Gap => field.push(" ", None, Origin::Quoted),
            }
        }
        field
    }

    /// Splits unquoted expansions at `separators`. `None` if that makes too many fields.
    pub fn split(self, separators: &str) -> Option<Vec<Field>> {
        let mut fields = Vec::new();
        let mut current: Option<Field> = None;
        // White space has just ended a field, so a separator such as `,` right after it ends no other.
        let mut after_space = false;
        for piece in self.pieces {
            let Piece::Text(value, origin) = piece else {
                fields.extend(current.take());
                continue;
            };
            if origin != Origin::Expanded {
                if origin == Origin::Quoted || !value.text.is_empty() {
                    current.get_or_insert_default().push(&value.text, data_start(&value), origin);
                }
                continue;
            }
            let separates = |c: char| separators.contains(c);
            for chunk in value.text.split_inclusive(separates) {
                let text = chunk.strip_suffix(separates).unwrap_or(chunk);
                if !text.is_empty() {
                    current.get_or_insert_default().push(
                        text,
                        data_start(&value).map(|at| if *text == *value.text { at } else { 0 }),
                        origin,
                    );
                }
                match chunk.chars().next_back().filter(|c| separates(*c)) {
                    None => {}
                    Some(c) if c.is_whitespace() => {
                        after_space |= current.is_some();
                        fields.extend(current.take());
                    }
                    Some(_) if std::mem::take(&mut after_space) && current.is_none() => {}
                    Some(_) => fields.push(current.take().unwrap_or_default()),
                }
                if fields.len() > MAX_WORDS {
                    return None;
                }
            }
        }
        fields.extend(current);
        Some(fields)
    }
}

fn data_start(value: &Value) -> Option<usize> {
    value.is_data.then_some(value.written)
}

impl Field {
    fn push(&mut self, text: &str, data_start: Option<usize>, origin: Origin) {
        self.data_start = self.data_start.or(data_start.map(|at| self.text.len() + at));
        if origin == Origin::Quoted {
            self.quoted.push(self.text.len()..self.text.len() + text.len());
        } else {
            self.has_wildcard |= text.contains('*') || text.contains('?');
        }
        self.text.push_str(text);
    }

    /// The text with a backslash before each quoted character that a pattern could read.
    pub fn pattern(&self) -> String {
        let mut quoted = self.quoted.iter().peekable();
        let mut pattern = String::new();
        for (at, c) in self.text.char_indices() {
            while quoted.next_if(|range| range.end <= at).is_some() {}
            if c == '\\' || "*?[]".contains(c) && quoted.peek().is_some_and(|range| range.contains(&at)) {
                pattern.push('\\');
            }
            pattern.push(c);
        }
        pattern
    }

    /// The pattern, if this is a glob. URLs and words such as `css=a[href*=x]` never are.
    pub fn glob(&self) -> Option<String> {
        (self.has_wildcard && !self.text.contains([':', '='])).then(|| self.pattern())
    }

    pub fn value(&self) -> Value {
        Value { written: self.data_start.unwrap_or_default(), ..Value::new(&self.text, self.data_start.is_some()) }
    }
}
