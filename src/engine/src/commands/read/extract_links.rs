use domshell_session::style::Style;
use domshell_tree::{Role, view};
use serde_json::json;

use super::listing::Details;
use super::operands::{each, remark};
use crate::commands::prelude::*;

/// Holds only where the output goes straight to the reader; a pipe gets every link.
const USUAL_LIMIT: usize = 200;

/// List links with their addresses
#[derive(Parser)]
#[command(name = "extract_links")]
pub struct ExtractLinks {
    /// Elements, or headings for their sections; the current directory if none
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// At most this many; 200 unless piped
    #[arg(short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// Print only the addresses
    #[arg(short, long)]
    urls: bool,
}

impl Command for ExtractLinks {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PRINTS_PAGE_TEXT: bool = true;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["extract_links", "extract_links see_also_heading", "extract_links --urls main"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let json = cx.wants_json();
        let limit = self.limit.unwrap_or(if cx.io.stdout.is_sink() && !json { USUAL_LIMIT } else { usize::MAX });
        let (mut total, mut objects) = (0, Vec::new());
        let outcome = each(cx, &self.paths, async |path| {
            let target = path.target().await?;
            let (path_of, mut lines) = (target.paths(cx), String::new());
            let itself = target.own_node();
            for link in itself.into_iter().chain(target.descendants()) {
                let is_link = link.attr("href").is_some() && (link.role() == Role::Link || link.tag() == "a");
                if !is_link || target.node().role() == Role::Heading && view::is_heading_furniture(link) {
                    continue;
                }
                total += 1;
                if total > limit {
                    continue;
                }
                let url = link.url("href").unwrap_or_default();
                if json {
                    objects.push(Details::default().json(&target, link, path_of(link)));
                } else if self.urls {
                    lines += &format!("{url}\n");
                } else {
                    lines += &format!(
                        "{} {}\n",
                        cx.paint(Style::Dim, &format!("{total}.")),
                        view::link(&link.label_as_seen(), &url)
                    );
                }
            }
            cx.print(&lines)
        })
        .await;
        if json && (outcome.is_ok() || total > 0) {
            cx.print_json(&json!({ "links": objects, "total": total }))?;
        } else if total > limit {
            remark(cx, format_args!("... {limit} of {total} links (-n {total} for all)"));
        }
        outcome.and(if total == 0 { Err(Error::NoMatch("No links".into())) } else { Ok(()) })
    }
}
