use crate::commands::prelude::*;

/// Print the current directory
#[derive(Parser)]
#[command(name = "pwd")]
pub struct Pwd;

impl Command for Pwd {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["pwd"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        // Looking for the directory brings its path up to date; a page that cannot be read keeps the last one.
        drop(cx.resolver().cwd().await);
        cx.println(cx.position().cwd)
    }
}
