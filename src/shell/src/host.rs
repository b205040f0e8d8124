//! What the shell asks of the program around it.

use std::rc::Rc;

use futures::future::LocalBoxFuture;

use crate::{Io, Place, Shell, Status};

/// The path of a file that is to be written.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub path: &'a str,
    /// Its start, up to the first piece that is data. A page may have chosen the rest.
    pub written: &'a str,
}

/// Adds text to an open file.
pub type Append = Box<dyn Fn(&str) -> Result<(), String>>;

/// Commands, files and the current directory.
pub trait Host {
    /// Runs a command that is neither a builtin nor a function. `argv[0]` is in lower case.
    fn run<'a>(&'a self, argv: Vec<String>, shell: &'a mut Shell, io: Io) -> LocalBoxFuture<'a, Status>;

    /// Whether [`Host::run`] knows `name`, for `command -v`.
    fn has_command(&self, _name: &str) -> bool {
        false
    }

    /// The paths that match `pattern`, in which a backslash makes the next character plain.
    /// With no match the shell keeps the word as it is; an error fails the command.
    fn glob<'a>(&'a self, pattern: &'a str) -> LocalBoxFuture<'a, Result<Vec<String>, String>>;

    /// The text for `< path`.
    fn read_file<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<String, String>>;

    /// Opens the file for `> path`, or for `>> path`.
    fn open_file<'a>(&'a self, path: Destination<'a>, append: bool) -> LocalBoxFuture<'a, Result<Append, String>>;

    /// Waits until all that was written to files has arrived there.
    fn flush_files(&self) -> LocalBoxFuture<'_, Result<(), String>>;

    /// The shell has refused a command or could not expand it, and the script does not look at the status.
    /// In a pipeline or substitution that ends only the subshell, so the script's own status may not show it.
    fn note_refusal(&self, _place: Option<&Place>) {}

    /// A host that starts in the same directory and moves on its own.
    fn subshell(&self) -> Rc<dyn Host>;

    /// Lets other work run, if it is due. Called in every turn of a loop and every function call.
    fn pause(&self) -> LocalBoxFuture<'_, ()>;
}
