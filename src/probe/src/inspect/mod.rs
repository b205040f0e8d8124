//! For the commands that inspect a page.

pub(crate) mod audit;
pub(crate) mod clipboard;
pub(crate) mod page_tools;
pub(crate) mod timing;

pub use audit::*;
pub use clipboard::*;
pub use page_tools::*;
pub use timing::*;
