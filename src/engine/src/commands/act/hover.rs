use crate::act;
use crate::commands::prelude::*;

/// Move the mouse over an element
#[derive(Parser)]
#[command(name = "hover")]
pub struct Hover {
    /// Its words, or a path, name, ref, css=SELECTOR or text=WORDS
    target: String,
}

impl Command for Hover {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["hover send_btn"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        act::on(cx, &self.target, "Hovered", async |action, target| action.hover(target).await).await
    }
}
