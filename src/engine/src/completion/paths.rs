//! The paths that start as a word does.

use domshell_session::error::Result;
use domshell_tree::{Kind, Node};

use super::starting_with;
use crate::command::Scope;
use crate::fs::Entry;

const MOST_DESCENDANTS: usize = 200;

pub fn files(scope: &Scope, typed: &str) -> Vec<String> {
    let folder = if typed.starts_with('~') || typed.is_empty() { "~/tmp/" } else { "" };
    starting_with(typed, scope.lane().files.list().into_iter().map(|(name, _)| format!("{folder}{name}")))
}

/// None where the directory is missing or out of the client's reach.
pub async fn paths(scope: &Scope, typed: &str) -> Vec<String> {
    match typed {
        "~" | ".." => vec![format!("{typed}/")],
        _ if typed.starts_with('%') && !typed.contains('/') => starting_with(typed, ["%here%/".to_owned()]),
        _ => in_directory(scope, typed).await.unwrap_or_default(),
    }
}

async fn in_directory(scope: &Scope, typed: &str) -> Result<Vec<String>> {
    let resolver = scope.resolver();
    let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let directory = resolver.entry(if folder.is_empty() { "." } else { folder }).await?;
    let children = resolver.children(directory.clone()).await?.into_iter().map(|(name, entry)| match entry {
        Entry::Element(target) => name + slash(target.node()),
        Entry::File(_) => name,
        _ => name + "/",
    });
    let mut names = starting_with(start, children);
    if names.is_empty() && !start.is_empty() && directory.tab().is_some() {
        names = descendants(scope, directory, start).await?;
    }
    Ok(names.into_iter().map(|name| format!("{folder}{name}")).collect())
}

/// A name that only one descendant has is a target as it is; the others need their paths.
async fn descendants(scope: &Scope, directory: Entry, start: &str) -> Result<Vec<String>> {
    let directory = directory.into_target(scope.resolver()).await?;
    let start = start.to_lowercase();
    let found: Vec<_> = directory.descendants().filter(|node| node.name().starts_with(&start)).collect();
    let spell = |node: &Node| {
        let has_twin = found.iter().any(|other| other != node && other.name() == node.name());
        let path = if has_twin { node.path_from(directory.node())? } else { node.name().to_owned() };
        Some(path + slash(*node))
    };
    Ok(found.iter().take(MOST_DESCENDANTS).filter_map(spell).collect())
}

fn slash(node: Node<'_>) -> &'static str {
    if node.kind() == Kind::Directory { "/" } else { "" }
}
