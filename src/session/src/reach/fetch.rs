//! Requests that no page has asked for.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_browser::platform::{HttpRequest, HttpResponse};
use domshell_browser::{Fault, TOP_FRAME};
use domshell_filters::wording::clipped;
use domshell_probe::Request;
use futures::{StreamExt, stream};
use url::Url;

use super::Tab;
use crate::error::{Error, Result, fail};
use crate::oversight::Permit;
use crate::{Caller, Session};

impl Caller {
    /// It carries no cookies, so it needs no consent. Both the address and the one that answers must be within the
    /// caller's limits.
    pub async fn fetch(&self, url: &Url, accept: &str) -> Result<HttpResponse> {
        self.limits().check(url.as_str())?;
        check_is_web(url)?;
        let headers = vec![("Accept".into(), accept.into())];
        self.fetch_from_worker(HttpRequest { url: url.to_string(), headers, ..HttpRequest::default() }).await
    }

    /// With the user's cookies, and so only with their consent to scripts: on the page, at the address, and where
    /// that leads. `request` lacks only its `page`.
    pub async fn fetch_as_page(&self, tab: &Tab, request: Request, limit: Duration) -> Result<HttpResponse> {
        let (page, url) = (tab.info().await?.url, domshell_browser::parse_address(&request.url)?);
        check_is_web(&url)?;
        for permit in [Permit::Visit, Permit::Script] {
            self.obtain(permit, &[&page, url.as_str()]).await?;
        }
        let (headers, only_reads) = (request.headers.clone(), request.method.is_none());
        let response = match tab.unchecked.request(TOP_FRAME, Request { page, ..request }, limit).await? {
            Some(answer) => {
                let body = stream::iter([BASE64_STANDARD.decode(answer.body).map_err(|error| error.to_string())]);
                let (status, url, content_type) = (answer.status, answer.url, answer.content_type);
                HttpResponse { status, url, content_type, retry_after: None, body: body.boxed_local() }
            }
            // A site often keeps its files on a host that shares them with no page.
            None if only_reads => {
                let request = HttpRequest { url: url.into(), headers, with_cookies: true, ..HttpRequest::default() };
                self.fetch_from_worker(request).await?
            }
            None => fail!(
                "the page got no answer, though the request may have arrived: the server is down, or it is or leads to \
                 another site, such as a sign-in page; `open` a page of that site first"
            ),
        };
        for permit in [Permit::Visit, Permit::Script] {
            self.obtain(permit, &[&response.url]).await?;
        }
        Ok(response)
    }

    async fn fetch_from_worker(&self, request: HttpRequest) -> Result<HttpResponse> {
        let (limits, shown) = (self.limits(), clipped(&request.url, 200));
        // A worker cannot see where a redirect leads until it has been followed.
        let follow_redirects = !limits.is_restricted();
        let response =
            self.session.browser.fetch(HttpRequest { follow_redirects, ..request }).await.map_err(|reason| {
                let hint = if follow_redirects {
                    ""
                } else {
                    "; while sites are limited no redirect is followed, so try `open`"
                };
                Error::Failed(format!("{shown} could not be fetched: {reason}{hint}"))
            })?;
        limits.check(&response.url).map(|()| response)
    }
}

fn check_is_web(url: &Url) -> Result<()> {
    if !matches!(url.scheme(), "http" | "https") {
        fail!("only http and https addresses can be fetched; try `open`, then `text --md`");
    }
    Ok(())
}

impl Session {
    /// The server that `agent --endpoint` names is no site, so the limits on sites do not apply to it.
    pub async fn ask_model_server(&self, request: HttpRequest) -> Result<HttpResponse, Fault> {
        self.browser.fetch(request).await
    }
}
