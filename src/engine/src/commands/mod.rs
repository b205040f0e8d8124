//! The commands, in folders by subject. A new one takes one file and one line in its folder's `mod.rs`.

pub mod accounts;
pub mod act;
pub mod agent;
pub mod browse;
pub mod filters;
pub mod inspect;
pub mod page;
pub mod read;
pub mod scripting;
pub mod terminal;
pub mod tree;

use crate::command::Declaration;

/// What a command's file needs.
mod prelude {
    pub use clap::Parser;

    pub use crate::command::Command;
    pub use crate::context::Context;
    pub(crate) use crate::error::fail;
    pub use crate::error::{Error, Result};
    pub use crate::oversight::Subject;
    pub use crate::policy::Needs;
}

pub struct Registry(Vec<Declaration>);

impl Default for Registry {
    fn default() -> Self {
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
        Self(subjects.into_iter().flatten().collect())
    }
}

impl Registry {
    pub fn all(&self) -> &[Declaration] {
        &self.0
    }

    /// By name or alias, in any letter case.
    pub fn find(&self, word: &str) -> Option<&Declaration> {
        self.0.iter().find(|command| command.spellings().any(|spelling| spelling.eq_ignore_ascii_case(word)))
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(Declaration::spellings)
    }
}
