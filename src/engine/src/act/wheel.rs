//! Scrolling a pane that has no scrollbar and answers only to the wheel.

use domshell_probe::{FindWheelPane, ReadWheel, ScrollAround, Wheeled};
use domshell_session::error::Result;

use super::{Action, Need, Point};
use crate::fs::Target;
use crate::input::Motion;

/// A larger turn is more than pages expect of a wheel.
const MAX_TURN: f64 = 100_000.0;
/// On the way to an end, for a pane that moves one step whatever the turn.
const MAX_TURNS: usize = 60;

impl Action<'_> {
    /// `Ignored` also where there is no such pane at `place`.
    pub async fn turn_wheel(&mut self, place: &Target, how: &ScrollAround) -> Result<Wheeled> {
        let Some(pane) = place.ask(&FindWheelPane { sideways: how.sideways }).await? else {
            return Ok(Wheeled::Ignored);
        };
        let pixels = if how.in_pixels { how.amount } else { how.amount * pane.screen };
        let turned = self.turn(&place.beside(pane.id), pixels, how.sideways).await;
        drop(place.tab.probe(place.frame(), &ReadWheel { keep: false }).await);
        turned
    }

    async fn turn(&mut self, pane: &Target, pixels: f64, sideways: bool) -> Result<Wheeled> {
        let Ok(point) = self.aim(pane, Need::Hover).await else { return Ok(Wheeled::Ignored) };
        let result = async || pane.tab.probe(pane.frame(), &ReadWheel { keep: true }).await;
        self.use_mouse(Motion::Move(point)).await?;
        // What the pointer alone has brought up is no movement.
        self.settle().await?;
        result().await?;
        let by = pixels.clamp(-MAX_TURN, MAX_TURN);
        let by = if sideways { Point { x: by, y: 0.0 } } else { Point { x: 0.0, y: by } };
        for turn in 0..if pixels.abs() > MAX_TURN { MAX_TURNS } else { 1 } {
            self.use_mouse(Motion::Wheel(by)).await?;
            self.settle().await?;
            match result().await? {
                Wheeled::Moved => {}
                still if turn == 0 => return Ok(still),
                _ => break,
            }
        }
        Ok(Wheeled::Moved)
    }
}
