//! Help for a person at a prompt: what could follow the cursor, and which element a printed word means.

mod outline;
mod paths;
mod syntax;

use std::rc::Rc;
use std::time::Duration;

use domshell_shell::{BUILTINS, quote, words_before_cursor};
use domshell_tree::SharedSort;
pub use outline::Outlines;
use syntax::Expected;

use crate::command::Scope;

/// Keys wait behind a completion, so a page that does not answer must not hold them for long.
const PAGE_LIMIT: Duration = Duration::from_secs(3);

/// The byte at which the word under the cursor starts, and what could replace it.
pub async fn complete(scope: &Rc<Scope>, line: &str) -> (usize, Vec<String>) {
    let cursor = words_before_cursor(line);
    let typed = cursor.current.as_str();
    let commands = &scope.toolkit.commands;
    let expected = match cursor.before.split_first() {
        _ if cursor.is_redirect => Expected::File,
        None => Expected::Command,
        Some((name, args)) => {
            commands.find(name).map_or(Expected::Path, |command| syntax::expected(command.syntax(), args, typed))
        }
    };
    let words = match expected {
        Expected::Command => {
            let names = commands.spellings().chain(BUILTINS.iter().map(|builtin| builtin.name));
            let mut names = starting_with(typed, names.map(str::to_owned));
            names.shared_sort();
            names.dedup();
            names
        }
        Expected::OneOf(words) => starting_with(typed, words),
        Expected::File => paths::files(scope, typed),
        Expected::Path => scope.clock().within(PAGE_LIMIT, paths::paths(scope, typed)).await.unwrap_or_default(),
    };
    (cursor.start, words.iter().map(|word| quote(word)).collect())
}

fn starting_with(typed: &str, words: impl IntoIterator<Item = String>) -> Vec<String> {
    let typed = typed.to_lowercase();
    words.into_iter().filter(|word| word.to_lowercase().starts_with(&typed)).collect()
}
