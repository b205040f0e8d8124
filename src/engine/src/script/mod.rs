//! Scripts as text: writing one from steps, reading its parameters, and the steps that a client has taken.

mod header;
mod journal;
mod secrets;
mod steps;
#[cfg(test)]
mod tests;

pub use header::{Header, with_parameter, with_statements};
pub use journal::{Journal, Taken};
pub use secrets::Secret;
pub use steps::{Step, lines_of, script_of};
