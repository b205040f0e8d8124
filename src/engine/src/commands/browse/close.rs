use domshell_browser::TabId;
use domshell_filters::wording::quoted;
use domshell_session::oversight::Place;
use domshell_session::style::Style;

use super::force::{Force, tell_dropped_work};
use crate::commands::prelude::*;
use crate::fs::Entry;

/// Close tabs
#[derive(Parser)]
#[command(name = "close")]
pub struct Close {
    /// Ids, labels or paths; the current tab if none
    tabs: Vec<String>,
    #[command(flatten)]
    force: Force,
}

impl Command for Close {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["open && close"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        close_tabs(cx, &self.tabs, self.force).await
    }
}

pub async fn close_tabs(cx: &Context<'_>, words: &[String], force: Force) -> Result<()> {
    let (mut ids, page_before) = (Vec::new(), cx.position().page());
    for word in words {
        ids.push(tab_named(cx, word).await?);
    }
    if ids.is_empty() {
        // Never the tab that the user merely has in front of them.
        let own = if cx.lane().is_group() { Some(cx.here().await?) } else { cx.position().page() };
        ids.push(own.ok_or_else(|| Error::Usage("no tab is entered; give an id from `tabs`".into()))?);
    }
    let (mut tabs, mut places) = (Vec::new(), Vec::new());
    for id in ids {
        let tab = cx.tab_to_leave(id).await?;
        // A tab that is named is meant, whoever works in it.
        if words.is_empty() {
            force.check_unused(cx, &tab)?;
        }
        places.push(Place::tab(&tab.info().await?));
        tabs.push(tab);
    }
    cx.confirm(places).await?;
    for closing in tabs {
        let (id, _forced) = (closing.id, force.on(&closing));
        closing.close().await?;
        cx.leave_closed_tabs(id).await?;
        cx.println(format_args!("{} Closed tab {id}", cx.paint(Style::Green, "✓")))?;
        tell_dropped_work(cx, &closing)?;
    }
    if let Some(now) = cx.position().page().filter(|now| Some(*now) != page_before && cx.io.stdout.is_sink()) {
        let title = cx.shown_page_title().await?;
        cx.warn(format_args!("Commands now act on tab {now}, {}", quoted(&title, 60)));
    }
    Ok(())
}

/// A tab by its path, or by any name that it has in `~/tabs`.
pub async fn tab_named(cx: &Context<'_>, word: &str) -> Result<TabId> {
    let is_path = word.starts_with(['~', '%', '@', '.', '/']) || word.starts_with("tabs/");
    match cx.resolve(&if is_path { word.to_owned() } else { format!("~/tabs/{word}") }).await? {
        Entry::Tab { tab, .. } => Ok(tab),
        Entry::Element(target) if target.is_root() => Ok(target.tab.id),
        _ => fail!("{word} is not a tab; `tabs` lists them"),
    }
}
