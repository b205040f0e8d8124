use domshell_probe::Outline;

use crate::commands::prelude::*;

/// Outline an element for ten seconds, to show it to the user
#[derive(Parser)]
#[command(name = "highlight")]
pub struct Highlight {
    target: String,
}

impl Command for Highlight {
    const NEEDS: Needs = Needs::READ;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["highlight send_btn"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let target = cx.target(&self.target).await?;
        if !target.dom().is_some_and(|dom| dom.is_visible()) {
            fail!("{} is hidden, so there is nothing to outline", target.name());
        }
        target.tab.probe(target.frame(), &Outline { id: Some(target.element().id) }).await?;
        cx.println(format_args!("✓ Highlighted: {}", target.name()))
    }
}
