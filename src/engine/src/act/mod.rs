//! The one routine of every action: check, act, verify, settle, report. `docs/acting.md` describes it.

mod action;
mod aim;
mod changes;
pub mod choose;
mod clipboard;
mod commit;
mod dropping;
mod field;
pub mod framing;
pub mod glance;
mod happenings;
pub mod keyboard;
mod meaning;
mod options;
pub mod page_tool;
mod paging;
mod passing;
pub mod pointer;
mod printing;
mod refusal;
mod report;
mod requests;
mod settle;
pub mod text;
mod tick;
mod verdict;
mod wheel;
pub mod widgets;

pub use action::{Action, on, perform};
pub use aim::{box_in_view, holders};
pub use domshell_probe::{Need, Point};
