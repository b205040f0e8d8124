//! Scrolls through a list that draws only the rows and columns in view.

use std::time::Duration;

use domshell_filters::wording::counted;
use domshell_probe::{Offset, Pane};
use domshell_session::error::{Error, Result, fail};

use super::Gatherer;
use super::drawing::Drawing;
use super::panes::offset;
use super::row::{Row, State};
use super::stitch::{sequel_in_view, unbroken};

const RECHECK: Duration = Duration::from_millis(40);
/// For rows that the list must first get from its server.
const ROW_PATIENCE_MS: f64 = 10_000.0;
/// For a last row or two that may not be there at all.
const END_PATIENCE_MS: f64 = 1000.0;
const COLUMN_PATIENCE_MS: f64 = 3000.0;
/// A list of fewer screens is not worth widening.
const MANY_SCREENS: f64 = 12.0;
/// Grids refuse to draw many more rows at once.
const WIDENED_ROWS: f64 = 300.0;
const WIDENED_PIXELS: f64 = 14_000.0;
/// So many rows that are alike, or nearly empty, may be placeholders.
const SUSPECT_RUN: usize = 4;
/// After so many vain waits for them, they are what the list has.
const MAX_VAIN_WAITS: usize = 3;

/// How far a sweep has come.
struct Course {
    /// Where the pane is sent next.
    top: f64,
    /// Since when no row has come.
    stalled_at: f64,
    vain_waits: usize,
    /// How many rows were drawn before the sweep.
    first_count: usize,
    /// A list whose room passes this has no end.
    endless: f64,
}

impl Gatherer<'_> {
    pub(super) async fn sweep(&mut self, first: Drawing) -> Result<()> {
        if self.haul.borrow().is_turned {
            self.haul.borrow_mut().begin_page();
        }
        self.panes.take_hold(&first).await.map_err(|error| may_not_scroll(&first, error))?;
        let (survey, goes_on) = (&first.survey, !self.haul.borrow().rows.is_empty());
        let room = survey.end - survey.start;
        let mut course = Course {
            top: if goes_on { self.next_top(&first) } else { first.survey.start - first.row_height() * 4.0 },
            stalled_at: self.cx.clock().now(),
            vain_waits: 0,
            first_count: first.body.len(),
            endless: if self.follows || self.haul.borrow().wanted().is_some() {
                f64::MAX
            } else {
                4.0 * room + 10_000.0
            },
        };
        let (has_all_rows, rest) = (!first.lacks_rows(), offsets(&first, first.survey.end, None));
        let mut drawing = if goes_on { first } else { self.widened(first, course.top).await? };
        loop {
            drawing = self.stop_at(&drawing, &mut course).await?;
            if has_all_rows && !drawing.lacks_rows() {
                self.haul.borrow_mut().add_whole(drawing)?;
                break;
            }
            if self.advance(&mut drawing, &mut course).await? {
                break;
            }
        }
        self.panes.narrow(rest).await
    }

    /// Makes the panes far larger, if the list then draws that much more.
    async fn widened(&mut self, first: Drawing, top: f64) -> Result<Drawing> {
        let own = |pane: Option<Pane>, is_needed: bool| pane.filter(|pane| is_needed && !pane.is_page);
        let (down, across) =
            (own(first.survey.down, first.lacks_rows()), own(first.survey.across, first.lacks_columns()));
        let screens = |pane: Option<Pane>| pane.map_or(1.0, |pane| 1.0 + pane.most / pane.screen.max(1.0));
        let wanted = self.haul.borrow().wanted().map_or(f64::MAX, |rows| rows as f64 / first.body.len() as f64);
        if screens(down).min(wanted) * screens(across) < MANY_SCREENS {
            return Ok(first);
        }
        let tall = (WIDENED_ROWS * first.row_height()).min(WIDENED_PIXELS);
        let more = |pane: Pane, sideways, most: f64| offset(pane, sideways, pane.most.min(most - pane.screen));
        let by = [down.map(|pane| more(pane, false, tall)), across.map(|pane| more(pane, true, WIDENED_PIXELS))];
        self.panes.move_to(offsets(&first, top, Some(0.0))).await?;
        self.panes.widen(&first, by.into_iter().flatten().collect()).await?;
        let fills = |wide: &Drawing| {
            let ((top, bottom), room) = (wide.span(), wide.survey.end - wide.survey.start);
            let columns = |it: &Drawing| it.body.iter().map(|row| row.content.cells().len()).max();
            (down.is_none() || bottom - top >= 0.8 * tall.min(room))
                && (across.is_none() || columns(wide) > columns(&first) && wide.survey.fills_width)
        };
        // A grid may measure itself only after a pause.
        for pause in [0, 80, 160] {
            self.cx.clock().sleep(Duration::from_millis(pause)).await;
            if let Some(wide) = self.drawing().await?.filter(fills) {
                return Ok(wide);
            }
        }
        self.panes.narrow(offsets(&first, top, Some(0.0))).await?;
        Ok(first)
    }

    /// The rows at the course's next place, with all of their columns.
    async fn stop_at(&mut self, last: &Drawing, course: &mut Course) -> Result<Drawing> {
        let across = last.survey.across.filter(|_| last.joins_bands || last.lacks_columns());
        self.panes.move_to(offsets(last, course.top, across.map(|_| 0.0))).await?;
        let mut whole = self.band(across.is_some(), course).await?;
        let mut pane = whole.survey.across.filter(|_| across.is_some());
        let mut left = whole.survey.next_left;
        while let Some(from) = pane.filter(|pane| pane.at < pane.most - 1.0) {
            self.panes.move_to(vec![offset(from, true, left.max(from.at + 60.0))]).await?;
            let band = self.band(true, course).await?;
            (pane, left) = (band.survey.across.filter(|now| now.at > from.at), band.survey.next_left);
            whole.widen(band);
        }
        whole.joins_bands = across.is_some();
        Ok(whole)
    }

    /// What is drawn where the panes are now, once it is.
    async fn band(&self, checks_width: bool, course: &mut Course) -> Result<Drawing> {
        let started = self.cx.clock().now();
        loop {
            let waited = self.cx.clock().now() - started;
            match self.drawing().await?.filter(|drawing| !drawing.body.is_empty()) {
                Some(drawing) if !checks_width || drawing.survey.fills_width => {
                    return self.filled(drawing, course).await;
                }
                Some(_) if waited > COLUMN_PATIENCE_MS => {
                    fail!("the grid does not draw its other columns when it is scrolled")
                }
                None if waited > ROW_PATIENCE_MS => fail!("the list has gone from the page while it was scrolled"),
                _ => self.cx.clock().sleep(RECHECK).await,
            }
        }
    }

    /// Placeholders may say anything, so rows that look like them get the time to be replaced.
    async fn filled(&self, drawing: Drawing, course: &mut Course) -> Result<Drawing> {
        if course.vain_waits >= MAX_VAIN_WAITS || !has_suspect_run(&drawing.body) {
            return Ok(drawing);
        }
        let quiet = self.tab.until_network_idle(Duration::from_millis(400));
        self.cx.clock().within(Duration::from_millis(ROW_PATIENCE_MS as u64), quiet).await;
        let Some(later) = self.drawing().await?.filter(|later| !later.body.is_empty()) else { return Ok(drawing) };
        let is_same = later.body.iter().map(|row| &row.content).eq(drawing.body.iter().map(|row| &row.content));
        course.vain_waits = if is_same { course.vain_waits + 1 } else { 0 };
        Ok(later)
    }

    /// Keeps the new rows, and sets the course. True at the end of the list.
    async fn advance(&mut self, drawing: &mut Drawing, course: &mut Course) -> Result<bool> {
        let (now, height) = (self.cx.clock().now(), drawing.row_height());
        let added = self.add_new_rows(drawing, now - course.stalled_at > END_PATIENCE_MS)?;
        let (count, bottom, is_whole, declared) = {
            let haul = self.haul.borrow();
            let bottom = haul.rows.iter().rev().take(10).map(Row::bottom).fold(drawing.survey.start, f64::max);
            let is_whole = haul.is_full() || haul.has_last_declared_row();
            (haul.count(), bottom, is_whole, haul.declared())
        };
        let lacking = drawing.survey.end - bottom - drawing.foot.len() as f64 * height;
        let is_at_end = drawing
            .survey
            .down
            .is_none_or(|pane| pane.at >= pane.most - 2.0 || pane.at + pane.screen > drawing.survey.end);
        if is_whole || lacking < 0.9 * height && is_at_end && added.is_some() {
            return Ok(true);
        }
        if declared.is_none() && drawing.survey.end - drawing.survey.start > course.endless {
            fail!("the list keeps growing, and has over {count} rows; --follow takes them all, and -n some");
        }
        match added {
            Some(1..) => {
                self.cx
                    .call
                    .progress(&format!("{count}{} rows", declared.map(|all| format!(" of {all}")).unwrap_or_default()));
                (course.top, course.stalled_at) = (self.next_top(drawing), now);
                return Ok(false);
            }
            Some(0) => course.top = course.top.max(self.next_top(drawing)),
            // It has gone past the rows that are known.
            None if count > 0 => course.top -= 2.0 * height,
            None => {}
        }
        let (waited, is_waiting) =
            (now - course.stalled_at, drawing.body.iter().any(|row| row.state == State::Loading));
        // Rows that lie in the flow and have never changed are all there is, whatever room is left below them.
        let is_plain = !drawing.survey.is_positioned
            && declared.is_none()
            && self.haul.borrow().rows.len() == course.first_count
            && drawing.body.len() == course.first_count;
        if waited > END_PATIENCE_MS
            && (is_plain || is_at_end && lacking < 3.0 * height + 100.0)
            && !is_waiting
            && count > 0
        {
            return Ok(true);
        }
        if waited > END_PATIENCE_MS && self.panes.is_widened() && !is_waiting {
            self.panes.narrow(offsets(drawing, course.top, None)).await?;
            (*drawing, course.top) = (self.band(false, course).await?, self.next_top(drawing));
        } else if waited > ROW_PATIENCE_MS {
            let all = declared.map_or_else(|| format!("room for about {}", estimate(drawing)), |all| all.to_string());
            fail!("the list has {all} rows, but draws no more after {count}; --visible takes those that are drawn");
        } else if waited > END_PATIENCE_MS / 4.0 && added.is_some() && !is_at_end {
            // The next row may be further down than a screen.
            course.top += height;
        }
        self.cx.clock().sleep(RECHECK).await;
        Ok(false)
    }

    /// How many there were. `None` if the drawing does not go on from those that are known.
    fn add_new_rows(&self, drawing: &Drawing, has_rested: bool) -> Result<Option<usize>> {
        let mut haul = self.haul.borrow_mut();
        let is_start = |row: &Row| {
            let above = drawing.row_height() * (0.9 + 2.0 * drawing.head.len() as f64);
            // What stays above the first row is then a heading or the like.
            (row.place.top - drawing.survey.start < above || has_rested && !drawing.survey.is_positioned)
                && row
                    .index
                    .is_none_or(|_| drawing.survey.down.is_none_or(|pane| pane.at <= drawing.survey.start + 1.0))
        };
        if haul.rows.is_empty() && !drawing.body.first().is_some_and(is_start) {
            return Ok(None);
        }
        haul.note(drawing);
        let Some(start) = sequel_in_view(&haul.rows, &drawing.body) else { return Ok(None) };
        let (known, fresh) = drawing.body.split_at(start.min(drawing.body.len()));
        if let Some((last, again)) =
            haul.rows.last_mut().zip(known.last()).filter(|(last, again)| last.index == again.index)
        {
            last.place = again.place;
        }
        let widest_gap = drawing.survey.down.map_or(f64::MAX, |pane| pane.screen.min(1000.0));
        let count = unbroken(haul.rows.last(), fresh, widest_gap);
        haul.extend(fresh.iter().take(count).cloned().collect()).map(|()| Some(count))
    }

    /// The last known row stays in view, below any header that sticks.
    fn next_top(&self, drawing: &Drawing) -> f64 {
        let haul = self.haul.borrow();
        let last = haul.rows.last().map_or(drawing.survey.start, |row| row.place.top);
        let is_own_pane = drawing.survey.down.is_some_and(|pane| !pane.is_page);
        last - if is_own_pane && drawing.survey.start < 200.0 { drawing.survey.start.max(0.0) } else { 0.0 }
    }
}

fn offsets(drawing: &Drawing, top: f64, left: Option<f64>) -> Vec<Offset> {
    let across = drawing.survey.across.zip(left).map(|(pane, left)| offset(pane, true, left));
    drawing.survey.down.map(|pane| offset(pane, false, top)).into_iter().chain(across).collect()
}

fn has_suspect_run(rows: &[Row]) -> bool {
    let filled = |row: &Row| row.content.cells().iter().filter(|(_, text)| !text.is_empty()).count();
    let is_sparse = |row: &Row| row.content.cells().len() >= 3 && filled(row) * 3 <= row.content.cells().len();
    let is_suspect = |run: &[Row]| {
        run.iter().all(|row| row.state == State::Filled)
            && (run.iter().all(is_sparse)
                || run.iter().all(|row| Some(&row.content) == run.first().map(|it| &it.content)))
    };
    rows.windows(SUSPECT_RUN).any(is_suspect)
}

fn estimate(drawing: &Drawing) -> usize {
    let (top, bottom) = drawing.span();
    ((drawing.survey.end - drawing.survey.start) / (bottom - top).max(1.0) * drawing.body.len() as f64).round() as usize
}

fn may_not_scroll(drawing: &Drawing, error: Error) -> Error {
    let rows = match drawing.declared_rows {
        // Only the rows' own numbers tell whether it counts its headers.
        Some(all) if drawing.body.iter().any(|row| row.index.is_none_or(|index| index <= drawing.head.len())) => {
            counted(all, "row")
        }
        Some(all) => counted(all.saturating_sub(drawing.head.len()), "row"),
        None => format!("room for about {}", counted(estimate(drawing), "row")),
    };
    let columns = drawing.declared_columns.map(|all| format!(" and {}", counted(all, "column"))).unwrap_or_default();
    Error::Failed(format!(
        "the list has {rows}{columns}, but draws only the {} in view; --visible takes those. It could not be scrolled: \
         {error}",
        drawing.body.len()
    ))
}
