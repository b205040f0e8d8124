use crate::act;
use crate::commands::prelude::*;
use domshell_tree::pick;

/// Drag one element onto another
#[derive(Parser)]
#[command(name = "drag")]
pub struct Drag {
    /// What to pick up
    source: String,
    /// Where to drop it. A column's title stands for the list under it
    destination: String,
}

impl Command for Drag {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["drag sample_btn basket"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.resolver_for(Use::Look).target(&self.destination).await?;
        act::on(cx, &self.source, "Dragged", async |action, source| {
            let destination = action.cx.resolver_for(Use::Look).target(&self.destination).await?;
            let area = destination.dom().and_then(|title| pick::area_under(&destination.page.tree, title));
            action.drag(source, &area.map_or(destination.clone(), |area| destination.at_element(area.element()))).await
        })
        .await
    }
}
