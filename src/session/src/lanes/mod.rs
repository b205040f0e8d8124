//! Lanes: shell state plus the tabs that it may see.

mod downloads;
mod files;
mod groups;
pub mod history;
mod lane;
mod panels;
mod per_job;
mod roster;
mod sharing;
mod shells;
mod store;

use std::rc::Rc;

use domshell_browser::{Event, PerLife};
pub use files::check_file_name;
pub use lane::{Fence, Lane, Owner};
pub use roster::{Lanes, SHARED};
pub use shells::new_shell;
pub(crate) use store::{restore, save};

use crate::Session;

/// By the lane's number.
pub type PerLane<T> = PerLife<u64, T>;

pub(crate) fn observe(session: &Rc<Session>, event: &Event) {
    groups::observe(session, event);
    downloads::observe(session, event);
}
