use std::time::Duration;

use domshell_filters::grep::{self, Counting, Matching, Options};

use super::input;
use crate::commands::prelude::*;
use crate::commands::read::search::{Details, Search, substring};
use crate::fs::names_file;

/// Print the matching lines of a pipe or file; with neither, search the current directory
///
/// On a pipe or file the pattern is a regular expression, as in GNU grep. Straight after a browser command, a plain
/// `grep TEXT` also finds TEXT in any letter case. In a directory it is text to find in names, roles and values.
#[derive(Parser)]
#[command(name = "grep", disable_help_flag = true)]
pub struct Grep {
    /// The pattern, then files or a directory
    #[arg(value_name = "PATTERN|PATH", required_unless_present_any = ["regexp", "file"])]
    operands: Vec<String>,
    #[command(flatten)]
    counting: Counting,
    /// In a directory: search at any depth
    #[arg(short, short_alias = 'R', long)]
    recursive: bool,
    /// In a directory: search the visible text too
    #[arg(long)]
    content: bool,
    #[command(flatten)]
    options: Options,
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
    const TAKES_JSON: bool = true;
    const JSON_HELP: &str = "In a directory: print JSON";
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
        let is_file = |word: &str| matches!(word, "-" | "/dev/stdin") || names_file(cx, word);
        self.take_limit(is_file);
        if self.options.regexp.is_empty() && self.options.file.is_none() && !self.operands.is_empty() {
            self.options.regexp.push(self.operands.remove(0));
        }
        let has_lines = match self.operands.first() {
            Some(_) => self.operands.iter().any(|path| is_file(path)) && !self.content,
            None => cx.io.stdin.is_piped() && !self.recursive && !self.content,
        };
        let outcome = if has_lines { self.search_lines(cx).await } else { self.search_directory(cx).await };
        outcome.map_err(input::as_trouble)
    }
}

impl Grep {
    async fn search_lines(mut self, cx: &Context<'_>) -> Result<()> {
        if let Some(file) = &self.options.file {
            let source = input::open(cx, std::slice::from_ref(file)).await?;
            self.options.regexp.extend(source.text().await.lines().map(String::from));
        }
        let (sources, missing) = input::open_those_there(cx, &self.operands).await;
        let (mut total, mut matching) = (0, Matching::Exact);
        for source in &sources {
            let mut next = source.next_line(cx).await;
            // The pipe has its tag only once the command before has started.
            if self.operands.is_empty() && cx.io.stdin.is_tagged() && self.options.has_only_domshell_options() {
                matching = Matching::Lenient;
            }
            let mut search = grep::Search::new(&self.options, self.counting, matching, &cx.io.stdout)?
                .in_file(&source.name, self.operands.len().max(1));
            while let Some(line) = next {
                search.push(line)?;
                next = if search.is_complete() { None } else { source.next_line(cx).await };
            }
            total += search.finish()?;
        }
        if !(missing.is_empty() || self.options.quiet && total > 0) {
            fail!("{}", missing.iter().map(Error::to_string).collect::<Vec<_>>().join("\ngrep: "));
        }
        let is_read = cx.io.stdout.is_sink() && !cx.shell.is_status_tested();
        let remark = if matching == Matching::Lenient && is_read { "(no matches)" } else { "" };
        if total > 0 { Ok(()) } else { Err(Error::NoMatch(remark.into())) }
    }

    /// DOMShell's `grep`. Its pattern is plain text, unless an option or a `\|` asks for a regular expression.
    async fn search_directory(&self, cx: &Context<'_>) -> Result<()> {
        if self.options.needs_lines() {
            return Err(Error::Usage(
                "that option works on lines, as in `text | grep …` or `snapshot | grep …`".into(),
            ));
        }
        let pattern = match self.options.regexp.as_slice() {
            [words] if self.options.has_default_syntax() && !words.contains(r"\|") => substring(words)?,
            _ => regex::Regex::new(&format!("(?i){}", self.options.expression(Matching::Exact)))
                .map_err(|error| Error::Usage(format!("bad regular expression: {error}")))?,
        };
        let mut directories = Vec::new();
        for path in &self.operands {
            directories.push(cx.target(path).await?);
        }
        if directories.is_empty() {
            directories.push(cx.target_or_here(None).await?);
        }
        // A PDF has nothing to find but its text.
        let is_document = directories.iter().all(|directory| directory.page.is_document);
        let search = Search {
            pattern: Some(pattern),
            typed: self.options.regexp.join(", "),
            recursive: self.recursive || is_document,
            content: self.content || is_document,
            limit: self.counting.max_count,
            json: cx.wants_json(),
            details: Details { text: is_document, ..Details::default() },
            ..Search::default()
        };
        if !self.options.count && !self.options.quiet {
            return search.print(cx, &directories);
        }
        let count = directories.iter().flat_map(|directory| search.matches(directory)).count();
        if !self.options.quiet {
            cx.println(count)?;
        }
        if count > 0 { Ok(()) } else { Err(Error::NoMatch(String::new())) }
    }

    /// Reads DOMShell's `PATTERN -n N` and `-n N PATTERN`, where GNU grep would look for a file that is not there.
    fn take_limit(&mut self, is_file: impl Fn(&str) -> bool) {
        let [first, second, ..] = self.operands.as_slice() else { return };
        let is_limit = |word: &&String| word.parse().is_ok_and(|number| Some(number) == self.after_n);
        if let Some(index) = [first, second].iter().position(is_limit).filter(|_| !is_file(second)) {
            self.operands.remove(index);
            self.counting = Counting { line_number: false, max_count: self.after_n };
        }
    }
}
