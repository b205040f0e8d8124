//! What clients and the engine say to each other.
//!
//! The side panel, the command line and MCP all speak these messages. The panel sends them over a runtime port; the
//! others go through the native host, which wraps them in [`Frame`]s.

mod ask;
mod frame;
mod grant;
mod message;
pub mod tools;

pub use ask::*;
pub use frame::*;
pub use grant::*;
pub use message::*;

/// Raised when a message changes so that an older peer would misread it.
pub const PROTOCOL_VERSION: u32 = 1;

/// The name under which Chrome finds the native host.
pub const HOST_NAME: &str = "dev.domshell.host";

/// Follows from the `key` in the extension's manifest. A copy from a store has another.
pub const EXTENSION_ID: &str = "aokdkhppdicnakgajohfikampgipnbbj";
