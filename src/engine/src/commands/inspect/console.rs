use super::messages::MessageOptions;
use crate::commands::prelude::*;
use crate::inspect::console::Stream;

/// Show what the page and the browser have logged in this tab
#[derive(Parser)]
#[command(name = "console")]
pub struct Console {
    #[command(flatten)]
    options: MessageOptions,
}

impl Command for Console {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["console", "console --json | jq '.messages[].text'", "console --clear"];

    fn needs(&self) -> Needs {
        self.options.needs()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.options.run(cx, Stream::Console).await
    }
}
