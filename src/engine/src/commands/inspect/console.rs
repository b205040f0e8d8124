use domshell_inspect::console::Stream;

use super::messages::MessageOptions;
use crate::commands::prelude::*;

/// Show what the page and the browser have logged in this tab
#[derive(Parser)]
#[command(name = "console")]
pub struct Console {
    #[command(flatten)]
    options: MessageOptions,
}

impl Command for Console {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["console", "console --json | jq '.messages[].text'", "console --clear"];

    fn needs(&self) -> Needs {
        self.options.needs()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.options.run(cx, Stream::Console).await
    }
}
