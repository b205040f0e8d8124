use super::arrival;
use crate::commands::prelude::*;

/// Change the current directory
#[derive(Parser)]
#[command(name = "cd")]
pub struct Cd {
    /// A path or target; ~ if none, and - for the previous directory
    #[arg(default_value = "~", hide_default_value = true)]
    path: String,
}

impl Command for Cd {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["cd main", "cd ~/tabs", "cd %here%"];
    const GUARDS_WHAT_FOLLOWS: bool = true;

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let before = cx.position();
        let path = if self.path == "-" { before.previous.to_string() } else { self.path };
        let entry = cx.resolve(&path).await.map_err(|error| match error {
            Error::NotFound(message) => Error::NotFound(message.replacen("No such element", "No such directory", 1)),
            other => other,
        })?;
        let Some(dir) = entry.as_dir() else { fail!("{path}: Not a directory") };
        let entered = match dir.tab() {
            Some(tab) => Some(cx.tab(tab).await?).filter(|_| before.cwd.tab() != Some(tab)),
            None => None,
        };
        cx.change_position(|position| position.go(dir));
        match entered {
            // In a pipe or a substitution the news would be taken for data.
            Some(tab) if cx.io.stdout.is_sink() => arrival::report_entry(cx, &tab).await,
            _ => Ok(()),
        }
    }
}
