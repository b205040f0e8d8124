use domshell_browser::{SCRIPT_LIMIT, function_in, parse_address};
use serde_json::json;

use crate::act;
use crate::commands::prelude::*;

const PUSH_ROUTE: &str = include_str!("../../../../../extension/evaluated/pushRoute.js");

/// Change a single-page application's route without loading a page
#[derive(Parser)]
#[command(name = "pushstate")]
pub struct PushState {
    /// A path or an address on the same origin
    url: String,
}

impl Command for PushState {
    const NEEDS: Needs = Needs::NAVIGATE;
    const EXAMPLES: &[&str] = &["pushstate /orders"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let tab = cx.current_tab().await?;
        let current = parse_address(tab.info().await?.address())?;
        let Some(url) = current.join(&self.url).ok().filter(|url| url.origin() == current.origin()) else {
            fail!("a route stays on the page's own origin; `navigate` goes anywhere else");
        };
        let url = cx.unmasked(url).await?;
        let code = format!("({})({})", function_in(PUSH_ROUTE), json!(url[url::Position::BeforePath..]));
        let realm = cx.top_realm(&tab).await?;
        let push = async { realm.evaluate(&code, SCRIPT_LIMIT).await.map(drop) };
        act::perform(cx, &tab, "Pushed the route", push).await
    }
}
