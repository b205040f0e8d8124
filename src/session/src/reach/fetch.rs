//! Requests that the engine makes itself. They carry no cookies, so they need no consent.

use domshell_browser::Fault;
use domshell_browser::platform::{HttpRequest, HttpResponse};
use domshell_filters::wording::clipped;
use url::Url;

use crate::error::{Error, Result, fail};
use crate::{Caller, Session};

impl Caller {
    /// Both the address and the one that answers must be within the caller's limits.
    pub async fn fetch(&self, url: &Url, accept: &str) -> Result<HttpResponse> {
        let limits = self.limits();
        limits.check(url.as_str())?;
        if !matches!(url.scheme(), "http" | "https") {
            fail!("only http and https addresses can be fetched; try `open`, then `text --md`");
        }
        // A worker cannot see where a redirect leads until it has been followed.
        let follow_redirects = !limits.is_restricted();
        let headers = vec![("Accept".into(), accept.into())];
        let request = HttpRequest { url: url.to_string(), headers, body: None, follow_redirects };
        let response = self.session.browser.fetch(request).await.map_err(|reason| {
            let hint =
                if follow_redirects { "" } else { "; while sites are limited no redirect is followed, so try `open`" };
            Error::Failed(format!("{} could not be fetched: {reason}{hint}", clipped(url.as_str(), 200)))
        })?;
        limits.check(&response.url).map(|()| response)
    }
}

impl Session {
    /// The server that `agent --endpoint` names is no site, so the limits on sites do not apply to it.
    pub async fn ask_model_server(&self, request: HttpRequest) -> Result<HttpResponse, Fault> {
        self.browser.fetch(request).await
    }
}
