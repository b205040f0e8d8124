//! What the reading commands do with the paths that they are given.

use std::cell::RefCell;
use std::collections::HashMap;

use domshell_filters::wording::suggestion;
use domshell_session::style::wrapped;
use domshell_tree::view::{self, TextOptions};
use domshell_tree::{Node, TypeFilter};

use crate::commands::prelude::*;
use crate::fs::{Entry, Target};

/// One of a command's paths, or with no `word` the current directory.
pub struct Operand<'a> {
    pub word: Option<&'a str>,
    cx: &'a Context<'a>,
    /// A glob gives thousands of paths that start in the same place, whose page is then read only once.
    starts: Option<&'a RefCell<HashMap<String, Target>>>,
}

// Finding an element is a large future. Unboxed, every caller up the stack would hold a copy of it.
impl Operand<'_> {
    pub async fn entry(&self) -> Result<Entry> {
        match Box::pin(self.by_names()).await {
            Some(target) => Ok(Entry::Element(target)),
            None => Box::pin(self.cx.resolve(self.word.unwrap_or("."))).await,
        }
    }

    pub async fn target(&self) -> Result<Target> {
        match Box::pin(self.by_names()).await {
            Some(target) => Ok(target),
            None => Box::pin(self.cx.target_or_here(self.word)).await,
        }
    }

    /// The element, if the word is a plain path from child to child.
    async fn by_names(&self) -> Option<Target> {
        let (word, starts) = (self.word?, self.starts?);
        let names = match word.strip_prefix("~/tabs/").or(word.strip_prefix("%here%")) {
            Some(rest) => rest.split_once('/')?.1,
            None => word.trim_start_matches('/'),
        };
        let start = word.strip_suffix(names)?;
        if !starts.borrow().contains_key(start) {
            let directory = self.cx.target(if start.is_empty() { "." } else { start }).await.ok()?;
            starts.borrow_mut().insert(start.to_owned(), directory);
        }
        let directory = starts.borrow().get(start).filter(|directory| directory.has_node())?.clone();
        Some(directory.at(names.split('/').try_fold(directory.node(), Node::child)?))
    }
}

/// Shows each of `paths`, or the current directory if there is none. As in a shell, one bad path fails the command
/// but does not hide the others.
pub async fn each(
    cx: &Context<'_>,
    paths: &[String],
    mut show: impl AsyncFnMut(Operand<'_>) -> Result<()>,
) -> Result<()> {
    if paths.len() < 2 {
        return show(Operand { word: paths.first().map(String::as_str), cx, starts: None }).await;
    }
    let (mut failure, starts) = (None, RefCell::default());
    for path in paths {
        match show(Operand { word: Some(path), cx, starts: Some(&starts) }).await {
            Ok(()) => {}
            Err(closed @ Error::Status(_)) => return Err(closed),
            Err(error) => failure.replace(error).into_iter().for_each(|earlier| cx.warn(earlier)),
        }
        cx.io.stdout.ready().await;
        cx.clock().pause().await;
    }
    failure.map_or(Ok(()), Err)
}

/// The outermost nodes of all that the target stands for: with a heading, its section.
pub fn nodes(target: &Target) -> Vec<Node<'_>> {
    if target.has_node() {
        return std::iter::once(target.node())
            .chain(target.section().into_iter().flat_map(|it| it.contents()))
            .collect();
    }
    let (extent, mut found) = (target.extent(), Vec::<Node>::new());
    for node in target.node().subtree().filter(|node| extent.contains(&node.extent().start)) {
        if !found.last().is_some_and(|outer| outer.contains(node)) {
            found.push(node);
        }
    }
    found
}

/// The visible text of the element itself, without a heading's section.
pub fn own_text(target: &Target, options: TextOptions<'_>) -> String {
    let extent = if target.has_node() { target.node().extent() } else { target.extent() };
    view::text(&target.page.tree, extent, options)
}

/// A path that leads back to the target, or its ref if it has none.
pub fn address(cx: &Context<'_>, target: &Target) -> String {
    if target.is_root() || target.own_node().is_some_and(|node| node.is_listed()) {
        target.paths(cx)(target.node())
    } else {
        target.reference().to_string()
    }
}

/// Prints prose that lacks its last line break, and nothing for none. On a terminal, lines break between words.
pub fn print_block(cx: &Context<'_>, text: &str) -> Result<()> {
    match cx.columns() {
        _ if text.is_empty() => Ok(()),
        Some(columns) => cx.print(&text.lines().map(|line| wrapped(line, columns, 0) + "\n").collect::<String>()),
        None => cx.println(text),
    }
}

/// A reading of the whole page takes the place of the last action's view. A filter could hide that a dialog is open.
pub fn make_way(cx: &Context<'_>, page: &Target) {
    if cx.io.stdout.is_sink() || page.page.tree.front().is_none() {
        cx.chain.shorten();
    }
}

/// A remark for whoever reads the output directly. In a pipe it would be taken for data.
pub fn remark(cx: &Context<'_>, words: impl std::fmt::Display) {
    if cx.io.stdout.is_sink() {
        cx.warn(words);
    }
}

/// Reads the value of `--type`.
pub fn role_filter(word: &str) -> Result<TypeFilter, String> {
    TypeFilter::parse(word).ok_or_else(|| {
        format!("no such role{}", suggestion(word, TypeFilter::words(), "try link, button, input, heading or table"))
    })
}
