use std::time::Duration;

use clap::ValueEnum;
use domshell_browser::parse_address;
use domshell_filters::wording::{clipped, quoted};
use domshell_session::style::Style;
use domshell_tree::Node;
use domshell_tree::view::{self, Format, TextOptions};
use serde_json::json;

use super::listing::{Branch, Details, MAX_INDENT, branches, entry, flush_if_full};
use super::operands::{each, print_block, remark};
use super::readable::{Fetcher, Source};
use crate::commands::prelude::*;
use crate::fs::Target;

const PREVIEW_LENGTH: usize = 120;
const VALUE_LENGTH: usize = 500;

/// Print a subtree with roles and values; or fetch an address as Markdown, with no tab and no cookies
#[derive(Parser)]
#[command(name = "read")]
pub struct Read {
    /// Elements, or addresses to fetch; the current directory if none
    #[arg(value_name = "PATH|URL")]
    operands: Vec<String>,
    /// How many levels of the subtree
    #[arg(short, long, value_name = "N", default_value_t = 5)]
    depth: usize,
    /// At most this many nodes
    #[arg(short = 'n', value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    details: Details,
    /// Only the headings of the document
    #[arg(long)]
    outline: bool,
    /// Only the sections whose heading has these words, or else the lines that have
    #[arg(long, value_name = "WORDS")]
    filter: Option<String>,
    /// The server's answer as it came
    #[arg(long, conflicts_with_all = ["outline", "filter"])]
    raw: bool,
    /// Fail unless the server has Markdown
    #[arg(long)]
    require_md: bool,
    /// The nearest llms.txt or llms-full.txt at or above the address
    #[arg(long, value_name = "WHICH")]
    llms: Option<Llms>,
    /// Give up fetching after this long
    #[arg(long, value_name = "MS", default_value_t = 30_000)]
    timeout: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Llms {
    Index,
    Full,
}

impl Command for Read {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PRINTS_PAGE_TEXT: bool = true;
    const EXAMPLES: &[&str] =
        &["read form", "read -d 2 --text main", "read --filter prices", "read \"$(get url)\" --outline"];

    fn needs(&self) -> Needs {
        let fetches = self.asks_server() || self.operands.iter().any(|word| is_address(word));
        if fetches { Needs::NAVIGATE } else { Needs::READ }
    }

    fn deadline(&self) -> Option<Duration> {
        Some(Duration::from_millis(self.timeout.into()) + Duration::from_secs(30))
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        each(cx, &self.operands, async |operand| {
            if let Some(address) = operand.word.filter(|word| is_address(word)) {
                return self.fetch(cx, address).await;
            }
            let target = operand.target().await?;
            let tree = &target.page.tree;
            if self.asks_server() {
                self.fetch(cx, tree.url()).await
            } else if self.outline || self.filter.is_some() {
                let options = TextOptions { format: Format::Markdown, ..TextOptions::default() };
                self.print_document(cx, tree.url(), Source::Page, view::text(tree, target.extent(), options))
            } else {
                self.print_subtree(cx, &target)
            }
        })
        .await
    }
}

/// Names have no dots or colons, so a word that starts like a host is an address.
fn is_address(word: &str) -> bool {
    let host = word.split(['/', '?']).next().unwrap_or_default();
    let is_host = host.starts_with(char::is_alphanumeric)
        && host.chars().all(|letter| letter.is_alphanumeric() || ".-:".contains(letter));
    is_host && (host.contains(['.', ':']) || host == "localhost")
}

impl Read {
    fn asks_server(&self) -> bool {
        self.raw || self.require_md || self.llms.is_some()
    }

    async fn fetch(&self, cx: &Context<'_>, address: &str) -> Result<()> {
        let (url, fetcher) = (cx.unmasked(parse_address(address)?).await?, Fetcher::new(cx));
        let fetching = async {
            match self.llms {
                Some(Llms::Index) => fetcher.nearest(&url, "llms.txt").await,
                Some(Llms::Full) => fetcher.nearest(&url, "llms-full.txt").await,
                None if self.raw && !self.require_md => fetcher.raw(&url).await,
                None => fetcher.readable(&url, self.require_md).await,
            }
        };
        let Some(fetched) = cx.clock().within(Duration::from_millis(self.timeout.into()), fetching).await else {
            fail!("{} did not answer in {} ms; --timeout allows more", clipped(url.as_str(), 200), self.timeout)
        };
        let fetched = fetched?;
        let bare = |url: &url::Url| url.path().trim_end_matches('/').to_owned();
        if fetched.source == Source::Html && bare(&fetched.url) != bare(&url) && !cx.wants_json() {
            remark(cx, format_args!("(redirected to {})", clipped(&cx.redact(fetched.url.as_str()), 200)));
        }
        self.print_document(cx, fetched.url.as_str(), fetched.source, fetched.text)
    }

    fn print_document(&self, cx: &Context<'_>, url: &str, source: Source, mut text: String) -> Result<()> {
        if let Some(words) = &self.filter {
            text = view::sections(&text, words);
            if text.is_empty() {
                return Err(Error::NoMatch(format!(
                    "No matches for '{}'; --outline lists the headings",
                    clipped(words, 80)
                )));
            }
        }
        if self.outline {
            text = view::headings(&text);
        }
        if cx.wants_json() {
            return cx.print_json(&json!({ "url": cx.redact(url), "source": source, "content": text }));
        }
        if text.is_empty() {
            remark(cx, if self.outline { "(no headings)" } else { "(no text; if scripts draw the page, `open` it)" });
        }
        print_block(cx, text.strip_suffix('\n').unwrap_or(&text))
    }

    fn print_subtree(&self, cx: &Context<'_>, target: &Target) -> Result<()> {
        let details =
            Details { textlen: self.details.textlen.or(self.details.text.then_some(PREVIEW_LENGTH)), ..self.details };
        let top = target.own_node().filter(|_| !target.is_root());
        let below =
            branches(target, self.depth).map(|it| Branch { depth: it.depth + usize::from(top.is_some()), ..it });
        let mut all = top.map(|node| Branch { node, depth: 0, is_last: true }).into_iter().chain(below);
        let shown = all.by_ref().take(self.limit.unwrap_or(usize::MAX));
        if cx.wants_json() {
            return cx.print_json(&json!({ "nodes": details.branches_json(cx, target, shown) }));
        }
        let mut lines = String::new();
        for Branch { node, depth, .. } in shown {
            lines += &format!("{}{}{}\n", "  ".repeat(depth.min(MAX_INDENT)), line(cx, node), details.suffix(cx, node));
            flush_if_full(cx, &mut lines)?;
        }
        cx.print(&lines)?;
        Some(all.count())
            .filter(|more| *more > 0)
            .into_iter()
            .for_each(|more| remark(cx, format_args!("... {more} more")));
        Ok(())
    }
}

fn line(cx: &Context<'_>, node: Node<'_>) -> String {
    let role = cx.paint(Style::Dim, &format!("[{}]", node.role()));
    let value = node.value().filter(|value| !value.is_empty()).map(|value| format!(" {}", quoted(value, VALUE_LENGTH)));
    format!("{} {role}{}{}", entry(cx, node, node.name()), value.unwrap_or_default(), view::state_note(node))
}
