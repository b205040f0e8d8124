//! Globs over tabs, pages and files.

use domshell_session::Dir;
use domshell_session::error::{Error, Result, fail};
use domshell_session::files::FilePath;
use domshell_tree::SharedSort;
use globset::{GlobBuilder, GlobMatcher};

use super::files::{has_dotted_name, may_be_on_disk};
use super::step::Segment;
use super::{Entry, Resolver};

const MAX_MATCHES: usize = 100_000;

/// The paths that match, each starting as the pattern does. A backslash makes the next character plain.
pub async fn glob(resolver: Resolver<'_>, pattern: &str) -> Result<Vec<String>> {
    if pattern.starts_with('#') || pattern.contains("css=") || pattern.contains("text=") {
        return Ok(Vec::new());
    }
    let is_on_disk = may_be_on_disk(pattern) && has_dotted_name(pattern) && resolver.caller.position().cwd != Dir::Tmp;
    if let Some((top, rest)) = pattern.split_once('/').filter(|_| is_on_disk)
        && let FilePath::Disk(folder) = resolver.caller.file_path(&format!("{top}/"))?
    {
        let found = Box::pin(matches_from(resolver, pattern, Entry::Folder(folder), rest)).await?;
        if !found.is_empty() || top == "." && resolver.caller.position().cwd.tab().is_some() {
            return Ok(found);
        }
    }
    let Ok((start, rest)) = resolver.start_of(pattern).await else { return Ok(Vec::new()) };
    Box::pin(matches_from(resolver, pattern, start, rest)).await
}

/// `rest` is the part of `pattern` that follows `start`.
async fn matches_from(resolver: Resolver<'_>, pattern: &str, start: Entry, rest: &str) -> Result<Vec<String>> {
    let mut found = vec![(pattern.strip_suffix(rest).unwrap_or_default().to_owned(), start)];
    let segments: Vec<_> = rest.split('/').filter(|segment| !segment.is_empty()).collect();
    for (index, segment) in segments.iter().enumerate() {
        let (matcher, after_any_depth) = (matcher(segment)?, segments[..index].last() == Some(&"**"));
        let mut next = Vec::new();
        for (path, entry) in found {
            let matches = if *segment == "**" {
                // A last `**` names what is below; one in the middle also stands for no directory at all.
                next.extend((index + 1 < segments.len()).then(|| (path.clone(), entry.clone())));
                below(resolver, entry).await
            } else if let Some(matcher) = &matcher {
                let mut children = own_children(resolver, entry, after_any_depth).await;
                children.retain(|(name, _)| matcher.is_match(name.to_lowercase()));
                children
            } else {
                named(resolver, entry, &segment.replace('\\', ""), after_any_depth).await
            };
            let slash = if path.is_empty() || path.ends_with('/') { "" } else { "/" };
            next.extend(matches.into_iter().map(|(name, entry)| (format!("{path}{slash}{name}"), entry)));
            if next.len() > MAX_MATCHES {
                fail!("{pattern}: more than {MAX_MATCHES} matches; start it in a smaller directory");
            }
            resolver.caller.clock().pause().await;
        }
        found = next;
    }
    // `**` finds a directory's children before those of the directories in it, which is not reading order.
    if found.iter().all(|(_, entry)| entry.tab() == found.first().and_then(|(_, first)| first.tab())) {
        found.shared_sort_by_key(
            |(_, entry)| if let Entry::Element(target) = entry { target.node().id().index() } else { 0 },
        );
    }
    for (path, entry) in &found {
        if let Entry::Element(target) = entry {
            resolver.remember_listed(path, target);
        }
    }
    if found.is_empty() && !pattern.contains('/') {
        return files_matching(resolver, pattern);
    }
    Ok(found.into_iter().map(|(path, _)| path).collect())
}

/// A bare name may be that of a file in `~/tmp`, and so may a bare pattern.
fn files_matching(resolver: Resolver<'_>, pattern: &str) -> Result<Vec<String>> {
    let Some(matcher) = matcher(pattern)? else { return Ok(Vec::new()) };
    let names = resolver.caller.lane().files.list().into_iter().map(|(name, _)| name);
    Ok(names.filter(|name| matcher.is_match(name.to_lowercase())).collect())
}

/// `None` for a segment with no wildcard.
fn matcher(segment: &str) -> Result<Option<GlobMatcher>> {
    let (mut glob, mut is_wild) = (String::new(), false);
    let mut chars = segment.chars();
    while let Some(char) = chars.next() {
        match char {
            '*' | '?' => is_wild = true,
            '\\' | '[' | ']' | '{' | '}' => glob.push('\\'),
            _ => {}
        }
        glob.extend(if char == '\\' { chars.next() } else { Some(char) });
    }
    let built = is_wild.then(|| GlobBuilder::new(&glob.to_lowercase()).backslash_escape(true).build()).transpose();
    built.map(|glob| glob.map(|glob| glob.compile_matcher())).map_err(|error| Error::Usage(error.to_string()))
}

/// After `**` a heading's section is left out, since its nodes are also reached by their own paths.
async fn own_children(resolver: Resolver<'_>, entry: Entry, after_any_depth: bool) -> Vec<(String, Entry)> {
    match entry {
        Entry::Element(target) if after_any_depth => {
            target.node().children().map(|node| (node.name().to_owned(), Entry::Element(target.at(node)))).collect()
        }
        entry => resolver.children(entry).await.unwrap_or_default(),
    }
}

/// What a plain segment names. After `**` only children count, or each match would come once for every ancestor.
async fn named(resolver: Resolver<'_>, entry: Entry, name: &str, after_any_depth: bool) -> Vec<(String, Entry)> {
    if after_any_depth {
        let mut children = own_children(resolver, entry, true).await;
        children.retain(|(child, _)| child.to_lowercase() == name.to_lowercase());
        return children;
    }
    let Some(segment) = Segment::split(name).pop() else { return vec![(name.to_owned(), entry)] };
    let Ok(directory) = entry.clone().into_target(resolver).await else {
        let found = resolver.step(entry, &segment).await.unwrap_or_default();
        return found.into_iter().map(|entry| (name.to_owned(), entry)).collect();
    };
    let found = resolver.step(Entry::Element(directory.clone()), &segment).await.unwrap_or_default();
    let is_only = found.len() == 1;
    let with_path = |entry: Entry| match &entry {
        Entry::Element(target) if !is_only => Some((target.node().path_from(directory.node())?, entry)),
        _ => Some((name.to_owned(), entry)),
    };
    found.into_iter().filter_map(with_path).collect()
}

/// Everything at any depth within a page, or a folder, or the children of any other directory.
async fn below(resolver: Resolver<'_>, entry: Entry) -> Vec<(String, Entry)> {
    if let Entry::Folder(_) = entry {
        let (mut found, mut done) = (resolver.children(entry).await.unwrap_or_default(), 0);
        while let Some((path, entry)) = found.get(done).filter(|_| found.len() <= MAX_MATCHES).cloned() {
            let inner = resolver.children(entry).await.unwrap_or_default();
            found.extend(inner.into_iter().map(|(name, entry)| (format!("{path}/{name}"), entry)));
            done += 1;
        }
        return found;
    }
    let Ok(directory) = entry.clone().into_target(resolver).await else {
        return resolver.children(entry).await.unwrap_or_default();
    };
    let tops: Vec<_> = directory.entries().collect();
    let within =
        tops.iter().flat_map(|top| std::iter::once(*top).chain(top.descendants()).map(move |node| (*top, node)));
    let path = |top: domshell_tree::Node, node: domshell_tree::Node| {
        format!("{}/{}", top.name(), node.path_from(top).unwrap_or_default()).trim_end_matches('/').to_owned()
    };
    within.map(|(top, node)| (path(top, node), Entry::Element(directory.at(node)))).collect()
}
