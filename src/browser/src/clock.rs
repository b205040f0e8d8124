//! Time, and the tasks that share the engine's one thread.

use std::cell::Cell;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures::future::{Either, select};

use crate::platform::Runtime;

/// How long commands may run back to back before Chrome's events, and so other lanes, get a turn.
const TIME_SLICE_MS: f64 = 15.0;

#[derive(Clone)]
pub struct Clock {
    pub(crate) runtime: Rc<dyn Runtime>,
    slice_start: Rc<Cell<f64>>,
}

impl Clock {
    pub(crate) fn new(runtime: Box<dyn Runtime>) -> Self {
        Self { runtime: runtime.into(), slice_start: Rc::default() }
    }

    /// Milliseconds since the Unix epoch.
    pub fn now(&self) -> f64 {
        self.runtime.now()
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        self.runtime.spawn(Box::pin(task));
    }

    pub async fn sleep(&self, duration: Duration) {
        self.runtime.sleep(duration).await;
    }

    /// `None` when `limit` passes first.
    pub async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        match select(pin!(work), pin!(self.sleep(limit))).await {
            Either::Left((outcome, _)) => Some(outcome),
            Either::Right(_) => None,
        }
    }

    /// For loops: lets everything else run if it is due a turn.
    pub async fn pause(&self) {
        if self.now() - self.slice_start.get() > TIME_SLICE_MS {
            self.sleep(Duration::ZERO).await;
            self.begin_slice();
        }
    }

    pub fn begin_slice(&self) {
        self.slice_start.set(self.now());
    }
}
