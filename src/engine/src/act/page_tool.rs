//! A page's own tools: whether it has any, invoking one, and waiting for its answer.

use std::pin::pin;
use std::time::Duration;

use domshell_browser::devtools::Notice;
use domshell_browser::{Event, FrameId, Subscription, TOP_FRAME};
use domshell_filters::wording::counted;
use domshell_probe::{AwaitTool, CountTools, Invocation, InvokeTool, PageTool, ToolState};
use domshell_session::error::{Error, Result, fail};
use domshell_session::reach::Tab;
use futures::{FutureExt, StreamExt};

use super::Action;
use crate::fs::Target;

/// A mention is not worth waiting for a busy page.
const COUNT_LIMIT: Duration = Duration::from_millis(300);
/// Of one question to the probe, which must answer well within its own limit.
const PATIENCE_MS: f64 = 2000.0;
/// A tool may answer just as it sends the tab elsewhere.
const LAST_WORD: Duration = Duration::from_secs(1);

/// `None` for a page that offers none.
pub async fn count_tools(page: &Target) -> Option<usize> {
    if page.page.is_document {
        return None;
    }
    page.tab.clock().within(COUNT_LIMIT, page.tab.probe(TOP_FRAME, &CountTools)).await?.ok().filter(|count| *count > 0)
}

pub fn tools_notice(count: usize) -> String {
    format!("The page offers {}: `webmcp list`", counted(count, "WebMCP tool"))
}

impl Action<'_> {
    /// `place` is the tool's form or document. Gives the invocation as it stands once it ends or `limit` passes.
    pub async fn invoke(
        &mut self,
        place: &Target,
        tool: &PageTool,
        input: String,
        limit: Duration,
    ) -> Result<Invocation> {
        let (tab, frame, give_up) = (self.tab.clone(), place.frame(), deadline(&self.tab, limit));
        tab.hear_of_tools().await;
        let mut events = tab.events();
        self.pressed = tool.is_form.then(|| place.clone());
        self.mark_verified(true);
        self.will_press();
        let mut invocation = tab.probe(frame, &InvokeTool { name: tool.name.clone(), input }).await?;
        let key = invocation.key.clone();
        while invocation.state == ToolState::Running && tab.clock().now() < give_up {
            let question = AwaitTool { key: key.clone(), patience: patience(&tab, give_up) };
            let mut asking = pin!(tab.probe(frame, &question));
            let answer = match self.happenings.unless_leaving(&mut asking).await {
                None => tab.clock().within(LAST_WORD, asking).await,
                answer => answer,
            };
            match answer {
                Some(Ok(Some(news))) => invocation = news,
                Some(Err(Error::Dialog(_))) => break,
                _ => {
                    // What began to load may have been a download, which leaves the page and its tool running.
                    self.settle().await?;
                    self.is_settled = false;
                    match tab.probe(frame, &AwaitTool { key: key.clone(), patience: 0 }).await {
                        Ok(Some(news)) => invocation = news,
                        _ if tool.is_form && self.has_loaded(frame) => invocation.state = ToolState::Navigated,
                        _ => return Err(left()),
                    }
                }
            }
        }
        if let ToolState::Failed(reason) = &mut invocation.state {
            self.settle().await?;
            *reason = thrown_in(&mut events).unwrap_or(std::mem::take(reason));
        }
        if invocation.state == ToolState::Navigated && !tool.is_form {
            return Err(left());
        }
        Ok(invocation)
    }

    fn has_loaded(&self, frame: FrameId) -> bool {
        self.happenings.arrival.is_some() || self.happenings.frame_loads.contains_key(&frame)
    }
}

/// An invocation that an earlier command began, as it stands once it ends or `limit` passes.
pub async fn await_invocation(tab: &Tab, frame: FrameId, key: &str, limit: Duration) -> Result<Invocation> {
    let give_up = deadline(tab, limit);
    loop {
        let Some(invocation) =
            tab.probe(frame, &AwaitTool { key: key.into(), patience: patience(tab, give_up) }).await?
        else {
            fail!("this page knows no such invocation; one ends with the page that it began on")
        };
        if invocation.state != ToolState::Running || tab.clock().now() >= give_up {
            return Ok(invocation);
        }
    }
}

fn deadline(tab: &Tab, limit: Duration) -> f64 {
    tab.clock().now() + limit.as_secs_f64() * 1000.0
}

fn patience(tab: &Tab, give_up: f64) -> u32 {
    (give_up - tab.clock().now()).clamp(1.0, PATIENCE_MS) as u32
}

fn left() -> Error {
    Error::Failed("the page was left before its tool answered; it may have taken effect, so look at the page".into())
}

/// Chrome tells a page only that a tool has failed, and the debugger what it threw. With several, none is sure to be ours.
fn thrown_in(events: &mut Subscription) -> Option<String> {
    let all = std::iter::from_fn(|| events.next().now_or_never().flatten());
    let mut thrown = all.filter_map(|event| match &*event {
        Event::Devtools { notice: Notice::ToolResponded(response), .. } => response.exception.clone(),
        _ => None,
    });
    let only = thrown.next().filter(|_| thrown.next().is_none())?;
    let words = only.description.or(only.value.map(|value| value.to_string()))?;
    words.split("\n    at ").next().map(str::to_owned)
}
