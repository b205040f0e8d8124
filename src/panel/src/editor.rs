//! The line editor: keys in, a line or a request out.

use super::history::{self, History};
use super::keys::{Key, Motion, plain_text};
use super::line::{self, Line};

const UNDO_STEPS: usize = 100;

/// What a key asks of the session around the editor.
#[derive(Debug, PartialEq, Eq)]
pub enum Intent {
    Run,
    Complete,
    ClearScreen,
    Abandon,
}

#[derive(Default)]
pub struct Editor {
    pub line: Line,
    pub history: History,
    /// What is being looked for in the history, after Ctrl-R.
    pub query: Option<String>,
    killed: String,
    undo: Vec<Line>,
    previous: Option<Key>,
}

impl Editor {
    pub fn press(&mut self, key: Key) -> Option<Intent> {
        if self.search(&key) {
            return None;
        }
        let old = self.line.clone();
        let request = self.edit(&key);
        // A typed word is undone as a whole.
        let continues_word = matches!((&self.previous, &key), (Some(Key::Text(_)), Key::Text(text)) if is_letter(text));
        if key != Key::Undo && !continues_word && old.text() != self.line.text() {
            self.remember(old);
        }
        self.previous = Some(key);
        request
    }

    /// Hands over the line and starts a new one.
    pub fn take(&mut self) -> String {
        self.history.leave();
        self.undo.clear();
        self.previous = None;
        std::mem::take(&mut self.line).text()
    }

    /// Puts in as much as all candidates share, from byte `start` on. False when that adds nothing.
    pub fn complete(&mut self, start: usize, candidates: &[String]) -> bool {
        let Some((kept, typed)) = self.line.before.split_at_checked(start) else { return false };
        let mut shared = plain_text(common_prefix(candidates));
        if candidates.len() != 1 && shared.len() <= typed.len() {
            return false;
        }
        if candidates.len() == 1 && !shared.ends_with(['/', '=']) && !self.line.after.starts_with(' ') {
            shared.push(' ');
        }
        let completed = format!("{kept}{shared}");
        self.remember(self.line.clone());
        self.line.before = completed;
        true
    }

    pub fn search_has_failed(&self) -> bool {
        self.query.as_ref().is_some_and(|query| !history::holds(&self.line.text(), query))
    }

    fn edit(&mut self, key: &Key) -> Option<Intent> {
        match key {
            Key::Text(text) => self.line.before += text,
            Key::Move(motion) => self.line.go(*motion),
            Key::Delete(motion) => drop(self.line.remove(*motion)),
            Key::Kill(motion) => self.kill(*motion),
            Key::Yank => self.line.before += &self.killed,
            Key::Transpose => self.line.transpose(),
            Key::Undo => self.line = self.undo.pop()?,
            Key::LastArgument => self.line.before += self.history.last_argument(),
            Key::Up if !self.line.go_up() => drop(self.history.older(&mut self.line, "")),
            Key::Down if !self.line.go_down() => self.history.newer(&mut self.line),
            Key::Up | Key::Down | Key::Escape => {}
            Key::Search => self.query = Some(String::new()),
            Key::Enter if domshell_shell::is_incomplete(&self.line.text()) => {
                self.line = Line::new(&(self.line.text() + "\n"));
            }
            Key::Enter => return Some(Intent::Run),
            Key::Complete => return Some(Intent::Complete),
            Key::ClearScreen => return Some(Intent::ClearScreen),
            Key::Interrupt => return Some(Intent::Abandon),
        }
        None
    }

    /// True when the key belongs to a search. Any other key ends it and acts on the line that was found.
    fn search(&mut self, key: &Key) -> bool {
        let Some(mut query) = self.query.take() else { return false };
        match key {
            Key::Text(text) => {
                query += &text.replace('\n', " ");
                if !history::holds(&self.line.text(), &query) {
                    self.history.older(&mut self.line, &query);
                }
            }
            Key::Delete(Motion::Left) => {
                query.pop();
                self.restore_draft();
                if !history::holds(&self.line.text(), &query) {
                    self.history.older(&mut self.line, &query);
                }
            }
            Key::Search => drop(self.history.older(&mut self.line, &query)),
            Key::Escape => {
                self.restore_draft();
                return true;
            }
            Key::Complete => return true,
            // The line on show is not what was asked for, so it must not run.
            Key::Enter if !history::holds(&self.line.text(), &query) => return true,
            _ => return false,
        }
        self.query = Some(query);
        true
    }

    fn restore_draft(&mut self) {
        if let Some(draft) = self.history.leave() {
            self.line = draft;
        }
    }

    /// Kills in a row are yanked back together.
    fn kill(&mut self, motion: Motion) {
        let removed = self.line.remove(motion);
        if !removed.is_empty() && !matches!(self.previous, Some(Key::Kill(_))) {
            self.killed.clear();
        }
        self.killed.insert_str(if line::is_forward(motion) { self.killed.len() } else { 0 }, &removed);
    }

    fn remember(&mut self, line: Line) {
        if self.undo.len() == UNDO_STEPS {
            self.undo.remove(0);
        }
        self.undo.push(line);
    }
}

fn is_letter(text: &str) -> bool {
    text.chars().count() == 1 && text != " "
}

pub fn common_prefix(words: &[String]) -> &str {
    let shorten = |prefix, word: &String| {
        let length = str::chars(prefix).zip(word.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
        str::get(prefix, ..length).unwrap_or_default()
    };
    words.iter().fold(words.first().map_or("", String::as_str), shorten)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: &str = "\x1b[D";
    const UP: &str = "\x1b[A";
    const DOWN: &str = "\x1b[B";
    const BACKSPACE: &str = "\x7f";

    fn editor_after(events: &[&str]) -> Editor {
        let mut editor = Editor::default();
        editor.history.load(["ls -l", "cd Main", "pwd", "pwd", "text main"].map(String::from).to_vec());
        for event in events {
            assert_eq!(editor.press(Key::decode(event).unwrap()), None, "{event:?}");
        }
        editor
    }

    #[track_caller]
    fn check(events: &[&str], expected: &str) {
        let Line { before, after } = editor_after(events).line;
        assert_eq!(format!("{before}|{after}"), expected);
    }

    #[test]
    fn readline_keys() {
        check(&["cd main/form", "\x1bb"], "cd main/|form");
        check(&["cd main/form", "\x01", "\x1bf", "\x1bd"], "cd|/form");
        check(&["cd main/form ", "\x17"], "cd |");
        check(&["cd main/form", "\x1b\x7f", "\x1b\x7f", "\x01", "\x19"], "main/form|cd ");
        check(&["echo ab", LEFT, "\x15"], "|b");
        check(&["echo ab", LEFT, "\x0b", "\x19", "\x19"], "echo abb|");
        check(&["sl", "\x14"], "ls|");
        check(&["cat ", "\x1b."], "cat main|");
        check(&["l", "s", " ", "-", "l", "\x1f"], "ls|");
        check(&["ls", "\x15", "\x1f"], "ls|");
        check(&[BACKSPACE, LEFT, "\x04", "\x14", "\x17", "\x1f"], "|");
    }

    #[test]
    fn a_character_is_what_a_reader_sees_as_one() {
        check(&["e\u{301}👨‍👩‍👧日", LEFT, BACKSPACE], "e\u{301}|日");
        check(&["cafe\u{301}", BACKSPACE], "caf|");
        check(&["🇯🇵🇫🇷", "\x14"], "🇫🇷🇯🇵|");
    }

    #[test]
    fn an_unfinished_command_continues_and_its_lines_can_be_edited() {
        check(&["for x in a", "\r", "do", UP], "fo|r x in a\ndo");
        check(&["echo 'a", "\r", "b", UP, "\x05", DOWN], "echo 'a\nb|");
        assert_eq!(editor_after(&["echo 'a", "\r", "b'"]).press(Key::Enter), Some(Intent::Run));
    }

    #[test]
    fn history_skips_repeats_and_keeps_the_draft() {
        check(&["dra", UP, UP, UP], "cd Main|");
        check(&["dra", UP, UP, UP, UP, UP, DOWN], "cd Main|");
        check(&["dra", UP, DOWN, DOWN], "dra|");
    }

    #[test]
    fn search_finds_older_lines_in_any_case() {
        check(&["\x12", "m", "a"], "text main|");
        check(&["\x12", "m", "a", "\x12", LEFT], "cd Mai|n");
        check(&["\x12", "l", "x", BACKSPACE], "ls -l|");
        check(&["draft", "\x12", "pw", "\x1b"], "draft|");
        assert_eq!(editor_after(&["\x12", "pw"]).press(Key::Enter), Some(Intent::Run));
    }

    #[test]
    fn a_failed_search_runs_nothing() {
        let mut editor = editor_after(&["\x12", "p", "z"]);
        assert!(editor.search_has_failed());
        assert_eq!(editor.press(Key::Enter), None);
    }

    #[test]
    fn completion_adds_what_is_certain() {
        let complete = |typed: &str, candidates: &[&str]| {
            let mut editor = editor_after(&[typed]);
            let added = editor.complete(3, &candidates.iter().map(|word| word.to_string()).collect::<Vec<_>>());
            added.then(|| editor.take())
        };
        assert_eq!(complete("cd MA", &["main/"]).unwrap(), "cd main/");
        assert_eq!(complete("cd g", &["go_btn"]).unwrap(), "cd go_btn ");
        assert_eq!(complete("cd ", &["日本_link", "日曜_link"]).unwrap(), "cd 日");
        assert_eq!(complete("cd a", &["ab", "ac"]), None);
        assert_eq!(complete("cd a", &[]), None);
    }
}
