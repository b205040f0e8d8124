//! What a shell remembers between commands.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ast::{Function, is_name};
use crate::limits::{MAX_STORED_VALUE, MAX_TEXT, MAX_VARIABLES, too_much_text};
use crate::parse::parse_function_body;
use crate::{Destination, Place, Status};

/// Variables, functions, options and `$?`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, into = "Stored")]
pub struct Shell {
    pub(crate) variables: BTreeMap<String, Value>,
    pub(crate) functions: BTreeMap<String, Rc<Function>>,
    pub(crate) status: Status,
    pub(crate) options: Options,
    #[serde(skip)]
    pub(crate) call: Activation,
    #[serde(skip)]
    pub(crate) progress: Progress,
    /// The names of the variables and functions that hold a secret.
    #[serde(skip)]
    unstored: BTreeSet<String>,
}

#[derive(Serialize)]
struct Stored {
    variables: BTreeMap<String, Value>,
    functions: BTreeMap<String, Rc<Function>>,
    status: Status,
    options: Options,
}

impl From<Shell> for Stored {
    fn from(Shell { mut variables, mut functions, status, options, unstored, .. }: Shell) -> Self {
        variables.retain(|name, value| !unstored.contains(name) && value.text.len() <= MAX_STORED_VALUE);
        functions.retain(|name, _| !unstored.contains(name));
        Self { variables, functions, status, options }
    }
}

/// A variable's value or an expanded word.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Value {
    pub text: Rc<str>,
    /// It holds a command's output or a glob's match, which a page may have written, so it is never run.
    pub is_data: bool,
    /// How many bytes come before the data, where that is known.
    #[serde(skip)]
    pub written: usize,
}

impl Value {
    pub fn new(text: &str, is_data: bool) -> Self {
        Self { text: text.into(), is_data, written: 0 }
    }

    pub fn as_destination(&self) -> Destination<'_> {
        let written = if self.is_data { self.text.get(..self.written).unwrap_or_default() } else { &self.text };
        Destination { path: &self.text, written }
    }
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
    pub item: Option<Rc<str>>,
}

/// The state of the run in progress.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub depth: usize,
    /// Every subshell holds a clone, so the count of references is the count of subshells.
    pub subshells: Rc<()>,
    /// The words of the current command that are data, each with how many bytes come before that.
    pub data_words: BTreeMap<Rc<str>, usize>,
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
        self.variables.iter().map(|(name, value)| (name.as_str(), &*value.text))
    }

    /// Whether any function is defined.
    pub fn has_functions(&self) -> bool {
        !self.functions.is_empty()
    }

    /// Takes the variables and functions of `older` that this shell lacks.
    pub fn inherit(&mut self, older: &Self) {
        self.variables = older.variables.clone().into_iter().chain(std::mem::take(&mut self.variables)).collect();
        self.functions = older.functions.clone().into_iter().chain(std::mem::take(&mut self.functions)).collect();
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
        let within = |(whole, length): (&Rc<str>, &usize)| Some(length.saturating_sub(whole.strip_suffix(word)?.len()));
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

    /// Variables and functions whose text `is_secret` go on working, but are no longer serialized.
    pub fn keep_out_of_storage(&mut self, is_secret: impl Fn(&str) -> bool) {
        let variables = self.variables.iter().map(|(name, value)| (name, &*value.text));
        let functions = self.functions.iter().map(|(name, function)| (name, &*function.source));
        self.unstored
            .extend(variables.chain(functions).filter(|(_, text)| is_secret(text)).map(|(name, _)| name.clone()));
    }

    pub(crate) fn value_of_word(&self, word: &str) -> Value {
        Value {
            written: self.progress.data_words.get(word).copied().unwrap_or_default(),
            ..Value::new(word, self.is_data(word))
        }
    }

    pub(crate) fn assign(&mut self, name: &str, value: Value) -> Result<(), String> {
        if !is_name(name) {
            return Err(format!("`{name}` is not a variable's name; use letters, digits and _"));
        }
        let others = self.variables.iter().filter(|(other, _)| *other != name);
        let (count, size) = others.fold((0, 0), |(count, size), (_, value)| (count + 1, size + value.text.len()));
        if count >= MAX_VARIABLES {
            return Err(format!("there are already {MAX_VARIABLES} variables; unset some"));
        }
        if size + value.text.len() > MAX_TEXT {
            return Err(too_much_text("the text in variables"));
        }
        self.variables.insert(name.to_owned(), value);
        Ok(())
    }

    pub(crate) fn restore(&mut self, hidden: Hidden) {
        for (name, value) in hidden.into_iter().rev() {
            match value {
                Some(value) => self.variables.insert(name, value),
                None => self.variables.remove(&name),
            };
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

impl Serialize for Function {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Function {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = String::deserialize(deserializer)?;
        let body = parse_function_body(&source).map_err(serde::de::Error::custom)?;
        Ok(Self { source: source.into(), body, line: 1, start: 0, script: OnceCell::new() })
    }
}
