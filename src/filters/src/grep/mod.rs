//! `grep` on lines.

mod pattern;
mod search;
#[cfg(test)]
mod tests;

pub use pattern::Matching;
pub use search::Search;

#[derive(clap::Args, Clone, Copy)]
pub struct Counting {
    /// Number the lines; `-n N` after the pattern stops after N matches
    #[arg(short = 'n', long)]
    pub line_number: bool,
    /// Stop after N matches
    #[arg(short, long, value_name = "N")]
    pub max_count: Option<usize>,
}

#[derive(clap::Args)]
pub struct Options {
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
    pub count: bool,
    /// Only the matching parts
    #[arg(short, long)]
    only_matching: bool,
    /// Only the status
    #[arg(short, long)]
    pub quiet: bool,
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
    pub regexp: Vec<String>,
    /// Take the patterns from a file
    #[arg(short, long)]
    pub file: Option<String>,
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
}

impl Options {
    /// Whether an option is given that means nothing except on lines.
    pub fn needs_lines(&self) -> bool {
        self.invert_match || self.only_matching || self.files_without_match || self.file.is_some() || self.has_context()
    }

    pub fn has_only_domshell_options(&self) -> bool {
        let syntax = [self.extended_regexp, self.fixed_strings, self.perl_regexp, self.word_regexp, self.line_regexp];
        let output = [self.invert_match, self.only_matching, self.count, self.quiet, self.no_ignore_case];
        !syntax.contains(&true) && !output.contains(&true)
    }

    /// Whether each printed line starts with its file's name, when this many files are searched.
    fn names_files(&self, file_count: usize) -> bool {
        (file_count > 1 || self.with_filename) && !self.no_filename
    }

    fn lists_files(&self) -> bool {
        self.files_with_matches || self.files_without_match
    }

    fn has_context(&self) -> bool {
        self.context.or(self.before_context).or(self.after_context).is_some()
    }
}
