//! What the filters agree on about text.

use domshell_shell::{MAX_TEXT, WriteError};

use crate::error::Result;

pub fn without_break(line: &str) -> &str {
    line.strip_suffix('\n').unwrap_or(line)
}

/// What separates fields where no separator is given.
pub fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t'
}

/// For text that a filter builds up before it writes.
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_TEXT { Err(WriteError::TooLarge.into()) } else { Ok(()) }
}
