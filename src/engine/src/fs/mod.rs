//! The browser as a filesystem: places, paths, targets and refs.

mod asking;
mod bookmarks;
mod entry;
mod files;
mod glob;
mod identity;
mod listed;
mod refs;
mod resolve;
mod search;
mod several;
mod step;
mod target;
mod within;
mod words;

pub use entry::Entry;
pub use files::names_file;
pub use glob::glob;
pub use listed::Listed;
pub use refs::{Ref, Refs};
pub use resolve::Resolver;
pub use search::by_selector;
pub use target::Target;
