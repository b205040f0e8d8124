use domshell_session::style::CLEAR_SCREEN;

use crate::commands::prelude::*;

/// Wipe the terminal
#[derive(Parser)]
#[command(name = "clear")]
pub struct Clear;

impl Command for Clear {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["clear"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        if cx.shows_color() { cx.print(&CLEAR_SCREEN.to_string()) } else { Ok(()) }
    }
}
