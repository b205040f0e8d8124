//! The state of the whole engine.

use std::rc::Rc;

use domshell_browser::platform::Platform;
use domshell_inspect::Inspector;
use domshell_session::oversight::Overseer;
use domshell_session::{Link, Session};
use serde_json::Value;

use crate::command::Toolkit;
use crate::commands;
use crate::completion::Outlines;
use crate::fs::Refs;

pub struct Engine {
    pub(crate) session: Rc<Session>,
    pub(crate) toolkit: Rc<Toolkit>,
    pub(super) outlines: Outlines,
}

impl Engine {
    /// Picks up the lanes and settings that an earlier worker left.
    pub async fn start(platform: Platform) -> Rc<Self> {
        let (session, tap) = Session::start(platform).await;
        let (refs, inspector) = futures::join!(Refs::restore(&session), Inspector::start(&session, tap));
        let (devices, views, journals) = (session.per_tab(), session.per_tab(), session.per_lane());
        let toolkit = Toolkit { commands: commands::registry(), inspector, refs, devices, views, journals };
        Rc::new(Self { toolkit: Rc::new(toolkit), outlines: Outlines::new(&session), session })
    }

    /// Takes one of Chrome's events, such as `tabs.onRemoved`, with its arguments.
    pub fn handle_event(&self, name: &str, args: Vec<Value>) {
        self.session.handle_event(name, args);
    }

    /// For one of the extension's pages on which the user answers questions and changes settings.
    pub fn overseer(&self, link: impl Link + 'static) -> Overseer {
        Overseer::new(&self.session, link)
    }
}
