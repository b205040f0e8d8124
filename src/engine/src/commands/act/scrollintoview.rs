use crate::act::{self, box_in_view};
use crate::commands::prelude::*;

/// Scroll an element to the middle of the screen
#[derive(Parser)]
#[command(name = "scrollintoview", visible_alias = "scrollinto")]
pub struct ScrollIntoView {
    /// Its words, or a path, name, ref, css=SELECTOR or text=WORDS
    pub(super) target: String,
}

impl Command for ScrollIntoView {
    const NEEDS: Needs = Needs::NAVIGATE;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["scrollintoview see_also_heading"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        act::on(cx, &self.target, "Scrolled to", async |action, target| {
            action.will_act();
            action.mark_verified(true);
            box_in_view(target, true).await.map(drop)
        })
        .await
    }
}
