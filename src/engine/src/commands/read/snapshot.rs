use domshell_session::style::Style;
use domshell_tree::view::{self, SnapshotOptions, TextOptions};
use serde_json::json;

use super::listing::Details;
use super::operands::{address, each, make_way, nodes, own_text, print_block, remark};
use crate::commands::prelude::*;
use crate::fs::Target;

/// Show all the text and every control, with refs to act on
#[derive(Parser)]
#[command(name = "snapshot")]
pub struct Snapshot {
    /// Elements, or headings for their sections; the current directory if none
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Only controls and headings
    #[arg(short, long)]
    interactive: bool,
    /// No lines for containers that have no label
    #[arg(short, long)]
    compact: bool,
    /// At most this many levels
    #[arg(short, long, value_name = "N")]
    depth: Option<usize>,
    /// Only inside this CSS selector or other target
    #[arg(short, long, value_name = "SELECTOR")]
    selector: Option<String>,
    /// Add each link's address
    #[arg(short, long)]
    urls: bool,
    /// Elements that are clickable without a role are always shown.
    #[arg(short = 'C', long = "cursor", hide = true)]
    _cursor: bool,
}

impl Command for Snapshot {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PRINTS_PAGE_TEXT: bool = true;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["snapshot", "snapshot -i", "snapshot order_heading", "snapshot -i -s form"];

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        self.paths.extend(self.selector.take());
        each(cx, &self.paths, async |path| self.show(cx, &path.target().await?)).await
    }
}

impl Snapshot {
    fn show(&self, cx: &Context<'_>, target: &Target) -> Result<()> {
        let options = SnapshotOptions {
            interactive: self.interactive,
            compact: self.compact,
            depth: self.depth,
            urls: self.urls,
        };
        let (json, tops, mut referred) = (cx.wants_json(), nodes(target), Vec::new());
        let mut refer = |node| {
            referred.push(node);
            let reference = target.at(node).reference().to_string();
            if json { reference } else { cx.paint(Style::Cyan, &reference) }
        };
        let is_whole_page = target.is_root() && self.paths.is_empty();
        let mut screen = || view::screen(&target.page.tree, options, &mut refer);
        let mut text = if is_whole_page && json {
            screen()
        } else if is_whole_page {
            cx.toolkit.views.of(target.tab.id).or_drawn(&target.page, (options, cx.shows_color()), screen)
        } else {
            view::snapshot(&tops, options, &mut refer)
        };
        if is_whole_page {
            make_way(cx, target);
        }
        if tops.is_empty() && !self.interactive {
            text = own_text(target, TextOptions::default());
        }
        if json {
            let (path_of, tree) = (target.paths(cx), &target.page.tree);
            let refs: Vec<_> =
                referred.into_iter().map(|node| Details::default().json(target, node, path_of(node))).collect();
            let mut whole =
                json!({ "url": cx.redact(tree.url()), "title": tree.title(), "snapshot": text, "nodes": refs });
            if let Some(sheet) = tree.front().filter(|front| front.is_inferred).and_then(|front| front.main()) {
                whole["inferred"] = json!({ "dialog": target.at_element(sheet.element()).reference() });
            }
            return cx.print_json(&whole);
        }
        if self.paths.len() > 1 && cx.io.stdout.is_sink() {
            cx.println(cx.paint(Style::Dim, &format!("--- {} ---", address(cx, target))))?;
        }
        if text.is_empty() {
            remark(cx, if self.interactive { "(no controls)" } else { "(nothing is shown)" });
        }
        print_block(cx, &text)
    }
}
