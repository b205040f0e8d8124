//! From a page's capture to its named accessibility tree and views of it.
//!
//! [`Capture::parse`] reads what the probe saw in one frame. [`Tree::build`] joins the frames into one flat
//! [`Dom`], computes roles, labels and states from it, and names every [`Node`].

mod aria;
mod build;
mod capture;
mod dom;
#[cfg(test)]
mod fixture;
mod naming;
mod node;
pub mod oracle;
pub mod pager;
pub mod pick;
pub mod records;
mod reuse;
mod role;
mod row_words;
mod run;
mod section;
mod sight;
mod sorting;
mod span;
#[cfg(test)]
mod tests;
mod tree;
mod type_filter;
pub mod view;

pub use aria::{States, Toggle};
pub use capture::{Capture, CaptureError, Defaults, FrameHolder};
pub use dom::{Display, Dom, DomId, DomNode, ElementRef, Extent, Frame, Step, Walk, WhiteSpace};
pub use node::{Gap, Kind, Node, NodeId};
pub use role::Role;
pub use row_words::{first_words, first_words_around};
pub use section::Section;
pub use sight::cards::places_of;
pub use sight::{Front, Looks, Objection, SeenLabel, Widget, new_error_notice, objections, question_around, successor};
pub use sorting::SharedSort;
pub use tree::Tree;
pub use type_filter::TypeFilter;
