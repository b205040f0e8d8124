//! What a command is: how it is declared and found, and what it has at hand while it runs.

mod chain;
mod context;
mod declaration;
mod mishaps;
mod registry;
mod scope;

pub use chain::{Chain, Start, Steps};
pub use context::Context;
pub(crate) use declaration::commands;
pub use declaration::{Command, Declaration, Invocation};
pub use mishaps::Mishaps;
pub use registry::Registry;
pub use scope::{Scope, Toolkit};
