use domshell_session::style::Style;
use serde_json::json;

use super::listing::{Branch, Details, MAX_INDENT, branches, entry, flush_if_full, marker, narrow};
use super::operands::{address, each};
use crate::commands::prelude::*;
use crate::fs::Target;

const USUAL_DEPTH: usize = 2;

/// Draw a directory and those below it
#[derive(Parser)]
#[command(name = "tree", override_usage = "tree [OPTIONS] [DEPTH] [PATH]...")]
pub struct Tree {
    /// How many levels (2), and which directories
    #[arg(value_name = "DEPTH|PATH")]
    words: Vec<String>,
    /// How many levels
    #[arg(short, long, short_alias = 'L', value_name = "N")]
    depth: Option<usize>,
}

impl Command for Tree {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["tree", "tree 3 main"];

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        let is_in_page = cx.position().cwd.tab().is_some();
        // Among tabs, a number of many digits is a tab's id.
        let as_depth = |word: &String| word.parse().ok().filter(|depth| is_in_page || *depth < 100);
        let levels = self.depth.or(self.words.iter().find_map(as_depth)).unwrap_or(USUAL_DEPTH);
        self.words.retain(|word| as_depth(word).is_none());
        each(cx, &self.words, async |path| self.draw(cx, &path.target().await?, levels)).await
    }
}

impl Tree {
    fn draw(&self, cx: &Context<'_>, directory: &Target, levels: usize) -> Result<()> {
        if cx.wants_json() {
            return cx.print_json(
                &json!({ "nodes": Details::default().branches_json(cx, directory, branches(directory, levels)) }),
            );
        }
        let [through, past, fork, end] = if narrow(cx).is_some() {
            ["│ ", "  ", "├ ", "└ "]
        } else {
            ["│   ", "    ", "├── ", "└── "]
        };
        let mut lines = entry(cx, directory.node(), &address(cx, directory)) + "\n";
        let mut trunks = Vec::new();
        for Branch { node, depth, is_last } in branches(directory, levels) {
            trunks.truncate(depth);
            let trunk: String = trunks.iter().take(MAX_INDENT).copied().collect();
            let kind = if narrow(cx).is_some() { String::new() } else { format!("{} ", marker(node.kind())) };
            let twig = cx.paint(Style::Dim, &format!("{trunk}{}{kind}", if is_last { end } else { fork }));
            lines += &format!("{twig}{}\n", entry(cx, node, node.name()));
            trunks.push(if is_last { past } else { through });
            flush_if_full(cx, &mut lines)?;
        }
        cx.print(&lines)
    }
}
