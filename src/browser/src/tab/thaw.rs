//! Tabs that the browser has put to sleep. They answer nothing until the debugger attaches.

use std::pin::pin;
use std::time::Duration;

use futures::future::{Either, select};

use crate::{Tab, TabInfo};

/// Not every browser says that a tab sleeps, and one may fall asleep while it is being asked.
const SILENCE: Duration = Duration::from_secs(2);

impl Tab {
    /// It stays in the background, and its group stays collapsed.
    pub async fn thaw(&self, info: &TabInfo) {
        if info.frozen {
            drop(self.attach().await);
        }
    }

    /// Waits for `work`, and wakes a background tab that keeps silent.
    pub(super) async fn waking<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        if let Either::Left((answer, _)) = select(work.as_mut(), pin!(self.clock().sleep(SILENCE))).await {
            return answer;
        }
        let tab = self.clone();
        self.clock().spawn(async move {
            if !tab.is_attached() && tab.info().await.is_ok_and(|info| !info.active) {
                drop(tab.attach().await);
            }
        });
        work.await
    }
}
