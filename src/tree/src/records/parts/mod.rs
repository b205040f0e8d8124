//! Takes one item apart into its texts, links and pictures.

mod amounts;
mod cells;
mod hints;
mod pieces;
mod reader;
mod series;
mod setting;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub(super) use cells::{header_row_of, is_header_row};
pub(super) use hints::Hint;
pub(super) use series::{Series, SeriesKind};
pub(super) use setting::{Setting, is_cell};

use super::values::Value;
use crate::{Extent, Tree};

/// The parts of one item. Two records are equal if they show the same texts and have the same links.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(super) parts: Vec<Part>,
    /// Elements of one kind side by side, which [`line_up`](super::line_up) may make one cell of.
    pub(super) series: Vec<Series>,
    /// Also those without words.
    pub(super) links: Vec<Rc<str>>,
    /// They do not count for equality, since they change as they load.
    pub(super) images: Vec<Rc<str>>,
    pub(super) picture_label: Option<Rc<str>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub text: Rc<str>,
    pub value: Value,
    pub link: Option<Rc<str>>,
    /// The header over it, if the item is a row of a table.
    pub header: Option<Rc<str>>,
    /// The name that the words before it give it.
    pub label: Option<Rc<str>>,
    pub setting: Setting,
}

impl Record {
    fn content(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|part| &*part.text).chain(self.links.iter().map(|link| &**link))
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.content().eq(other.content())
    }
}

impl Eq for Record {}

impl Hash for Record {
    fn hash<State: Hasher>(&self, state: &mut State) {
        self.content().for_each(|text| text.hash(state));
    }
}

/// With `hidden`, hidden text is read too.
pub fn read(tree: &Tree, item: Extent, hidden: bool) -> Record {
    let mut record = reader::read(tree, item.clone(), hidden);
    if let Some(cells) = cells::under_headers(tree, item, hidden) {
        (record.parts, record.series) = (cells, Vec::new());
    }
    record
}
