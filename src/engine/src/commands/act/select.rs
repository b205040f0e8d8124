use crate::act;
use crate::commands::prelude::*;

/// Choose options of any drop-down, list or group of radio buttons
#[derive(Parser)]
#[command(name = "select")]
pub struct Select {
    /// The list, its label or its caption
    target: String,
    /// Each option's value, or its words in any letter case
    #[arg(required = true, value_name = "OPTION")]
    values: Vec<String>,
}

impl Command for Select {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Choice);
    const EXAMPLES: &[&str] = &["select Tea Oolong"];

    fn respell(args: Vec<String>) -> Vec<String> {
        super::text_after(1, args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        act::on(cx, &self.target, "Selected", async |action, list| action.select(list, &self.values).await).await
    }
}
