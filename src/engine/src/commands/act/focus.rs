use crate::act;
use crate::commands::prelude::*;

/// Give an element the keyboard's focus
#[derive(Parser)]
#[command(name = "focus")]
pub struct Focus {
    /// Its words, or a path, name, ref, css=SELECTOR or text=WORDS
    target: String,
}

impl Command for Focus {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["focus name_input"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        act::on(cx, &self.target, "Focused", async |action, target| action.focus(target).await).await
    }
}
