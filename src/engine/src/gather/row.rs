//! One row of a table, or one record, with where it was drawn.

use std::rc::Rc;

use domshell_probe::Place;
use domshell_tree::records::Record;
use domshell_tree::{DomNode, ElementRef, Extent, SharedSort, Tree};

/// Column numbers are spread out by this, so that they and pixels can be lined up alike.
pub const COLUMN_STEP: i32 = 100;

/// What a list shows in the place of a row that it has yet to get.
const WAITING: [&str; 14] = [
    "loading",
    "fetching",
    "laden",
    "lädt",
    "chargement",
    "cargando",
    "carregando",
    "caricamento",
    "загрузка",
    "加载中",
    "載入中",
    "読み込み中",
    "로딩",
    "scrolling",
];
const WAITING_CLASSES: [&str; 4] = ["skeleton", "shimmer", "row-loading", "loading-row"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Content {
    /// In order, each with its column: a multiple of [`COLUMN_STEP`], or the pixel at which it starts.
    Cells(Vec<(i32, Rc<str>)>),
    Record(Record),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Filled,
    Blank,
    Loading,
}

#[derive(Clone)]
pub struct Row {
    pub content: Content,
    pub element: ElementRef,
    /// Its number in the whole list, where the page gives one.
    pub index: Option<usize>,
    pub place: Place,
    pub state: State,
}

impl Row {
    pub fn new(tree: &Tree, extent: Extent, content: Content) -> Self {
        let nodes = || tree.dom().nodes(extent.clone());
        let first = nodes().find(|node| node.text().is_none());
        let number =
            |holder: DomNode| ["aria-rowindex", "aria-posinset"].iter().find_map(|it| holder.attr(it)?.parse().ok());
        let texts = || nodes().filter_map(DomNode::text).map(str::trim).filter(|text| !text.is_empty());
        let is_blank = match &content {
            Content::Cells(cells) => cells.iter().all(|(_, text)| text.is_empty() || &**text == "[ ]"),
            Content::Record(_) => texts().next().is_none() && nodes().all(|node| node.tag() != "img"),
        };
        let state = match texts().next() {
            Some(_) if texts().all(says_wait) => State::Loading,
            None if nodes().any(looks_waiting) => State::Loading,
            None if is_blank => State::Blank,
            _ => State::Filled,
        };
        let element = first.or(nodes().next()).map_or(ElementRef { frame: 0, id: 0 }, DomNode::element);
        Self { content, element, index: first.and_then(number), place: Place::default(), state }
    }

    pub fn bottom(&self) -> f64 {
        self.place.top + self.place.height
    }

    /// Whether they are drawn at one height and in one column.
    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.place.top - other.place.top).abs() <= self.place.height / 2.0 && self.is_in_line_with(other)
    }

    fn is_in_line_with(&self, other: &Self) -> bool {
        matches!(self.content, Content::Cells(_)) || (self.place.left - other.place.left).abs() < 20.0
    }

    /// Adds the cells of the same row, as drawn further along.
    pub fn widen(&mut self, other: Self) {
        if let (Content::Cells(own), Content::Cells(more)) = (&mut self.content, other.content) {
            own.extend(more);
            own.shared_sort_by_key(|(column, text)| (*column, text.is_empty()));
            own.dedup_by_key(|(column, _)| *column);
        }
        if self.state == State::Blank || other.state == State::Loading {
            self.state = other.state;
        }
    }
}

impl Content {
    pub fn cells(&self) -> &[(i32, Rc<str>)] {
        if let Self::Cells(cells) = self { cells } else { &[] }
    }
}

pub fn says_wait(text: &str) -> bool {
    let words = text.get(..text.len().min(60)).unwrap_or_default().trim_end_matches(['.', '…', ' ']).to_lowercase();
    let is_cut_off = words.len() < text.len() && text.len() < 34;
    WAITING.iter().any(|it| words == *it || is_cut_off && words.contains(it))
}

pub fn looks_waiting(node: DomNode<'_>) -> bool {
    let class = node.attr("class").unwrap_or_default().to_ascii_lowercase();
    node.attr("aria-busy") == Some("true") || WAITING_CLASSES.iter().any(|word| class.contains(word))
}
