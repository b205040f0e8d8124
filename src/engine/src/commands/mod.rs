//! The commands, in folders by subject. A new one takes one file and one line in its folder's `mod.rs`.

mod accounts;
mod act;
mod agent;
mod browse;
mod filters;
mod inspect;
mod page;
mod read;
mod scripting;
mod terminal;
mod tree;

use crate::command::Registry;

/// What a command's file needs.
mod prelude {
    pub use clap::Parser;
    pub use domshell_session::error::{Error, Result, fail};
    pub use domshell_session::oversight::Subject;
    pub use domshell_session::policy::Needs;
    pub use domshell_tree::pick::Use;

    pub use crate::command::{Command, Context};
}

pub fn registry() -> Registry {
    let subjects = [
        browse::declarations(),
        read::declarations(),
        act::declarations(),
        page::declarations(),
        filters::declarations(),
        scripting::declarations(),
        inspect::declarations(),
        accounts::declarations(),
        agent::declarations(),
        tree::declarations(),
        terminal::declarations(),
    ];
    subjects.into_iter().flatten().collect()
}
