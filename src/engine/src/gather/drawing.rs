//! The part of a list that a page has drawn at one moment.

use domshell_probe::{ElementId, Survey, SurveyList};
use domshell_session::error::Result;
use domshell_tree::pager::{self, Pager};
use domshell_tree::{Extent, SharedSort};

use super::row::{Content, Row, State};
use crate::fs::Target;

/// No list that has more in the page draws only those in view.
const MAX_SURVEYED: usize = 3000;
/// Rows that a list keeps for later lie this far above it, or further.
const PARKED: f64 = 2000.0;
/// An empty row that is higher stands in for others.
const MIN_SPACER: f64 = 150.0;

#[derive(Clone)]
pub struct Drawing {
    /// The smallest element with all of it.
    pub list: Target,
    pub caption: String,
    pub head: Vec<Row>,
    pub body: Vec<Row>,
    pub foot: Vec<Row>,
    /// Of the body's rows, in the document's order.
    pub extents: Vec<Extent>,
    /// Of the head's rows and then the body's.
    pub cells: Vec<Vec<ElementId>>,
    pub numbers_columns: bool,
    pub declared_rows: Option<usize>,
    pub declared_columns: Option<usize>,
    pub survey: Survey,
    /// Its rows are put together from several readings side by side.
    pub joins_bands: bool,
}

impl Drawing {
    pub fn new(list: Target, body: Vec<Row>, extents: Vec<Extent>) -> Self {
        let (caption, head, foot, cells, survey, joins_bands) = Default::default();
        let (declared_rows, declared_columns) = (None, None);
        Self {
            list,
            caption,
            head,
            body,
            foot,
            extents,
            cells,
            numbers_columns: true,
            declared_rows,
            declared_columns,
            survey,
            joins_bands,
        }
    }

    /// Asks where the rows are, and puts them in the order in which they are seen. False if the page has changed since
    /// they were read.
    pub async fn survey(&mut self, takes_changed: bool) -> Result<bool> {
        let Some(document) = self.list.dom().map(|it| it.document()).filter(|_| !self.list.page.is_document) else {
            return Ok(true);
        };
        let frame = self.list.element().frame;
        if self.body.is_empty() || self.body.iter().any(|row| row.element.frame != frame) {
            return Ok(true);
        }
        let (is_long, since) = (self.body.len() > MAX_SURVEYED, document.revision().to_owned());
        let asked = self.body.iter().skip(if is_long { self.body.len() - 1 } else { 0 });
        let fullest = self.cells.iter().skip(self.head.len()).rev().max_by_key(|cells| cells.len());
        let mut method = SurveyList {
            rows: asked.map(|row| row.element.id).collect(),
            cells: fullest.cloned().into_iter().collect(),
            since,
        };
        let mut answer = self.list.tab.probe(self.list.frame(), &method).await?;
        let places_cells = !is_long && !self.numbers_columns && answer.as_ref().is_some_and(|it| it.lacks_columns);
        if places_cells {
            method.cells.extend(self.cells.clone());
            answer = self.list.tab.probe(self.list.frame(), &method).await?;
        }
        let Some(survey) = answer else { return Ok(false) };
        self.survey = survey;
        if is_long {
            (self.survey.start, self.survey.end) =
                (0.0, self.survey.places.first().map_or(0.0, |it| it.top + it.height));
            self.survey.lacks_columns = false;
            return Ok(true);
        }
        self.body.iter_mut().zip(&self.survey.places).for_each(|(row, place)| row.place = *place);
        if places_cells {
            for (row, lefts) in self.head.iter_mut().chain(&mut self.body).zip(self.survey.lefts.iter().skip(1)) {
                let texts = row.content.cells().iter().map(|(_, text)| text.clone());
                row.content = Content::Cells(lefts.iter().map(|left| left.round() as i32).zip(texts).collect());
            }
        }
        let is_placed = self.order();
        Ok(self.survey.is_current || takes_changed || !is_placed)
    }

    /// Returns whether the rows' places have mattered.
    fn order(&mut self) -> bool {
        let all = self.body.clone();
        let is_edge = |at: usize| at == 0 || at + 1 == all.len();
        let is_stand_in = |(at, row): &(usize, &Row)| {
            let is_spacer = row.place.height > MIN_SPACER
                || is_edge(*at) && row.content.cells().len() <= 1
                || row.place.height < 2.0;
            row.index.is_none() && (row.state == State::Blank && is_spacer || row.place.top < -PARKED)
        };
        self.body = all.iter().enumerate().filter(|it| !is_stand_in(it)).map(|(_, row)| row.clone()).collect();
        let is_placed = self.lacks_rows() || self.survey.is_positioned && self.is_one_column();
        if !is_placed {
            // Only a row with no height is none in any table, such as one that measures the columns.
            let is_measure = |row: &Row| {
                row.state == State::Blank
                    && row.place.height < 2.0
                    && self.survey.places.iter().any(|it| it.height > 2.0)
            };
            self.body = all.into_iter().filter(|row| !is_measure(row)).collect();
        }
        if is_placed && self.body.iter().all(|row| row.index.is_some()) {
            self.body.shared_sort_by_key(|row| row.index);
        } else if is_placed {
            self.body.shared_sort_by_key(|row| (row.place.top.round() as i64, row.place.left.round() as i64));
        }
        is_placed || self.survey.lacks_columns
    }

    fn is_one_column(&self) -> bool {
        self.body.windows(2).all(|pair| matches!(pair, [one, other] if (one.place.left - other.place.left).abs() < 2.0))
    }

    /// That of most rows.
    pub fn row_height(&self) -> f64 {
        let mut heights: Vec<_> = self.body.iter().map(|row| row.place.height).collect();
        heights.shared_sort_by(f64::total_cmp);
        heights.get(heights.len() / 2).copied().unwrap_or_default().max(8.0)
    }

    /// From the top of the first row to the bottom of the last.
    pub fn span(&self) -> (f64, f64) {
        let within = self.body.iter().filter(|row| row.bottom() > self.survey.start && row.place.top < self.survey.end);
        within.fold((f64::MAX, f64::MIN), |(top, bottom), row| (top.min(row.place.top), bottom.max(row.bottom())))
    }

    /// Whether it keeps room, out of view, for rows that are not drawn.
    pub fn lacks_rows(&self) -> bool {
        let Some(pane) = self.survey.down.filter(|_| (1..=MAX_SURVEYED).contains(&self.body.len())) else {
            return false;
        };
        if let Some(declared) = self.declared_rows {
            let indexes = || self.body.iter().filter_map(|row| row.index);
            let has_holes =
                indexes().max().zip(indexes().min()).is_some_and(|(last, first)| last - first >= self.body.len());
            if declared <= self.body.len() {
                return false;
            } else if has_holes && !pane.is_page {
                return true;
            }
        }
        let ((top, bottom), slack) = (self.span(), self.row_height() * 0.9);
        let headers = if self.head.is_empty() { 0.0 } else { self.row_height() * (1.0 + self.head.len() as f64) };
        let (view_top, view_bottom) = (pane.at, pane.at + pane.screen);
        // Such a list leaves no part of the view empty, as a box that is merely too large does.
        let is_sure = self.survey.is_positioned || self.declared_rows.is_some();
        let footers = self.row_height() * self.foot.len() as f64;
        top.min(view_top) - self.survey.start > slack + headers && (is_sure || top < view_top + slack + headers)
            || self.survey.end - bottom.max(view_bottom - slack) > slack + footers
                && (is_sure || bottom > view_bottom - slack - footers)
    }

    pub fn lacks_columns(&self) -> bool {
        let drawn = self.body.iter().map(|row| row.content.cells().len()).max().unwrap_or_default();
        // The page may scroll sideways for another reason, while the grid only hides some columns.
        self.survey.across.is_some_and(|pane| !pane.is_page || self.survey.fills_width)
            && self.declared_columns.map_or(self.survey.lacks_columns, |declared| drawn < declared)
    }

    pub fn is_partly_drawn(&self) -> bool {
        self.lacks_rows() || self.lacks_columns()
    }

    pub fn document(&self) -> &str {
        self.list.dom().map_or("", |list| list.document().document_id())
    }

    pub fn pager(&self) -> Pager<'_> {
        pager::of(&self.list.page.tree, self.list.extent(), &self.extents)
    }

    pub fn is_first_page(&self) -> bool {
        pager::is_first_page(&self.list.page.tree, self.list.extent(), &self.extents)
    }

    /// Adds the columns of the same rows, as drawn further along. A row that only one of the two has is left for later.
    pub fn widen(&mut self, other: Self) {
        self.head.iter_mut().zip(other.head).for_each(|(row, more)| row.widen(more));
        self.foot.iter_mut().zip(other.foot).for_each(|(row, more)| row.widen(more));
        let mut others = other.body;
        self.body.retain_mut(|row| {
            let is_same =
                |more: &Row| if row.index.is_some() { more.index == row.index } else { more.is_level_with(row) };
            others.iter().position(is_same).map(|at| row.widen(others.remove(at))).is_some()
        });
    }
}
