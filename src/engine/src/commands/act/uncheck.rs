use crate::act;
use crate::commands::prelude::*;

/// Clear a checkbox or switch
#[derive(Parser)]
#[command(name = "uncheck")]
pub struct Uncheck {
    /// The controls or their labels
    #[arg(required = true, value_name = "TARGET")]
    targets: Vec<String>,
}

impl Command for Uncheck {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Tick);
    const EXAMPLES: &[&str] = &["uncheck newsletter_chk"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.resolver().remember_all(&self.targets).await;
        for word in &self.targets {
            act::on(cx, word, "Unchecked", async |action, target| action.set_checked(target, false).await).await?;
        }
        Ok(())
    }
}
