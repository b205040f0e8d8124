//! One field of all the records.

use std::collections::HashSet;

use crate::records::parts::Part;

#[derive(Default)]
pub(super) struct Column {
    /// Only the cells that are filled, with their rows.
    pub cells: Vec<(usize, Part)>,
    pub name: Option<String>,
}

impl Column {
    pub fn new(cells: Vec<(usize, Part)>) -> Self {
        Self { cells, name: None }
    }

    pub fn named(name: &str, cells: Vec<(usize, Part)>) -> Self {
        Self { cells, name: Some(name.to_owned()) }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.cells.iter().map(|(_, part)| part)
    }

    pub fn first(&self) -> Option<&Part> {
        self.parts().next()
    }

    /// The cells must be in the order of their rows.
    pub fn get(&self, row: usize) -> Option<&Part> {
        let at = self.cells.binary_search_by_key(&row, |(row, _)| *row).ok()?;
        self.cells.get(at).map(|(_, part)| part)
    }

    /// The share of its cells of which something is true.
    pub fn share(&self, holds: impl Fn(&Part) -> bool) -> f32 {
        self.parts().filter(|part| holds(part)).count() as f32 / self.cells.len().max(1) as f32
    }

    pub fn mostly(&self, holds: impl Fn(&Part) -> bool) -> bool {
        self.share(holds) > 0.6
    }

    pub fn is_constant(&self) -> bool {
        self.parts().all(|part| self.first().is_some_and(|first| first.text == part.text))
    }

    pub fn distinct_texts(&self) -> usize {
        self.parts().map(|part| &part.text).collect::<HashSet<_>>().len()
    }

    /// In bytes.
    pub fn mean_length(&self) -> usize {
        self.parts().map(|part| part.text.len()).sum::<usize>() / self.cells.len().max(1)
    }

    pub fn label(&self) -> Option<&str> {
        self.first()?.label.as_deref()
    }

    pub fn is_title(&self) -> bool {
        self.name.as_deref() == Some("title")
    }

    pub fn header(&self) -> Option<&str> {
        self.first()?.header.as_deref()
    }
}
