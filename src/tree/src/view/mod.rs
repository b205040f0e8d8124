//! Ways to show a tree. Each is a pure function that takes linear time and does not recurse.

mod apart;
mod article;
mod buttons;
mod clue;
mod control;
mod diff;
mod escape;
mod excerpt;
mod flow;
mod grid;
mod html;
mod joining;
mod layout;
mod line;
mod news;
mod numbering;
mod outline;
mod screen;
mod sections;
mod snapshot;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod twins;

pub use apart::told_apart;
pub use article::{article, furniture};
pub use diff::{Change, diff};
pub(crate) use escape::readable;
pub use escape::{link, single_spaced};
pub use excerpt::{Excerpt, excerpt};
pub use grid::Grid;
pub use html::{capture_of_html, fuller_of, may_be_shell, tree_of_capture, tree_of_html};
pub use line::{choice_of, line, own_words, state_note, words};
pub use news::{by_cards, is_announcement, new_areas};
pub use outline::{Part, is_heading_furniture, outline};
pub use screen::{DIALOG_LETTERS, dialog, glance, menus, screen};
pub use sections::{headings, sections};
pub use snapshot::{SnapshotOptions, snapshot};
pub use table::{Line, Table, TableTooLarge, is_scaffold, is_table};
pub use text::{Format, TextOptions, TextReport, text, text_report};
