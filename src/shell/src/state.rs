//! What a shell remembers between commands.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::ast::Function;
use crate::table::Table;
use crate::value::{SharedText, Value};
use crate::variables::Variables;
use crate::{Destination, Place, Status};

/// Variables, functions, options and `$?`. A copy costs the same however much it holds.
///
/// Serializing leaves out the variables and functions, which [`Shell::changes_since`] gives one by one. Earlier releases
/// put them in, so they are still read.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shell {
    #[serde(skip_serializing)]
    pub(crate) variables: Variables,
    #[serde(skip_serializing)]
    pub(crate) functions: Table<Rc<Function>>,
    pub(crate) status: Status,
    pub(crate) options: Options,
    #[serde(skip)]
    pub(crate) call: Activation,
    #[serde(skip)]
    pub(crate) progress: Progress,
    /// The names of the variables and functions that hold a secret.
    #[serde(skip)]
    pub(crate) unstored: Table<()>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub errexit: bool,
    pub pipefail: bool,
    pub noglob: bool,
    pub xtrace: bool,
    pub allow_unset: bool,
    pub exact: bool,
}

/// Variables as they were before something hid them.
pub(crate) type Hidden = Vec<(String, Option<Value>)>;

/// The function, script or template that is running.
#[derive(Clone, Default)]
pub(crate) struct Activation {
    pub name: Option<String>,
    pub arguments: Vec<Value>,
    /// What `local` has hidden; `None` outside a function.
    pub locals: Option<Hidden>,
    /// What `{}` stands for.
    pub item: Option<SharedText>,
}

/// The state of the run in progress.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub depth: usize,
    /// Every subshell holds a clone, so the count of references is the count of subshells.
    pub subshells: Rc<()>,
    /// The words of the current command that are data, each with how many bytes come before that.
    pub data_words: BTreeMap<SharedText, usize>,
    /// Something looks at the status of the current command.
    pub is_tested: bool,
    /// Something looks at the status of a script around it.
    pub is_script_tested: bool,
    /// Where the current command stands.
    pub place: Option<Place>,
    /// The innermost command that the present status comes from, unless that is 0 or was chosen with `exit`.
    pub culprit: Option<Place>,
    /// The status of the last substitution in the current command.
    pub substitution_status: Option<Status>,
    pub exited: bool,
    /// A limit was passed, which ends every enclosing command too.
    pub aborted: bool,
}

impl Shell {
    /// The value of a variable.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(|value| &*value.text)
    }

    /// Every variable, in order of name.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        let sorted: BTreeMap<_, _> = self.variables.table().iter().map(|(name, value)| (name, &*value.text)).collect();
        sorted.into_iter()
    }

    /// Whether it has a function, or a variable that `is_given` does not know.
    pub fn has_definitions(&self, is_given: impl Fn(&str) -> bool) -> bool {
        self.functions.len() > 0 || self.variables.table().iter().any(|(name, _)| !is_given(name))
    }

    /// Takes the variables and functions of `older` that this shell lacks.
    pub fn inherit(&mut self, older: &Self) {
        for (name, value) in older.variables.table().iter() {
            if self.variables.get(name).is_none() {
                self.variables.insert(name, value.clone());
            }
        }
        for (name, function) in older.functions.iter() {
            if !self.functions.contains(name) {
                self.functions.insert(name, function.clone());
            }
        }
    }

    /// Sets a variable. Fails on an invalid name or past the limits.
    pub fn set_variable(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.assign(name, Value::new(value, false))
    }

    /// Like [`Shell::set_variable`], for a command's output, which is data.
    pub fn set_data(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.assign(name, Value::new(value, true))
    }

    /// Sets `$0` and `$1…`.
    pub fn set_arguments(&mut self, name: &str, arguments: &[String]) {
        self.call.name = Some(name.to_owned());
        self.call.arguments = arguments.iter().map(|argument| self.value_of_word(argument)).collect();
    }

    /// `$?`.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the last run stopped early: by `exit`, `set -e`, an expansion error or a limit.
    /// Whoever runs a script line by line should then stop too.
    pub fn has_exited(&self) -> bool {
        self.progress.exited
    }

    /// Forgets what `set` has changed, as a new script should.
    pub fn reset_options(&mut self) {
        self.options = Options::default();
    }

    /// `set -o exact`, which is for the host to act on.
    pub fn is_exact(&self) -> bool {
        self.options.exact
    }

    /// Whether `word`, an argument of the running command, holds text that a page may have written.
    pub fn is_data(&self, word: &str) -> bool {
        self.progress.data_words.contains_key(word)
    }

    /// `word`, an argument of the running command, as the path of a file to write.
    pub fn destination<'w>(&self, word: &'w str) -> Destination<'w> {
        // It may be the end of a word such as `--output=$x`.
        let within =
            |(whole, length): (&SharedText, &usize)| Some(length.saturating_sub(whole.strip_suffix(word)?.len()));
        let length = self.progress.data_words.iter().filter_map(within).min();
        let written = length.map_or(Some(word), |length| word.get(..length));
        Destination { path: word, written: written.unwrap_or_default() }
    }

    /// Whether the script looks at the status of the running command, as after `if` or before `||`.
    pub fn is_status_tested(&self) -> bool {
        self.progress.is_tested || self.progress.is_script_tested
    }

    /// Where the running command stands in its script.
    pub fn place(&self) -> Option<&Place> {
        self.progress.place.as_ref()
    }

    /// The command whose failure ended the last run, or gave it its status. `exit` is none.
    pub fn take_culprit(&mut self) -> Option<Place> {
        self.progress.culprit.take()
    }

    pub(crate) fn value_of_word(&self, word: &str) -> Value {
        Value {
            written: self.progress.data_words.get(word).copied().unwrap_or_default(),
            ..Value::new(word, self.is_data(word))
        }
    }

    pub(crate) fn assign(&mut self, name: &str, value: Value) -> Result<(), String> {
        self.variables.assign(name, value)
    }

    pub(crate) fn restore(&mut self, hidden: Hidden) {
        for (name, value) in hidden.into_iter().rev() {
            match value {
                Some(value) => self.variables.insert(&name, value),
                None => drop(self.variables.remove(&name)),
            }
        }
    }

    /// The shell, with `undo` applied when the borrow ends, even if that is by cancellation.
    pub(crate) fn undoing<F: FnOnce(&mut Shell)>(&mut self, undo: F) -> Undoing<'_, F> {
        Undoing { shell: self, undo: Some(undo) }
    }

    /// The shell inside `call`.
    pub(crate) fn calling(&mut self, call: Activation) -> Undoing<'_, impl FnOnce(&mut Shell) + use<>> {
        let caller = std::mem::replace(&mut self.call, call);
        self.undoing(|shell| {
            let finished = std::mem::replace(&mut shell.call, caller);
            shell.restore(finished.locals.unwrap_or_default());
        })
    }
}

pub(crate) struct Undoing<'a, F: FnOnce(&mut Shell)> {
    shell: &'a mut Shell,
    undo: Option<F>,
}

impl<F: FnOnce(&mut Shell)> Drop for Undoing<'_, F> {
    fn drop(&mut self) {
        if let Some(undo) = self.undo.take() {
            undo(self.shell);
        }
    }
}

impl<F: FnOnce(&mut Shell)> Deref for Undoing<'_, F> {
    type Target = Shell;

    fn deref(&self) -> &Shell {
        self.shell
    }
}

impl<F: FnOnce(&mut Shell)> DerefMut for Undoing<'_, F> {
    fn deref_mut(&mut self) -> &mut Shell {
        self.shell
    }
}
