//! Whether reloading would send a form again. Chrome would ask in a dialog that no extension can see or answer.

use std::cell::{Cell, RefCell};

use domshell_probe::DescribeDocument;

use crate::devtools::Notice;
use crate::devtools::methods::GetHistory;
use crate::{Cause, Event, Stage, TOP_FRAME, Tab};

/// Frames load their documents too.
const KEPT_REQUESTS: usize = 50;

#[derive(Default)]
pub(super) struct Provenance {
    /// The address of each document lately asked for, and whether that was by POST.
    requests: RefCell<Vec<(String, bool)>>,
    /// `None` while it is not known.
    is_posted: Cell<Option<bool>>,
}

impl Provenance {
    pub fn observe(&self, event: &Event) {
        match event {
            Event::Devtools { notice: Notice::RequestSent(sent), .. } if sent.kind.as_deref() == Some("Document") => {
                let mut requests = self.requests.borrow_mut();
                requests.insert(0, (sent.request.url.clone(), sent.request.method == "POST"));
                requests.truncate(KEPT_REQUESTS);
            }
            Event::Navigation { frame: TOP_FRAME, stage: Stage::Failed(code), .. } if code == "net::ERR_ABORTED" => {}
            Event::Navigation { frame: TOP_FRAME, stage: Stage::Committed | Stage::Failed(_), url, cause, .. } => {
                let address = url.split('#').next().unwrap_or_default();
                let seen = self.requests.take().into_iter().find(|(asked, _)| asked == address);
                self.is_posted.set(match (seen, cause) {
                    (Some((_, is_posted)), _) => Some(is_posted),
                    (None, Cause::Form) => None,
                    (None, Cause::Reload) => self.is_posted.get(),
                    (None, Cause::History | Cause::Other) => Some(false),
                });
            }
            // Chrome then forgets the form.
            Event::Navigation { frame: TOP_FRAME, cause: Cause::History, .. } => self.is_posted.set(Some(false)),
            _ => {}
        }
    }
}

impl Tab {
    /// A form that was sent while the debugger was off counts as posted, since nothing tells its method.
    pub(super) async fn would_resend(&self) -> bool {
        if let Some(is_posted) = self.state.provenance.is_posted.get() {
            return is_posted;
        }
        if !self.info().await.is_ok_and(|info| info.url.starts_with("http") && !info.discarded) {
            return false;
        }
        let history = self.devtools(GetHistory {}).await.unwrap_or_default();
        let visit = usize::try_from(history.current_index).ok().and_then(|index| history.entries.get(index));
        visit.is_some_and(|visit| visit.transition_type == "form_submit")
            && !self.probe(TOP_FRAME, &DescribeDocument).await.is_ok_and(|facts| facts.was_redirected)
    }
}
