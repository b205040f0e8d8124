//! Ways to show a tree. Each is a pure function that takes linear time and does not recurse.

mod article;
mod clue;
mod control;
mod diff;
mod escape;
mod flow;
mod html;
mod line;
mod outline;
mod sections;
mod snapshot;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use article::furniture;
pub use diff::{Change, diff};
pub use escape::{link, single_spaced};
pub use html::tree_of_html;
pub use line::{line, own_words, state_note, words};
pub use outline::{Part, is_heading_furniture, outline};
pub use sections::{headings, sections};
pub use snapshot::{SnapshotOptions, snapshot};
pub use table::{Table, TableTooLarge, is_table};
pub use text::{Format, TextOptions, TextReport, text, text_report};
