//! The shell language: a subset of bash, with a few differences that suit paths and text on web pages.
//!
//! A [`Shell`] holds variables and functions and runs source text. Commands, files and globs belong to its [`Host`].
//! Everything runs on one thread, and a run is cancelled by dropping its future.

mod ast;
mod builtins;
mod cursor;
mod escapes;
mod expand;
mod host;
mod io;
mod limits;
mod parse;
mod place;
mod run;
mod state;
mod stored;
mod table;
mod value;
mod variables;

pub use builtins::{BUILTINS, Builtin};
pub use cursor::{CursorWords, words_before_cursor};
pub use escapes::{Escapes, Unescaped, escape_for_js, unescape};
pub use expand::parse_integer;
pub use host::{Append, Destination, Host};
pub use io::{Io, OpenFile, Reader, WriteError, Writer};
pub use limits::MAX_TEXT;
pub use parse::{
    JS_COMMANDS, SyntaxError, WrittenWord, is_incomplete, normalize, numbered_statements, statements, written_commands,
};
pub use place::{Place, Script};
pub use state::Shell;
pub use stored::Definition;

/// An exit status: 0 is success.
pub type Status = u8;

/// Writes `word` so that the shell reads it back as that one word.
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:@%+,=~[]".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        // A carriage return before a line break would be read as a Windows line ending.
        format!("'{}'", word.replace('\'', r"'\''").replace("\r\n", "\r''\n"))
    }
}

/// Writes `words` as a line that the shell reads back as those words.
pub fn join_quoted(words: &[String]) -> String {
    words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
}
