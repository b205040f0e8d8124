mod lines;

use std::time::Duration;

use super::posix_regex::Dialect;
use crate::commands::prelude::*;
use crate::commands::read::search::{Search, substring};
use crate::interpreter::is_file;

/// Print the matching lines of a pipe or file; with neither, search the current directory
///
/// On a pipe or file the pattern is a regular expression, as in GNU grep. Straight after a browser command, a plain
/// `grep TEXT` also finds TEXT in any letter case. In a directory it is text to find in names, roles and values.
#[derive(Parser)]
#[command(name = "grep", disable_help_flag = true)]
pub struct Grep {
    /// The pattern, then files in ~/tmp or a directory
    #[arg(value_name = "PATTERN|PATH", required_unless_present_any = ["regexp", "file"])]
    operands: Vec<String>,
    /// Number the lines; `-n N` after the pattern stops after N matches
    #[arg(short = 'n', long)]
    line_number: bool,
    /// Stop after N matches
    #[arg(short, long, value_name = "N")]
    max_count: Option<usize>,
    /// In a directory: search at any depth
    #[arg(short, short_alias = 'R', long)]
    recursive: bool,
    /// In a directory: search the visible text too
    #[arg(long)]
    content: bool,
    /// In a directory: print JSON
    #[arg(long)]
    json: bool,
    /// Ignore letter case
    #[arg(short, long)]
    ignore_case: bool,
    /// Heed letter case, even after a browser command
    #[arg(long)]
    no_ignore_case: bool,
    /// The lines that do not match
    #[arg(short = 'v', long)]
    invert_match: bool,
    /// Only count the matches
    #[arg(short, long)]
    count: bool,
    /// Only the matching parts
    #[arg(short, long)]
    only_matching: bool,
    /// Only the status
    #[arg(short, long)]
    quiet: bool,
    /// Extended regular expressions
    #[arg(short = 'E', long)]
    extended_regexp: bool,
    /// Perl's regular expressions
    #[arg(short = 'P', long)]
    perl_regexp: bool,
    /// Plain text
    #[arg(short = 'F', long)]
    fixed_strings: bool,
    /// Whole words
    #[arg(short, long)]
    word_regexp: bool,
    /// Whole lines
    #[arg(short = 'x', long)]
    line_regexp: bool,
    /// A pattern; may be repeated
    #[arg(short = 'e', long, value_name = "PATTERN", allow_hyphen_values = true)]
    regexp: Vec<String>,
    /// Take the patterns from a file
    #[arg(short, long)]
    file: Option<String>,
    /// N lines after each match
    #[arg(short = 'A', long, value_name = "N")]
    after_context: Option<usize>,
    /// N lines before each match
    #[arg(short = 'B', long, value_name = "N")]
    before_context: Option<usize>,
    /// N lines on both sides
    #[arg(short = 'C', long, value_name = "N")]
    context: Option<usize>,
    /// Only the names of the files that match
    #[arg(short = 'l', long)]
    files_with_matches: bool,
    /// Only the names of the files that do not match
    #[arg(short = 'L', long, overrides_with = "files_with_matches")]
    files_without_match: bool,
    /// Name the file on each line
    #[arg(short = 'H', long)]
    with_filename: bool,
    /// Never name the file
    #[arg(short = 'h', long)]
    no_filename: bool,
    /// Accepted because it changes nothing here.
    #[arg(long, aliases = ["colour", "line-buffered"], hide = true, num_args = 0..=1, require_equals = true)]
    color: Option<Option<String>>,
    /// Likewise.
    #[arg(short = 'a', short_aliases = ['I', 's'], hide = true)]
    _as_text: bool,
    /// The number that stands straight after `-n`.
    #[arg(long, hide = true)]
    after_n: Option<usize>,
    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: Option<bool>,
}

impl Command for Grep {
    const NEEDS: Needs = Needs::READ;
    const PRINTS_PAGE_TEXT: bool = true;
    const EXAMPLES: &[&str] = &["grep -r link", "ls | grep main", "text | grep -oE '[A-Z][a-z]+' | sort -u"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        let after_n = args.windows(2).find_map(|pair| match pair {
            [option, number] if option == "-n" => Some(format!("--after-n={}", number.parse::<usize>().ok()?)),
            _ => None,
        });
        after_n.into_iter().chain(super::expand_bare_count(args, "--context", &["-e", "--regexp"])).collect()
    }

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        let is_file = |word: &str| matches!(word, "-" | "/dev/stdin") || word.contains("tmp/") || is_file(cx, word);
        self.take_limit(is_file);
        if self.regexp.is_empty() && self.file.is_none() && !self.operands.is_empty() {
            self.regexp.push(self.operands.remove(0));
        }
        let has_lines = match self.operands.first() {
            Some(path) => is_file(path),
            None => cx.io.stdin.is_piped() && !self.recursive && !self.content,
        };
        let outcome = if has_lines { self.search_lines(cx).await } else { self.search_directory(cx).await };
        outcome.map_err(super::input::as_trouble)
    }
}

impl Grep {
    /// DOMShell's `grep`. Its pattern is plain text, unless an option or a `\|` asks for a regular expression.
    async fn search_directory(&self, cx: &Context<'_>) -> Result<()> {
        if self.invert_match || self.only_matching || self.files_without_match || self.file.is_some() || self.has_context() {
            return Err(Error::Usage(
                "that option works on lines, as in `text | grep …` or `snapshot | grep …`".into(),
            ));
        }
        let is_plain = self.dialect() == Dialect::Basic && !self.word_regexp && !self.line_regexp;
        let pattern = match self.regexp.as_slice() {
            [words] if is_plain && !words.contains(r"\|") => substring(words)?,
            patterns => regex::Regex::new(&format!("(?i){}", self.expression(patterns, false)))
                .map_err(|error| Error::Usage(format!("bad regular expression: {error}")))?,
        };
        let search = Search {
            pattern: Some(pattern),
            typed: self.regexp.join(", "),
            recursive: self.recursive,
            content: self.content,
            limit: self.max_count,
            json: cx.wants_json(self.json),
            ..Search::default()
        };
        let mut directories = Vec::new();
        for path in &self.operands {
            directories.push(cx.target(path).await?);
        }
        if directories.is_empty() {
            directories.push(cx.target_or_here(None).await?);
        }
        if !self.count && !self.quiet {
            return search.print(cx, &directories);
        }
        let count = directories.iter().flat_map(|directory| search.matches(directory)).count();
        if !self.quiet {
            cx.println(count)?;
        }
        if count > 0 { Ok(()) } else { Err(Error::NoMatch(String::new())) }
    }

    fn has_context(&self) -> bool {
        self.context.or(self.before_context).or(self.after_context).is_some()
    }

    /// Reads DOMShell's `PATTERN -n N` and `-n N PATTERN`, where GNU grep would look for a file that is not there.
    fn take_limit(&mut self, is_file: impl Fn(&str) -> bool) {
        let [first, second, ..] = self.operands.as_slice() else { return };
        let is_limit = |word: &&String| word.parse().is_ok_and(|number| Some(number) == self.after_n);
        if let Some(index) = [first, second].iter().position(is_limit).filter(|_| !is_file(second)) {
            self.operands.remove(index);
            (self.line_number, self.max_count) = (false, self.after_n);
        }
    }
}
