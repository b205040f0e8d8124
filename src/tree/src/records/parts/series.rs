//! Counts the children of one kind in an element, since only all the records tell whether they are one cell.

use std::ops::Range;

use super::Setting;
use super::setting::is_cell;
use crate::DomNode;
use crate::records::find::is_heading;
use crate::records::marks::{kind_of, mix};

/// How many kinds of child are counted in one element.
const MAX_SERIES: usize = 8;
/// How many siblings are compared with a chip.
const NEIGHBOURS: usize = 8;

#[derive(Clone, Debug)]
pub(in crate::records) struct Series {
    /// Equal for the same series in other items.
    pub key: u32,
    pub kind: SeriesKind,
    pub count: usize,
    /// While an item is being read, these are pieces.
    pub parts: Range<usize>,
    /// Of the element that holds the series.
    pub setting: Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::records) enum SeriesKind {
    Paragraphs,
    /// Paragraphs with a class, which may as well be fields.
    Lines,
    /// List items, links and chips, such as tags.
    Entries,
    Boxes,
}

/// The series in one element.
#[derive(Default)]
pub(super) struct Counter {
    series: Vec<Series>,
    starts_with_heading: bool,
}

impl Counter {
    pub fn count_child(&mut self, around: Setting, child: DomNode<'_>, pieces: Range<usize>) {
        self.starts_with_heading |= is_heading(child) && self.series.is_empty();
        let kind = match child.tag() {
            _ if is_cell(child) => return,
            "p" if child.filled("class").is_some() => SeriesKind::Lines,
            "p" | "blockquote" | "pre" => SeriesKind::Paragraphs,
            "li" | "a" | "label" => SeriesKind::Entries,
            _ if pieces.len() == 1 && is_chip(child) => SeriesKind::Entries,
            _ => SeriesKind::Boxes,
        };
        // An empty box keeps a field's place.
        if kind == SeriesKind::Boxes || !pieces.is_empty() {
            self.count(around, if kind == SeriesKind::Paragraphs { 0 } else { kind_of(child) }, kind, pieces);
        }
    }

    /// A line of the element's own text is a paragraph too.
    pub fn count_line(&mut self, around: Setting, piece: usize) {
        self.count(around, 0, SeriesKind::Paragraphs, piece..piece + 1);
    }

    fn count(&mut self, setting: Setting, key: u32, kind: SeriesKind, pieces: Range<usize>) {
        let (key, has_room) = (mix(setting.path, key), self.series.len() < MAX_SERIES);
        match self.series.iter_mut().find(|series| series.key == key) {
            Some(series) => (series.count, series.parts.end) = (series.count + 1, pieces.end),
            None if has_room => self.series.push(Series { key, kind, count: 1, parts: pieces, setting }),
            None => {}
        }
    }

    /// Paragraphs take in the `whole` element with its quotes and lists, unless it starts with a title.
    pub fn finish(self, whole: Option<Range<usize>>) -> impl Iterator<Item = Series> {
        let whole = whole.filter(|_| !self.starts_with_heading);
        // A lone box is no sign of a series, and there is one for every element.
        let telling = self.series.into_iter().filter(|series| series.count > 1 || series.kind != SeriesKind::Boxes);
        telling.map(move |series| match &whole {
            Some(whole) if series.kind == SeriesKind::Paragraphs => Series { parts: whole.clone(), ..series },
            _ => series,
        })
    }
}

/// Whether its siblings are all of its kind, with at most a comma between them.
fn is_chip(element: DomNode<'_>) -> bool {
    let siblings = || element.parent().into_iter().flat_map(|parent| parent.children().take(NEIGHBOURS));
    let is_alike =
        |other: DomNode| other.text().map_or_else(|| kind_of(other) == kind_of(element), |text| text.trim().len() < 2);
    element.filled("class").is_some() && siblings().all(is_alike)
}
