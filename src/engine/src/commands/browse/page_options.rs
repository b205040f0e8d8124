//! The options of `open` and `navigate` that prepare a page before it loads.

use std::collections::BTreeMap;

use clap::{Args, ValueEnum};
use domshell_filters::wording::clipped;
use domshell_inspect::rules::{Effect, Origin};
use domshell_inspect::setup::{self, OwnTab};
use domshell_session::files::FilePath;
use domshell_session::oversight::Place;
use domshell_session::reach::{Address, TabToLeave};
use serde_json::Value;

use crate::commands::prelude::*;

/// Chrome works these out itself, and fails a request that is given one.
const FIXED_HEADERS: [&str; 9] = [
    "host",
    "content-length",
    "connection",
    "keep-alive",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
    "set-cookie",
];

#[derive(Args)]
pub struct PageOptions {
    /// Send these with the lane's requests to this address's origin, as in '{"X-Key": "v"}'
    #[arg(long, value_name = "JSON")]
    headers: Option<String>,
    /// Run this file first in every page that the lane loads; may be repeated
    #[arg(long, value_name = "PATH")]
    init_script: Vec<String>,
    /// Add a built-in init script to the lane
    #[arg(long, value_name = "FEATURE", value_enum, value_delimiter = ',')]
    enable: Vec<Feature>,
}

#[derive(Clone, ValueEnum)]
enum Feature {
    /// For `react renders`, and the hydration time in `vitals`
    ReactDevtools,
}

impl PageOptions {
    pub fn needs(&self) -> Needs {
        let mut needs = Needs::NAVIGATE;
        needs.set(Needs::SCRIPT, !self.init_script.is_empty() || !self.enable.is_empty());
        if self.headers.is_some() { needs | Needs::WRITE } else { needs }
    }

    pub fn secrets(&self) -> Vec<String> {
        self.headers.iter().cloned().collect()
    }

    /// `page` is the tab that will load `url`, unless that is a new one.
    pub async fn apply(&self, cx: &Context<'_>, page: Option<&TabToLeave>, url: Option<&Address>) -> Result<()> {
        self.secrets().iter().for_each(|secret| cx.call.mark_secret(secret));
        cx.confirm(url.map(|url| Place::address(url.as_str())).into_iter().collect()).await?;
        let mut effects = Vec::new();
        if let Some(headers) = &self.headers {
            let origin = url.map(|url| Origin::of(url)).unwrap_or_default();
            effects.push(Effect::Headers { origin, headers: parse_headers(headers)? });
        }
        if !self.enable.is_empty() {
            let source = cx.session.injected_script("react-hook").await?;
            effects.push(Effect::Script { id: "react-devtools".into(), source });
        }
        for path in &self.init_script {
            let source = cx.read_text(&FilePath::of_argument(path)?).await?;
            check_script(cx, path, &source).await?;
            effects.push(Effect::Script { id: path.clone(), source });
        }
        if effects.is_empty() {
            return Ok(());
        }
        let page = match page {
            Some(tab) => Some(OwnTab::of(tab).await?),
            None => None,
        };
        setup::add(cx.inspector(), cx, page.as_ref(), effects).await
    }
}

/// A script runs in whatever page its tab loads, so a client that may not reach them all needs a fenced lane.
pub async fn check_script(cx: &Context<'_>, name: &str, source: &str) -> Result<()> {
    if cx.limits().has_limits() && !cx.lane().is_group() {
        let reason = "with --domains or blocked sites, an init script needs a lane, whose tabs cannot leave the others";
        return Err(Error::Denied(format!("not allowed: {reason}; use `group new` or --session")));
    }
    if source.contains('\0') {
        fail!("{name}: not UTF-8 text; save it as UTF-8");
    }
    cx.fence_lane().await?;
    // Only a page can parse it. Where the lane has none, a mistake shows in `errors`.
    let Some(page) = setup::own_tab(cx).await? else { return Ok(()) };
    let Some((line, reason)) = setup::syntax_error(cx.inspector(), &page, source).await else { return Ok(()) };
    fail!("{name}, line {line}: {}", clipped(reason.as_deref().unwrap_or("not JavaScript"), 200))
}

/// A complaint never repeats a value.
pub fn parse_headers(json: &str) -> Result<BTreeMap<String, String>> {
    let Ok(given) = serde_json::from_str::<BTreeMap<String, Value>>(json.trim_start_matches('\u{feff}')) else {
        return Err(Error::Usage(r#"headers are a JSON object in single quotes, such as '{"X-Key": "v"}'"#.into()));
    };
    let check = |(name, value): (String, Value)| {
        let refuse = |why: &str| Err(Error::Usage(format!("the header '{}' {why}", clipped(&name, 60))));
        let is_token = |char: char| char.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(char);
        let lower = name.to_lowercase();
        match value {
            _ if name.is_empty() || !name.chars().all(is_token) => refuse("has a name that HTTP does not allow"),
            _ if FIXED_HEADERS.contains(&lower.as_str()) || lower.starts_with("proxy-") => refuse("is Chrome's to set"),
            _ if lower == "cookie" => refuse("is Chrome's to set; use `cookies set`"),
            Value::String(text) if !text.contains(char::is_control) => Ok((name, text)),
            Value::Number(_) | Value::Bool(_) => Ok((name, value.to_string())),
            _ => refuse("needs one line of text as its value"),
        }
    };
    given.into_iter().map(check).collect()
}
