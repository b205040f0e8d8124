//! Earlier lines: stepping through them, and searching them as one types.

use super::line::Line;

#[derive(Default)]
pub struct History {
    /// Oldest first.
    entries: Vec<String>,
    /// The entry on show, and the unfinished line that it hides.
    visit: Option<(usize, Line)>,
}

impl History {
    /// Takes the engine's list, unless that would move the entries under someone who is stepping through them.
    pub fn load(&mut self, entries: Vec<String>) {
        if self.visit.is_none() {
            self.entries = entries;
        }
    }

    pub fn push(&mut self, entry: &str) {
        if self.entries.last().is_none_or(|last| last != entry) {
            self.entries.push(entry.to_owned());
        }
    }

    pub fn last_argument(&self) -> &str {
        self.entries.last().and_then(|entry| entry.split_whitespace().next_back()).unwrap_or_default()
    }

    /// Ends the visit, and gives back the line that it hid.
    pub fn leave(&mut self) -> Option<Line> {
        self.visit.take().map(|(_, draft)| draft)
    }

    /// Shows the nearest older entry that holds `query` in any letter case. False when there is none.
    pub fn older(&mut self, line: &mut Line, query: &str) -> bool {
        let end = self.visit.as_ref().map_or(self.entries.len(), |(index, _)| *index);
        let shown = line.text();
        let mut earlier = self.entries.iter().enumerate().take(end).rev();
        let Some((index, entry)) = earlier.find(|(_, entry)| **entry != shown && holds(entry, query)) else {
            return false;
        };
        let hidden = std::mem::replace(line, Line::new(entry));
        self.visit = Some((index, self.leave().unwrap_or(hidden)));
        true
    }

    pub fn newer(&mut self, line: &mut Line) {
        let Some((index, draft)) = self.visit.take() else { return };
        let shown = line.text();
        match self.entries.iter().enumerate().skip(index + 1).find(|(_, entry)| **entry != shown) {
            Some((index, entry)) => {
                *line = Line::new(entry);
                self.visit = Some((index, draft));
            }
            None => *line = draft,
        }
    }
}

pub fn holds(entry: &str, query: &str) -> bool {
    entry.to_lowercase().contains(&query.to_lowercase())
}
