use domshell_probe::NoscriptHtml;
use domshell_session::style::Style;
use domshell_tree::view::{self, Format, TextOptions, TextReport};
use serde_json::json;

use super::operands::{address, each, make_way, print_block, remark};
use crate::commands::prelude::*;
use crate::fs::Target;

/// A page that shows fewer may be waiting for a script that never came.
const BARE_BYTES: usize = 300;
const MAX_HTML: usize = 4 << 20;

/// Print the visible text, one block a line
#[derive(Parser)]
#[command(name = "text")]
pub struct Text {
    /// Elements, or headings for their sections; the current directory if none
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// At most this many characters
    #[arg(short = 'n', value_name = "CHARS")]
    limit: Option<usize>,
    /// Keep links, as [text](url)
    #[arg(long)]
    links: bool,
    /// Markdown, with headings, lists, links and tables
    #[arg(long, alias = "markdown")]
    md: bool,
    /// Only the main content, without menus, sidebars and footers
    #[arg(long)]
    article: bool,
    /// Hidden text too
    #[arg(long)]
    all: bool,
}

impl Command for Text {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PRINTS_PAGE_TEXT: bool = true;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &[
        "text main | grep 1998",
        "text 'main/paragraph[0]'",
        "text prices_heading",
        "text --article --md",
        "text ~/tabs/*/main",
    ];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        each(cx, &self.paths, async |path| self.show(cx, &path.target().await?).await).await
    }
}

impl Text {
    async fn show(&self, cx: &Context<'_>, target: &Target) -> Result<()> {
        if self.paths.is_empty() && target.is_root() {
            make_way(cx, target);
        }
        let report = self.text_of(target, self.all);
        let is_bare =
            self.article && !self.all && target.is_root() && !target.page.is_document && report.text.len() < BARE_BYTES;
        let unshown = if is_bare { Box::pin(self.unshown_article(cx, target, report.text.len())).await } else { None };
        let is_veiled = unshown.is_some();
        let (whole, frame_errors) = (unshown.unwrap_or(report.text), report.frame_errors);
        let end = self.limit.and_then(|limit| whole.char_indices().nth(limit));
        let shown = end.and_then(|(end, _)| whole.get(..end)).unwrap_or(&whole);
        if cx.wants_json() {
            return cx
                .print_json(&json!({ "path": address(cx, target), "text": shown, "chars": whole.chars().count() }));
        }
        if self.paths.len() > 1 && cx.io.stdout.is_sink() {
            cx.println(cx.paint(Style::Dim, &format!("--- Text: {} ---", address(cx, target))))?;
        }
        print_block(cx, shown)?;
        if shown.len() < whole.len() {
            remark(cx, format_args!("... ({} chars in all)", whole.chars().count()));
        } else if whole.is_empty() && !self.all && target.dom().is_some_and(|element| !element.is_visible()) {
            remark(cx, format_args!("({} is hidden; --all shows its text)", target.name()));
        }
        if is_bare && whole.is_empty() {
            remark(cx, "(the page has no text; if a script is still drawing it, `wait` for its words)");
        } else if is_veiled {
            remark(
                cx,
                "(the page shows next to nothing, so this is what it hides, or keeps for browsers without scripts)",
            );
        }
        for reason in frame_errors {
            remark(cx, format_args!("(a frame is not readable: {reason})"));
        }
        Ok(())
    }

    /// Some pages hide all that they hold until a script has run. `shown` is how many bytes of it they show.
    async fn unshown_article(&self, cx: &Context<'_>, page: &Target, shown: usize) -> Option<String> {
        let html = page.tab.probe(page.frame(), &NoscriptHtml { limit: MAX_HTML }).await.unwrap_or_default();
        let fallback = cx
            .page_of_html(&html, page.page.tree.url())
            .await
            .ok()
            .map(|fetched| view::article(&fetched.tree, self.format()))
            .filter(|text| text.len() > shown + BARE_BYTES);
        fallback.or_else(|| (shown == 0).then(|| self.text_of(page, true).text)).filter(|text| !text.is_empty())
    }

    fn format(&self) -> Format {
        match (self.md, self.links) {
            (true, _) => Format::Markdown,
            (_, true) => Format::Links,
            _ => Format::Plain,
        }
    }

    fn text_of<'a>(&self, target: &'a Target, hidden: bool) -> TextReport<'a> {
        let format = self.format();
        let (tree, extent) = (&target.page.tree, target.extent());
        let omit = if self.article { view::furniture(tree, extent.clone()) } else { Vec::new() };
        let report = view::text_report(tree, extent, TextOptions { format, hidden, omit: &omit, one_line: false });
        // A picture or an icon button has only its label to show.
        let is_wordless =
            report.text.is_empty() && target.has_node() && !target.is_root() && target.node().value().is_none();
        if is_wordless { TextReport { text: target.node().label().to_owned(), ..report } } else { report }
    }
}
