use std::collections::HashMap;

use domshell_filters::wording::{counted, quoted};
use domshell_session::style::Style;
use domshell_tree::view::{self, Part};
use domshell_tree::{Node, Role};
use serde_json::json;

use super::listing::{Details, MAX_INDENT, colored};
use super::operands::{each, nodes, remark};
use crate::act::page_tool::{count_tools, tools_notice};
use crate::commands::prelude::*;
use crate::fs::Target;

const TABLE_LETTERS: usize = 30;

/// List the landmarks, headings and tables, with how many characters each holds
#[derive(Parser)]
#[command(name = "outline")]
pub struct Outline {
    /// Elements, or headings for their sections; the current directory if none
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// At most this many levels
    #[arg(short, long, value_name = "N")]
    depth: Option<usize>,
}

impl Command for Outline {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PRINTS_PAGE_TEXT: bool = true;
    const EXAMPLES: &[&str] = &["outline", "outline -d 2 main"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        each(cx, &self.paths, async |path| {
            let target = path.target().await?;
            if !target.is_root() || !cx.io.stdout.is_sink() || cx.wants_json() {
                return self.show(cx, &target);
            }
            // The page counts while the outline is made.
            let (tools, shown) = futures::join!(count_tools(&target), async { self.show(cx, &target) });
            tools.inspect(|count| remark(cx, tools_notice(*count)));
            shown
        })
        .await
    }
}

impl Outline {
    fn show(&self, cx: &Context<'_>, target: &Target) -> Result<()> {
        let (mut parts, path_of) = (view::outline(&nodes(target)), target.paths(cx));
        parts.retain(|part| self.depth.is_none_or(|depth| part.depth < depth));
        if cx.wants_json() {
            let describe = |Part { node, depth, chars }| {
                let mut object = Details::default().json(target, node, path_of(node));
                object.extend([("depth".into(), json!(depth)), ("chars".into(), json!(chars))]);
                object
            };
            return cx.print_json(&json!({ "nodes": parts.into_iter().map(describe).collect::<Vec<_>>() }));
        }
        if parts.is_empty() {
            remark(cx, "(no landmarks, headings or tables; `snapshot` shows the page)");
        }
        let mut uses: HashMap<_, usize> = parts.iter().map(|part| (part.node.name(), 0)).collect();
        for node in target.page.tree.root().descendants() {
            uses.entry(node.name()).and_modify(|count| *count += 1);
        }
        let mut lines = String::new();
        for (index, &Part { node, depth, chars }) in parts.iter().enumerate() {
            let path = path_of(node);
            let is_clear = uses.get(node.name()) == Some(&1) && !path.starts_with(['/', '~']);
            let unit = if index == 0 { " chars" } else { "" };
            let size = if node.role().is_table() { describe_table(node) } else { rounded(chars) + unit };
            let name = match path.matches('/').count() {
                _ if is_clear => colored(cx, node, node.name()),
                _ if path.starts_with('~') => colored(cx, node, &path),
                0 | 1 => colored(cx, node, &path),
                _ => format!("{} {}", colored(cx, node, node.name()), target.at(node).reference()),
            };
            lines += &format!("{}{name} {}\n", " ".repeat(depth.min(MAX_INDENT)), cx.paint(Style::Dim, &size));
        }
        cx.print(&lines)
    }
}

/// One that has no label is known by its first words.
fn describe_table(table: Node<'_>) -> String {
    let size = counted(rows(table), "row");
    if table.label().is_empty() {
        format!("{size} {}", quoted(&view::words(table, TABLE_LETTERS), TABLE_LETTERS))
    } else {
        size
    }
}

fn rows(table: Node<'_>) -> usize {
    let direct_or_grouped = table.children().flat_map(|child| std::iter::once(child).chain(child.children()));
    direct_or_grouped.filter(|node| node.role() == Role::Row).count()
}

fn rounded(chars: usize) -> String {
    if chars < 1000 { chars.to_string() } else { format!("{}k", (chars + 500) / 1000) }
}
