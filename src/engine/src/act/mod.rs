//! The one routine of every action: check, act, verify, settle, report. `docs/acting.md` describes it.

mod action;
mod aim;
mod changes;
pub mod choose;
mod field;
pub mod glance;
mod happenings;
pub mod keyboard;
mod options;
pub mod pointer;
mod printing;
mod report;
mod settle;
pub mod text;
mod tick;
mod verdict;
pub mod widgets;

pub use action::{Action, on, perform};
pub use aim::box_in_view;
pub use domshell_probe::{Need, Point};
