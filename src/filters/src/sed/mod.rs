//! `sed`: a script that edits lines.

mod edit;
mod script;

use crate::error::Result;
use crate::posix_regex::Dialect;
pub use edit::Editor;
use script::{Address, Step};

#[derive(clap::Args)]
pub struct Options {
    /// Print only what the script prints
    #[arg(short = 'n', long, alias = "silent")]
    quiet: bool,
    /// Extended regular expressions
    #[arg(short = 'E', short_alias = 'r', long)]
    regexp_extended: bool,
}

pub struct Script {
    steps: Vec<Step>,
    quiet: bool,
}

impl Script {
    pub fn parse(text: &str, options: &Options) -> Result<Self> {
        let dialect = if options.regexp_extended { Dialect::Extended } else { Dialect::Basic };
        Ok(Self { steps: script::parse(text, dialect)?, quiet: options.quiet })
    }

    /// Whether it has the address `$`, without which it does not matter which line is the last.
    pub fn asks_for_last_line(&self) -> bool {
        self.steps.iter().flat_map(|step| [&step.first, &step.last]).any(|at| matches!(at, Some(Address::Last)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;
    use crate::fixture::options;

    fn sed(flags: &str, script: &str, text: &str) -> String {
        let script = Script::parse(script, &options(flags)).unwrap();
        let (mut editor, mut lines, mut printed) =
            (Editor::new(&script), text.split_inclusive('\n').peekable(), String::new());
        while let Some(line) = lines.next().filter(|_| !editor.has_quit()) {
            printed += &editor.edit(line, lines.peek().is_none()).unwrap();
        }
        printed
    }

    #[test]
    fn substitutes_with_groups_and_letter_case() {
        assert_eq!(sed("-E", r"s/(\w+) (\w+)/\u\2 \U\1/", "green tea\n"), "Tea GREEN\n");
        assert_eq!(sed("", "s/a/[&]/2g; y/b/c/", "aaab"), "a[a][a]c");
    }

    #[test]
    fn addresses_select_lines() {
        let text = "a\nb\nc\nd\n";
        assert_eq!(sed("-n", "/b/,+1p", text), "b\nc\n");
        assert_eq!(sed("", "$!d", text), "d\n");
        assert_eq!(sed("", "2{=;q}", text), "a\n2\nb\n");
    }

    #[test]
    fn only_a_dollar_address_asks_for_the_last_line() {
        let asks = |text| Script::parse(text, &options("")).unwrap().asks_for_last_line();
        assert!(asks("2,$p") && !asks("s/a$/b/"));
    }

    #[test]
    fn a_mistake_in_the_script_is_a_failure() {
        for text in ["s/a/b", "{p", "p}", "y/ab/c/", r"s/a/\1/", "N"] {
            assert!(matches!(Script::parse(text, &options("")), Err(Error::Failed(_))), "{text}");
        }
    }
}
