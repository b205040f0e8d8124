//! Finds a sign-in form on the saved origin, fills it, and sees what comes of it.

use std::time::Duration;

use domshell_browser::Clock;
use domshell_probe::{Asks, ForgetPassword, Selectors, SignInForm, SignInState, SubmitSignIn};
use domshell_protocol::{Credential, Login};
use domshell_session::error::{Error, Result, fail};
use domshell_session::reach::{Site, SiteFrame, TabToLeave};

const POLL: Duration = Duration::from_millis(150);
/// For a form to appear, and again for it to go away.
const PATIENCE_MS: f64 = 10_000.0;
/// How long the page must go without a password field before that counts: forms appear late, and hide while busy.
const STEADY_MS: f64 = 1000.0;

pub struct Form<'a> {
    pub clock: &'a Clock,
    pub tab: &'a TabToLeave,
    pub site: &'a Site,
    pub credential: &'a Credential,
}

struct Sighting {
    asks: Asks,
    document: String,
    frame: SiteFrame,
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
        drop(asking.frame.probe(&ForgetPassword { selectors: form.selectors() }).await);
    }
    outcome
}

impl Form<'_> {
    fn selectors(&self) -> Selectors {
        let Login { username_selector, password_selector, submit_selector, .. } = self.credential.login.clone();
        Selectors { username_selector, password_selector, submit_selector }
    }

    /// The frame of the saved origin that asks for the most. No other frame is spoken to.
    async fn look(&self) -> Result<Option<Sighting>> {
        let mut sightings = Vec::new();
        for frame in self.site.frames_in(self.tab).await? {
            let SignInForm { asks, document } = frame.probe(&SignInState { selectors: self.selectors() }).await?;
            sightings.push(Sighting { asks, document, frame });
        }
        Ok(sightings.into_iter().max_by_key(|seen| seen.asks))
    }

    async fn wait_for(&self, least: Asks) -> Result<Sighting> {
        let start = self.clock.now();
        loop {
            let waited = self.clock.now() - start;
            match self.look().await {
                Ok(Some(seen)) if seen.asks == Asks::Password || (seen.asks >= least && waited > STEADY_MS) => {
                    return Ok(seen);
                }
                Err(error) if waited > PATIENCE_MS || matches!(error, Error::Dialog(_)) => return Err(error),
                Ok(None) if waited > PATIENCE_MS => fail!(
                    "the page left {}, the only origin that gets this password; save the address that it went to",
                    self.site.origin()
                ),
                _ if waited > PATIENCE_MS => fail!(
                    "no password field appeared on {}. You may be signed in already. A form in a frame of another \
                     origin is never filled; for an unusual one, give --username-selector and --password-selector",
                    self.site.origin()
                ),
                _ => self.clock.sleep(POLL).await,
            }
        }
    }

    async fn submit(&self, asking: &Sighting, password: Option<&str>) -> Result<()> {
        let submit = SubmitSignIn {
            selectors: self.selectors(),
            origin: self.site.origin(),
            username: self.credential.login.username.clone(),
            password: password.map(str::to_owned),
        };
        asking.frame.probe(&submit).await
    }

    async fn wait_until_gone(&self, sent: &Sighting) -> Result<()> {
        let start = self.clock.now();
        let mut last_unsettled = start;
        while self.clock.now() - last_unsettled < STEADY_MS {
            let is_late = self.clock.now() - start > PATIENCE_MS;
            match (self.look().await, self.tab.info().await?.pending_url) {
                (Ok(Some(seen)), None)
                    if seen.asks == Asks::Password && (is_late || seen.document != sent.document) =>
                {
                    fail!("the form was sent, but the page still asks for a password; `text` shows what it says");
                }
                (Ok(seen), None) if seen.as_ref().is_none_or(|seen| seen.asks != Asks::Password) => {}
                (Err(error @ Error::Dialog(_)), _) => return Err(error),
                _ if is_late => fail!("the form was sent, but no page came of it; look before trying again"),
                _ => last_unsettled = self.clock.now(),
            }
            self.clock.sleep(POLL).await;
        }
        match self.tab.http_error().await {
            Some(status) => fail!("the form was sent, but the server answered HTTP {status}; `text` shows its page"),
            None => Ok(()),
        }
    }
}
