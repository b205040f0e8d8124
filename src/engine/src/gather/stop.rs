//! One stop of a sweep: as many rows as the list will draw there, with all of their columns.

use std::time::Duration;

use domshell_probe::{Offset, Pane};
use domshell_session::error::{Result, fail};

use super::Gatherer;
use super::drawing::Drawing;
use super::panes::offset;
use super::row::{Row, State};

pub const RECHECK: Duration = Duration::from_millis(40);
/// For rows that the list must first get from its server.
pub const ROW_PATIENCE_MS: f64 = 10_000.0;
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

impl Gatherer<'_> {
    /// Makes the panes far larger, if the list then draws that much more.
    pub(super) async fn widened(&mut self, first: Drawing, top: f64) -> Result<Drawing> {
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

    /// The rows at this offset, with all of their columns.
    pub(super) async fn stop_at(&mut self, last: &Drawing, top: f64, vain_waits: &mut usize) -> Result<Drawing> {
        let across = last.survey.across.filter(|_| last.joins_bands || last.lacks_columns());
        self.panes.move_to(offsets(last, top, across.map(|_| 0.0))).await?;
        let mut whole = self.band(across.is_some(), vain_waits).await?;
        let mut pane = whole.survey.across.filter(|_| across.is_some());
        let mut left = whole.survey.next_left;
        while let Some(from) = pane.filter(|pane| pane.at < pane.most - 1.0) {
            self.panes.move_to(vec![offset(from, true, left.max(from.at + 60.0))]).await?;
            let band = self.band(true, vain_waits).await?;
            (pane, left) = (band.survey.across.filter(|now| now.at > from.at), band.survey.next_left);
            whole.widen(band);
        }
        whole.joins_bands = across.is_some();
        Ok(whole)
    }

    /// What is drawn where the panes are now, once it is.
    pub(super) async fn band(&self, checks_width: bool, vain_waits: &mut usize) -> Result<Drawing> {
        let started = self.cx.clock().now();
        loop {
            let waited = self.cx.clock().now() - started;
            match self.drawing().await?.filter(|drawing| !drawing.body.is_empty()) {
                Some(drawing) if !checks_width || drawing.survey.fills_width => {
                    return self.filled(drawing, vain_waits).await;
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
    async fn filled(&self, drawing: Drawing, vain_waits: &mut usize) -> Result<Drawing> {
        if *vain_waits >= MAX_VAIN_WAITS || !has_suspect_run(&drawing.body) {
            return Ok(drawing);
        }
        self.await_server().await;
        let Some(later) = self.drawing().await?.filter(|later| !later.body.is_empty()) else { return Ok(drawing) };
        let is_same = later.body.iter().map(|row| &row.content).eq(drawing.body.iter().map(|row| &row.content));
        *vain_waits = if is_same { *vain_waits + 1 } else { 0 };
        Ok(later)
    }

    pub(super) async fn await_server(&self) {
        let quiet = self.tab.until_network_idle(Duration::from_millis(400));
        self.cx.clock().within(Duration::from_millis(ROW_PATIENCE_MS as u64), quiet).await;
    }
}

pub fn offsets(drawing: &Drawing, top: f64, left: Option<f64>) -> Vec<Offset> {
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
