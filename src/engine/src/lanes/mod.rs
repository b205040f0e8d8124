//! Lanes: shell state plus the tabs that it may see.

mod addresses;
mod files;
mod groups;
mod lane;
mod panels;
mod per_job;
mod reach;
mod roster;
mod sharing;
mod store;

pub use groups::observe;
pub use lane::{Fence, Lane, Owner};
pub use roster::{Lanes, SHARED};
pub use store::{restore, save};
