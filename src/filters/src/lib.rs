//! Text in, text out: the text tools of a POSIX shell, with GNU's flags, which must know nothing of browsers, lanes
//! or clients.
//!
//! Nothing here reads or waits. A filter that streams takes a line at a time, so its caller can yield between lines.

pub mod condition;
pub mod csv;
pub mod cut;
pub mod echo;
mod error;
pub mod excerpt;
#[cfg(test)]
mod fixture;
pub mod grep;
pub mod jq;
mod posix_regex;
pub mod printf;
pub mod sed;
pub mod seq;
pub mod sleep;
pub mod sort;
mod text;
pub mod tr;
pub mod uniq;
pub mod wc;
pub mod wording;
pub mod xargs;

pub use error::{Error, Result};
pub use text::check_size;
