use domshell_inspect::console::Stream;

use super::messages::MessageOptions;
use crate::commands::prelude::*;

/// Show the uncaught errors and rejected promises in this tab
#[derive(Parser)]
#[command(name = "errors")]
pub struct Errors {
    #[command(flatten)]
    options: MessageOptions,
}

impl Command for Errors {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["errors", "errors --clear"];

    fn needs(&self) -> Needs {
        self.options.needs()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.options.run(cx, Stream::Errors).await
    }
}
