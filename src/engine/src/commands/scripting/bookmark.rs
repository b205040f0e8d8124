use domshell_session::Dir;
use domshell_session::shelf::BOOKMARKS;

use crate::commands::prelude::*;
use crate::fs::Ref;
use crate::fs::bookmarks::Mark;

/// Name a path, so that @NAME stands for it; with no name, list the bookmarks
///
/// Once its tab has closed, a bookmark is listed with its address, and `cd @NAME` opens that again.
#[derive(Parser)]
#[command(name = "bookmark", alias = "bookmarks")]
pub struct Bookmark {
    /// Remove the bookmark
    #[arg(short, long, requires = "name", conflicts_with = "path")]
    delete: bool,
    name: Option<String>,
    /// The current directory if none
    path: Option<String>,
}

impl Command for Bookmark {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["bookmark body main; ls @body; bookmark --delete body"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let Some(name) = self.name.as_deref().map(|name| name.trim_start_matches('@')) else { return list(cx).await };
        if self.delete {
            BOOKMARKS.delete(cx, name).await?;
            return cx.println(format_args!("✓ Deleted bookmark @{name}"));
        }
        if Ref::parse(&format!("@{name}")).is_some() {
            return Err(Error::Usage(format!("@{name} would be read as a ref; choose another name")));
        }
        let entry = cx.resolve(self.path.as_deref().unwrap_or(".")).await?;
        let (path, url) = match entry.as_dir() {
            // Not by way of its window, which the tab may leave.
            Some(Dir::Page { tab, inside, .. }) => {
                let url = cx.tab(tab).await?.info().await?.address().to_owned();
                (Dir::Page { tab, window: None, inside }.to_string(), Some(url))
            }
            _ => (entry.path(), None),
        };
        BOOKMARKS.save(cx, name, path.clone(), url).await?;
        cx.println(format_args!("✓ Saved bookmark @{name}: {path}"))
    }
}

async fn list(cx: &Context<'_>) -> Result<()> {
    let names = BOOKMARKS.names(cx).await?;
    if names.is_empty() {
        cx.warn("No bookmarks; `bookmark NAME` saves the current directory");
    }
    for name in names {
        let place = match Mark::of(cx, &BOOKMARKS.get(cx, &name).await?).await? {
            Mark::Open(path) => path.trim_end_matches('/').to_owned(),
            Mark::Closed { address, inside } if inside.is_empty() => format!("{} (closed)", cx.shown_address(&address)),
            Mark::Closed { address, inside } => format!("{} /{inside} (closed)", cx.shown_address(&address)),
            Mark::Lost => "(closed)".to_owned(),
        };
        cx.println(format_args!("@{name}  {place}"))?;
    }
    Ok(())
}
