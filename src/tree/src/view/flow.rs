//! Lays words out in lines, as a browser does: white space and breaks count only once something follows them.

use crate::sight::STRIKE;
use crate::sight::spacing::would_run_together;

/// Margins stop growing here, so that deep nesting does not make the output quadratic.
const MAX_MARGINS: usize = 16;

#[derive(Default)]
pub(super) struct Flow {
    out: String,
    breaks: usize,
    gap: String,
    margins: Vec<Margin>,
    /// Marks such as `[` that wait for a word to stand before.
    openers: String,
    /// Where the last struck words ended.
    struck_to: Option<usize>,
    /// While above zero, breaks are spaces.
    pub joined: usize,
    /// While above zero, they are bars.
    pub barred: usize,
}

struct Margin {
    /// Starts the first line only, as a bullet does.
    first: Option<String>,
    rest: &'static str,
}

impl Flow {
    pub fn write(&mut self, words: &str) {
        if words.is_empty() {
            return;
        }
        if self.at_line_start() {
            self.start_line();
        }
        self.out.extend([self.gap.as_str(), &self.openers, words]);
        self.gap.clear();
        self.openers.clear();
    }

    /// Writes text whose spaces at either end are only gaps.
    pub fn write_spaced(&mut self, text: &str) {
        if text.starts_with(' ') {
            self.space();
        }
        self.write(text.trim());
        if text.ends_with(' ') {
            self.space();
        }
    }

    fn start_line(&mut self) {
        for ended in 0..std::mem::take(&mut self.breaks) * usize::from(!self.out.is_empty()) {
            if ended > 0 {
                let begun = self.margins.iter().take(MAX_MARGINS).filter(|margin| margin.first.is_none());
                self.out.push_str(begun.map(|margin| margin.rest).collect::<String>().trim_end());
            }
            self.out.push('\n');
        }
        for margin in self.margins.iter_mut().take(MAX_MARGINS) {
            self.out.push_str(margin.first.take().as_deref().unwrap_or(margin.rest));
        }
    }

    /// Writes text with its line breaks and indentation.
    pub fn write_lines(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.line_break();
            }
            let words = line.trim_end();
            self.write(words);
            self.gap.push_str(line.get(words.len()..).unwrap_or_default());
        }
    }

    pub fn at_line_start(&self) -> bool {
        self.breaks > 0 || self.out.is_empty()
    }

    /// Whether the next word would come directly after `mark`.
    pub fn touches(&self, mark: char) -> bool {
        self.breaks == 0 && self.gap.is_empty() && self.out.ends_with(mark)
    }

    pub fn space(&mut self) {
        if !self.at_line_start() && self.gap.is_empty() {
            self.gap.push(' ');
        }
    }

    /// Parts two cells of a row. Unlike spaces, these add up.
    pub fn separator(&mut self, mark: &str) {
        if self.gap == " " {
            self.gap.clear();
        }
        self.gap.push_str(mark);
    }

    /// Ends the line; with a `count` of 2 an empty line follows.
    pub fn end_block(&mut self, count: usize) {
        if self.joined > 0 {
            return self.space();
        }
        if self.barred > 0 {
            if !self.at_line_start() {
                " | ".clone_into(&mut self.gap);
            }
            return;
        }
        self.breaks = self.breaks.max(count);
        self.gap.clear();
    }

    /// Two of these in a row leave an empty line.
    pub fn line_break(&mut self) {
        self.end_block((self.breaks + 1).min(2));
    }

    pub fn open(&mut self, mark: &str) {
        self.openers.push_str(mark);
    }

    /// Whether no word has come since the last [`Self::open`].
    pub fn is_opening(&self) -> bool {
        !self.openers.is_empty()
    }

    /// A pair with nothing between is dropped.
    pub fn close(&mut self, opener: &str, closer: &str) {
        match self.openers.strip_suffix(opener) {
            Some(rest) => self.openers.truncate(rest.len()),
            None => self.out.push_str(closer),
        }
    }

    /// Struck words that follow each other share one pair of marks.
    pub fn open_strike(&mut self) {
        let goes_on = self.struck_to == Some(self.out.len()) && self.breaks == 0 && !self.is_opening();
        if goes_on && matches!(self.gap.as_str(), "" | " ") {
            self.out.truncate(self.out.len() - STRIKE.len());
        } else {
            self.open(STRIKE);
        }
    }

    pub fn close_strike(&mut self) {
        if !self.openers.ends_with(STRIKE) {
            self.struck_to = Some(self.out.len() + STRIKE.len());
        }
        self.close(STRIKE, STRIKE);
    }

    /// A space, if the text would otherwise run into the word before.
    pub fn part_from(&mut self, text: &str) {
        if would_run_together(self.out.trim_end_matches(['*', '`']), text) {
            self.space();
        }
    }

    pub fn indent(&mut self, first: String, rest: &'static str) {
        self.margins.push(Margin { first: Some(first), rest });
    }

    pub fn dedent(&mut self) {
        self.margins.pop();
    }

    pub fn depth(&self) -> usize {
        self.margins.len()
    }

    pub fn finish(self) -> String {
        self.out
    }
}
