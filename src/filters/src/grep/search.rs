//! Selects the lines of one file, and prints them with their context.

use std::collections::VecDeque;

use domshell_shell::Writer;
use fancy_regex::Regex;

use super::{Counting, Matching, Options};
use crate::error::Result;
use crate::posix_regex::{compile, too_costly};
use crate::text::without_break;

/// The most lines kept for `-B`.
const MAX_BEFORE: usize = 100_000;

pub struct Search<'a> {
    options: &'a Options,
    counting: Counting,
    regex: Regex,
    output: &'a Writer,
    file_name: &'a str,
    names_files: bool,
    lines_read: usize,
    selected: usize,
    /// The lines that the next match would have before it.
    earlier: VecDeque<String>,
    /// How many lines after the last match are still to be printed.
    owed: usize,
    last_printed: Option<usize>,
}

impl<'a> Search<'a> {
    pub fn new(options: &'a Options, counting: Counting, matching: Matching, output: &'a Writer) -> Result<Self> {
        Ok(Self {
            options,
            counting,
            regex: compile(&options.expression(matching), options.ignore_case)?,
            output,
            file_name: "",
            names_files: false,
            lines_read: 0,
            selected: 0,
            earlier: VecDeque::new(),
            owed: 0,
            last_printed: None,
        })
    }

    /// The lines come from `file_name`, which is one of `file_count` files.
    pub fn in_file(self, file_name: &'a str, file_count: usize) -> Self {
        Self { file_name, names_files: self.options.names_files(file_count), ..self }
    }

    pub fn push(&mut self, line: String) -> Result<()> {
        let options = self.options;
        self.lines_read += 1;
        if self.wants_more() && self.regex.is_match(without_break(&line)).map_err(too_costly)? != options.invert_match {
            self.selected += 1;
            if !(options.quiet || options.count || options.lists_files()) {
                self.print_selected(&line)?;
            }
        } else if self.owed > 0 {
            self.print(&line, self.lines_read, '-')?;
            (self.owed, self.last_printed) = (self.owed - 1, Some(self.lines_read));
        } else {
            let before = options.before_context.or(options.context).unwrap_or(0).min(MAX_BEFORE);
            self.earlier.push_back(line);
            self.earlier.drain(..self.earlier.len().saturating_sub(before));
        }
        Ok(())
    }

    /// Whether the rest of the file need not be read.
    pub fn is_complete(&self) -> bool {
        !self.wants_more() && self.owed == 0
    }

    /// Prints what is said of the file as a whole, and gives the number of selected lines.
    pub fn finish(self) -> Result<usize> {
        let Self { options, selected, .. } = self;
        if options.lists_files() {
            if !options.quiet && (selected > 0) == options.files_with_matches {
                self.println("", self.file_name)?;
            }
        } else if options.count && !options.quiet {
            self.println(&self.file_prefix(':'), &selected.to_string())?;
        }
        Ok(selected)
    }

    fn wants_more(&self) -> bool {
        let most = if self.options.quiet || self.options.lists_files() { Some(1) } else { self.counting.max_count };
        most.is_none_or(|most| self.selected < most)
    }

    fn print_selected(&mut self, line: &str) -> Result<()> {
        let start = self.lines_read - self.earlier.len();
        if self.options.has_context() && self.last_printed.is_some_and(|last| last + 1 < start) {
            self.println("", "--")?;
        }
        for (line, number) in std::mem::take(&mut self.earlier).iter().zip(start..) {
            self.print(line, number, '-')?;
        }
        self.print(line, self.lines_read, ':')?;
        self.owed = self.options.after_context.or(self.options.context).unwrap_or(0);
        self.last_printed = Some(self.lines_read);
        Ok(())
    }

    fn file_prefix(&self, mark: char) -> String {
        if self.names_files { format!("{}{mark}", self.file_name) } else { String::new() }
    }

    fn print(&self, line: &str, number: usize, mark: char) -> Result<()> {
        let line = without_break(line);
        let mut prefix = self.file_prefix(mark);
        if self.counting.line_number {
            prefix += &format!("{number}{mark}");
        }
        if !self.options.only_matching {
            return self.println(&prefix, line);
        }
        for found in self.regex.find_iter(line) {
            let found = found.map_err(too_costly)?.as_str();
            if !found.is_empty() {
                self.println(&prefix, found)?;
            }
        }
        Ok(())
    }

    fn println(&self, prefix: &str, text: &str) -> Result<()> {
        Ok(self.output.write(&format!("{prefix}{text}\n"))?)
    }
}
