//! A page's lists of repeated things, as tables.
//!
//! [`lists`] finds the lists, [`read`] takes one item apart, and [`line_up`] puts the parts of many items in columns.
//! Each takes linear time and does not recurse.

mod columns;
mod find;
mod marks;
mod parts;
#[cfg(test)]
mod tests;
mod values;

pub use columns::line_up;
pub use find::{List, list_like, lists};
pub use parts::{Record, read};
