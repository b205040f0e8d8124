use domshell_filters::wording::suggestion;
use domshell_session::style::Style;
use domshell_tree::{Kind, Node, Role, TypeFilter};
use serde_json::{Map, Value, json};

use super::listing::{Details, entry, flush_if_full, marker, narrow, remember_if_piped};
use super::operands::{each, remark, role_filter};
use crate::commands::browse;
use crate::commands::prelude::*;
use crate::fs::{Entry, Target};

const ROLE_WIDTH: usize = 14;

/// List what a directory holds
#[derive(Parser)]
#[command(name = "ls")]
pub struct Ls {
    /// Directories or elements; with several, entries are printed as paths
    #[arg(value_name = "PATH")]
    operands: Vec<String>,
    /// Add each entry's kind and role: [d] directory, [x] interactive, [-] static
    #[arg(short, long)]
    long: bool,
    /// One more level
    #[arg(short, long, short_alias = 'R')]
    recursive: bool,
    /// At most this many
    #[arg(short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// Pass over the first N
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    offset: usize,
    /// Only this role, such as link, button or input
    #[arg(long = "type", value_name = "ROLE", value_parser = role_filter)]
    role: Option<TypeFilter>,
    /// Only count the entries
    #[arg(long)]
    count: bool,
    /// Only the entries after this one
    #[arg(long, value_name = "NAME")]
    after: Option<String>,
    /// Only the entries before this one
    #[arg(long, value_name = "NAME")]
    before: Option<String>,
    #[command(flatten)]
    details: Details,
    /// Print paths from the current directory, in place of names
    #[arg(long)]
    paths: bool,
    /// Nothing is hidden and each entry has a line anyway, so these habits change nothing.
    #[arg(short = 'a', short_aliases = ['1', 'F'], hide = true)]
    _habits: bool,
}

/// The entries of all the operands so far.
#[derive(Default)]
struct Tally {
    kinds: Vec<Kind>,
    children: Vec<Map<String, Value>>,
    has_page: bool,
}

impl Command for Ls {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] =
        &["ls", "ls -l main", "ls --text --after prices_heading -n 2 main", "ls **/*_btn", "ls ~/tabs"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (json, mut tally) = (cx.wants_json(), Tally::default());
        let outcome = each(cx, &self.operands, async |path| match path.entry().await? {
            page @ (Entry::Tab { .. } | Entry::Element(_)) => {
                self.list(cx, &page.into_target(cx.resolver()).await?, &mut tally)
            }
            outside if self.paths || self.count || self.limit.is_some() || self.offset > 0 => {
                self.list_names(cx, outside, json).await
            }
            outside => browse::listing::list(cx, &outside).await,
        })
        .await;
        if tally.has_page {
            self.conclude(cx, tally)?;
        }
        outcome
    }
}

impl Ls {
    fn list(&self, cx: &Context<'_>, target: &Target, tally: &mut Tally) -> Result<()> {
        let (node, is_alone) = (target.node(), self.operands.len() < 2);
        let has_entries = is_alone && node.role() != Role::Button && target.entries().next().is_some();
        let opens = self.operands.is_empty() || !target.has_node() || node.kind() == Kind::Directory || has_entries;
        let mut entries = if opens { self.between(target.entries().collect())? } else { vec![node] };
        if self.recursive && opens {
            entries = entries.into_iter().flat_map(|entry| std::iter::once(entry).chain(entry.children())).collect();
        }
        entries.retain(|entry| self.role.is_none_or(|role| role.matches(*entry)));
        let (passed, path_of) = (tally.kinds.len(), target.paths(cx));
        tally.kinds.extend(entries.iter().map(|entry| entry.kind()));
        tally.has_page = true;
        let end = if self.count { 0 } else { self.offset.saturating_add(self.limit.unwrap_or(usize::MAX)) };
        let longest_role = entries.iter().map(|entry| entry.role().as_str().len()).max().unwrap_or_default();
        let (width, mut lines) = (if narrow(cx).is_some() { longest_role } else { ROLE_WIDTH }, String::new());
        for (_, &child) in (passed..).zip(&entries).filter(|(index, _)| (self.offset..end).contains(index)) {
            let path = path_of(child);
            remember_if_piped(cx, &path, target, child);
            if cx.wants_json() {
                tally.children.push(self.details.json(target, child, path));
                continue;
            }
            let name = match child.parent() {
                _ if self.paths || !is_alone || !opens => path,
                Some(parent)
                    if self.recursive && parent != node && target.extent().contains(&parent.extent().start) =>
                {
                    format!("{}/{}", parent.name(), child.name())
                }
                _ => child.name().to_owned(),
            };
            lines += &self.line(cx, child, &name, width);
            flush_if_full(cx, &mut lines)?;
        }
        cx.print(&lines)
    }

    /// Tabs, windows or files, when they are counted or paged or their paths are wanted.
    async fn list_names(&self, cx: &Context<'_>, directory: Entry, json: bool) -> Result<()> {
        if json {
            return Err(Error::Usage("outside a page --json gives the whole list; narrow it with `jq`".into()));
        }
        let children = match directory {
            Entry::File(file) => vec![(file.name().to_owned(), Entry::File(file))],
            directory => cx.resolver().children(directory).await?,
        };
        if self.count {
            return cx.println(format_args!("{} total", children.len()));
        }
        let mut shown = children.iter().skip(self.offset).take(self.limit.unwrap_or(usize::MAX));
        shown.try_for_each(|(name, entry)| cx.println(if self.paths { entry.path() } else { name.clone() }))
    }

    fn between<'a>(&self, mut entries: Vec<Node<'a>>) -> Result<Vec<Node<'a>>> {
        let place = |entries: &[Node], name: &str| {
            entries.iter().position(|entry| entry.is_named(name.trim_end_matches('/'))).ok_or_else(|| {
                let hint = suggestion(name, entries.iter().map(|entry| entry.name()), "`ls` shows the entries");
                Error::NotFound(format!("{name}: No such entry{hint}"))
            })
        };
        if let Some(name) = &self.after {
            entries.drain(..=place(&entries, name)?);
        }
        if let Some(name) = &self.before {
            entries.truncate(place(&entries, name)?);
        }
        Ok(entries)
    }

    fn line(&self, cx: &Context<'_>, node: Node<'_>, name: &str, width: usize) -> String {
        let long = self.long.then(|| cx.paint(Style::Dim, &format!("{} {:width$} ", marker(node.kind()), node.role())));
        format!("{}{}{}\n", long.unwrap_or_default(), entry(cx, node, name), self.details.suffix(cx, node))
    }

    fn conclude(&self, cx: &Context<'_>, Tally { kinds, children, .. }: Tally) -> Result<()> {
        let (total, offset) = (kinds.len(), self.offset);
        let end = offset.saturating_add(self.limit.unwrap_or(total));
        if cx.wants_json() {
            let limit = self.limit.unwrap_or(total);
            return cx.print_json(&json!({ "children": children, "total": total, "offset": offset, "limit": limit }));
        }
        if self.count {
            let part = |kind| format!("{} {}", kinds.iter().filter(|other| **other == kind).count(), marker(kind));
            let parts = [Kind::Directory, Kind::Interactive, Kind::Static].map(part);
            return cx.println(format_args!("{total} total ({})", parts.join(", ")));
        }
        if end < total {
            remark(cx, format_args!("... {}-{end} of {total} (--offset {end} for next page)", offset + 1));
        } else if total == 0 && cx.columns().is_some() {
            // Programs take every line for an entry.
            remark(cx, "(empty directory)");
        }
        Ok(())
    }
}
