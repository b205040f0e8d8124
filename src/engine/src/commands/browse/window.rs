use clap::Subcommand;
use serde_json::{Value, json};

use super::arrival;
use crate::commands::prelude::*;

/// Open a window
#[derive(Parser)]
#[command(name = "window")]
pub struct Window {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Open a window and enter its tab, which is blank unless there is an address
    New { url: Option<String> },
}

impl Command for Window {
    const NEEDS: Needs = Needs::NAVIGATE;
    const EXAMPLES: &[&str] = &["window new && close"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let Action::New { url } = self.action;
        let url = arrival::address(cx, url.as_deref()).await?;
        // A window is born with a tab, which makes way for one that the lane has prepared.
        let options = json!([{ "url": "about:blank", "focused": !cx.lane().is_group() }]);
        let window: Value = cx.engine.chrome("windows.create", options).await?;
        let opened = cx.open_tab(url.as_ref(), window["id"].as_i64()).await;
        cx.engine.chrome::<()>("tabs.remove", json!([window["tabs"][0]["id"]])).await?;
        let (tab, arrival) = opened?;
        arrival::report(cx, &tab, &arrival, "Opened new window").await
    }
}
