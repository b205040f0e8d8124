use std::time::Duration;

use domshell_filters::echo;

use crate::commands::prelude::*;

/// Print words
#[derive(Parser)]
#[command(name = "echo")]
pub struct Echo {
    /// After -n (no line break at the end) or -e (read escapes such as \n)
    words: Vec<String>,
}

impl Command for Echo {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["echo hello", r"echo -e 'a\tb'"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.print(&echo::text(&self.words))
    }
}
