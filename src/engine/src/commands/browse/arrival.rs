//! What the commands that reach a page say about it.

use std::time::Duration;

use domshell_browser::{Arrival, Step, TabId};
use domshell_filters::wording::clipped;
use domshell_session::reach::{Address, Landing, Tab, TabToLeave};
use domshell_session::style::Style;
use domshell_tree::view;
use serde_json::json;

use super::force::{Force, tell_dropped_work};
use crate::act::glance;
use crate::act::page_tool::{count_tools, tools_notice};
use crate::commands::prelude::*;
use crate::fs::bookmarks;

const REDRAW_LIMIT_MS: f64 = 600.0;
const RECHECK: Duration = Duration::from_millis(40);

/// The address for a new tab, which the client may load.
pub async fn address(cx: &Context<'_>, typed: Option<&str>) -> Result<Option<Address>> {
    let Some(typed) = typed else { return Ok(None) };
    cx.address_to_load(&bookmarks::address_of(cx, typed).await?).await.map(Some)
}

/// Moves the current tab, enters its root and reports.
pub async fn go(cx: &Context<'_>, step: Step<&Address>, force: Force, done: &str) -> Result<()> {
    go_in(cx, cx.here().await?, step, force, done).await
}

pub async fn go_in(cx: &Context<'_>, tab: TabId, step: Step<&Address>, force: Force, done: &str) -> Result<()> {
    let tab = cx.tab_to_leave(tab).await?;
    if matches!(step, Step::Reload | Step::Resend) {
        let info = tab.info().await?;
        if cx.sites().lacks_consent(info.address()) {
            cx.reach(info.address()).await?;
        }
    }
    force.check_unused(cx, &tab)?;
    let _forced = force.on(&tab);
    cx.mark_baseline(tab.id);
    cx.expect_download(Some(tab.id));
    let arrival = tab.go(step).await?;
    let is_route = |address: &Address| address.fragment().is_some_and(|route| route.starts_with(['/', '!']));
    if matches!(step, Step::Back | Step::Forward) || matches!(step, Step::To(address) if is_route(address)) {
        Box::pin(await_redraw(cx, &tab)).await;
    }
    let outcome = report(cx, &tab, &arrival, done).await;
    tell_dropped_work(cx, &tab)?;
    outcome
}

/// An application that stays in its document draws the other view a moment after the address has changed.
async fn await_redraw(cx: &Context<'_>, tab: &TabToLeave) -> Option<()> {
    let tab = cx.landing(tab).await.ok()?.page.ok()?;
    let (before, give_up) = (cx.page_before(&tab)?, cx.clock().now() + REDRAW_LIMIT_MS);
    while cx.clock().now() < give_up {
        let now = cx.read_page(&tab).await.ok()?;
        if !now.has_document_of(before.identity()) || !view::diff(&before.page.tree, &now.page.tree).is_empty() {
            break;
        }
        cx.clock().sleep(RECHECK).await;
    }
    Some(())
}

/// A page that did not load, or came with an error status, is a failure; the tab is entered all the same.
pub async fn report(cx: &Context<'_>, tab: &TabToLeave, arrival: &Arrival, done: &str) -> Result<()> {
    if *arrival == Arrival::Stayed {
        fail!("no page came: the address gave a download (see `downloads`) or an empty answer");
    }
    cx.change_position(|position| position.enter(tab.id));
    let Landing { info, page } = cx.landing(tab).await?;
    if let Arrival::Failed(code) = arrival {
        fail!("{} did not load: {}", clipped(info.address(), 200), explain(code));
    }
    let (root, (status, tools)) = match page {
        Ok(page) => {
            let root = cx.read_page(&page).await;
            let facts = futures::join!(tab.http_error(), async { count_tools(root.as_ref().ok()?).await });
            (root, facts)
        }
        Err(reason) => (Err(reason), (None, None)),
    };
    // The output of a line that runs beside others is its result, of which this is no part.
    if cx.job.is_some() {
        // An application draws nothing in the background by itself.
        if let Ok(root) = &root {
            root.tab.keep_drawing().await;
        }
        return status.map_or(Ok(()), |status| fail!("the server answered HTTP {status}"));
    }
    let size = root.as_ref().ok().map(|root| root.descendants().count());
    let own_title = root.as_ref().ok().filter(|root| !root.page.is_document).map(|root| root.page.tree.title());
    let title = &cx.redact(own_title.unwrap_or(&info.title));
    cx.chain.shorten();
    if cx.wants_json() {
        let mut facts = json!({ "tab": tab.id, "url": info.address(), "title": title, "nodes": size });
        tools.inspect(|count| facts["tools"] = json!(count));
        cx.print_json(&facts)?;
    } else {
        if status.is_none() {
            cx.println(format_args!("{} {done}", cx.paint(Style::Green, "✓")))?;
        }
        cx.println(format_args!("  URL:   {}\n  Title: {}", clipped(info.address(), 2000), clipped(title, 200)))?;
        match &root {
            Ok(_) => cx.println(format_args!("  AX Nodes: {}", size.unwrap_or_default()))?,
            Err(reason) => cx.println(format_args!("  Not readable: {reason}"))?,
        }
        tools.map_or(Ok(()), |count| cx.println(format_args!("  {}", tools_notice(count))))?;
        if *arrival == Arrival::StillLoading {
            cx.println("  Still loading; `wait --load load` waits for the rest")?;
        }
        root.iter().for_each(|root| glance::show_arrival(cx, root));
    }
    status.map_or(Ok(()), |status| fail!("the server answered HTTP {status}; `text` shows its error page"))
}

/// For entering a tab that has its page already.
pub async fn report_entry(cx: &Context<'_>, tab: &Tab) -> Result<()> {
    let info = cx.shown(tab.info().await?);
    if cx.wants_json() {
        return cx.print_json(&json!({ "tab": tab.id, "url": info.address(), "title": info.title }));
    }
    let (tick, url, title) = (cx.paint(Style::Green, "✓"), clipped(info.address(), 2000), clipped(&info.title, 200));
    cx.println(format_args!("{tick} Entered tab {}\n  URL:   {url}\n  Title: {title}", tab.id))
}

fn explain(code: &str) -> String {
    let cause = match code.trim_start_matches("net::ERR_") {
        "NAME_NOT_RESOLVED" => "no such host; check the spelling",
        "CONNECTION_REFUSED" => "nothing listens there; check the port and that the server runs",
        "BLOCKED_BY_CLIENT" => "blocked by --domains, the options page or another extension",
        "SSL_PROTOCOL_ERROR" => "the server does not speak https; try http://",
        "HTTP_RESPONSE_CODE_FAILURE" => "the server answered with an HTTP error status and no page",
        "CACHE_MISS" => "it was the answer to a form; `reload --resend` sends the form again",
        other if other.starts_with("CERT_") => "its certificate is not trusted",
        _ => return code.to_owned(),
    };
    format!("{cause} ({code})")
}
