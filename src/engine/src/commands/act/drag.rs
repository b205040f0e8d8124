use crate::act;
use crate::commands::prelude::*;

/// Drag one element onto another
#[derive(Parser)]
#[command(name = "drag")]
pub struct Drag {
    /// What to pick up
    source: String,
    /// Where to drop it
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
            action.drag(source, &destination).await
        })
        .await
    }
}
