//! Virtual time, which jumps from one timer to the next.

use std::collections::BTreeMap;

use super::{Browser, Step};

pub type Millis = u64;

/// A delay that does not end.
pub const NEVER: Millis = Millis::MAX;

/// 2001-09-09T01:46:40Z.
const START_SINCE_EPOCH: f64 = 1e12;
/// The engine looks at the clock before each command, so this many looks in one instant are a busy loop.
const MAX_LOOKS: u32 = 100_000;

#[derive(Default)]
pub struct Clock {
    now: Millis,
    /// Those of one instant run in the order in which they were set.
    timers: BTreeMap<(Millis, u64), Step>,
    timers_set: u64,
    looks: u32,
}

impl Clock {
    pub fn now(&self) -> Millis {
        self.now
    }

    /// For a new call, which is not to blame for the work of earlier ones.
    pub fn forget_looks(&mut self) {
        self.looks = 0;
    }

    pub(super) fn since_epoch(&mut self) -> f64 {
        self.count_look();
        START_SINCE_EPOCH + self.now as f64
    }

    pub(super) fn after(&mut self, delay: Millis, step: impl FnOnce(&mut Browser) + 'static) {
        self.count_look();
        self.timers_set += 1;
        if delay != NEVER {
            self.timers.insert((self.now + delay, self.timers_set), Box::new(step));
        }
    }

    /// Moves to the next timer and hands it over, or else to `limit`.
    pub(super) fn advance(&mut self, limit: Millis) -> Option<Step> {
        let due = self.timers.first_entry().filter(|timer| timer.key().0 <= limit);
        let time = due.as_ref().map_or(limit, |timer| timer.key().0);
        if time > self.now {
            (self.now, self.looks) = (time, 0);
        }
        due.map(|timer| timer.remove())
    }

    pub(super) fn cancel_all(&mut self) {
        self.timers.clear();
    }

    fn count_look(&mut self) {
        self.looks += 1;
        // Only once, since what is dropped on the way out may look again.
        assert!(self.looks != MAX_LOOKS, "the call spins without waiting");
    }
}
