//! One tab, with what the inspector keeps about it.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::Clock;
use domshell_session::error::Result;
use domshell_session::{Session, TappedTab};

use crate::{Inspector, apply, console, requests, trouble};

/// How long a tab stays attached after somebody last looked at its requests or its console.
const WATCH_TIME: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub(crate) struct Inspected {
    pub inspector: Rc<Inspector>,
    pub tab: TappedTab,
    pub state: Rc<InTab>,
}

#[derive(Default)]
pub(crate) struct InTab {
    pub applied: apply::Applied,
    pub console: console::Console,
    pub hearing: trouble::Hearing,
    pub requests: requests::Log,
    /// The request that was last given a password. Being asked again means that it was wrong.
    pub last_challenged: RefCell<String>,
    /// The user dismissed Chrome's warning bar, so only a command attaches again.
    pub is_dismissed: Cell<bool>,
    watched_until: Rc<Cell<Option<f64>>>,
}

impl Deref for Inspected {
    type Target = TappedTab;

    fn deref(&self) -> &TappedTab {
        &self.tab
    }
}

impl Inspected {
    pub fn session(&self) -> &Session {
        &self.inspector.session
    }

    pub fn clock(&self) -> &Clock {
        &self.session().clock
    }

    pub fn was_handed_over(&self, time: f64) -> bool {
        self.session().was_handed_over(self.id(), time)
    }

    /// Attaches, and keeps the tab's logs going for [`WATCH_TIME`] more.
    pub async fn watch(&self) -> Result<()> {
        self.attach().await?;
        let (clock, until, hold) = (self.clock().clone(), self.state.watched_until.clone(), self.hold_debugger());
        if until.replace(Some(clock.now() + WATCH_TIME.as_secs_f64() * 1000.0)).is_none() {
            self.clock().spawn(async move {
                while let Some(end) = until.get().filter(|end| *end > clock.now()) {
                    clock.sleep(Duration::from_millis((end - clock.now()) as u64 + 1)).await;
                }
                until.take();
                drop(hold);
            });
        }
        Ok(())
    }
}
