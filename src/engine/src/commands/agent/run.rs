use std::num::NonZeroUsize;
use std::time::Duration;

use domshell_protocol::ClientKind;

use crate::agent::{Agent, Conversation, DEFAULT_ENDPOINT, Endpoint, Mode, Model, Workspace};
use crate::commands::prelude::*;

/// Have a local model do a task, in a lane of its own
#[derive(Parser)]
#[command(name = "agent")]
pub struct RunAgent {
    /// What to do, in plain words
    #[arg(value_name = "TASK")]
    words: Vec<String>,
    /// The same
    #[arg(long, conflicts_with = "words")]
    task: Option<String>,
    /// Open this page first and show it to the model
    #[arg(long)]
    url: Option<String>,
    /// An OpenAI-compatible server, such as Nexa, Ollama or llama.cpp
    #[arg(long, alias = "nexa-endpoint", value_name = "URL", default_value = DEFAULT_ENDPOINT)]
    endpoint: String,
    /// For a server that asks for one
    #[arg(long, value_name = "KEY")]
    api_key: Option<String>,
    /// Part of a model's name [default: the server's first]
    #[arg(long, value_name = "HINT")]
    model: Option<String>,
    /// Which tools the model is offered
    #[arg(long, default_value = "full")]
    mode: Mode,
    /// Let it click, type and run scripts
    #[arg(long)]
    allow_write: bool,
    /// Give up after this many replies of the model
    #[arg(long, value_name = "N", default_value = "20")]
    max_turns: NonZeroUsize,
    /// Leave its lane and tabs open afterwards
    #[arg(long)]
    keep: bool,
    /// Show every result whole
    #[arg(long)]
    verbose: bool,
    /// Print the prompt and tools that the model would get, and contact nothing
    #[arg(long)]
    dry_run: bool,
}

impl Command for RunAgent {
    const NEEDS: Needs = Needs::NAVIGATE;
    const TAKES_SECRETS: bool = true;
    const EXAMPLES: &[&str] = &[
        "agent --dry-run 'What is example.com for?'",
        "agent --dry-run --endpoint localhost:11434 --model qwen --allow-write 'Search shop.example for tea'",
    ];

    fn needs(&self) -> Needs {
        if self.allow_write { Needs::WRITE } else { Self::NEEDS }
    }

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn secrets(&self) -> Vec<String> {
        Vec::from_iter(self.api_key.clone())
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let task = self.task.unwrap_or(self.words.join(" "));
        if task.trim().is_empty() {
            return Err(Error::Usage("give a task, as in: agent 'What is the title of example.com?'".into()));
        }
        let endpoint = Endpoint::new(cx, &self.endpoint, self.api_key)?;
        if cx.call.client.hello.kind == ClientKind::Mcp && !endpoint.is_default() {
            return Err(Error::Denied("not allowed: an MCP client cannot choose the endpoint".into()));
        }
        if self.dry_run {
            return cx.print_json(&Conversation::new(self.mode, self.allow_write, &task, None).request());
        }
        let mut workspace = Workspace::new(cx, self.allow_write, self.keep)?;
        let model = Model::find(cx, endpoint, self.model.as_deref()).await?;
        cx.warn(format_args!("{}, in lane {}", model.name, workspace.lane_id()));
        let mut agent = Agent { cx, model, mode: self.mode, max_turns: self.max_turns.get(), verbose: self.verbose };
        cx.println(agent.solve(&mut workspace, &task, self.url.as_deref()).await?)
    }
}
