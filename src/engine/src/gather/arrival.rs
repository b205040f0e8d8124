//! Waiting for a list that a page has yet to draw.

use std::time::Duration;

use domshell_session::error::{Result, fail};
use domshell_tree::{DomNode, Extent};

use super::row::{looks_waiting, says_wait};
use crate::command::Context;
use crate::fs::Target;

const RECHECK: Duration = Duration::from_millis(50);
const LOADING_PATIENCE_MS: f64 = 10_000.0;
/// For a tab in the background, which draws nothing until it is made to.
const WAKING_PATIENCE_MS: f64 = 700.0;
/// For the rows to follow, once the page no longer says that they are loading.
const AFTERMATH_MS: f64 = 300.0;

/// One wait for rows, across several looks at the page.
pub struct Patience {
    started: f64,
    until: Option<f64>,
}

impl Patience {
    pub fn new(cx: &Context<'_>) -> Self {
        Self { started: cx.clock().now(), until: None }
    }

    /// Called when there are no rows in `place`. True if another look is worth it, and a failure if they never come.
    pub async fn waits(&mut self, cx: &Context<'_>, place: &Target) -> Result<bool> {
        let now = cx.clock().now();
        if place.page.is_document {
            return Ok(false);
        }
        if self.until.is_none() {
            let is_hidden = !place.tab.info().await?.active;
            if is_hidden {
                place.tab.keep_drawing().await;
            }
            self.until = Some(if is_hidden { cx.clock().now() + WAKING_PATIENCE_MS } else { now });
        }
        // What says so mostly lies over the list, and not in it.
        let around =
            place.dom().and_then(|list| list.ancestors().take(2).last()).map_or(place.extent(), DomNode::extent);
        if is_loading(place, around) {
            if now - self.started > LOADING_PATIENCE_MS {
                fail!(
                    "the page still says that it is loading, after {} s; `wait` for a row, then try again",
                    LOADING_PATIENCE_MS / 1000.0
                );
            }
            self.until = Some(now + AFTERMATH_MS);
        }
        let waits = self.until.is_some_and(|until| now < until);
        if waits {
            cx.clock().sleep(RECHECK).await;
        }
        Ok(waits)
    }
}

fn is_loading(page: &Target, within: Extent) -> bool {
    let says_so = |node: DomNode| match node.text() {
        Some(text) => says_wait(text.trim()),
        None => looks_waiting(node) || node.attr("role") == Some("progressbar") && node.attr("aria-valuenow").is_none(),
    };
    page.page.tree.dom().nodes(within).any(|node| node.is_visible() && says_so(node))
}
