//! `uniq`: runs of equal lines.

use crate::text::{is_blank, without_break};

#[derive(clap::Args)]
pub struct Options {
    /// Put the count before each line
    #[arg(short, long)]
    count: bool,
    /// Only lines that repeat
    #[arg(short = 'd', long)]
    repeated: bool,
    /// Every copy of the lines that repeat
    #[arg(short = 'D', long, conflicts_with_all = ["count", "unique"])]
    all_repeated: bool,
    /// Only lines that do not repeat
    #[arg(short, long)]
    unique: bool,
    /// Ignore letter case
    #[arg(short, long)]
    ignore_case: bool,
    /// Ignore the first N fields
    #[arg(short = 'f', long, value_name = "N")]
    skip_fields: Option<usize>,
    /// Ignore the first N characters
    #[arg(short, long, value_name = "N")]
    skip_chars: Option<usize>,
    /// Compare N characters at most
    #[arg(short = 'w', long, value_name = "N")]
    check_chars: Option<usize>,
}

pub struct Runs {
    options: Options,
    current: Option<Run>,
}

struct Run {
    first: String,
    key: String,
    count: u64,
}

impl Runs {
    pub fn new(options: Options) -> Self {
        Self { options, current: None }
    }

    /// What can be printed now that `line` has come.
    pub fn push(&mut self, line: &str) -> String {
        let (key, line) = (self.options.key(line), without_break(line));
        if let Some(run) = self.current.as_mut().filter(|run| run.key == key) {
            run.count += 1;
            return match run.count {
                _ if !self.options.all_repeated => String::new(),
                2 => format!("{}\n{line}\n", run.first),
                _ => format!("{line}\n"),
            };
        }
        let ended = self.current.replace(Run { first: line.to_owned(), key, count: 1 });
        if self.options.needs_count() || self.options.all_repeated {
            self.options.summary(ended)
        } else {
            format!("{line}\n")
        }
    }

    /// What is printed at the end of the text.
    pub fn finish(self) -> String {
        self.options.summary(self.current)
    }
}

impl Options {
    /// Whether a run's line must wait until the run has ended.
    fn needs_count(&self) -> bool {
        (self.count || self.repeated || self.unique) && !self.all_repeated
    }

    fn summary(&self, ended: Option<Run>) -> String {
        let is_wanted = |run: &Run| self.needs_count() && !(if run.count > 1 { self.unique } else { self.repeated });
        match ended.filter(is_wanted) {
            Some(Run { first, count, .. }) if self.count => format!("{count:7} {first}\n"),
            Some(Run { first, .. }) => first + "\n",
            None => String::new(),
        }
    }

    fn key(&self, line: &str) -> String {
        let mut rest = without_break(line);
        for _ in 0..self.skip_fields.unwrap_or(0).min(line.len()) {
            rest = rest.trim_start_matches(is_blank).trim_start_matches(|c| !is_blank(c));
        }
        let key: String =
            rest.chars().skip(self.skip_chars.unwrap_or(0)).take(self.check_chars.unwrap_or(usize::MAX)).collect();
        if self.ignore_case { key.to_lowercase() } else { key }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn uniq(flags: &str, text: &str) -> String {
        let mut runs = Runs::new(options(flags));
        text.split_inclusive('\n').map(|line| runs.push(line)).collect::<String>() + &runs.finish()
    }

    #[test]
    fn prints_each_run_or_those_of_a_length() {
        let text = "a\na\na\nb\na";
        assert_eq!(uniq("", text), "a\nb\na\n");
        assert_eq!(uniq("-cd", text), "      3 a\n");
        assert_eq!(uniq("-u", text), "b\na\n");
        assert_eq!(uniq("-D", text), "a\na\na\n");
    }

    #[test]
    fn compares_a_part_of_each_line() {
        assert_eq!(uniq("-i -f1 -w2", "1 ax\n2 Ay\n3 b\n"), "1 ax\n3 b\n");
    }

    #[test]
    fn a_line_that_needs_no_count_is_printed_at_once() {
        assert_eq!(Runs::new(options("")).push("a\n"), "a\n");
    }
}
