use super::arrival;
use crate::commands::prelude::*;

/// Enter the tab that the user is looking at
#[derive(Parser)]
#[command(name = "here")]
pub struct Here;

impl Command for Here {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["here"];
    const GUARDS_WHAT_FOLLOWS: bool = true;

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let tab = cx.tab(cx.focused_tab().await?).await?;
        cx.change_position(|position| position.enter(tab.id));
        arrival::report_entry(cx, &tab).await
    }
}
