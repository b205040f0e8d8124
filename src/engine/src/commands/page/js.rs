use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use domshell_browser::SCRIPT_LIMIT;
use domshell_session::reach::{Realm, Tab};
use serde_json::Value;

use crate::commands::prelude::*;
use crate::fs::Entry;

/// Run JavaScript in the page and print its value: a string bare, anything else as JSON
#[derive(Parser)]
#[command(name = "js", visible_alias = "eval")]
pub struct Js {
    /// The code is in base64
    #[arg(short, long)]
    base64: bool,
    /// Read the code from standard input
    #[arg(long, conflicts_with = "code")]
    stdin: bool,
    /// Unquoted, it takes the rest of the line. A promise is awaited, for up to 30 s
    #[arg(required_unless_present = "stdin", trailing_var_arg = true, allow_hyphen_values = true)]
    code: Vec<String>,
}

impl Command for Js {
    const NEEDS: Needs = Needs::SCRIPT;
    const PRINTS_PAGE_TEXT: bool = true;
    const EXAMPLES: &[&str] = &["js document.title", "js '[...document.links].map(a => a.href)' | jq length"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut code = if self.stdin { cx.io.stdin.read_to_end().await } else { self.code.join(" ") };
        if self.base64 {
            code.retain(|char| !char.is_whitespace());
            let bytes = BASE64_STANDARD.decode(&code).ok().and_then(|bytes| String::from_utf8(bytes).ok());
            code = bytes.ok_or_else(|| {
                Error::Usage("the code is not UTF-8 text in base64; leave out -b for plain code".into())
            })?;
        }
        if code.trim().is_empty() {
            return Err(Error::Usage("there is no code to run".into()));
        }
        print_value(cx, evaluate(cx, &code, SCRIPT_LIMIT).await?)
    }
}

/// Runs `code` in the frame that holds the current directory.
pub async fn evaluate(cx: &Context<'_>, code: &str, limit: Duration) -> Result<Option<Value>> {
    let realm = current_realm(cx).await?;
    cx.expect_download(cx.here().await.ok());
    realm.evaluate(code, limit).await
}

pub async fn current_realm(cx: &Context<'_>) -> Result<Realm> {
    let tab = cx.current_tab().await?;
    match frame_realm(cx, &tab).await? {
        Some(realm) => Ok(realm),
        None => cx.top_realm(&tab).await,
    }
}

/// `None` in the top frame.
async fn frame_realm(cx: &Context<'_>, tab: &Tab) -> Result<Option<Realm>> {
    let Entry::Element(cwd) = cx.resolver().cwd().await? else { return Ok(None) };
    let frames = cwd.page.tree.dom().frames();
    let frame = frames.iter().position(|frame| frame.owner == Some(cwd.element())).unwrap_or(cwd.element().frame);
    let Some(inner) = frames.get(frame).filter(|_| frame > 0) else { return Ok(None) };
    let capture = inner.content.clone().map_err(Error::Failed)?;
    let Some(realm) = cx.frame_realm(tab, &capture).await? else {
        fail!("the current frame runs no scripts; `cd /` returns to the page")
    };
    Ok(Some(realm))
}

pub fn print_value(cx: &Context<'_>, value: Option<Value>) -> Result<()> {
    match value {
        value if cx.wants_json() => cx.print_json(&value),
        None => cx.println("undefined"),
        Some(Value::String(text)) => cx.println(text),
        Some(value) if cx.columns().is_some() => cx.println(format_args!("{value:#}")),
        Some(value) => cx.println(value),
    }
}
