//! Where a command stands in its script, so that one that stops can say so.

use std::ops::Range;
use std::rc::Rc;

use crate::ast::{Function, Pipeline};

/// A text whose lines a person can count. Two are the same only if they are one `Rc`.
#[derive(Default)]
pub struct Script {
    /// The name that it is stored under.
    pub name: Option<String>,
}

/// The source of the commands that are running: a script or a part of one, or a function's body.
pub(crate) struct Text {
    source: Rc<str>,
    /// Where `source` began in what was parsed.
    start: usize,
    pub script: Option<Rc<Script>>,
    call: Option<Call>,
}

struct Call {
    function: String,
    first_line: usize,
    from: Option<Place>,
}

/// One pipeline of a running script.
#[derive(Clone)]
pub struct Place(Rc<Spot>);

struct Spot {
    text: Rc<Text>,
    line: usize,
    span: Range<usize>,
}

impl Text {
    pub fn of_script(script: &Rc<Script>, source: &str) -> Rc<Self> {
        Rc::new(Self { source: source.into(), start: 0, script: Some(script.clone()), call: None })
    }

    pub fn of_function(name: &str, function: &Function, from: Option<Place>) -> Rc<Self> {
        let call = Some(Call { function: name.to_owned(), first_line: function.line, from });
        let (source, script) = (function.source.clone(), function.script.get().cloned());
        Rc::new(Self { source, start: function.start, script, call })
    }

    pub fn place_of(self: &Rc<Self>, pipeline: &Pipeline) -> Place {
        Place(Rc::new(Spot { text: self.clone(), line: pipeline.line, span: pipeline.span.clone() }))
    }
}

impl Place {
    /// `None` in a function that was stored, or defined by a line that another command ran.
    pub fn script(&self) -> Option<&Rc<Script>> {
        self.0.text.script.as_ref()
    }

    /// In [`Place::script`], from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The function that it is in, and its line counted from that function's first.
    pub fn function(&self) -> Option<(&str, usize)> {
        self.0.text.call.as_ref().map(|call| (call.function.as_str(), self.0.line.saturating_sub(call.first_line) + 1))
    }

    /// Where that function was called.
    pub fn caller(&self) -> Option<&Self> {
        self.0.text.call.as_ref()?.from.as_ref()
    }

    /// As written, so it may hold a secret.
    pub fn command(&self) -> &str {
        let offset = |at: usize| at.saturating_sub(self.0.text.start);
        self.0.text.source.get(offset(self.0.span.start)..offset(self.0.span.end)).unwrap_or_default().trim_end()
    }
}
