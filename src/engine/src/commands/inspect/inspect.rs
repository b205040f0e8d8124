use crate::commands::prelude::*;

/// Not available: Chrome lets no extension open DevTools
#[derive(Parser)]
#[command(name = "inspect")]
pub struct Inspect;

impl Command for Inspect {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["inspect --help"];

    async fn run(self, _: &mut Context<'_>) -> Result<()> {
        fail!(
            "Chrome lets no extension open DevTools; press F12 in the tab (domshell works beside it), or use \
             `console`, `errors`, `network requests` and `get styles`"
        )
    }
}
