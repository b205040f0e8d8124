//! For the commands that take an address, and load it anew before they look.

use domshell_browser::{Arrival, Step};
use domshell_session::reach::Tab;

use crate::commands::browse::force::{Force, tell_dropped_work};
use crate::commands::prelude::*;

/// The debugger comes first, since only with it does a tab in the background paint.
pub async fn load(cx: &Context<'_>, command: &str, typed: &str, force: Force) -> Result<Tab> {
    let url = cx.address_to_load(typed).await?;
    let tab = match cx.position().page() {
        Some(page) if force.is_given() || !cx.is_anothers_page(page).await => cx.tab_to_leave(page).await?,
        _ => cx.open_tab(None).await?.0,
    };
    let _forced = force.on(&tab);
    cx.prepare_tab(&tab, Some(&url)).await?;
    drop(tab.attach().await);
    let is_there = tab.info().await?.url == url.as_str();
    let arrival = tab.go(if is_there { Step::Reload } else { Step::To(&url) }).await?;
    cx.change_position(|position| position.enter(tab.id));
    tell_dropped_work(cx, &tab)?;
    match (arrival, tab.http_error().await) {
        (Arrival::Failed(code), _) => fail!("the page did not load: {code}"),
        (Arrival::Stayed, _) => fail!("no page came: the address gave a download or an empty answer"),
        (_, Some(status)) => fail!("the server answered HTTP {status}; `{command}` alone looks at its error page"),
        _ => cx.tab(tab.id).await,
    }
}
