use domshell_browser::{Step, parse_address};
use domshell_session::Mandate;
use domshell_session::policy::is_blank;
use domshell_session::reach::TabToLeave;

use super::arrival;
use super::force::Force;
use super::page_options::PageOptions;
use crate::commands::prelude::*;
use crate::fs::bookmarks;

/// Load a page in the current tab
#[derive(Parser)]
#[command(name = "navigate", visible_alias = "goto")]
pub struct Navigate {
    /// https:// may be left out; /path, ./path, ?query and #fragment start from the current page
    url: String,
    #[command(flatten)]
    options: PageOptions,
    #[command(flatten)]
    force: Force,
}

impl Command for Navigate {
    const NEEDS: Needs = Needs::NAVIGATE;
    const TAKES_SECRETS: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["navigate ./example.html?page=2", "navigate about:blank"];

    fn needs(&self) -> Needs {
        self.options.needs()
    }

    fn secrets(&self) -> Vec<String> {
        self.options.secrets()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let url = if self.url.starts_with(['/', '.', '?', '#']) {
            // Only its address is wanted, so the page is not got ready to be acted on.
            let base = parse_address(cx.under(Mandate::default()).current_tab().await?.info().await?.address())?;
            base.join(&self.url).map_err(|_| Error::Usage("the current page has no address to start from".into()))?
        } else {
            parse_address(&bookmarks::address_of(cx, &self.url).await?)?
        };
        let url = cx.loadable(cx.unmasked(url).await?).await?;
        let tab = tab_to_use(cx, self.force).await?;
        self.options.apply(cx, tab.as_ref(), Some(&url)).await?;
        if let Some(tab) = tab {
            let _forced = self.force.on(&tab);
            cx.prepare_tab(&tab, Some(&url)).await?;
            return arrival::go_in(cx, tab.id, Step::To(&url), self.force, "Navigated").await;
        }
        let (tab, arrival) = cx.open_tab(Some(&url)).await?;
        cx.job.iter().for_each(|job| job.reuse(tab.id));
        arrival::report(cx, &tab, &arrival, "Opened new tab").await
    }
}

/// Only a tab that was entered or is blank: never the page that the user happens to be looking at, or another job's.
async fn tab_to_use(cx: &Context<'_>, force: Force) -> Result<Option<TabToLeave>> {
    if let Some(job) = cx.job.as_ref().filter(|job| !cx.position().page().is_some_and(|tab| job.has(tab))) {
        let Some(tab) = job.reused() else { return Ok(None) };
        return Ok(cx.tab_to_leave(tab).await.ok());
    }
    let Ok(info) = async { cx.listed_tab(cx.here().await?).await }.await else { return Ok(None) };
    let is_entered = cx.position().page().is_some() || cx.lane().is_group() || is_blank(info.address());
    if !is_entered || !force.is_given() && cx.is_anothers_page(info.id).await {
        return Ok(None);
    }
    if is_blank(info.address()) && !cx.lane().is_group() {
        cx.take_if_blank(info.id).await?;
    }
    cx.tab_to_leave(info.id).await.map(Some)
}
