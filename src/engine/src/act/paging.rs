//! An action that asks a list for more rows. Nobody reads its report: the rows are its outcome.

use domshell_browser::Arrival;
use domshell_filters::wording::clipped;
use domshell_session::error::{Result, fail};

use super::Action;

impl Action<'_> {
    /// Lets the page settle, and fails if it has turned into an error page or stopped to ask something.
    pub async fn settle_on_a_page(&mut self) -> Result<()> {
        self.is_settled = false;
        self.settle().await?;
        if let Some(dialog) = self.tab.dialog() {
            return Err(domshell_browser::Fault::Dialog(dialog).into());
        }
        match &self.happenings.arrival {
            Some(Arrival::Failed(code)) => fail!("the next page did not load ({code})"),
            Some(Arrival::Loaded | Arrival::StillLoading) => match self.tab.http_error().await {
                Some(status) => fail!("the server answered HTTP {status} for the next page"),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// Whether the page waits for something that it has asked for since the input.
    pub fn is_loading(&mut self) -> bool {
        self.happenings.catch_up();
        self.happenings.is_leaving || !self.happenings.requests.pending.is_empty()
    }

    /// Why the page may have failed to get more: a request for data was refused, or its script threw.
    pub fn mishap(&self) -> Option<String> {
        let Some(failure) = self.happenings.requests.failure_of_data(&self.page_address()) else {
            let is_own = |(origin, _): &&(String, String)| self.page_address().starts_with(origin);
            let (_, thrown) = self.happenings.thrown.iter().find(is_own).filter(|_| self.has_pressed)?;
            return Some(format!("the page's script failed ({})", clipped(thrown, 200)));
        };
        let request = self.describe_request(&failure.request).unwrap_or_else(|| "a request".into());
        Some(format!("{request} failed ({})", failure.why))
    }
}
