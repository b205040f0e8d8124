mod catalog;
mod invoke;
mod outcome;

use std::time::Duration;

use clap::Subcommand;
use domshell_browser::FrameId;
use domshell_probe::CancelTool;
use domshell_tree::ElementRef;
use serde_json::json;

use self::catalog::{Offer, named, offers};
use self::invoke::Invoke;
use self::outcome::{InvocationId, Outcome};
use super::settings::confirm;
use crate::act::page_tool::await_invocation;
use crate::commands::prelude::*;
use crate::commands::read::polling::parse_timeout;
use crate::fs::Target;

/// For all but the wait for the tool.
const USUAL_DEADLINE: Duration = Duration::from_secs(30);

/// Use the tools that a page offers through WebMCP
#[derive(Parser)]
#[command(name = "webmcp", disable_help_subcommand = true, arg_required_else_help = false)]
pub struct WebMcp {
    #[command(subcommand)]
    operation: Operation,
}

#[derive(Subcommand)]
enum Operation {
    /// List the tools of the page and its frames, scripted or declared on a form
    List {
        /// Only this one, with its whole description and schema
        name: Option<String>,
        /// Only those of this frame
        #[arg(long, value_name = "ID")]
        frame: Option<FrameId>,
    },
    /// Run a tool, and print its answer
    Invoke(Invoke),
    /// Wait for the answer of a tool that `invoke` left running
    Result {
        id: InvocationId,
        #[command(flatten)]
        patience: Patience,
    },
    /// Stop a tool that `invoke` left running
    Cancel { id: InvocationId },
}

#[derive(clap::Args)]
struct Patience {
    /// How long to wait for the answer, as for `wait`
    #[arg(long, default_value = "25", value_name = "TIME", value_parser = parse_timeout)]
    timeout: Duration,
}

impl Command for WebMcp {
    const NEEDS: Needs = Needs::READ;
    const SUBJECT: Subject = Subject::Found;
    const TAKES_JSON: bool = true;
    const TAKES_SECRETS: bool = true;
    const PRINTS_PAGE_TEXT: bool = true;
    const EXAMPLES: &[&str] =
        &["webmcp list", r#"webmcp invoke total --params '{"price": 4, "count": 3}' || echo 'no such tool here'"#];

    /// A page may claim that a tool only reads, but nothing holds it to that.
    fn needs(&self) -> Needs {
        if matches!(self.operation, Operation::Invoke(_) | Operation::Cancel { .. }) {
            Needs::WRITE
        } else {
            Self::NEEDS
        }
    }

    fn deadline(&self) -> Option<Duration> {
        match &self.operation {
            Operation::Invoke(Invoke { patience, .. }) | Operation::Result { patience, .. } => {
                Some(patience.timeout.saturating_add(USUAL_DEADLINE))
            }
            _ => Some(USUAL_DEADLINE),
        }
    }

    /// Parameters are typed text.
    fn secrets(&self) -> Vec<String> {
        let Operation::Invoke(invoke) = &self.operation else { return Vec::new() };
        invoke.params.iter().filter(|params| !params.starts_with('@')).cloned().collect()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.operation {
            Operation::List { name, frame } => list(cx, name.as_deref(), frame).await,
            Operation::Invoke(invoke) => invoke.run(cx).await,
            Operation::Result { id, patience } => {
                let place = frame_of(cx, &id).await?;
                let invocation = await_invocation(&place.tab, id.frame, &id.key, patience.timeout).await?;
                let outcome = Outcome { invocation, place };
                let verdict = outcome.verdict();
                if cx.wants_json() {
                    cx.print_json(&outcome.json(verdict.as_ref().err().map(Error::to_string)))?;
                    return verdict;
                }
                verdict.and_then(|()| outcome.text().map_or(Ok(()), |text| cx.println(text)))
            }
            Operation::Cancel { id } => {
                let place = frame_of(cx, &id).await?;
                cx.confirm_element(&place.at(place.page.tree.root())).await?;
                if !place.tab.probe(id.frame, &CancelTool { key: id.key }).await? {
                    fail!("no such invocation is running in this page; `webmcp result` tells how one ended");
                }
                confirm(cx, "Told the tool to stop")
            }
        }
    }
}

async fn list(cx: &Context<'_>, name: Option<&str>, frame: Option<FrameId>) -> Result<()> {
    let all = offers(cx, frame).await?;
    let shown = if let Some(name) = name { named(all, name)? } else { all };
    if cx.wants_json() {
        return cx.print_json(&json!({ "tools": shown.iter().map(Offer::json).collect::<Vec<_>>() }));
    }
    if shown.is_empty() {
        cx.warn("The page offers no tools");
    }
    shown.iter().try_for_each(|offer| cx.println(offer.lines(name.is_some())))
}

/// A place in the invocation's frame, if that is within reach.
async fn frame_of(cx: &Context<'_>, id: &InvocationId) -> Result<Target> {
    let page = cx.read_page(&cx.current_tab().await?).await?;
    match page.page.frames.iter().position(|frame| *frame == Some(id.frame)).filter(|_| !page.page.is_document) {
        Some(frame) => Ok(page.at_element(ElementRef { frame, id: 0 })),
        None => fail!("this page knows no such invocation; one ends with the page that it began on"),
    }
}
