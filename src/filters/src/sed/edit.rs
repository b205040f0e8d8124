//! Runs a sed script over lines.

use fancy_regex::Captures;

use super::Script;
use super::script::{Action, Address, Step, Substitution};
use crate::error::Result;
use crate::posix_regex::too_costly;
use crate::text::{check_size, without_break};

struct Line {
    text: String,
    number: u64,
    is_last: bool,
}

/// One run of a script, over one file.
pub struct Editor<'a> {
    script: &'a Script,
    /// For each step, the line at which its range opened.
    open_ranges: Vec<Option<u64>>,
    lines_read: u64,
    has_quit: bool,
}

impl<'a> Editor<'a> {
    pub fn new(script: &'a Script) -> Self {
        let open_ranges =
            script.steps.iter().map(|step| matches!(step.first, Some(Address::Line(0))).then_some(0)).collect();
        Self { script, open_ranges, lines_read: 0, has_quit: false }
    }

    /// All that is printed for the next line. It ends in a line break only if the line does.
    pub fn edit(&mut self, line: &str, is_last: bool) -> Result<String> {
        self.lines_read += 1;
        let printed =
            self.run_steps(Line { text: without_break(line).to_owned(), number: self.lines_read, is_last })?;
        Ok(if line.ends_with('\n') { printed } else { without_break(&printed).to_owned() })
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn run_steps(&mut self, mut line: Line) -> Result<String> {
        let (mut printed, mut appended) = (String::new(), String::new());
        let mut resume_at = 0;
        for (index, (step, opened)) in self.script.steps.iter().zip(&mut self.open_ranges).enumerate() {
            if index < resume_at {
                continue;
            }
            match (&step.action, step.selects(&line, opened)? != step.negated) {
                (Action::Block { end }, false) => resume_at = *end,
                (Action::Block { .. }, _) | (_, false) => {}
                (Action::Substitute(substitution), _) => {
                    if substitution.apply(&mut line.text)? && substitution.prints {
                        printed.extend([&line.text, "\n"]);
                    }
                }
                (Action::Transliterate(pairs), _) => {
                    let swap = |c| pairs.iter().find(|(from, _)| *from == c).map_or(c, |(_, to)| *to);
                    line.text = line.text.chars().map(swap).collect();
                }
                (Action::Print, _) => printed.extend([&line.text, "\n"]),
                (Action::Number, _) => printed += &format!("{}\n", line.number),
                (Action::Insert(text), _) => printed.extend([text, "\n"]),
                (Action::Append(text), _) => appended.extend([text, "\n"]),
                (Action::Change(text), _) if opened.is_none() => return Ok(printed + text + "\n" + &appended),
                (Action::Change(_) | Action::Delete, _) => return Ok(printed + &appended),
                (Action::Quit, _) => {
                    self.has_quit = true;
                    break;
                }
            }
            check_size(printed.len())?;
        }
        if !self.script.quiet {
            printed.extend([&line.text, "\n"]);
        }
        Ok(printed + &appended)
    }
}

impl Step {
    fn selects(&self, line: &Line, opened: &mut Option<u64>) -> Result<bool> {
        let Some(first) = &self.first else { return Ok(true) };
        let Some(last) = &self.last else { return first.matches(line) };
        if opened.is_none() && !first.matches(line)? {
            return Ok(false);
        }
        let start = *opened.get_or_insert(line.number);
        let closes = match last {
            Address::Line(number) => line.number >= *number,
            Address::Following(count) => line.number - start >= *count,
            _ => line.number > start && last.matches(line)?,
        };
        opened.take_if(|_| closes);
        Ok(true)
    }
}

impl Address {
    fn matches(&self, line: &Line) -> Result<bool> {
        Ok(match self {
            Self::Line(number) | Self::Following(number) => line.number == *number,
            Self::Last => line.is_last,
            Self::Matching(pattern) => pattern.is_match(&line.text).map_err(too_costly)?,
            Self::Every(first, step) => line.number.checked_sub(*first).is_some_and(|past| past.is_multiple_of(*step)),
        })
    }
}

impl Substitution {
    /// Whether anything was replaced.
    fn apply(&self, text: &mut String) -> Result<bool> {
        let mut changed = String::new();
        let mut copied = None;
        let wanted = if self.and_later { usize::MAX } else { 1 };
        for captures in self.pattern.captures_iter(text.as_str()).skip(self.occurrence.saturating_sub(1)).take(wanted) {
            let captures = captures.map_err(too_costly)?;
            let Some(found) = captures.get(0) else { continue };
            changed += text.get(copied.replace(found.end()).unwrap_or(0)..found.start()).unwrap_or_default();
            self.push_replacement(&captures, &mut changed)?;
        }
        if let Some(end) = copied {
            *text = changed + text.get(end..).unwrap_or_default();
        }
        Ok(copied.is_some())
    }

    fn push_replacement(&self, captures: &Captures<str>, out: &mut String) -> Result<()> {
        let group = |index| captures.get(index).map_or("", |found| found.as_str()).to_owned();
        let recase = |text: &str, case| match case {
            Some('U' | 'u') => text.to_uppercase(),
            Some('L' | 'l') => text.to_lowercase(),
            _ => text.to_owned(),
        };
        // `\U` and `\L` hold until `\E`; `\u` and `\l` change one character.
        let (mut case, mut next_case) = (None, None);
        let mut rest = self.replacement.chars();
        while let Some(c) = rest.next() {
            let escaped = if c == '\\' { rest.next() } else { None };
            let piece = match escaped {
                Some('U' | 'L' | 'E') => {
                    case = escaped;
                    continue;
                }
                Some('u' | 'l') => {
                    next_case = escaped;
                    continue;
                }
                Some('n') => "\n".into(),
                Some('r') => "\r".into(),
                Some('t') => "\t".into(),
                Some('x') => {
                    let digits: String = rest.clone().take(2).take_while(char::is_ascii_hexdigit).collect();
                    rest.by_ref().take(digits.len()).for_each(drop);
                    u8::from_str_radix(&digits, 16).map_or('x', char::from).into()
                }
                Some(other) => other.to_digit(10).map_or(other.into(), |index| group(index as usize)),
                None if c == '&' => group(0),
                None => c.into(),
            };
            let (first, others) = piece.split_at(piece.ceil_char_boundary(1));
            out.extend([recase(first, next_case.take().or(case)), recase(others, case)]);
            check_size(out.len())?;
        }
        Ok(())
    }
}
