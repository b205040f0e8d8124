//! A lane's history in storage, a few lines to a record, so that a call writes only the ends.

use std::collections::{BTreeSet, VecDeque};

use domshell_browser::{Batch, Record, Storage};
use domshell_protocol::Grant;
use serde::{Deserialize, Serialize};

use super::{MAX_ENTRIES, PastLine};
use crate::error::Result;
use crate::lanes::store::keys::{self, HISTORY};
use crate::lanes::{Lane, panels};

const LINES_PER_PAGE: u64 = 10;

#[derive(Serialize, Deserialize)]
struct Page(Vec<PastLine>);

/// How earlier releases stored all of a lane's lines.
#[derive(Serialize, Deserialize)]
struct Unpaged(Vec<UnpagedLine>);

#[derive(Serialize, Deserialize)]
struct UnpagedLine {
    number: u64,
    line: String,
    author: Grant,
    /// Absent in what release 0.1.0 wrote.
    is_masked: Option<bool>,
}

impl Record for Page {
    const VERSION: u64 = 1;
}

impl Record for Unpaged {
    const VERSION: u64 = 1;
}

#[derive(Default)]
pub struct Lines {
    /// In order of number.
    entries: VecDeque<PastLine>,
    changed_pages: BTreeSet<u64>,
    has_unpaged_record: bool,
}

impl Unpaged {
    /// Release 0.1.0 kept the lines by which a panel finds its place. Only the first two are sure not to be typed.
    fn drop_untyped(&mut self) {
        let is_untyped = |(entry, own): &(&UnpagedLine, (u64, &str))| {
            entry.is_masked.is_none() && (entry.number, entry.line.as_str()) == *own
        };
        let untyped = self.0.iter().zip([(1, "cd ."), (2, "here")]).take_while(is_untyped).count();
        self.0.drain(..untyped);
    }
}

impl Lines {
    pub async fn load(storage: &Storage, lane: &Lane) -> Result<Self> {
        let root = keys::root(HISTORY, lane.number);
        let (page_keys, has_unpaged_record) = {
            let keys = &lane.stored.borrow().keys;
            (keys.under(&root).map(|(key, _)| key.to_owned()).collect::<Vec<_>>(), keys.0.contains(&root))
        };
        let mut lines = Self { has_unpaged_record, ..Self::default() };
        if has_unpaged_record && let Some(mut unpaged) = storage.load::<Unpaged>(&root).await? {
            if panels::is_panels(lane) {
                unpaged.drop_untyped();
            }
            for UnpagedLine { number, line, author, is_masked } in unpaged.0 {
                lines.push(PastLine { number, line, author, is_masked: is_masked.unwrap_or_default() });
            }
        }
        lines.entries.extend(storage.load_all(&page_keys).await?.into_iter().flat_map(|Page(entries)| entries));
        lines.entries.make_contiguous().sort_by_key(|entry| entry.number);
        Ok(lines)
    }

    pub fn iter(&self) -> impl Iterator<Item = &PastLine> {
        self.entries.iter()
    }

    pub fn next_number(&self) -> u64 {
        self.entries.back().map_or(1, |last| last.number + 1)
    }

    /// The oldest line makes room if it must.
    pub fn push(&mut self, entry: PastLine) {
        self.changed_pages.insert(entry.number / LINES_PER_PAGE);
        self.entries.push_back(entry);
        let surplus = self.entries.drain(..self.entries.len().saturating_sub(MAX_ENTRIES));
        self.changed_pages.extend(surplus.map(|entry| entry.number / LINES_PER_PAGE));
    }

    pub fn remove_if(&mut self, is_unwanted: impl Fn(&PastLine) -> bool) {
        self.entries.retain(|entry| {
            let is_unwanted = is_unwanted(entry);
            self.changed_pages.extend(is_unwanted.then_some(entry.number / LINES_PER_PAGE));
            !is_unwanted
        });
    }

    /// `edit` says whether it has changed the line.
    pub fn edit_each(&mut self, edit: impl Fn(&mut PastLine) -> bool) {
        let edited = self.entries.iter_mut().filter_map(|entry| edit(entry).then_some(entry.number / LINES_PER_PAGE));
        self.changed_pages.extend(edited);
    }

    pub fn stage(&mut self, lane: u64, batch: &mut Batch) {
        let root = keys::root(HISTORY, lane);
        for page in std::mem::take(&mut self.changed_pages) {
            let first = self.entries.partition_point(|entry| entry.number / LINES_PER_PAGE < page);
            let on_page = self.entries.range(first..).take_while(|entry| entry.number / LINES_PER_PAGE == page);
            let (key, entries) = (format!("{root}/{page}"), on_page.cloned().collect::<Vec<_>>());
            if entries.is_empty() { batch.remove(key) } else { batch.put(key, &Page(entries)) }
        }
        if std::mem::take(&mut self.has_unpaged_record) {
            batch.remove(root);
        }
    }
}
