use crate::commands::prelude::*;

/// List the variables
#[derive(Parser)]
#[command(name = "env")]
pub struct Env {}

impl Command for Env {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["env"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.shell.variables().try_for_each(|(name, value)| cx.println(format_args!("{name}={value}")))
    }
}
