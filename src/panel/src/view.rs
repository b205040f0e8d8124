//! What the editor looks like. The terminal measures and wraps the text itself, so the two cannot disagree.

use domshell_session::style::wrapped;
use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::editor::{Editor, common_prefix};
use super::keys::plain_text;
use super::wrap::Wrapper;

const CONTINUATION: &str = "\x1b[90m>\x1b[0m ";
const TAB_CLOSED: &str = "Tab closed. `here` enters the one in view.";
const MOST_CANDIDATES: usize = 60;

#[derive(Clone, Copy)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// The prompt and the line, cut at the cursor.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Frame {
    pub before: String,
    pub after: String,
}

impl Frame {
    /// Only its end, since rows that scroll off the top could not be drawn again.
    pub fn of_draft(text: &str, size: Size) -> Self {
        let text = plain_text(text);
        let starts = row_starts(&text, 0, size.columns);
        let start = starts.get(starts.len().saturating_sub(size.rows / 2 + 1)).copied().unwrap_or_default();
        let shown = Wrapper::default().wrap(text.get(start..).unwrap_or_default(), size.columns);
        Self { before: format!("{shown}\n"), after: String::new() }
    }
}

#[derive(Clone, Default)]
pub struct Prompt {
    pub cwd: String,
    pub failed: bool,
    /// The tab that commands act on is gone.
    pub is_tab_closed: bool,
}

impl Prompt {
    /// The tab that `cwd` lies in, and the path inside it.
    fn page(&self) -> Option<(i64, &str)> {
        let in_window = || Some(self.cwd.strip_prefix("~/windows/")?.split_once('/')?.1);
        let rest = self.cwd.strip_prefix("~/tabs/").or_else(in_window)?;
        let (tab, path) = rest.find('/').map_or((rest, "/"), |slash| rest.split_at(slash));
        Some((tab.parse().ok()?, path))
    }

    /// The end of the path, leaving most of a narrow row for the command.
    fn place(&self, columns: usize) -> String {
        let path = self.page().map_or(self.cwd.as_str(), |(_, path)| path);
        let room = columns * 2 / 5;
        if path.width() <= room {
            return path.to_owned();
        }
        let tails = path.grapheme_indices(true).filter_map(|(start, _)| path.get(start..));
        let tail = tails.rev().take_while(|tail| tail.width() < room).last().unwrap_or_default();
        format!("…{}", tail.find('/').and_then(|slash| tail.get(slash..)).unwrap_or(tail))
    }

    fn paint(&self, editor: &Editor, columns: usize) -> (String, usize) {
        let (label, label_color, sign) = match &editor.query {
            Some(query) if editor.search_has_failed() => (format!("no match: {query}"), 31, '›'),
            Some(query) => (format!("search: {query}"), 33, '›'),
            None if self.is_tab_closed && self.page().is_some() => ("(closed)".to_owned(), 33, '$'),
            None => (self.place(columns), 36, '$'),
        };
        let sign_color = if self.failed { 31 } else { 32 };
        (format!("\x1b[1;{label_color}m{label} \x1b[{sign_color}m{sign}\x1b[0m "), label.width() + 3)
    }

    /// The whole line, as it stays in the scrollback.
    pub fn transcript(&self, editor: &Editor, columns: usize) -> String {
        self.paint(editor, columns).0 + &show(&editor.line.text())
    }

    /// The same for a line that the editor never held.
    pub fn transcript_of(&self, line: &str, columns: usize) -> String {
        self.paint(&Editor::default(), columns).0 + &show(line)
    }

    /// Rows that scroll off the top could not be drawn again, so a tall line shows only those around the cursor.
    pub fn frame(&self, editor: &Editor, size: Size) -> Frame {
        let (prompt, prompt_width) = self.paint(editor, size.columns);
        let (text, cursor) = (editor.line.text(), editor.line.before.len());
        let starts = row_starts(&text, prompt_width, size.columns);
        let height = size.rows.saturating_sub(3).max(1);
        let cursor_row = starts.partition_point(|start| *start <= cursor).saturating_sub(1);
        let top = cursor_row.saturating_sub(height / 2).min(starts.len().saturating_sub(height));

        let start = starts.get(top).copied().unwrap_or_default();
        let head = match text.get(..start).unwrap_or_default() {
            "" if self.is_tab_closed => format!("\x1b[33m{}\x1b[0m\n{prompt}", wrapped(TAB_CLOSED, size.columns, 0)),
            "" => prompt,
            hidden if hidden.ends_with('\n') => format!("{}\n{CONTINUATION}", more_rows(top)),
            _ => format!("{}\n", more_rows(top)),
        };
        let after = match starts.get(top + height).and_then(|end| text.get(cursor..*end)) {
            Some(shown) => {
                let below = more_rows(starts.len() - top - height);
                format!("{}\n{below}", show(shown.strip_suffix('\n').unwrap_or(shown)))
            }
            None => show(&editor.line.after),
        };
        Frame { before: head + &show(text.get(start..cursor).unwrap_or_default()), after }
    }
}

fn more_rows(count: usize) -> String {
    format!("\x1b[90m… {count} more\x1b[0m")
}

fn show(text: &str) -> String {
    plain_text(text).replace('\t', " ").replace('\n', &format!("\n{CONTINUATION}"))
}

/// The byte at which each row of the screen begins.
fn row_starts(text: &str, prompt_width: usize, columns: usize) -> Vec<usize> {
    let mut starts = vec![0];
    let mut column = prompt_width;
    for (start, character) in text.grapheme_indices(true) {
        if character == "\n" {
            starts.push(start + 1);
            column = "> ".len();
        } else if column + character.width() > columns {
            starts.push(start);
            column = character.width();
        } else {
            column += character.width();
        }
    }
    starts
}

/// Completions in columns, each without the directory that they share.
pub fn candidate_table(candidates: &[String], columns: usize) -> String {
    let directory = common_prefix(candidates).rfind('/').map_or(0, |slash| slash + 1);
    let name = |path: &String| plain_text(path.get(directory..).unwrap_or(path));
    let names: Vec<String> = candidates.iter().take(MOST_CANDIDATES).map(name).collect();
    let cell = names.iter().map(|name| name.width()).max().unwrap_or_default() + 2;
    let mut table = String::new();
    for row in names.chunks(((columns + 2) / cell).max(1)) {
        let padded: String = row.iter().map(|name| format!("{name}{}", " ".repeat(cell - name.width()))).collect();
        table += padded.trim_end();
        table.push('\n');
    }
    if candidates.len() > names.len() {
        table += &(more_rows(candidates.len() - names.len()) + "\n");
    }
    table
}

#[cfg(test)]
mod tests {
    use super::super::line::Line;
    use super::*;

    fn prompt(cwd: &str) -> Prompt {
        Prompt { cwd: cwd.to_owned(), ..Prompt::default() }
    }

    #[test]
    fn the_prompt_is_the_end_of_the_path_inside_the_page() {
        assert_eq!(prompt("~/tabs").place(44), "~/tabs");
        assert_eq!(prompt("~/windows/3").place(44), "~/windows/3");
        assert_eq!(prompt("~/tabs/17").place(44), "/");
        assert_eq!(prompt("~/windows/3/17/main").page(), Some((17, "/main")));
        assert_eq!(prompt("~/tabs/17/main/people_table/alice_row").place(44), "…/alice_row");
        assert_eq!(prompt("~/tabs/17/日本語の長い名前の見出し").place(20), "…見出し");
    }

    #[test]
    fn a_line_taller_than_the_screen_shows_the_rows_around_the_cursor() {
        let mut editor = Editor::default();
        editor.line = Line { before: "1\n2\n3\n4\n5".into(), after: "\n6\n7\n8".into() };
        let frame = prompt("~").frame(&editor, Size { columns: 40, rows: 6 });
        assert_eq!(frame.before, format!("{}\n{CONTINUATION}4\n{CONTINUATION}5", more_rows(3)));
        assert_eq!(frame.after, format!("\n{CONTINUATION}6\n{}", more_rows(2)));
    }

    #[test]
    fn a_wide_character_that_does_not_fit_starts_the_next_row() {
        assert_eq!(row_starts("a日本e\u{301}\nb", 3, 5), [0, 1, 11]);
    }

    #[test]
    fn candidates_line_up_by_width() {
        let candidates = ["main/日本/", "main/a", "main/go_btn"].map(String::from);
        assert_eq!(candidate_table(&candidates, 16), "日本/   a\ngo_btn\n");
    }
}
