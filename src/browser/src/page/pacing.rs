//! Asking many frames. They share a few processes, so one that is slow to answer is mostly waiting for the others.

use std::cell::Cell;
use std::pin::pin;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;

use crate::Clock;

/// How many frames get the probe at once. With all of them, none would answer until nearly all had it.
const AT_ONCE: usize = 12;
/// Frames that take longer than this no longer hold up the next.
const TURN: Duration = Duration::from_millis(500);

pub(super) struct Pace<'a> {
    clock: &'a Clock,
    last_answer: Cell<f64>,
}

impl<'a> Pace<'a> {
    pub fn new(clock: &'a Clock) -> Self {
        Self { clock, last_answer: Cell::default() }
    }

    /// `None` once no frame at all has answered for `limit`.
    pub async fn unless_silent<T>(&self, limit: Duration, answer: impl Future<Output = T>) -> Option<T> {
        let (mut answer, mut left) = (pin!(answer), limit);
        while !left.is_zero() {
            if let Some(answer) = self.clock.within(left, answer.as_mut()).await {
                self.last_answer.set(self.clock.now());
                return Some(answer);
            }
            left = limit.saturating_sub(Duration::from_millis((self.clock.now() - self.last_answer.get()) as u64));
        }
        None
    }

    /// Runs the tasks, of which those that come with `true` wait their turn. Their results are in no order.
    pub async fn run<T>(&self, tasks: impl Iterator<Item = (bool, impl Future<Output = T>)>) -> Vec<T> {
        let (waiting, ready): (Vec<_>, Vec<_>) = tasks.partition(|(waits, _)| *waits);
        let mut running: FuturesUnordered<_> = ready.into_iter().map(|(_, task)| task).collect();
        let (mut results, mut passed_over) = (Vec::new(), 0);
        for (_, task) in waiting {
            while running.len() >= passed_over + AT_ONCE {
                match self.clock.within(TURN, running.next()).await {
                    Some(result) => results.extend(result),
                    None => passed_over = running.len(),
                }
            }
            running.push(task);
        }
        results.extend(running.collect::<Vec<_>>().await);
        results
    }
}
