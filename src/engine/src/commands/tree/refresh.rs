use domshell_session::style::Style;
use serde_json::json;

use crate::commands::prelude::*;

/// Read the whole page again and go to its root, without reloading it
#[derive(Parser)]
#[command(name = "refresh")]
pub struct Refresh;

impl Command for Refresh {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["refresh"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let tab = cx.current_tab().await?;
        tab.forget_page();
        let nodes = cx.read_page(&tab).await?.descendants().count();
        cx.change_position(|position| position.enter(tab.id));
        if cx.wants_json() {
            return cx.print_json(&json!({ "tab": tab.id, "nodes": nodes }));
        }
        cx.println(format_args!("{} Refreshed\n  AX Nodes: {nodes}", cx.paint(Style::Green, "✓")))
    }
}
