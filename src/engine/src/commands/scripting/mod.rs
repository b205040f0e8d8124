//! Commands that run other commands, or keep things for later.

mod inner;
mod recording;

pub use inner::ends_repetition;

crate::command::commands! {
    "Scripting":
    for_lines::For,
    each::Each,
    watch::Watch,
    batch::Batch,
    script::Script,
    history::History,
    bookmark::Bookmark,
    env::Env,
}
