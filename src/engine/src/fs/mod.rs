//! The browser as a filesystem: places, paths, targets and refs.

mod absence;
mod asking;
pub mod bookmarks;
mod entry;
mod files;
mod glob;
mod identity;
mod last_view;
mod listed;
mod naming;
mod refs;
mod resolve;
mod search;
mod selector;
mod several;
mod step;
mod target;
mod within;
mod words;

pub use entry::Entry;
pub use files::names_file;
pub use glob::glob;
pub use last_view::LastView;
pub use listed::Listed;
pub use naming::{Form, Frozen, Naming};
pub use refs::{Ref, Refs};
pub use resolve::{Resolver, Trail};
pub use search::{by_selector, holders_of_text};
pub use target::Target;
