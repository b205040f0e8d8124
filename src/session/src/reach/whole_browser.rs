//! Traces, which hold what the browser does for any tab, such as the addresses that they load.

use std::rc::Rc;

use super::Tab;
use crate::Caller;
use crate::Session;
use crate::error::{Error, Result};

/// No part of the browser is hidden from the caller.
pub struct WholeBrowser(Rc<Session>);

/// A trace that is being taken.
pub struct Trace {
    taken: domshell_browser::Trace,
    _tracing: Rc<()>,
}

impl Caller {
    pub async fn whole_browser(&self) -> Result<WholeBrowser> {
        if self.limits().has_limits() || self.grant.lanes_only {
            return Err(Error::Denied(
                "not allowed: a trace covers the whole browser, but --domains, --lanes-only or a blocked site hides \
                 part of it; `vitals` and `network requests` cover one page"
                    .into(),
            ));
        }
        self.obtain_every_site().await.map(|()| WholeBrowser(self.session.clone()))
    }
}

impl WholeBrowser {
    pub async fn start_trace(&self, tab: &Tab, categories: &[&str]) -> Result<Trace> {
        if self.0.has_open_hand_over() {
            return Err(Error::Denied("not allowed: a tab is with the user, and a trace would cover it".into()));
        }
        Ok(Trace { _tracing: self.0.person.tracing.clone(), taken: tab.unchecked.start_trace(categories).await? })
    }

    /// The trace as JSON, and whether its end is missing.
    pub async fn finish_trace(&self, trace: Trace) -> Result<(String, bool)> {
        Ok(trace.taken.finish().await?)
    }
}
