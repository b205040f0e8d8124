//! The server, dispatch and the commands, over acting, accounts, the agent and the filesystem.
//!
//! A client's message enters at [`Connection`], is interpreted as shell text, and each command passes through
//! `dispatch`. Pages are reached only through the session. `docs/architecture.md` tells which module may use which.

mod accounts;
mod act;
mod agent;
mod command;
mod commands;
mod completion;
mod dispatch;
mod fs;
mod gather;
mod input;
mod interpreter;
mod record;
mod script;
mod server;

pub use server::{Bridge, Connection, Door, Engine};

// Within the crate, so that they can walk the table of commands.
#[cfg(test)]
#[path = "../tests/engine/mod.rs"]
mod tests;
