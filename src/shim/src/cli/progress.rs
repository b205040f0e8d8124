//! One line on the terminal that says how far a long command has come.

use std::io::{self, IsTerminal, Write};

/// Short enough not to wrap, since only one line is wiped.
const MAX_LETTERS: usize = 70;

#[derive(Default)]
pub struct ProgressLine {
    is_shown: bool,
}

impl ProgressLine {
    pub fn show(&mut self, message: &str) {
        self.clear();
        self.is_shown = io::stderr().is_terminal();
        if self.is_shown {
            let line: String = message.chars().filter(|letter| !letter.is_control()).take(MAX_LETTERS).collect();
            io::stderr().write_all(line.as_bytes()).ok();
        }
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            io::stderr().write_all(b"\r\x1b[K").ok();
        }
    }
}
