//! Commands that show a page.

mod answer;
mod claim;
mod extracting;
mod forwarding;
mod listing;
mod locator;
mod operands;
pub mod polling;
mod readable;
pub mod search;
mod sought;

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
    extract_records::ExtractRecords,
    fetch::Fetch,
    get::Get,
    is::Is,
    expect::Expect,
    diff::Diff,
    frame::Frame,
    functions::Functions,
}
