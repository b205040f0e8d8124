mod listing;

use std::time::Duration;

use clap::{Args, Subcommand};

use self::listing::{Filters, list_requests, may_see_secrets, show_request};
use super::saving::save_capture;
use super::settings;
use crate::commands::prelude::*;
use domshell_filters::wording::{clipped, counted};
use domshell_inspect::Content;
use domshell_inspect::route::{Action as Outcome, Route, UrlPattern};
use domshell_inspect::rules::Effect;
use domshell_inspect::{har, setup};

/// Chrome's resource types, in lower case.
const TYPES: [&str; 15] = [
    "document",
    "stylesheet",
    "script",
    "image",
    "font",
    "media",
    "xhr",
    "fetch",
    "eventsource",
    "websocket",
    "manifest",
    "texttrack",
    "ping",
    "preflight",
    "other",
];

/// List, save, block or answer the page's requests
#[derive(Parser)]
#[command(name = "network", disable_help_subcommand = true, arg_required_else_help = false)]
pub struct Network {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// List this tab's requests: id, method, status, type, address; the JSON has their headers too
    Requests(Filters),
    /// Show one request with its headers and bodies
    Request {
        /// From `network requests`
        id: u64,
        /// Print only the body of the answer
        #[arg(long, conflicts_with = "json")]
        body: bool,
    },
    /// Record the requests of all the lane's tabs to a HAR file
    #[command(subcommand)]
    Har(Har),
    /// Block or answer requests in the lane's tabs; with no pattern, list the routes
    Route(RouteOptions),
    /// Remove the routes with this pattern, or all
    Unroute { pattern: Option<String> },
}

#[derive(Subcommand)]
enum Har {
    /// Begin
    Start,
    /// End and save
    Stop {
        /// A temporary file if none
        path: Option<String>,
    },
}

#[derive(Args)]
struct RouteOptions {
    /// A part of the address, or a glob in quotes such as '**/api/*'. The newest route that matches wins
    pattern: Option<String>,
    /// Fail the request
    #[arg(long, requires = "pattern", conflicts_with_all = ["body", "status", "content_type"])]
    abort: bool,
    /// Answer with this text
    #[arg(long, requires = "pattern", allow_hyphen_values = true)]
    body: Option<String>,
    /// Answer with this status [default: 200]
    #[arg(long, requires = "pattern", value_parser = clap::value_parser!(u16).range(200..600))]
    status: Option<u16>,
    /// The answer's type, where the body does not show it
    #[arg(long, requires = "pattern", value_name = "MIME")]
    content_type: Option<String>,
    /// Only requests of these types
    #[arg(long, visible_alias = "type", requires = "pattern", value_name = "TYPES", value_delimiter = ',')]
    #[arg(value_parser = TYPES, ignore_case = true)]
    resource_type: Vec<String>,
}

impl Command for Network {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &[
        "network requests --type document --json | jq '.requests[].url'",
        r#"network route '**/api/teas' --body '{"teas": []}' && network unroute"#,
        "network har start && reload && network har stop load.har",
    ];

    fn needs(&self) -> Needs {
        match &self.action {
            Action::Requests(Filters { clear: true, .. }) => Needs::WRITE,
            Action::Requests(_) | Action::Request { .. } | Action::Route(RouteOptions { pattern: None, .. }) => {
                Self::NEEDS
            }
            // A made-up answer can be code.
            Action::Route(RouteOptions { body: Some(_), .. }) => Needs::SCRIPT,
            Action::Har(_) | Action::Route(_) | Action::Unroute { .. } => Needs::WRITE,
        }
    }

    fn deadline(&self) -> Option<Duration> {
        Some(Duration::from_secs(if matches!(self.action, Action::Har(_)) { 120 } else { 30 }))
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.action {
            Action::Requests(filters) => list_requests(cx, filters).await,
            Action::Request { id, body } => show_request(cx, id, body).await,
            Action::Har(Har::Start) if har::is_recording(cx.inspector(), &cx.lane()) => {
                fail!("this lane is recording already; `network har stop PATH` saves it")
            }
            Action::Har(Har::Start) => {
                setup::add(cx.inspector(), cx, setup::own_tab(cx).await?.as_ref(), vec![Effect::Har]).await?;
                settings::confirm(cx, "Recording; `network har stop PATH` saves it")
            }
            Action::Har(Har::Stop { path }) => save_har(cx, path).await,
            Action::Route(options) => route(cx, options).await,
            Action::Unroute { pattern } => unroute(cx, pattern).await,
        }
    }
}

async fn route(cx: &Context<'_>, options: RouteOptions) -> Result<()> {
    let RouteOptions { pattern, abort, body, status, content_type, resource_type } = options;
    let Some(pattern) = pattern else { return settings::list(cx, |effect| matches!(effect, Effect::Route(_))) };
    let types: Vec<_> = resource_type.iter().map(|name| name.to_lowercase()).collect();
    if types.iter().any(|name| name == "websocket") {
        return Err(Error::Usage("Chrome pauses no WebSocket; replace `WebSocket` with `addinitscript`".into()));
    }
    if content_type.as_ref().is_some_and(|mime| mime.contains(char::is_control)) {
        return Err(Error::Usage("--content-type takes one line, such as text/csv".into()));
    }
    let action = match (body, status, content_type) {
        _ if abort => Outcome::Abort,
        (None, None, None) => Outcome::Continue,
        (body, status, content_type) => {
            Outcome::Answer { status: status.unwrap_or(200), content_type, body: body.unwrap_or_default() }
        }
    };
    let route = Route { pattern: UrlPattern::parse(&pattern)?, types, action };
    settings::add(cx, setup::own_tab(cx).await?, Effect::Route(route)).await
}

async fn unroute(cx: &Context<'_>, pattern: Option<String>) -> Result<()> {
    let is_it = |effect: &Effect| matches!(effect, Effect::Route(route) if pattern.as_ref().is_none_or(|typed| *typed == route.pattern.typed));
    match (setup::remove(cx.inspector(), &cx.lane(), is_it).await?, &pattern) {
        (0, Some(typed)) => fail!("no route has the pattern '{}'; `network route` lists them", clipped(typed, 200)),
        (count, _) => settings::confirm(cx, &format!("Removed {}", counted(count, "route"))),
    }
}

async fn save_har(cx: &Context<'_>, path: Option<String>) -> Result<()> {
    let (lane, sites, unmasked) = (cx.lane(), cx.sites(), may_see_secrets(cx).await);
    let mut content = None;
    if setup::remove(cx.inspector(), &lane, |effect| matches!(effect, Effect::Har)).await? > 0 {
        let (mut requests, is_full) = har::take(cx.inspector(), cx).await;
        if is_full {
            cx.warn(format_args!("Only the first {} requests were kept", har::MAX_ENTRIES));
        }
        requests.iter_mut().for_each(|request| request.withhold(&cx.session.redactor, &sites, unmasked));
        content = Some(Content::Text(har::document(&requests).to_string()));
    }
    save_capture(cx, "network har", "requests.har", path, content).await
}
