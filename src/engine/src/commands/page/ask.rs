use std::rc::Rc;
use std::time::Duration;

use domshell_filters::wording::{clipped, quoted};
use domshell_protocol::ClientKind;
use domshell_session::oversight::{WAITING, answer_deadline};
use domshell_session::person::{HandOver, Outcome};
use serde_json::json;

use crate::act::glance;
use crate::command::Scope;
use crate::commands::prelude::*;
use crate::commands::read::polling::match_address;
use crate::fs::Entry;

const RECHECK: Duration = Duration::from_millis(150);

/// Hand the tab to the user for a sign-in, a second factor or a CAPTCHA, and wait until they are done
///
/// Meanwhile no client can read or act in the tab. An MCP call waits 45 s and then ends with status 75; the request
/// stays open, and the same `ask` goes on waiting. It fails if they cancel, and at once in a headless browser.
#[derive(Parser)]
#[command(name = "ask")]
pub struct Ask {
    /// What they should do
    #[arg(required = true)]
    message: Vec<String>,
    /// Also end when the page shows a target or words; or url=PATTERN, or gone=TARGET
    #[arg(long, value_name = "CONDITION")]
    until: Option<String>,
    /// End the call with status 75 after so many seconds
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
}

impl Command for Ask {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const GUARDS_WHAT_FOLLOWS: bool = true;
    const EXAMPLES: &[&str] = &["ask 'Please sign in' --until Send"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (tab, message, until) = (cx.here().await?, self.message.join(" "), self.until.as_deref());
        if message.trim().is_empty() {
            return Err(Error::Usage("say what the user should do, as in: ask 'Please sign in'".into()));
        }
        let started = cx.clock().now();
        let request = match cx.earlier_hand_over(tab, &message, until)? {
            Some(request) => request,
            None => {
                cx.tab(tab).await?;
                if let Some(condition) = until
                    && Box::pin(holds(cx, condition)).await?
                {
                    return report(cx, "met", "Not asked, since the condition holds already").await;
                }
                cx.chain.end();
                Box::pin(cx.hand_over(tab, &message, until)).await?
            }
        };
        // The person at the panel withdraws their own request with Ctrl-C.
        let _withdrawal = (cx.call.client.hello.kind == ClientKind::Panel).then(|| Withdrawal(request.clone()));
        match self.outcome_of(cx, &request, started).await {
            Some(Outcome::Done) => report(cx, "done", "The user is done").await,
            Some(Outcome::Met) => report(cx, "met", "The condition holds").await,
            Some(Outcome::Cancelled) => fail!("the user cancelled {}", quoted(&message, 80)),
            Some(Outcome::TabClosed) => fail!("the user closed the tab"),
            None => {
                let advice =
                    "The request stays open and the rest was skipped; run the same `ask` again to go on waiting";
                cx.call.stop(WAITING, &format!("the user has not yet answered {}. {advice}", quoted(&message, 80)));
                std::future::pending().await
            }
        }
    }
}

impl Ask {
    /// `None` when the call's time is up.
    async fn outcome_of(&self, cx: &Context<'_>, request: &Rc<HandOver>, started: f64) -> Option<Outcome> {
        let own = self.timeout.map_or(f64::INFINITY, |seconds| started + f64::from(seconds) * 1000.0);
        let give_up = if cx.call.client.hello.kind == ClientKind::Mcp { own.min(answer_deadline(cx)) } else { own };
        let watcher = cx.under(cx.awaiting_person());
        cx.call.progress(&format!("waiting for the user: {}", clipped(&self.message.join(" "), 80)));
        loop {
            if let Some(outcome) = cx.collect(request) {
                return Some(outcome);
            }
            if let Some(condition) = &self.until
                && cx.clock().within(10 * RECHECK, Box::pin(holds(&watcher, condition))).await == Some(Ok(true))
            {
                request.end(Outcome::Met);
            } else if cx.clock().now() >= give_up {
                return None;
            }
            cx.clock().sleep(RECHECK).await;
        }
    }
}

async fn holds(scope: &Scope, condition: &str) -> Result<bool> {
    let is_address = condition.starts_with("**") || condition.contains("://") && !condition.contains('=');
    if let Some(pattern) = condition.strip_prefix("url=").or(is_address.then_some(condition)) {
        return Ok(match_address(scope, pattern).await?.1);
    }
    let gone = condition.strip_prefix("gone=");
    // A page that cannot be read has not lost the element.
    scope.read_page(&scope.current_tab().await?).await?;
    let found = match scope.resolver().all(gone.unwrap_or(condition)).await {
        Err(Error::NotFound(_)) => Vec::new(),
        found => found?,
    };
    for entry in found {
        if let Entry::Element(target) = entry
            && target.is_shown().await
        {
            return Ok(gone.is_none());
        }
    }
    Ok(gone.is_some())
}

async fn report(cx: &Context<'_>, outcome: &str, headline: &str) -> Result<()> {
    let info = cx.shown(cx.listed_tab(cx.here().await?).await?);
    if cx.wants_json() {
        return cx.print_json(&json!({ "outcome": outcome, "url": info.address(), "title": info.title }));
    }
    cx.println(format_args!(
        "✓ {headline}\n  URL:   {}\n  Title: {}",
        clipped(info.address(), 2000),
        clipped(&info.title, 200)
    ))?;
    if cx.is_in_reach(info.id).await
        && let Ok(page) = async { cx.read_page(&cx.tab(info.id).await?).await }.await
    {
        glance::show_arrival(cx, &page);
    }
    Ok(())
}

struct Withdrawal(Rc<HandOver>);

impl Drop for Withdrawal {
    fn drop(&mut self) {
        self.0.end(Outcome::Cancelled);
    }
}
