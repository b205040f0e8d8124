use clap::Subcommand;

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
        let (tab, arrival) = cx.open_window(url.as_ref()).await?;
        arrival::report(cx, &tab, &arrival, "Opened new window").await
    }
}
