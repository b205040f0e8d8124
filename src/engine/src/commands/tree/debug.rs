use std::collections::BTreeMap;

use clap::Subcommand;
use domshell_tree::Node;
use domshell_tree::oracle::Breadth;
use serde_json::json;

use crate::commands::prelude::*;
use crate::fs::Target;

/// Look into the page's tree, or compare it with Chrome's own
#[derive(Parser)]
#[command(name = "debug", disable_help_subcommand = true)]
pub struct Debug {
    #[command(subcommand)]
    topic: Option<Topic>,
}

#[derive(Subcommand)]
enum Topic {
    /// Count the frames, elements and nodes of each role (the default)
    Stats,
    /// List every node with its id, unnamed text included
    Raw,
    /// Show all that is known of one node
    Node {
        /// An id from `debug raw`, or a path or target
        node: String,
    },
    /// Print where the tree differs from Chrome's, and fail if it does. Attaches the debugger
    Check {
        /// Compare lists, tables, images and the like, besides controls, headings and landmarks
        #[arg(long)]
        all: bool,
    },
}

impl Command for Debug {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["debug", "debug raw | head", "debug node main", "debug check"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let root = cx.read_page(&cx.current_tab().await?).await?;
        let tree = &root.page.tree;
        let as_json = cx.wants_json();
        match self.topic.unwrap_or(Topic::Stats) {
            Topic::Stats => print_fields(cx, &stats(cx, &root), as_json),
            Topic::Raw if as_json => cx.print_json(&tree.root().subtree().map(facts).collect::<Vec<_>>()),
            Topic::Raw => cx.print(&tree.root().subtree().map(raw_line).collect::<String>()),
            Topic::Node { node } => {
                let by_id = node.parse().ok().and_then(|id| tree.root().subtree().nth(id));
                let target = match by_id {
                    Some(node) => root.at(node),
                    None => cx.target(&node).await?,
                };
                print_fields(cx, &facts(target.node()), as_json)
            }
            Topic::Check { all } => check(cx, &root, if all { Breadth::All } else { Breadth::Core }, as_json).await,
        }
    }
}

fn print_fields(cx: &Context<'_>, fields: &serde_json::Value, as_json: bool) -> Result<()> {
    if as_json {
        return cx.print_json(fields);
    }
    fields.as_object().into_iter().flatten().try_for_each(|(name, value)| cx.println(format_args!("{name}: {value}")))
}

fn stats(cx: &Context<'_>, root: &Target) -> serde_json::Value {
    let dom = root.page.tree.dom();
    let mut roles = BTreeMap::new();
    root.descendants().for_each(|node| *roles.entry(node.role().as_str()).or_insert(0) += 1);
    json!({
        "frames": dom.frames().len(),
        "unreadFrames": dom.frames().iter().filter(|frame| frame.content.is_err()).count(),
        "elements": dom.nodes(dom.extent()).filter(|node| node.text().is_none()).count(),
        "nodes": root.descendants().count(),
        "roles": roles,
        "engineBytes": cx.session.memory_bytes(),
        "revision": root.dom().map(|html| html.document().revision()),
    })
}

fn raw_line(node: Node<'_>) -> String {
    let container = node.container().map_or("-".into(), |container| container.id().index().to_string());
    format!("{} in {container}: {} {} {}\n", node.id().index(), node.role(), json!(node.label()), node.name())
}

fn facts(node: Node<'_>) -> serde_json::Value {
    json!({
        "id": node.id().index(),
        "container": node.container().map(|container| container.id().index()),
        "name": node.name(),
        "role": node.role().as_str(),
        "label": node.label(),
        "description": node.description(),
        "value": node.value(),
        "states": node.states().words().collect::<Vec<_>>(),
        "level": node.level(),
        "tag": node.tag(),
        "frame": node.element().frame,
        "element": node.element().id,
        "frameError": node.frame_error(),
    })
}

async fn check(cx: &Context<'_>, root: &Target, breadth: Breadth, as_json: bool) -> Result<()> {
    let comparison = root.tab.compare_with_chrome(&root.page.tree, breadth).await?;
    let differences: Vec<_> = comparison.differences.iter().map(ToString::to_string).collect();
    let (agreed, unmatched) = (comparison.agreed, comparison.unmatched());
    if as_json {
        cx.print_json(&json!({ "agreed": agreed, "unmatched": unmatched, "differences": differences }))?;
    } else {
        differences.iter().try_for_each(|difference| cx.println(difference))?;
        cx.println(format_args!("{agreed} of {} roles and labels agree with Chrome", agreed + unmatched))?;
    }
    if differences.is_empty() { Ok(()) } else { Err(Error::NoMatch(String::new())) }
}
