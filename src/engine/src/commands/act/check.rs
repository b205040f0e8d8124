use crate::act;
use crate::commands::prelude::*;

/// Tick a checkbox or radio button, turn a switch on or choose a tab
#[derive(Parser)]
#[command(name = "check")]
pub struct Check {
    /// The controls or their labels
    #[arg(required = true, value_name = "TARGET")]
    targets: Vec<String>,
}

impl Command for Check {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Tick);
    const EXAMPLES: &[&str] = &["check 'Gift wrap'", "check **/*_chk"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.resolver().remember_all(&self.targets).await;
        for word in &self.targets {
            act::on(cx, word, "Checked", async |action, target| action.set_checked(target, true).await).await?;
        }
        Ok(())
    }
}
