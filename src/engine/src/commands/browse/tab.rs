use std::time::Duration;

use clap::Subcommand;
use domshell_browser::TabId;
use domshell_tree::SharedSort;

use super::close::{close_tabs, tab_named};
use super::force::Force;
use super::{arrival, listing};
use crate::commands::prelude::*;
use crate::fs::Entry;

const POPUP_PATIENCE_MS: f64 = 5000.0;
const RECHECK: Duration = Duration::from_millis(50);

/// List, enter, open or close tabs by short id (t1, t2…) or label
#[derive(Parser)]
#[command(name = "tab", args_conflicts_with_subcommands = true)]
pub struct Tab {
    /// The tab to enter; with none, list them
    tab: Option<String>,
    /// Enter the newest tab or window that this page has opened
    #[arg(long, conflicts_with_all = ["tab", "opener"])]
    popup: bool,
    /// Enter the tab that opened this one, which may have closed
    #[arg(long, conflicts_with = "tab")]
    opener: bool,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// List the tabs with their short ids and labels
    List,
    /// Open a tab and enter it
    New {
        /// A name that works wherever a tab's id does
        #[arg(long)]
        label: Option<String>,
        url: Option<String>,
    },
    /// Close tabs, or the current one
    Close {
        tabs: Vec<String>,
        #[command(flatten)]
        force: Force,
    },
}

impl Command for Tab {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["tab", "tab new --label docs && tab docs && tab close docs"];
    const SUBJECT: Subject = Subject::Found;
    const GUARDS_WHAT_FOLLOWS: bool = true;

    fn needs(&self) -> Needs {
        match self.action {
            Some(Action::New { .. }) => Needs::NAVIGATE,
            Some(Action::Close { .. }) => Needs::WRITE,
            Some(Action::List) | None => Self::NEEDS,
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        give_short_ids(cx).await?;
        match (self.action, self.tab) {
            (Some(Action::New { label, url }), _) => open(cx, label, url).await,
            (Some(Action::Close { tabs, force }), _) => close_tabs(cx, &tabs, force).await,
            (None, Some(word)) => enter(cx, &word).await,
            _ if self.popup => enter_popup(cx).await,
            _ if self.opener => {
                let Some(opener) = cx.opener_of(cx.here().await?) else {
                    fail!("no page is known to have opened this tab")
                };
                enter_id(cx, opener).await
            }
            _ => listing::list(cx, &Entry::Tabs).await,
        }
    }
}

pub fn is_short_id(word: &str) -> bool {
    word.strip_prefix('t').is_some_and(|number| number.parse::<u64>().is_ok())
}

/// In the order in which the tabs were made.
async fn give_short_ids(cx: &Context<'_>) -> Result<()> {
    let mut tabs: Vec<_> = cx.tabs().await?.iter().map(|tab| tab.id).collect();
    tabs.shared_sort();
    let lane = cx.lane();
    tabs.retain(|tab| !lane.state().labels.iter().any(|(label, id)| id == tab && is_short_id(label)));
    for tab in tabs {
        lane.label_tab(format!("t{}", lane.next_short_id()), tab);
    }
    Ok(())
}

async fn enter(cx: &Context<'_>, word: &str) -> Result<()> {
    if word.parse::<u8>().is_ok() {
        return Err(Error::Usage(format!(
            "tabs are not chosen by position; did you mean t{word}? `tab` lists the ids"
        )));
    }
    enter_id(cx, tab_named(cx, word).await?).await
}

/// A popup is born blank, and may be on its way.
async fn enter_popup(cx: &Context<'_>) -> Result<()> {
    let (opener, give_up) = (cx.here().await?, cx.clock().now() + POPUP_PATIENCE_MS);
    loop {
        let (popup, is_late) = (cx.popups_of(opener).pop(), cx.clock().now() > give_up);
        match popup {
            Some(id)
                if is_late
                    || cx.listed_tab(id).await.is_ok_and(|it| it.pending_url.is_none() && !it.url.is_empty()) =>
            {
                return enter_id(cx, id).await;
            }
            None if is_late => fail!("this page has no popup open; `tabs` lists the tabs"),
            _ => cx.clock().sleep(RECHECK).await,
        }
    }
}

async fn enter_id(cx: &Context<'_>, id: TabId) -> Result<()> {
    let tab = cx.tab(id).await?;
    cx.change_position(|position| position.enter(tab.id));
    arrival::report_entry(cx, &tab).await
}

async fn open(cx: &Context<'_>, label: Option<String>, url: Option<String>) -> Result<()> {
    if let Some(label) = &label {
        let is_word = label.starts_with(char::is_alphabetic)
            && label.chars().all(|char| char.is_alphanumeric() || "_-".contains(char));
        if !is_word || is_short_id(label) || ["new", "close", "list"].contains(&label.as_str()) {
            return Err(Error::Usage("a label is a word such as docs, and not an id or a subcommand of `tab`".into()));
        }
        if cx.lane().state().labels.contains_key(label) {
            fail!("the label {label} is taken; enter that tab with `tab {label}`, or choose another");
        }
    }
    let url = arrival::address(cx, url.as_deref()).await?;
    let (tab, arrival) = cx.open_tab(url.as_ref()).await?;
    if let Some(label) = label {
        cx.lane().label_tab(label, tab.id);
    }
    give_short_ids(cx).await?;
    let short_id = cx
        .lane()
        .state()
        .labels
        .iter()
        .find(|(label, id)| **id == tab.id && is_short_id(label))
        .map(|(label, _)| label.clone());
    arrival::report(cx, &tab, &arrival, &format!("Opened new tab {}", short_id.unwrap_or_default())).await
}
