//! Fails the build when a module of the engine uses one above it, as Cargo does for crates.

use std::path::Path;
use std::{fs, io};

/// Each may use only those before it. The crate's root, and any module that is not listed, comes after them all.
const LAYERS: [&str; 26] = [
    "input",
    "fs",
    "script",
    "command",
    "act",
    "record",
    "gather",
    "accounts",
    "dispatch",
    "interpreter",
    "agent",
    "completion",
    "commands::prelude",
    "commands::browse",
    "commands::read",
    "commands::act",
    "commands::inspect",
    "commands::page",
    "commands::scripting",
    "commands::filters",
    "commands::accounts",
    "commands::agent",
    "commands::tree",
    "commands::terminal",
    "commands",
    "server",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    check_folder(Path::new("src"), &[])
}

fn check_folder(folder: &Path, parent: &[&str]) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let module = if ["lib", "mod"].contains(&&*name) { parent.to_vec() } else { [parent, &[&name]].concat() };
        if path.is_dir() {
            check_folder(&path, &module)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            for used in upward_uses(&module, &fs::read_to_string(&path)?) {
                println!(
                    "cargo::error={} uses `{used}`, which is not below it in src/engine/layers.rs",
                    path.display()
                );
            }
        }
    }
    Ok(())
}

fn upward_uses(module: &[&str], source: &str) -> Vec<String> {
    // The tests at the end of a file may use anything.
    let source = source.split("\nmod tests {").next().unwrap_or_default();
    let paths = source.split(';').flat_map(spelled_out).filter_map(|path| from_root(module, &path));
    paths.filter(|path| height(path) > height(&module.join("::"))).collect()
}

fn height(path: &str) -> usize {
    LAYERS.iter().position(|layer| format!("{path}::").starts_with(&format!("{layer}::"))).unwrap_or(LAYERS.len())
}

/// The paths in a statement, with `a::{b, c}` as `a::b` and `a::c`.
fn spelled_out(statement: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), Vec::new());
    let ends_word = |char: char| !char.is_alphanumeric() && !"_:".contains(char);
    for piece in statement.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        let path = format!("{}{word}", prefixes.last().map_or("", String::as_str));
        if piece.ends_with("::{") {
            prefixes.push(path);
        } else if !word.is_empty() {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// `None` for a path that cannot lead out of the module.
fn from_root(module: &[&str], path: &str) -> Option<String> {
    let names: Vec<_> = path.split("::").collect();
    let (start, rest) = match names.iter().take_while(|name| **name == "super").count() {
        _ if names.len() < 2 => return None,
        0 => (&[][..], names.strip_prefix(&["crate"])?),
        ups => (module.get(..module.len().checked_sub(ups)?)?, names.get(ups..)?),
    };
    Some([start, rest].concat().join("::"))
}

#[cfg(test)]
mod tests {
    use super::upward_uses;

    #[test]
    fn an_upward_use_is_found_however_it_is_written() {
        for (source, used) in [
            ("use crate::commands::browse::Open;", "commands::browse::Open"),
            ("use crate::{input::Key, act::{self}};", "act::self"),
            ("use super::super::dispatch;", "dispatch"),
            ("struct Kept { #[cfg(test)] seen: u8 } use crate::agent;", "agent"),
            ("pub(crate) fn start() { crate::Engine::start() }", "Engine::start"),
        ] {
            assert_eq!(upward_uses(&["fs", "glob"], source), [used]);
        }
        assert_eq!(upward_uses(&["commands", "browse"], "use super::{prelude::*, read};"), ["commands::read"]);
    }

    #[test]
    fn a_module_may_use_itself_and_those_below() {
        let source = "use super::Target; use crate::{fs::Ref, input::{Key, Chord}}; use domshell_session::Caller;";
        assert_eq!(upward_uses(&["fs", "glob"], source), [""; 0]);
    }
}
