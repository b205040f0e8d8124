use std::time::Duration;

use clap::Subcommand;
use domshell_filters::wording::quoted;
use domshell_protocol::{Plugin, VaultRequest};
use serde_json::{Value, json};

use crate::accounts::{ask_vault, malformed};
use crate::commands::prelude::*;

/// Manage and run plugins: programs that supply passwords or commands of their own
#[derive(Parser)]
#[command(name = "plugin", alias = "plugins")]
pub struct Plugins {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Add one, from the command line only; it runs with all your rights
    Add {
        /// An npm package, OWNER/REPO on GitHub, or ./PROGRAM
        source: String,
        /// Instead of the name in its manifest
        #[arg(long)]
        name: Option<String>,
        /// Instead of those in its manifest, such as credential.read
        #[arg(long, alias = "capabilities", value_delimiter = ',')]
        capability: Vec<String>,
        /// Do not run it now to ask for its manifest
        #[arg(long)]
        no_manifest: bool,
        /// Every plugin is the user's, in whichever folder.
        #[arg(long = "global", hide = true)]
        _global: bool,
    },
    /// List them with their capabilities (the default)
    List,
    /// Show one
    Show { name: String },
    /// Send one a request and print its response
    Run {
        name: String,
        #[arg(value_name = "TYPE")]
        kind: String,
        /// The request's content
        #[arg(long, value_name = "JSON")]
        payload: Option<String>,
    },
    /// Forget one, from the command line only
    Remove { name: String },
}

impl Command for Plugins {
    const NEEDS: Needs = Needs::SENSITIVE;
    const TAKES_SECRETS: bool = true;
    const TAKES_JSON: bool = true;
    const SUBJECT: Subject = Subject::NoPage;
    const EXAMPLES: &[&str] = &["plugin list"];

    fn needs(&self) -> Needs {
        let only_looks = matches!(self.action, None | Some(Action::List | Action::Show { .. }));
        if only_looks { Self::NEEDS } else { Self::NEEDS | Needs::WRITE }
    }

    /// The client ends a plugin that takes too long.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn secrets(&self) -> Vec<String> {
        if let Some(Action::Run { payload, .. }) = &self.action { Vec::from_iter(payload.clone()) } else { Vec::new() }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let all = async || ask_vault::<Vec<Plugin>>(cx, VaultRequest::ListPlugins).await;
        match self.action.unwrap_or(Action::List) {
            Action::Add { source, name, capability: capabilities, no_manifest, .. } => {
                let request = VaultRequest::AddPlugin { source, name, capabilities, ask_manifest: !no_manifest };
                cx.println(format_args!("✓ Added {}", line(&ask_vault(cx, request).await?)))
            }
            Action::List if cx.wants_json() => cx.print_json(&json!({ "plugins": all().await? })),
            Action::List => all().await?.iter().try_for_each(|plugin| cx.println(line(plugin))),
            Action::Show { name } => match all().await?.iter().rfind(|plugin| plugin.name == name) {
                Some(plugin) if cx.wants_json() => cx.print_json(plugin),
                Some(Plugin { name, command, args, capabilities }) => cx.println(format_args!(
                    "Name: {name}\nCommand: {}\nCapabilities: {}",
                    [std::slice::from_ref(command), args].concat().join(" "),
                    capabilities.join(", ")
                )),
                None => fail!("no plugin named {}; `plugin list` lists them", quoted(&name, 60)),
            },
            Action::Run { name, kind, payload } => {
                let payload = serde_json::from_str(payload.as_deref().unwrap_or("{}"))
                    .map_err(|error| malformed(&error, "put --payload in single quotes"))?;
                cx.print_json(&ask_vault::<Value>(cx, VaultRequest::RunPlugin { name, kind, payload }).await?)
            }
            Action::Remove { name } => {
                ask_vault::<()>(cx, VaultRequest::RemovePlugin { name: name.clone() }).await?;
                cx.println(format_args!("✓ Removed {name}"))
            }
        }
    }
}

fn line(plugin: &Plugin) -> String {
    format!("{}  {}", plugin.name, plugin.capabilities.join(", "))
}
