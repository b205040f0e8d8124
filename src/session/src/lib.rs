//! Calls, lanes, grants, consent, site rules and the redactor. It knows no command and no path within a page.
//!
//! It keeps the browser to itself. What it hands out is in [`reach`], each a type that proves its check.

mod caller;
mod client;
pub mod error;
pub mod files;
mod job;
pub mod lanes;
mod mandate;
pub mod oversight;
pub mod person;
pub mod policy;
mod position;
pub mod reach;
pub mod redact;
mod session;
pub mod shelf;
pub mod style;
mod tap;

pub use caller::Caller;
pub use client::{Call, Client, Failure, INTERRUPTED, Link, Stop};
pub use job::JobTabs;
pub use mandate::Mandate;
pub use position::{Dir, Identity, Position, Spot};
pub use session::Session;
pub use tap::{Listener, Tap, TappedTab};
