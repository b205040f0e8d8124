//! Traces, which hold what the browser does for any tab, such as the addresses that they load.

use super::Tab;
use crate::Caller;
use crate::error::{Error, Result};

/// No part of the browser is hidden from the caller.
pub struct WholeBrowser(());

/// A trace that is being taken.
pub struct Trace(domshell_browser::Trace);

impl Caller {
    pub async fn whole_browser(&self) -> Result<WholeBrowser> {
        if self.limits().has_limits() || self.grant.lanes_only {
            return Err(Error::Denied(
                "not allowed: a trace covers the whole browser, but --domains, --lanes-only or a blocked site hides \
                 part of it; `vitals` and `network requests` cover one page"
                    .into(),
            ));
        }
        self.obtain_every_site().await.map(WholeBrowser)
    }
}

impl WholeBrowser {
    pub async fn start_trace(&self, tab: &Tab, categories: &[&str]) -> Result<Trace> {
        Ok(Trace(tab.unchecked.start_trace(categories).await?))
    }

    /// The trace as JSON, and whether its end is missing.
    pub async fn finish_trace(&self, trace: Trace) -> Result<(String, bool)> {
        Ok(trace.0.finish().await?)
    }
}
