//! Whether a page's last reading has only just been made, with nothing sent to the page or heard of it since.

use std::cell::Cell;

/// Shorter than any pause between two looks at a page that is being waited for.
const JUST_NOW_MS: f64 = 15.0;
/// A reading that took longer, as beside a silent frame, is old by its end.
const QUICK_MS: f64 = 150.0;

#[derive(Default)]
pub(crate) struct Currency {
    ended_at: Cell<Option<f64>>,
    disturbances: Cell<u64>,
}

pub(crate) struct Start {
    time: f64,
    disturbances: u64,
}

impl Currency {
    pub fn begin(&self, now: f64) -> Start {
        Start { time: now, disturbances: self.disturbances.get() }
    }

    pub fn end(&self, start: Start, now: f64) {
        let is_clean = start.disturbances == self.disturbances.get() && now - start.time < QUICK_MS;
        self.ended_at.set(is_clean.then_some(now));
    }

    /// For any message to the page, such as those of a reading itself.
    pub fn lapse(&self) {
        self.ended_at.take();
    }

    /// For input and events, which outdate a reading that is under way too.
    pub fn disturb(&self) {
        self.lapse();
        self.disturbances.update(|count| count + 1);
    }

    pub fn holds(&self, now: f64) -> bool {
        self.ended_at.get().is_some_and(|time| now - time < JUST_NOW_MS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quick_and_undisturbed_reading_holds_and_not_for_long() {
        let read = |meanwhile: fn(&Currency), end| {
            let currency = Currency::default();
            let start = currency.begin(0.0);
            meanwhile(&currency);
            currency.end(start, end);
            (currency.holds(end + 5.0), currency.holds(end + 20.0))
        };
        assert_eq!(read(Currency::lapse, 40.0), (true, false));
        assert_eq!(read(Currency::disturb, 40.0), (false, false));
        assert_eq!(read(Currency::lapse, 500.0), (false, false));
    }
}
