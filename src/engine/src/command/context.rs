//! What a running command has at hand.

use std::fmt::Display;
use std::ops::Deref;
use std::rc::Rc;

use domshell_session::error::{Error, Result};
use domshell_session::style::Style;
use domshell_shell::{Io, Shell};
use domshell_tree::pick::Use;
use serde::Serialize;

use super::Scope;
use crate::fs::{Entry, Resolver, Target, Trail};

/// Dereferences to its [`Scope`], and so to the caller.
pub struct Context<'a> {
    pub scope: &'a Rc<Scope>,
    pub shell: &'a mut Shell,
    pub io: Io,
    /// The command was given `--json`.
    pub has_json_flag: bool,
    /// As in [`Command::purpose`](super::Command::purpose).
    pub purpose: Option<Use>,
    /// The words after `--in`.
    pub place: Option<String>,
    pub trail: Trail,
    /// Until when a step under `set -o exact` waits for its target.
    pub exact_until: Option<f64>,
}

impl Deref for Context<'_> {
    type Target = Rc<Scope>;

    fn deref(&self) -> &Rc<Scope> {
        self.scope
    }
}

impl Context<'_> {
    pub fn print(&self, text: &str) -> Result<()> {
        Ok(self.io.stdout.write(text)?)
    }

    pub fn println(&self, line: impl Display) -> Result<()> {
        self.print(&format!("{line}\n"))
    }

    /// One line of JSON.
    pub fn print_json(&self, value: &impl Serialize) -> Result<()> {
        self.println(serde_json::to_string(value).map_err(|error| Error::Failed(error.to_string()))?)
    }

    /// A line on stderr, for what is neither data nor a failure.
    pub fn warn(&self, line: impl Display) {
        let _ = self.io.stderr.write(&format!("{line}\n"));
    }

    /// The command's own `--json`, or the client's where the output goes straight to it.
    pub fn wants_json(&self) -> bool {
        self.has_json_flag || (self.reader_options().is_some_and(|options| options.json) && self.io.stdout.is_sink())
    }

    /// The terminal's width, when a person reads this output directly.
    pub fn columns(&self) -> Option<usize> {
        self.reader_options()?.terminal.filter(|_| self.io.stdout.is_sink()).map(|terminal| terminal.columns)
    }

    /// Colours `text` when it goes straight to a colour terminal.
    pub fn paint(&self, style: Style, text: &str) -> String {
        if self.shows_color() { style.mark(text) } else { text.to_owned() }
    }

    pub fn shows_color(&self) -> bool {
        let terminal = self.reader_options().and_then(|options| options.terminal);
        terminal.is_some_and(|terminal| terminal.color) && self.io.stdout.is_sink()
    }

    /// Finds the command's own target: for its purpose, within its `--in`, and waiting for what an action is drawing.
    pub fn resolver(&self) -> Resolver<'_> {
        let patience = self.exact_until.unwrap_or_else(|| self.chain.patient_until());
        let patient_until = self.purpose.map_or(0.0, |_| patience);
        Resolver {
            purpose: self.purpose.unwrap_or_default(),
            within: self.place.as_deref(),
            patient_until,
            is_exact: self.shell.is_exact(),
            trail: Some(&self.trail),
            ..self.scope.resolver()
        }
    }

    /// Finds a further target of the command, anywhere on the page.
    pub fn resolver_for(&self, purpose: Use) -> Resolver<'_> {
        Resolver { purpose, within: None, ..self.resolver() }
    }

    /// Whatever a path or target names.
    pub async fn resolve(&self, word: &str) -> Result<Entry> {
        self.resolver().entry(word).await
    }

    /// The one element that a path or target names, on the page as it is now.
    pub async fn target(&self, word: &str) -> Result<Target> {
        self.resolver().target(word).await
    }

    pub async fn target_or_here(&self, word: Option<&str>) -> Result<Target> {
        self.resolver().target_or_here(word).await
    }
}
