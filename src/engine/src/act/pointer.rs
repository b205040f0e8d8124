//! Trusted mouse input.

use domshell_browser::TOP_FRAME;
use domshell_browser::devtools::{DragEvent, DragKind, InterceptDrags};
use domshell_probe::{ElementAtPoint, GuardFrame, Landing, ReadLanding, StopPress};
use domshell_session::error::{Error, Result, fail};
use futures::future::try_join_all;

use super::aim::holders;
use super::{Action, Need, Point, box_in_view};
use crate::fs::Target;
use crate::input::{Button, Modifiers, Motion, System};

const MAX_MISSES: u32 = 5;
/// Libraries start a drag only after several moves.
const DRAG_STEPS: u32 = 5;
const DRAG_START_PIXELS: f64 = 12.0;

#[derive(Clone, Copy, Default)]
pub struct Click {
    pub button: Button,
    pub modifiers: Modifiers,
    pub double: bool,
}

impl Action<'_> {
    pub async fn click(&mut self, target: &Target, click: Click) -> Result<()> {
        self.click_checking(target, click, false).await
    }

    /// With `checks_fields`, the press ends in no click if a field no longer holds what was typed.
    pub(super) async fn click_checking(&mut self, target: &Target, click: Click, checks_fields: bool) -> Result<()> {
        let Click { button, modifiers, double } = click;
        let mut has_slipped = false;
        for misses in 0..MAX_MISSES {
            let point = self.aim_again(target, Need::Press, misses).await?;
            // After a scroll, Chrome sends input to the wrong frame until it has drawn again.
            if target.frame() != TOP_FRAME && !self.point_at(target, point).await? {
                continue;
            }
            for holder in holders(target) {
                holder.tab.probe(holder.frame(), &GuardFrame).await?;
            }
            let had_acted = self.has_acted;
            let presses =
                (1..=1 + u8::from(double)).flat_map(|count| [Motion::Down(button, count), Motion::Up(button, count)]);
            let mut motions = std::iter::once(Motion::Move(point)).chain(presses);
            self.will_press();
            let mut checked = Ok(());
            if checks_fields {
                checked = match self.send_mouse(motions.by_ref().take(2), modifiers).await {
                    Ok(()) => Box::pin(self.check_entered(target)).await,
                    failure => failure,
                };
                if matches!(checked, Err(Error::Failed(_))) {
                    drop(target.tab.probe(target.frame(), &StopPress).await);
                }
            }
            checked.and(self.send_mouse(motions, modifiers).await)?;
            let Some(mut landing) = self.landing(target, false).await? else { return Ok(()) };
            for holder in holders(target) {
                landing.blocked |= self.landing(&holder, false).await?.is_some_and(|outer| outer.blocked);
            }
            match landing {
                // As when leaving a field shows a message that pushes the button down.
                Landing { slipped: true, .. } if !has_slipped => has_slipped = true,
                Landing { landed: true, slipped, replaced, covered, .. } => {
                    // A context menu opens on the press, so there the release does not matter.
                    if button == Button::Right {
                        return Ok(());
                    }
                    if slipped || replaced && self.has_twin(target).await {
                        self.note("It moved or was redrawn while the button was down, so it got a press but no click");
                    } else if covered && self.settle().await.is_ok() && !self.has_changed().await {
                        self.note("It was covered while the button was down, so it got a press but no click");
                    }
                    return Ok(());
                }
                Landing { blocked: true, .. } => self.has_acted = had_acted || has_slipped,
                _ => fail!("the click did not reach {}: the page took it first", target.name()),
            }
        }
        fail!("{} keeps moving or being covered, so it was not clicked", target.name())
    }

    pub async fn hover(&mut self, target: &Target) -> Result<()> {
        for misses in 0..MAX_MISSES {
            let point = self.aim_again(target, Need::Hover, misses).await?;
            self.will_act();
            if self.point_at(target, point).await? {
                return Ok(());
            }
            // What the pointer brings up over the element is the answer to hovering there.
            if target.frame() == TOP_FRAME && misses > 0 {
                break;
            }
        }
        fail!("the pointer did not reach {}", target.name())
    }

    /// Serves both HTML drag and drop and pages that follow the pointer themselves.
    pub async fn drag(&mut self, source: &Target, destination: &Target) -> Result<()> {
        self.aim(destination, Need::Hover).await?;
        let start = self.aim(source, Need::Press).await?;
        if !self.point_at(source, start).await? {
            return Err(source.replaced());
        }
        self.tab.input(InterceptDrags { enabled: true }).await?;
        let outcome = self.carry(source, start, destination).await;
        let released = self.send_mouse([Motion::Up(Button::Left, 1)], Modifiers::default()).await;
        drop(self.tab.input_unguarded(InterceptDrags { enabled: false }).await);
        outcome.and(released)
    }

    /// Drags a handle, such as a slider's thumb, by so many pixels.
    pub(super) async fn pull(&mut self, handle: &Target, way: Point) -> Result<()> {
        let start = self.aim(handle, Need::Press).await?;
        let end = Point { x: (start.x + way.x).max(0.0), y: (start.y + way.y).max(0.0) };
        self.check_reach(end).await?;
        self.will_act();
        self.send_mouse([Motion::Move(start), Motion::Down(Button::Left, 1)], Modifiers::default()).await?;
        let is_held =
            self.landing(handle, false).await.is_ok_and(|landing| landing.is_some_and(|landing| landing.landed));
        let outcome = if is_held { self.glide(start, end, 2).await } else { Ok(()) };
        outcome.and(self.send_mouse([Motion::Up(Button::Left, 1)], Modifiers::default()).await)
    }

    async fn carry(&mut self, source: &Target, start: Point, destination: &Target) -> Result<()> {
        self.will_press();
        self.send_mouse([Motion::Down(Button::Left, 1)], Modifiers::default()).await?;
        if self.landing(source, false).await?.is_some_and(|landing| !landing.landed) {
            fail!("{} moved away before it was picked up", source.name());
        }
        let lifted = Point { x: start.x + DRAG_START_PIXELS / 2.0, y: start.y + DRAG_START_PIXELS };
        self.glide(start, lifted, 2).await?;
        // No hit test, since what is dragged may lie over the destination.
        let area = box_in_view(destination, false).await?;
        let end = Point { x: area.x + area.width / 2.0, y: area.y + area.height / 2.0 };
        self.check_reach(end).await?;
        if self.happenings.drag_data().is_none() {
            self.glide(lifted, end, DRAG_STEPS).await?;
        }
        let Some(data) = self.happenings.drag_data() else { return self.glide(end, end, 1).await };
        let event = |kind, Point { x, y }| DragEvent { kind, x, y, data: &data };
        let end = match self.aim(destination, Need::Hover).await {
            Ok(end) => end,
            Err(error) => {
                return self.tab.input(event(DragKind::DragCancel, end)).await.and(Err(error));
            }
        };
        for kind in [DragKind::DragEnter, DragKind::DragOver, DragKind::DragOver, DragKind::Drop] {
            self.tab.input(event(kind, end)).await?;
        }
        self.settle().await?;
        if self.landing(destination, false).await?.is_some_and(|landing| !landing.dropped) && !self.has_changed().await
        {
            fail!("{} did not accept the drop", destination.name());
        }
        self.mark_verified(true);
        Ok(())
    }

    async fn glide(&mut self, from: Point, to: Point, steps: u32) -> Result<()> {
        for step in 1..=steps {
            let share = f64::from(step) / f64::from(steps);
            let point = Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
            self.send_mouse([Motion::Move(point)], Modifiers::default()).await?;
        }
        Ok(())
    }

    /// Bare input, wherever the mouse is.
    pub async fn use_mouse(&mut self, motion: Motion) -> Result<()> {
        self.check_reach(if let Motion::Move(point) = motion { point } else { self.devices.mouse.at() }).await?;
        if !matches!(motion, Motion::Up(..)) {
            self.will_act();
            return self.send_mouse([motion], Modifiers::default()).await;
        }
        self.will_press();
        self.forget_if_sent(self.send_mouse([motion], Modifiers::default()).await)
    }

    /// Refuses a point outside the viewport, or over a frame that leads to a site out of reach.
    async fn check_reach(&self, point: Point) -> Result<()> {
        let hit = self.tab.probe(TOP_FRAME, &ElementAtPoint { point }).await?;
        let Some(hit) = hit else { fail!("{},{} is outside the viewport", point.x, point.y) };
        if self.cx.sites().is_restricted() {
            let hit = self.cx.read_page(&self.tab).await?.beside(hit);
            let frame = hit.dom().filter(|dom| matches!(dom.tag(), "iframe" | "frame" | "object" | "embed"));
            if frame.is_some_and(|dom| dom.descendants().chain([dom]).any(|inner| inner.frame_error().is_some())) {
                return Err(Error::Denied(
                    "not allowed: the pointer would be over a frame that is out of reach".into(),
                ));
            }
        }
        Ok(())
    }

    /// Moves there, and says whether the target noticed.
    async fn point_at(&mut self, target: &Target, point: Point) -> Result<bool> {
        self.send_mouse([Motion::Move(point)], Modifiers::default()).await?;
        Ok(self.landing(target, true).await?.is_none_or(|landing| landing.hovered))
    }

    /// `None` where the input has taken the page away.
    async fn landing(&mut self, target: &Target, keep_guard: bool) -> Result<Option<Landing>> {
        Ok(self.ask_after(target, &ReadLanding { keep: keep_guard }).await?.flatten())
    }

    async fn has_twin(&self, target: &Target) -> bool {
        self.cx.read_page(&self.tab).await.is_ok_and(|page| super::choose::same_path(target, &page).is_some())
    }

    /// Sent together, so that the page has no time to change between them.
    async fn send_mouse(&self, motions: impl IntoIterator<Item = Motion>, modifiers: Modifiers) -> Result<()> {
        let modifiers = modifiers.with(self.devices.modifiers.get());
        let modifiers = modifiers.on(self.system_for(modifiers).await);
        let system = if modifiers.are_plain() { System::Other } else { self.browsers_system().await };
        let events = motions.into_iter().map(|motion| self.devices.mouse.make(motion, modifiers, system));
        try_join_all(events.map(|event| self.tab.input(event))).await.map(drop)
    }
}
