//! The checks before pointer input, and places on the screen through every enclosing frame.

use std::iter::successors;

use domshell_filters::wording::quoted;
use domshell_probe::{Aim, AimOutward, Aimed, BoxInView, BoxOutward, Hindrance, Need, Obstacle, Point};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::Role;
use domshell_tree::view::words;
use serde::Serialize;

use super::Action;
use crate::fs::Target;

/// For an obstacle that shows no sign of going.
const PATIENCE_MS: f64 = 600.0;
/// For one that is fading or sliding.
const CHANGE_PATIENCE_MS: f64 = 3000.0;
const RECHECK: std::time::Duration = std::time::Duration::from_millis(20);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// The elements that hold the target's frame, from the inside out.
pub fn holders(target: &Target) -> impl Iterator<Item = Target> {
    let holder =
        |inner: &Target| Some(inner.at_element(inner.page.tree.dom().frames().get(inner.element().frame)?.owner?));
    successors(holder(target), holder)
}

/// Scrolls the target into view, and gives its box in the top frame's viewport.
pub async fn box_in_view(target: &Target, centred: bool) -> Result<Rect> {
    let corners = target.ask(&BoxInView { centre: centred }).await?;
    let Some(mut corners) = corners else { fail!("{} is not visible", target.name()) };
    for holder in holders(target) {
        corners = holder.ask(&BoxOutward { corners }).await?;
    }
    let span = |along: fn(&Point) -> f64| {
        let start = corners.iter().map(along).fold(f64::INFINITY, f64::min);
        (start, corners.iter().map(along).fold(start, f64::max) - start)
    };
    let ((x, width), (y, height)) = (span(|corner| corner.x), span(|corner| corner.y));
    Ok(Rect { x, y, width, height })
}

impl Action<'_> {
    /// Brings the target into view and gives a point at which it takes the pointer, or says what is in the way.
    pub async fn aim(&mut self, target: &Target, need: Need) -> Result<Point> {
        self.aim_again(target, need, 0).await
    }

    /// `misses` is how often input has gone astray already.
    pub(super) async fn aim_again(&mut self, target: &Target, need: Need, misses: u32) -> Result<Point> {
        if target.tab.id != self.tab.id {
            fail!("{} is in another tab; both elements must be in one", target.name());
        }
        if target.own_node().is_some_and(|node| node.role() == Role::Iframe) {
            fail!("{} is a frame; name an element in it", target.name());
        }
        let (start, mut attempt) = (self.cx.clock().now(), misses);
        let (mut last, mut patience) = (None, PATIENCE_MS);
        loop {
            let (place, aim) = look(target, need, attempt).await?;
            let (obstacle, changing) = match aim {
                Aimed::Blocked { by, changing } => (by, changing),
                Aimed::Clear { point, undisturbed } => {
                    if !(undisturbed && self.was_attached) {
                        self.confirm(target).await?;
                    }
                    return Ok(point);
                }
            };
            // What has faded out is taken away only a moment after its animation ends.
            if changing {
                patience = CHANGE_PATIENCE_MS.min(self.cx.clock().now() - start + PATIENCE_MS);
            }
            // A cover explains more than what is found after it.
            if matches!(obstacle, Obstacle::Cover(_)) || !matches!(last, Some((_, Obstacle::Cover(_)))) {
                last = Some((place, obstacle));
            }
            // Each of the first attempts scrolls another way.
            match last.as_ref().filter(|_| self.cx.clock().now() - start > patience && attempt > 3) {
                Some((place, Obstacle::Cover(id))) => {
                    fail!("{} is covered by{}", target.name(), self.describe_cover(place, *id).await)
                }
                Some((_, Obstacle::Own(hindrance))) => return Err(hindered(target, *hindrance)),
                None => {}
            }
            attempt += 1;
            self.cx.clock().sleep(RECHECK).await;
        }
    }

    async fn describe_cover(&self, place: &Target, id: u32) -> String {
        let page = self.cx.read_page(&self.tab).await.ok();
        let cover = page.and_then(|page| place.in_reading(&page));
        let cover = cover.unwrap_or_else(|| place.clone()).beside(id);
        let path = cover.paths(self.cx);
        let is_around = cover.node().dom().zip(place.dom()).is_some_and(|(outer, inner)| {
            outer.element() == inner.element() || inner.ancestors().any(|around| around.element() == outer.element())
        });
        let is_named = cover.own_node().is_some_and(|node| node.role() != Role::Generic);
        let own = if is_named { String::new() } else { format!(" {}", cover.tag()) };
        // A bare backdrop is best known by what it holds.
        let Some(node) = (if is_around { cover.descendants().next() } else { Some(cover.node()) }) else {
            return format!(" {} {}; close it or wait until it is gone", cover.name(), cover.reference());
        };
        let link = match (cover.has_node(), is_around) {
            (true, _) if own.is_empty() => "",
            (true, _) => " at",
            (false, true) => " around",
            (false, false) => " in",
        };
        let text = Some(words(node, 60)).filter(|text| !text.is_empty()).map(|text| format!(" {}", quoted(&text, 60)));
        let holder = if is_around { cover.clone() } else { cover.at(node) };
        let controls = holder.descendants().filter(|inner| inner.is_interactive()).take(4);
        let controls: Vec<_> =
            controls.map(|inner| format!("{} {}", cover.at(inner).reference(), inner.name())).collect();
        let advice = if controls.is_empty() {
            "close it or wait until it is gone".into()
        } else {
            format!("deal with that first: {}", controls.join(", "))
        };
        format!("{own}{link} {}{}; {advice}", path(node), text.unwrap_or_default())
    }
}

/// The aim in the top frame, or in the frame where it failed.
async fn look(target: &Target, need: Need, attempt: u32) -> Result<(Target, Aimed)> {
    let words = target.own_node().filter(|node| node.role() == Role::Text).map(|node| node.label().to_owned());
    let frame = target.page.tree.dom().frames().get(target.element().frame);
    let since = frame.and_then(|frame| frame.content.as_deref().ok()).map(|capture| capture.revision().to_owned());
    let mut found = (target.clone(), target.ask(&Aim { need, words, attempt, since }).await?);
    for holder in holders(target) {
        let Aimed::Clear { point, .. } = found.1 else { break };
        let aim = holder.ask(&AimOutward { point, attempt }).await?;
        found = (holder, aim);
    }
    Ok(found)
}

pub(super) fn hindered(target: &Target, hindrance: Hindrance) -> Error {
    target.refuses(match hindrance {
        Hindrance::Disabled => "is disabled",
        Hindrance::Invisible => "is not visible",
        Hindrance::Inert => "is inert, as behind a dialog",
        Hindrance::NoPointerEvents => "takes no pointer input, as if disabled",
        Hindrance::OutOfView => "is cut off or off the screen, and scrolling does not bring it into view",
        Hindrance::LosesFocus => "lost the focus at once: the page moved it",
        Hindrance::Unfocusable => "cannot take the focus; `click` it instead",
    })
}
