use crate::act;
use crate::act::pointer::Click;
use crate::commands::prelude::*;

/// Double-click an element
#[derive(Parser)]
#[command(name = "dblclick")]
pub struct Dblclick {
    /// Its words, or a path, name, ref, css=SELECTOR or text=WORDS
    target: String,
}

impl Command for Dblclick {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["dblclick sample_btn"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        act::on(cx, &self.target, "Double-clicked", async |action, target| {
            action.press_button(target, Click { double: true, ..Click::default() }).await
        })
        .await
    }
}
