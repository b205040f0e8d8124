//! Finds a sign-in form on the saved origin, fills it, and sees what comes of it.

use std::time::Duration;

use domshell_probe::{Asks, ForgetPassword, Selectors, SignInForm, SignInState, SubmitSignIn};
use domshell_protocol::{Credential, Login};
use serde::Deserialize;
use serde_json::json;
use url::Url;

use crate::browser::{FrameId, Tab};
use crate::error::{Error, Result, fail};

const POLL: Duration = Duration::from_millis(150);
/// For a form to appear, and again for it to go away.
const PATIENCE_MS: f64 = 10_000.0;
/// How long the page must go without a password field before that counts: forms appear late, and hide while busy.
const STEADY_MS: f64 = 1000.0;

pub struct Form<'a> {
    pub tab: &'a Tab,
    pub origin: &'a str,
    pub credential: &'a Credential,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame_id: FrameId,
    url: String,
}

struct Sighting {
    asks: Asks,
    document: String,
    frame: FrameId,
}

pub async fn sign_in(form: &Form<'_>) -> Result<()> {
    let mut asking = form.wait_for(Asks::Username).await?;
    if asking.asks == Asks::Username {
        form.submit(&asking, None).await?;
        asking = form.wait_for(Asks::Password).await?;
    }
    let outcome = async {
        form.submit(&asking, Some(&form.credential.password)).await?;
        form.wait_until_gone(&asking).await
    };
    let outcome = outcome.await;
    if outcome.is_err() {
        drop(form.tab.probe(asking.frame, &ForgetPassword { selectors: form.selectors() }).await);
    }
    outcome
}

impl Form<'_> {
    fn selectors(&self) -> Selectors {
        let Login { username_selector, password_selector, submit_selector, .. } = self.credential.login.clone();
        Selectors { username_selector, password_selector, submit_selector }
    }

    fn is_home(&self, address: &str) -> bool {
        Url::parse(address).is_ok_and(|url| url.origin().ascii_serialization() == self.origin)
    }

    /// The frame of the saved origin that asks for the most. No other frame is spoken to.
    async fn look(&self) -> Result<Option<Sighting>> {
        let frames: Option<Vec<Frame>> =
            self.tab.engine.chrome("webNavigation.getAllFrames", json!([{ "tabId": self.tab.id }])).await?;
        let mut sightings = Vec::new();
        for Frame { frame_id: frame, .. } in frames.iter().flatten().filter(|frame| self.is_home(&frame.url)) {
            let SignInForm { asks, document } =
                self.tab.probe(*frame, &SignInState { selectors: self.selectors() }).await?;
            sightings.push(Sighting { asks, document, frame: *frame });
        }
        Ok(sightings.into_iter().max_by_key(|seen| seen.asks))
    }

    async fn wait_for(&self, least: Asks) -> Result<Sighting> {
        let (engine, start) = (&self.tab.engine, self.tab.engine.now());
        loop {
            let waited = engine.now() - start;
            match self.look().await {
                Ok(Some(seen)) if seen.asks == Asks::Password || (seen.asks >= least && waited > STEADY_MS) => {
                    return Ok(seen);
                }
                Err(error) if waited > PATIENCE_MS || matches!(error, Error::Dialog(_)) => return Err(error),
                Ok(None) if waited > PATIENCE_MS => fail!(
                    "the page left {}, the only origin that gets this password; save the address that it went to",
                    self.origin
                ),
                _ if waited > PATIENCE_MS => fail!(
                    "no password field appeared on {}. You may be signed in already. A form in a frame of another \
                     origin is never filled; for an unusual one, give --username-selector and --password-selector",
                    self.origin
                ),
                _ => engine.sleep(POLL).await,
            }
        }
    }

    async fn submit(&self, asking: &Sighting, password: Option<&str>) -> Result<()> {
        let submit = SubmitSignIn {
            selectors: self.selectors(),
            origin: self.origin.into(),
            username: self.credential.login.username.clone(),
            password: password.map(str::to_owned),
        };
        self.tab.probe(asking.frame, &submit).await
    }

    async fn wait_until_gone(&self, sent: &Sighting) -> Result<()> {
        let (engine, start) = (&self.tab.engine, self.tab.engine.now());
        let mut last_unsettled = start;
        while engine.now() - last_unsettled < STEADY_MS {
            let is_late = engine.now() - start > PATIENCE_MS;
            match (self.look().await, self.tab.info().await?.pending_url) {
                (Ok(Some(seen)), None)
                    if seen.asks == Asks::Password && (is_late || seen.document != sent.document) =>
                {
                    fail!("the form was sent, but the page still asks for a password; `text` shows what it says");
                }
                (Ok(seen), None) if seen.as_ref().is_none_or(|seen| seen.asks != Asks::Password) => {}
                (Err(error @ Error::Dialog(_)), _) => return Err(error),
                _ if is_late => fail!("the form was sent, but no page came of it; look before trying again"),
                _ => last_unsettled = engine.now(),
            }
            engine.sleep(POLL).await;
        }
        match self.tab.http_error().await {
            Some(status) => fail!("the form was sent, but the server answered HTTP {status}; `text` shows its page"),
            None => Ok(()),
        }
    }
}
