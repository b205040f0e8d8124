use domshell_shell::{Io, Writer};

use super::arrival;
use crate::commands::prelude::*;
use crate::fs::Resolver;
use crate::fs::bookmarks::{self, Mark};
use crate::interpreter::host;

/// For an application that has just loaded to draw the directory.
const DRAWING_MS: f64 = 3000.0;

/// Change the current directory
#[derive(Parser)]
#[command(name = "cd")]
pub struct Cd {
    /// A path or target; ~ if none, and - for the previous directory. A bookmark whose tab has closed is opened again,
    /// which takes the navigate tier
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
        if let Some((name, rest)) = bookmarks::split(&path)
            && let Mark::Closed { inside, .. } = Mark::named(cx, name).await?
        {
            return Box::pin(reopen(cx, name, &format!("{inside}/{rest}"))).await;
        }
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

/// By way of `open`, so that it passes the same checks.
async fn reopen(cx: &mut Context<'_>, name: &str, inside: &str) -> Result<()> {
    let (before, host) = (cx.position().cwd, host(cx));
    let stdout = if cx.io.stdout.is_sink() { cx.io.stdout.clone() } else { Writer::capture().0 };
    let io = Io { stdout, ..cx.io.clone() };
    Error::from_status(host.run(vec!["open".into(), format!("@{name}")], cx.shell, io).await)?;
    let resolver = Resolver { patient_until: cx.clock().now() + DRAWING_MS, ..cx.resolver() };
    let entry = resolver.entry(&format!("{}/{inside}", cx.position().cwd)).await?;
    let Some(dir) = entry.as_dir() else { fail!("@{name}: Not a directory") };
    cx.change_position(|position| {
        position.go(dir);
        position.previous = before;
    });
    Ok(())
}
