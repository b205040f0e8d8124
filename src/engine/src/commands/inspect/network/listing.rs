//! Shows a tab's requests.

use std::ops::RangeInclusive;

use clap::Args;
use serde_json::json;

use super::TYPES;
use crate::commands::inspect::settings::confirm;
use crate::commands::prelude::*;
use domshell_browser::devtools::{Body, Headers};
use domshell_filters::wording::{clipped, counted};
use domshell_inspect::requests::{self, Exchange, Listing, MAX_REQUESTS};
use domshell_inspect::route::UrlPattern;

/// Past this many characters a body is left to `--body`.
const SHOWN_BODY: usize = 4000;

#[derive(Args)]
pub struct Filters {
    /// A part of the address, or a glob in quotes
    #[arg(long, value_name = "PATTERN")]
    filter: Option<String>,
    /// Only these types
    #[arg(long = "type", alias = "resource-type", value_delimiter = ',', value_parser = TYPES, ignore_case = true)]
    types: Vec<String>,
    /// Only this method
    #[arg(long)]
    method: Option<String>,
    /// Such as 404, 2xx or 400-499
    #[arg(long, value_parser = status_range)]
    status: Option<RangeInclusive<u64>>,
    /// Only those that got no answer, or a status from 400
    #[arg(long)]
    failed: bool,
    /// Forget the requests so far
    #[arg(long, conflicts_with_all = ["filter", "types", "method", "status", "failed"])]
    pub clear: bool,
}

pub async fn may_see_secrets(cx: &Context<'_>) -> bool {
    cx.may_see_secrets("network (with cookies and passwords)").await
}

pub async fn list_requests(cx: &Context<'_>, filters: Filters) -> Result<()> {
    let (tab, sites) = (cx.current_tab().await?, cx.sites());
    if filters.clear {
        requests::clear(cx.inspector(), &tab).await;
        return confirm(cx, "Cleared the requests");
    }
    let pattern = filters.filter.as_deref().map(UrlPattern::parse).transpose()?;
    let Listing { requests: mut all, is_full, refusal } = requests::list(cx.inspector(), &tab, &sites).await;
    if is_full {
        cx.warn(format_args!("Only the last {MAX_REQUESTS} requests are kept"));
    }
    // Before filtering, which could otherwise spell out a secret.
    let unmasked = may_see_secrets(cx).await;
    all.iter_mut().for_each(|request| request.withhold(&cx.session.redactor, &sites, unmasked));
    all.retain(|request| pattern.as_ref().is_none_or(|pattern| pattern.matches(&request.url)));
    match (all.iter().filter(|request| !request.recorded).count(), refusal) {
        (_, Some(reason)) => cx.warn(format_args!("Only the page's own timing is known: {reason}")),
        (0, None) => {}
        (count, None) => cx.warn(format_args!(
            "{} came before recording began: no headers, bodies or frames, and ? where unknown. It is on now, so \
             `reload` shows all",
            counted(count, "request")
        )),
    }
    all.retain(|request| filters.pass(request));
    if cx.wants_json() {
        return cx.print_json(&json!({ "requests": all }));
    }
    if all.is_empty() {
        cx.warn("No requests");
    }
    all.iter().try_for_each(|request| cx.println(line(request, 300)))
}

pub async fn show_request(cx: &Context<'_>, id: u64, only_body: bool) -> Result<()> {
    let (tab, sites) = (cx.current_tab().await?, cx.sites());
    let found =
        requests::list(cx.inspector(), &tab, &sites).await.requests.into_iter().find(|request| request.id == id);
    let Some(mut request) = found else { fail!("this tab has no request {id}; `network requests` lists them") };
    // The page may have asked another site, with that site's cookies.
    if request.url.starts_with("http") {
        cx.reach(&request.url).await?;
    }
    let absence = match &request {
        Exchange { recorded: false, .. } => "it came before recording began; `reload` records it with its headers",
        Exchange { error: Some(_), .. } => "the request failed",
        Exchange { duration: None, .. } => "it has not ended yet",
        _ if request.is_redirect() => "it is a redirect",
        _ if request.kind == "document" && !cx.grant().write => {
            "a page's source has hidden fields; it needs --allow-write"
        }
        _ => {
            request.response_body = request.fetch_body(cx.inspector(), &tab).await.ok();
            "Chrome no longer has it; `network har start` keeps bodies when pages are left"
        }
    };
    request.withhold(&cx.session.redactor, &cx.sites(), may_see_secrets(cx).await);
    let body = request.response_body.take();
    if only_body {
        return body.map_or_else(|| fail!("there is no body: {absence}"), |body| cx.print(&body.body));
    }
    if cx.wants_json() {
        let mut whole = json!(request);
        whole["base64Encoded"] = body.as_ref().is_some_and(|body| body.base64_encoded).into();
        whole["responseBody"] = body.map(|body| body.body).into();
        return cx.print_json(&whole);
    }
    cx.println(line(&request, 8000))?;
    print_headers(cx, '>', &request.request_headers)?;
    request.request_body.iter().try_for_each(|body| cx.println(format_args!("\n{body}\n")))?;
    print_headers(cx, '<', &request.response_headers)?;
    cx.println(match body {
        None => format!("(no body: {absence})"),
        Some(Body { base64_encoded: true, .. }) => "(not text; --body prints it in base64)".into(),
        Some(Body { body, .. }) => match body.split_at_checked(body.floor_char_boundary(SHOWN_BODY)) {
            Some((start, rest)) if !rest.is_empty() => {
                format!("\n{start}\n({} more bytes; --body prints all)", rest.len())
            }
            _ => format!("\n{body}"),
        },
    })
}

impl Filters {
    fn pass(&self, request: &Exchange) -> bool {
        let same = |one: &String, other: &String| one.eq_ignore_ascii_case(other);
        (self.types.is_empty() || self.types.iter().any(|wanted| same(wanted, &request.kind)))
            && self
                .method
                .as_ref()
                .is_none_or(|wanted| request.method.as_ref().is_some_and(|method| same(wanted, method)))
            && self.status.as_ref().is_none_or(|range| request.status.is_some_and(|status| range.contains(&status)))
            && (!self.failed || request.error.is_some() || request.status >= Some(400))
    }
}

fn line(request: &Exchange, limit: usize) -> String {
    let status = match request {
        Exchange { status: Some(status), .. } => &status.to_string(),
        Exchange { error: Some(_), .. } => "failed",
        Exchange { recorded: true, .. } => "pending",
        _ => "?",
    };
    let (method, url) = (request.method.as_deref().unwrap_or("?"), clipped(&request.url, limit));
    let error = request.error.as_ref().map(|error| format!(" ({error})")).unwrap_or_default();
    format!("{} {method} {status} {} {url}{error}", request.id, request.kind)
}

fn print_headers(cx: &Context<'_>, direction: char, headers: &Headers) -> Result<()> {
    headers.iter().try_for_each(|(name, all)| {
        all.as_str()
            .unwrap_or_default()
            .split('\n')
            .try_for_each(|value| cx.println(format_args!("{direction} {name}: {value}")))
    })
}

fn status_range(typed: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (low, high) = typed.split_once('-').unwrap_or((typed, typed));
    let bound =
        |text: &str, digit| text.replace(['x', 'X'], digit).parse().ok().filter(|code| (100..1000).contains(code));
    bound(low, "0").zip(bound(high, "9")).map(|(low, high)| low..=high).ok_or("give one such as 404, 2xx or 400-499")
}
