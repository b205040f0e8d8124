//! The syntax tree.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use crate::Script;

/// Commands that run one after another.
pub(crate) type List = Vec<Chain>;

/// Pipelines joined by `&&` and `||`.
pub(crate) type Chain = Vec<(RunIf, Pipeline)>;

#[derive(Clone, Copy)]
pub(crate) enum RunIf {
    Always,
    Succeeded,
    Failed,
}

pub(crate) struct Pipeline {
    pub negated: bool,
    pub stages: Vec<Command>,
    /// The line on which it starts, and its bytes in what was parsed.
    pub line: usize,
    pub span: Range<usize>,
}

pub(crate) struct Command {
    pub kind: CommandKind,
    pub redirects: Vec<Redirect>,
}

pub(crate) enum CommandKind {
    Simple(Simple),
    Group(List),
    Subshell(List),
    If { branches: Vec<(List, List)>, otherwise: List },
    For { variable: String, words: Vec<Word>, body: List },
    While { until: bool, condition: List, body: List },
    Case { subject: Word, arms: Vec<(Vec<Word>, List)> },
    Arithmetic(Word),
    Define { name: String, function: Rc<Function> },
}

#[derive(Default)]
pub(crate) struct Simple {
    pub assignments: Vec<Assignment>,
    pub words: Vec<Word>,
}

pub(crate) struct Assignment {
    pub name: String,
    pub value: Word,
    /// It was written with `+=`.
    pub appends: bool,
}

pub(crate) struct Function {
    /// The text of `body`, which is what gets stored.
    pub source: Rc<str>,
    pub body: Command,
    /// The line and byte at which `source` starts in what was parsed.
    pub line: usize,
    pub start: usize,
    /// The script that defined it.
    pub script: OnceCell<Rc<Script>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

pub(crate) enum Redirect {
    Read(Word),
    /// A here-document or here-string. The text of the first comes after the line, so it is filled in later.
    Text(Rc<OnceCell<Word>>),
    Write {
        stream: Stream,
        path: Word,
        append: bool,
    },
    Duplicate {
        stream: Stream,
        onto: Stream,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Word(pub Vec<Part>);

#[derive(Clone)]
pub(crate) enum Part {
    Text { text: String, quoted: bool },
    Expansion { expansion: Rc<Expansion>, quoted: bool },
}

pub(crate) enum Expansion {
    Parameter { name: String, operation: Option<Operation> },
    Command(List),
    Arithmetic(Word),
}

/// What `${name…}` does with the value.
pub(crate) enum Operation {
    Length,
    /// `-`, `=`, `?` or `+`; after a colon, an empty value counts as unset.
    Fallback {
        sign: char,
        or_empty: bool,
        word: Word,
    },
    Trim {
        from_end: bool,
        longest: bool,
        pattern: Word,
    },
    Replace {
        place: Place,
        pattern: Word,
        replacement: Word,
    },
    Slice {
        offset: Word,
        length: Option<Word>,
    },
    ChangeCase {
        upper: bool,
        all: bool,
    },
}

/// Which matches `${name/pattern/replacement}` replaces.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    First,
    All,
    Start,
    End,
}

impl Word {
    pub fn quoted(text: &str) -> Self {
        Self(vec![Part::Text { text: text.to_owned(), quoted: true }])
    }

    pub fn push_text(&mut self, more: &str, is_quoted: bool) {
        match self.0.last_mut() {
            Some(Part::Text { text, quoted }) if *quoted == is_quoted => text.push_str(more),
            _ => self.0.push(Part::Text { text: more.to_owned(), quoted: is_quoted }),
        }
    }

    pub fn push_char(&mut self, c: char, quoted: bool) {
        self.push_text(c.encode_utf8(&mut [0; 4]), quoted);
    }

    pub fn push_expansion(&mut self, expansion: Expansion, quoted: bool) {
        self.0.push(Part::Expansion { expansion: Rc::new(expansion), quoted });
    }

    pub fn push_parameter(&mut self, name: &str, quoted: bool) {
        self.push_expansion(Expansion::Parameter { name: name.to_owned(), operation: None }, quoted);
    }

    /// The text of a word that has no quotes and no expansions.
    pub fn bare(&self) -> Option<&str> {
        match self.0.as_slice() {
            [Part::Text { text, quoted: false }] => Some(text),
            _ => None,
        }
    }

    pub fn is_any_of(&self, names: &[&str]) -> bool {
        self.bare().is_some_and(|text| names.iter().any(|name| name.eq_ignore_ascii_case(text)))
    }
}

impl Command {
    /// The command, if it is a simple one that starts with one of `names`.
    pub fn calling(&self, names: &[&str]) -> Option<&Simple> {
        match &self.kind {
            CommandKind::Simple(simple) if simple.words.first()?.is_any_of(names) => Some(simple),
            _ => None,
        }
    }
}

/// The commands directly in `list`.
pub(crate) fn commands(list: &List) -> impl Iterator<Item = &Command> {
    list.iter().flatten().flat_map(|(_, pipeline)| &pipeline.stages)
}

/// The variable name that `text` starts with; empty if there is none.
pub(crate) fn leading_name(text: &str) -> &str {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return "";
    }
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
}

pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && leading_name(text) == text
}
