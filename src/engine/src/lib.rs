//! The engine decides everything: parsing, names, paths, permissions and output.
//!
//! A client's message enters at [`Connection`], is interpreted as shell text, and each command passes through
//! `dispatch`, where policy is checked. The world is reached only through the traits in [`platform`].

mod accounts;
mod act;
mod agent;
mod browser;
mod client;
mod command;
mod commands;
mod completion;
mod context;
mod dispatch;
mod engine;
mod error;
mod fs;
mod inspect;
mod interpreter;
mod lanes;
mod mandate;
mod offscreen;
mod oversight;
mod page;
pub mod platform;
mod policy;
mod redact;
mod scope;
mod slots;
mod storage;
mod style;
mod user_files;

pub use client::{Bridge, Connection, Door, Link};
pub use engine::Engine;
pub use oversight::Overseer;
pub use style::wrapped;

#[cfg(test)]
use domshell_filters::jq;

// Within the crate, so that they can walk the table of commands.
#[cfg(test)]
#[path = "../tests/engine/mod.rs"]
mod tests;
