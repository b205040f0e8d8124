//! Scrolls through a list that draws only the rows and columns in view.

use domshell_filters::wording::counted;
use domshell_session::error::{Error, Result, fail};

use super::Gatherer;
use super::drawing::Drawing;
use super::row::{Row, State};
use super::stitch::{sequel_in_view, unbroken};
use super::stop::{RECHECK, ROW_PATIENCE_MS, offsets};

/// For a last row or two that may not be there at all.
const END_PATIENCE_MS: f64 = 1000.0;

/// How far a sweep has come.
struct Course {
    /// Where the pane is sent next.
    top: f64,
    /// Since when no row has come.
    stalled_at: f64,
    /// Since then it has waited for the server too.
    has_waited: bool,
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
            has_waited: false,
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
            drawing = self.stop_at(&drawing, course.top, &mut course.vain_waits).await?;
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

    /// Keeps the new rows, and sets the course. True at the end of the list.
    async fn advance(&mut self, drawing: &mut Drawing, course: &mut Course) -> Result<bool> {
        let (now, height) = (self.cx.clock().now(), drawing.row_height());
        let added = self.add_new_rows(drawing, course.has_waited)?;
        let (count, bottom, is_whole, declared) = {
            let haul = self.haul.borrow();
            let bottom = haul.rows.iter().rev().take(10).map(Row::bottom).fold(drawing.survey.start, f64::max);
            // A grid that does not count its header has one row more than that.
            let is_whole = haul.is_full() || haul.has_last_declared_row() && added == Some(0);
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
                (course.top, course.stalled_at, course.has_waited) = (self.next_top(drawing), now, false);
                return Ok(false);
            }
            Some(0) => course.top = course.top.max(self.next_top(drawing)),
            // It has gone past the rows that are known.
            None if count > 0 => course.top -= 2.0 * height,
            None => {}
        }
        let (waited, is_waiting) =
            (now - course.stalled_at, drawing.body.iter().any(|row| row.state == State::Loading));
        if waited > END_PATIENCE_MS && !std::mem::replace(&mut course.has_waited, true) {
            self.await_server().await;
            return Ok(false);
        }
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
            (*drawing, course.top) = (self.band(false, &mut course.vain_waits).await?, self.next_top(drawing));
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
