use crate::act::text::TextMode;
use crate::act::{self};
use crate::commands::prelude::*;

/// Replace the text of a field or editor, or set a date, time, colour or slider
#[derive(Parser)]
#[command(name = "fill")]
pub struct Fill {
    /// The field, its label or its caption
    target: String,
    /// '' empties the field
    #[arg(required = true)]
    text: Vec<String>,
}

impl Command for Fill {
    const NEEDS: Needs = Needs::WRITE;
    const TAKES_SECRETS: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Text);
    const EXAMPLES: &[&str] = &["fill Name 'Ada Lovelace'", "fill email_input ''"];

    fn secrets(&self) -> Vec<String> {
        self.text.clone()
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::text_after(1, args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let text = self.text.join(" ");
        act::on(cx, &self.target, "Filled", async |action, field| action.enter_text(field, &text, TextMode::Fill).await)
            .await
    }
}
