//! Searching a page's nodes, for `find` and `grep`.

use domshell_filters::wording::clipped;
use domshell_session::style::Style;
use domshell_tree::{Node, TypeFilter, view};
use either::Either;
use regex::{Regex, RegexBuilder};
use serde_json::json;

pub use super::listing::Details;
use super::listing::{entry, flush_if_full, marker, narrow, remember_if_piped, whole_text};
use super::operands::{address, remark};
use crate::commands::prelude::*;
use crate::fs::Target;

#[derive(Clone, Default)]
pub struct Search {
    /// Tried on each node's name, label, role and value.
    pub pattern: Option<Regex>,
    /// The pattern as it was typed, for messages.
    pub typed: String,
    pub role: Option<TypeFilter>,
    pub recursive: bool,
    /// The pattern is tried on visible text too.
    pub content: bool,
    pub limit: Option<usize>,
    pub details: Details,
    pub only_paths: bool,
    pub json: bool,
}

/// Matches `words` anywhere, in any letter case.
pub fn substring(words: &str) -> Result<Regex> {
    let pattern = regex::escape(words).replace(' ', r"[\s_]");
    let built = RegexBuilder::new(&pattern).case_insensitive(true).build();
    built.map_err(|_| Error::Usage("the pattern is too long; a few words are enough".into()))
}

impl Search {
    /// The matching nodes in reading order, without regard to `limit`.
    pub fn matches<'a>(&self, directory: &'a Target) -> impl Iterator<Item = Node<'a>> {
        let nodes =
            if self.recursive { Either::Left(directory.descendants()) } else { Either::Right(directory.entries()) };
        nodes.filter(|node| self.role.is_none_or(|role| role.matches(*node)) && self.fits(*node))
    }

    fn fits(&self, node: Node<'_>) -> bool {
        let Some(pattern) = &self.pattern else { return true };
        // Every ancestor of a match has its text too, so only a search that picks its nodes takes all of it.
        let text = || if self.recursive && self.role.is_none() { view::own_words(node) } else { whole_text(node) };
        let fields = [node.name(), node.label(), node.role().as_str(), node.value().unwrap_or_default()];
        fields.into_iter().any(|field| pattern.is_match(field)) || self.content && pattern.is_match(&text())
    }

    /// Prints the matches in all of `directories`, as `[x] path (role)`. None is `Error::NoMatch`.
    pub fn print(&self, cx: &Context<'_>, directories: &[Target]) -> Result<()> {
        let (mut total, mut lines, mut results) = (0, String::new(), Vec::new());
        for directory in directories {
            let path_of = directory.paths(cx);
            for node in self.matches(directory) {
                total += 1;
                if self.limit.is_some_and(|limit| total > limit) {
                    continue;
                }
                let path = path_of(node);
                remember_if_piped(cx, &path, directory, node);
                if self.json {
                    results.push(self.details.json(directory, node, path));
                } else {
                    lines += &self.line(cx, node, path);
                    flush_if_full(cx, &mut lines)?;
                }
            }
        }
        if self.json { cx.print_json(&json!({ "results": results })) } else { cx.print(&lines) }?;
        match self.limit {
            _ if total == 0 => return Err(self.no_match(directories)),
            Some(limit) if total > limit && !self.json => remark(cx, format_args!("... {limit} of {total} matches")),
            _ => {}
        }
        Ok(())
    }

    /// Prints elements that were found in another way.
    pub(super) fn print_targets(&self, cx: &Context<'_>, targets: &[Target]) -> Result<()> {
        let shown = targets.iter().take(self.limit.unwrap_or(usize::MAX));
        for target in shown.clone().filter(|target| target.has_node()) {
            remember_if_piped(cx, &address(cx, target), target, target.node());
        }
        if self.json {
            let results: Vec<_> = shown.map(|target| self.details.target_json(cx, target)).collect();
            return cx.print_json(&json!({ "results": results }));
        }
        shown.into_iter().try_for_each(|target| match address(cx, target) {
            path if target.has_node() => cx.print(&self.line(cx, target.node(), path)),
            reference if self.only_paths => cx.println(reference),
            reference => cx.println(format_args!("[-] {reference} (generic)")),
        })
    }

    fn line(&self, cx: &Context<'_>, node: Node<'_>, path: String) -> String {
        if self.only_paths {
            return path + "\n";
        }
        let (path, details) = (entry(cx, node, &path), self.details.suffix(cx, node));
        if narrow(cx).is_some() {
            return format!("{path}{details}\n");
        }
        format!("{} {path} {}{details}\n", marker(node.kind()), cx.paint(Style::Dim, &format!("({})", node.role())))
    }

    fn no_match(&self, directories: &[Target]) -> Error {
        let finds = |wider: Self| directories.iter().any(|directory| wider.matches(directory).next().is_some());
        let hint = if !self.recursive && finds(Self { recursive: true, ..self.clone() }) {
            "; -r finds some deeper down"
        } else if !self.content && finds(Self { content: true, ..self.clone() }) {
            "; --content finds it in the text"
        } else {
            ""
        };
        Error::NoMatch(format!("No matches for '{}'{hint}", clipped(&self.typed, 80)))
    }
}
