use clap::Subcommand;
use domshell_browser::SCRIPT_LIMIT;
use domshell_filters::wording::{clipped, counted, quoted};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::settings::confirm;
use crate::commands::prelude::*;

/// Look into the page's React components
#[derive(Parser)]
#[command(name = "react", disable_help_subcommand = true, arg_required_else_help = false)]
pub struct React {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// List the components, each with its id
    Tree,
    /// Show a component's props, hooks, state and source
    Inspect {
        /// From `react tree`
        id: u64,
    },
    /// Count renders and their causes; the page must have been opened with --enable react-devtools
    #[command(subcommand)]
    Renders(Renders),
    /// List the Suspense boundaries: static, or dynamic if seen waiting
    Suspense {
        /// Leave out the static ones
        #[arg(long)]
        only_dynamic: bool,
    },
}

#[derive(Subcommand)]
enum Renders {
    /// Begin
    Start,
    /// End and print the counts
    Stop,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Component {
    id: u64,
    name: String,
    key: Option<String>,
    depth: usize,
    // Of `renders`.
    mounts: u64,
    updates: u64,
    self_time: Option<f64>,
    causes: Vec<String>,
    // Of `suspense`.
    kind: String,
    state: String,
}

impl Command for React {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["react tree || echo 'no React here'"];

    /// Props and state hold whatever was typed, passwords too, as `js` would show them.
    fn needs(&self) -> Needs {
        match self.action {
            Action::Tree | Action::Suspense { .. } => Self::NEEDS,
            Action::Renders(_) => Needs::WRITE,
            Action::Inspect { .. } => Needs::SCRIPT,
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let answer = match self.action {
            Action::Tree => ask(cx, "tree()").await?,
            Action::Inspect { id } => ask(cx, &format!("inspect({id})")).await?,
            Action::Suspense { only_dynamic } => ask(cx, &format!("suspense({only_dynamic})")).await?,
            Action::Renders(Renders::Stop) => ask(cx, "stopCounting()").await?,
            Action::Renders(Renders::Start) => {
                ask(cx, "startCounting()").await?;
                return confirm(cx, "Counting renders; `react renders stop` prints them");
            }
        };
        if cx.wants_json() {
            return cx.print_json(&answer);
        }
        let lines: Vec<String> = match self.action {
            Action::Tree => list(&answer["components"], tree_line)?,
            Action::Inspect { .. } => details(shaped(&answer)?),
            Action::Suspense { .. } => list(&answer["boundaries"], |boundary| {
                let Component { id, name, kind, state, .. } = boundary;
                format!("{id} {} {} in {}", clipped(kind, 20), clipped(state, 20), clipped(name, 80))
            })?,
            Action::Renders(_) => {
                cx.println(counted(shaped(&answer["commits"])?, "commit"))?;
                list(&answer["components"], render_line)?
            }
        };
        if lines.is_empty() {
            cx.warn("None");
        }
        lines.iter().try_for_each(|line| cx.println(line))
    }
}

/// Calls a function of `extension/injected/react.js` in the page's own world, where its fibers are.
async fn ask(cx: &Context<'_>, call: &str) -> Result<Value> {
    let (tab, source) = (cx.current_tab().await?, cx.session.injected_script("react").await?);
    let code = format!("{source};JSON.stringify(domshellReact.{call})");
    let answer = cx.top_realm(&tab).await?.evaluate(&code, SCRIPT_LIMIT).await;
    let json = answer.map_err(|error| Error::Failed(error.to_string().trim_start_matches("Error: ").into()))?;
    Ok(json.and_then(|json| serde_json::from_str(json.as_str()?).ok()).unwrap_or_default())
}

fn shaped<T: DeserializeOwned>(answer: &Value) -> Result<T> {
    T::deserialize(answer).map_err(|error| Error::Failed(format!("odd answer from the page: {error}")))
}

fn list(components: &Value, line: impl Fn(&Component) -> String) -> Result<Vec<String>> {
    Ok(shaped::<Vec<Component>>(components)?.iter().map(line).collect())
}

fn tree_line(Component { id, name, key, depth, .. }: &Component) -> String {
    let key = key.as_ref().map(|key| format!(" key={}", quoted(key, 60))).unwrap_or_default();
    format!("{}{id} {}{key}", "  ".repeat((*depth).min(100)), clipped(name, 80))
}

fn render_line(Component { name, mounts, updates, self_time, causes, .. }: &Component) -> String {
    let time = self_time.map(|time| format!(", {time:.1} ms")).unwrap_or_default();
    let causes = if causes.is_empty() { String::new() } else { format!(" ({})", clipped(&causes.join(", "), 200)) };
    let (mounts, updates) = (counted(*mounts as usize, "mount"), counted(*updates as usize, "update"));
    format!("{}: {mounts}, {updates}{time}{causes}", clipped(name, 80))
}

fn details(fields: Map<String, Value>) -> Vec<String> {
    let lines = |(name, value): (String, Value)| match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![format!("{name}: {}", clipped(&text, 300))],
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| format!("{name}[{index}]: {item}")).collect()
        }
        other => vec![format!("{name}: {other}")],
    };
    fields.into_iter().flat_map(lines).collect()
}
