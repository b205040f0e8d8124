//! The doors through which the engine's host drives it, and the answers to a client's requests.

mod bridge;
mod connection;
mod engine;
mod serve;

pub use bridge::Bridge;
pub use connection::{Connection, Door};
pub use engine::Engine;
