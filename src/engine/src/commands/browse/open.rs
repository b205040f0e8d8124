use super::arrival;
use super::page_options::PageOptions;
use crate::commands::prelude::*;

/// Open a page in a new tab and enter it
#[derive(Parser)]
#[command(name = "open")]
pub struct Open {
    /// https:// may be left out, and @NAME is a bookmark's address; with none the tab is blank
    url: Option<String>,
    #[command(flatten)]
    options: PageOptions,
}

impl Command for Open {
    const NEEDS: Needs = Needs::NAVIGATE;
    const TAKES_SECRETS: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["open $(get url)", "open"];

    fn needs(&self) -> Needs {
        self.options.needs()
    }

    fn secrets(&self) -> Vec<String> {
        self.options.secrets()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let url = arrival::address(cx, self.url.as_deref()).await?;
        self.options.apply(cx, None, url.as_ref()).await?;
        let (tab, arrival) = cx.open_tab(url.as_ref()).await?;
        arrival::report(cx, &tab, &arrival, "Opened new tab").await
    }
}
