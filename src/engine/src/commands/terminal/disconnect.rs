use domshell_session::oversight;

use crate::commands::prelude::*;

/// Stop all MCP clients and the command line until `connect` is run in the side panel
#[derive(Parser)]
#[command(name = "disconnect")]
pub struct Disconnect;

impl Command for Disconnect {
    const NEEDS: Needs = Needs::WRITE;
    const EXAMPLES: &[&str] = &["disconnect"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        oversight::switch(&cx.session, true, Some(&cx.call.client)).await?;
        cx.println("✓ Outside clients are switched off. `connect` in the side panel lets them back in.")
    }
}
