//! Sliders that answer only to keys and the pointer.

use domshell_probe::{Point, ReadThumb, SetFieldValue, Thumb};
use domshell_session::error::{Result, fail};

use crate::act::{Action, Need};
use crate::fs::Target;

/// For a longer way, the thumb is dragged near first.
const MAX_PRESSES: f64 = 60.0;
const MAX_ROUNDS: usize = 40;
const MAX_DRAGS: usize = 4;

fn is_same(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-9 * one.abs().max(1.0)
}

fn numbers_in(text: &str) -> Option<Vec<f64>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| word.trim_end_matches('%').parse().ok().filter(|number: &f64| number.is_finite())).collect()
}

impl Action<'_> {
    /// `text` has a number for each thumb.
    pub(super) async fn slide(&mut self, slider: &Target, thumbs: &[u32], text: &str) -> Result<()> {
        let name = slider.name();
        let Some(wanted) = numbers_in(text).filter(|numbers| numbers.len() == thumbs.len()) else {
            match thumbs.len() {
                1 => fail!("{name} takes a number"),
                count => fail!("{name} has {count} thumbs, and takes a number for each"),
            }
        };
        let mut moves = Vec::new();
        for (id, wanted) in thumbs.iter().zip(wanted) {
            let thumb = slider.beside(*id);
            let facts = thumb.ask(&ReadThumb).await?;
            let Some(start) = facts.now else { fail!("{name} does not tell its value; `drag` it or `press` keys") };
            if facts.is_locked {
                fail!("{name} is disabled");
            }
            moves.push((thumb, start, wanted, facts));
        }
        // The limits of a thumb may be where its neighbours stand.
        let min = moves.iter().filter_map(|(.., facts)| facts.min).reduce(f64::min).unwrap_or(f64::NEG_INFINITY);
        let max = moves.iter().filter_map(|(.., facts)| facts.max).reduce(f64::max).unwrap_or(f64::INFINITY);
        if moves.iter().any(|(_, _, wanted, _)| !(min..=max).contains(wanted)) {
            fail!("{name} takes a number from {min} to {max}");
        }
        // So that no thumb has to pass another: those that go down from the lowest, then the rest from the highest.
        let (down, up): (Vec<_>, Vec<_>) = moves.iter().partition(|(_, start, wanted, _)| wanted < start);
        for (thumb, start, wanted, facts) in down.into_iter().chain(up.into_iter().rev()) {
            let reached = self.move_thumb(thumb, facts, *wanted).await?;
            if !is_same(reached, *wanted) {
                let now = self.move_thumb(thumb, facts, *start).await?;
                fail!("{name} does not stop at {wanted}: it came as near as {reached}, and is now at {now}");
            }
        }
        self.will_act();
        self.settle_input().await?;
        for (thumb, _, wanted, _) in &moves {
            let now = value_of(thumb).await?;
            if !is_same(now, *wanted) {
                fail!("{name} did not keep {wanted}: the page changed it to {now}");
            }
        }
        Ok(())
    }

    /// Gives the value at which it ends.
    async fn move_thumb(&mut self, thumb: &Target, facts: &Thumb, wanted: f64) -> Result<f64> {
        let now = value_of(thumb).await?;
        if is_same(now, wanted) {
            return Ok(now);
        }
        let thumb = &self.fresh(thumb, thumb.element().id).await?;
        if facts.is_native {
            Box::pin(self.aim(thumb, Need::Keys)).await?;
            self.will_act();
            thumb.ask(&SetFieldValue { text: wanted.to_string() }).await?;
            return self.settled_value(thumb).await;
        }
        let Some((up, down, step)) = self.learn_keys(thumb, wanted).await? else {
            return self.drag_near(thumb, facts, wanted, 0.0).await;
        };
        let mut now = self.drag_near(thumb, facts, wanted, step * MAX_PRESSES).await?;
        Box::pin(self.focus(&self.fresh(thumb, thumb.element().id).await?)).await?;
        let mut visited = Vec::new();
        while !is_same(now, wanted) && !visited.contains(&now) && visited.len() < MAX_ROUNDS {
            visited.push(now);
            // Steps may be uneven, so after a round that missed they are taken with more care.
            let presses =
                ((wanted - now).abs() / step / visited.len().min(2) as f64).round().clamp(1.0, MAX_PRESSES * 4.0);
            for _ in 0..presses as u32 {
                self.press_named(if wanted > now { up } else { down }).await?;
            }
            now = self.settled_value(thumb).await?;
        }
        Ok(now)
    }

    /// The keys that raise and lower the value, and by how much.
    async fn learn_keys(&mut self, thumb: &Target, wanted: f64) -> Result<Option<(&'static str, &'static str, f64)>> {
        if thumb.dom().is_none_or(|dom| dom.attr("tabindex").is_none() && dom.tag() != "button") {
            return Ok(None);
        }
        Box::pin(self.aim(thumb, Need::Keys)).await?;
        Box::pin(self.focus(thumb)).await?;
        let start = value_of(thumb).await?;
        for (up, down) in [("ArrowRight", "ArrowLeft"), ("ArrowUp", "ArrowDown")] {
            for (key, other) in if wanted > start { [(up, down), (down, up)] } else { [(down, up), (up, down)] } {
                self.press_named(key).await?;
                let step = self.settled_value(thumb).await? - start;
                if step != 0.0 {
                    return Ok(Some(if step > 0.0 { (key, other, step) } else { (other, key, -step) }));
                }
            }
        }
        Ok(None)
    }

    /// Until the value is within `reach`. Each drag shows better what a pixel is worth.
    async fn drag_near(&mut self, thumb: &Target, facts: &Thumb, wanted: f64, reach: f64) -> Result<f64> {
        let mut now = value_of(thumb).await?;
        let mut worth = (facts.max.unwrap_or(100.0) - facts.min.unwrap_or(0.0)) / facts.track.max(1.0);
        for _ in 0..MAX_DRAGS {
            let pixels = ((wanted - now) / worth).clamp(-facts.track, facts.track.max(0.0));
            if (wanted - now).abs() <= reach || is_same(now, wanted) || !pixels.is_finite() {
                break;
            }
            let way = if facts.is_upright { Point { x: 0.0, y: -pixels } } else { Point { x: pixels, y: 0.0 } };
            Box::pin(self.pull(&self.fresh(thumb, thumb.element().id).await?, way)).await?;
            let moved = self.settled_value(thumb).await? - now;
            now += moved;
            if moved != 0.0 && pixels.abs() > 20.0 {
                worth = moved / pixels;
            }
        }
        value_of(thumb).await
    }

    async fn settled_value(&mut self, thumb: &Target) -> Result<f64> {
        self.settle_input().await?;
        value_of(thumb).await
    }
}

async fn value_of(thumb: &Target) -> Result<f64> {
    thumb.ask(&ReadThumb).await?.now.ok_or_else(|| thumb.refuses("no longer tells its value"))
}
