mod pixels;

use clap::Subcommand;
use domshell_filters::wording::{clipped, counted};
use domshell_session::style::Style;
use domshell_tree::Node;
use domshell_tree::view::{self, Change};
use serde_json::{Value, json};

use self::pixels::PixelDiff;
use super::listing::Details;
use super::operands::remark;
use crate::commands::prelude::*;
use crate::fs::Target;

/// Holds only where the output goes straight to the reader; a pipe gets every change.
const USUAL_LIMIT: usize = 50;
const TEXT_LENGTH: usize = 500;

/// Show what has changed since just before the last action or navigation
#[derive(Parser)]
#[command(name = "diff", disable_help_subcommand = true)]
pub struct Diff {
    /// At most this many of each kind; 50 unless piped
    #[arg(short = 'n', value_name = "N", global = true)]
    limit: Option<usize>,
    #[command(subcommand)]
    kind: Option<Kind>,
}

#[derive(Subcommand)]
enum Kind {
    /// agent-browser's word for plain `diff`
    #[command(hide = true)]
    Snapshot,
    /// Compare the page with an earlier screenshot: the share of changed pixels, and a picture of them
    Screenshot(PixelDiff),
}

impl Command for Diff {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PRINTS_PAGE_TEXT: bool = true;
    const EXAMPLES: &[&str] = &[
        "click send_btn; diff",
        "diff --json",
        "screenshot before.png; click send_btn; diff screenshot --baseline before.png -o changes.png",
    ];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        if let Some(Kind::Screenshot(pixels)) = self.kind {
            return pixels.run(cx).await;
        }
        let page = cx.read_page(&cx.current_tab().await?).await?;
        let baseline = cx.baseline(&page.tab);
        let changes = view::diff(&baseline.as_ref().unwrap_or(&page.page).tree, &page.page.tree);
        let limit = self.limit.unwrap_or(if cx.io.stdout.is_sink() { USUAL_LIMIT } else { usize::MAX });
        let of_kind = |sign| changes.iter().filter(move |change| sign_of(change).0 == sign).take(limit);
        if cx.wants_json() {
            let path_of = page.paths(cx);
            let list = |sign| of_kind(sign).map(|change| describe(&page, *change, &path_of)).collect::<Vec<_>>();
            return cx.print_json(
                &json!({ "changes": changes.len(), "added": list('+'), "removed": list('-'), "changed": list('~') }),
            );
        }
        if cx.io.stdout.is_sink() {
            let note = if baseline.is_none() { " (no action has run in this tab yet)" } else { "" };
            cx.println(format_args!("diff: {} detected{note}", counted(changes.len(), "change")))?;
        }
        let shown: Vec<_> = ['+', '-', '~'].into_iter().flat_map(of_kind).collect();
        for change in &shown {
            let (sign, style) = sign_of(change);
            cx.println(cx.paint(style, &format!("{sign} {}", line(&page, **change))))?;
        }
        if shown.len() < changes.len() {
            remark(cx, format_args!("... {} more (-n {} for all)", changes.len() - shown.len(), changes.len()));
        }
        Ok(())
    }
}

fn sign_of(change: &Change<'_>) -> (char, Style) {
    match change {
        Change::Added(_) => ('+', Style::Green),
        Change::Removed(_) => ('-', Style::Red),
        Change::Changed { .. } | Change::Reordered(_) => ('~', Style::Yellow),
    }
}

fn line(page: &Target, change: Change<'_>) -> String {
    let now = |node| view::line(node, &page.at(node).reference().to_string());
    match change {
        Change::Added(node) if node.children().next().is_some() && !node.is_interactive() => {
            let whole =
                view::snapshot(&[node], Default::default(), &mut |inner| page.at(inner).reference().to_string());
            let lines: Vec<_> = whole.lines().collect();
            let shown = lines.iter().take(USUAL_LIMIT).copied().collect::<Vec<_>>().join("\n+ ");
            if lines.len() > USUAL_LIMIT {
                format!("{shown}\n+ … (`snapshot {}` shows all)", page.at(node).reference())
            } else {
                shown
            }
        }
        Change::Added(node) => now(node),
        Change::Removed(node) => view::line(node, ""),
        Change::Changed { before, after } => format!("{} (was {})", now(after), view::line(before, "")),
        Change::Reordered(node) => format!("{} (in a new order)", now(node)),
    }
}

/// What a node holds or says, with its states.
fn content(node: Node<'_>) -> String {
    let words = node.value().map_or_else(|| view::words(node, TEXT_LENGTH), str::to_owned);
    let is_wordless = words.is_empty() && node.value().is_none();
    clipped(
        &format!("{}{}", clipped(if is_wordless { node.label() } else { &words }, TEXT_LENGTH), view::state_note(node)),
        usize::MAX,
    )
}

fn describe(page: &Target, change: Change<'_>, path_of: impl Fn(Node<'_>) -> String) -> Value {
    let with_text = Details { text: true, ..Details::default() };
    match change {
        Change::Added(node) => with_text.json(page, node, path_of(node)).into(),
        Change::Removed(node) => {
            json!({ "name": node.name(), "label": node.label(), "role": node.role().as_str(), "value": content(node) })
        }
        Change::Changed { before, after } => {
            let mut object = Details::default().json(page, after, path_of(after));
            object.extend([("from".into(), content(before).into()), ("to".into(), content(after).into())]);
            object.into()
        }
        Change::Reordered(node) => {
            let mut object = with_text.json(page, node, path_of(node));
            object.insert("reordered".into(), true.into());
            object.into()
        }
    }
}
