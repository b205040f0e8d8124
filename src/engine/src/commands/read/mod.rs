//! Commands that show a page.

mod fetch;
mod forwarding;
mod listing;
mod locator;
mod operands;
pub mod search;

crate::command::commands! { "Reading":
    snapshot::Snapshot,
    outline::Outline,
    text::Text,
    find::Find,
    ls::Ls,
    tree::Tree,
    cat::Cat,
    subtree::Read,
    extract_links::ExtractLinks,
    extract_table::ExtractTable,
    get::Get,
    is::Is,
    diff::Diff,
    frame::Frame,
    functions::Functions,
}
