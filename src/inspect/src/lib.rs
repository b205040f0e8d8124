//! What a lane watches and changes in its tabs through the debugger: requests, routes, scripts and emulation. It knows
//! no command and no tree.

mod apply;
pub mod console;
pub mod emulation;
pub mod har;
mod inspected;
mod inspector;
mod intercept;
mod nesting;
mod preview;
pub mod requests;
pub mod route;
pub mod rules;
mod script_guard;
pub mod setup;
pub mod tracing;
pub mod trouble;
pub mod video;

use inspected::Inspected;
pub use inspector::{Content, Inspector};

/// A header's value, which Chrome gives as text.
fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_default()
}
