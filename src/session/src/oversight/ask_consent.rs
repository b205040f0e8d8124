//! Asking the user for a site, when a command first needs it.

use domshell_shell::Status;
use domshell_tree::SharedSort;

use super::consent::{self, ANY_SITE, Answer, Consent, Holder, Permit};
use super::question::{self, Topic};
use super::{check_switch, is_outside};
use crate::Caller;
use crate::error::{Error, Result};
use crate::policy::{Needs, consent_site};

/// `EX_TEMPFAIL` of sysexits.h: the same call may work later.
pub const WAITING: Status = 75;

impl Caller {
    /// `None` is every site.
    pub(crate) fn consented(&self, permit: Permit) -> Option<Vec<String>> {
        let client = &self.call.client;
        is_outside(client).then(|| consent::consented(&self.session, &Holder::of(client), permit)).flatten()
    }

    /// Makes sure that the running command may use `address`, asking the user for what it lacks.
    pub async fn reach(&self, address: &str) -> Result<()> {
        self.obtain(Permit::Visit, &[address]).await?;
        if self.mandate.needs.contains(Needs::SCRIPT) { self.obtain(Permit::Script, &[address]).await } else { Ok(()) }
    }

    /// One question covers all of `addresses`.
    pub async fn obtain(&self, permit: Permit, addresses: &[&str]) -> Result<()> {
        let within_limits = || {
            let limits = self.limits();
            addresses.iter().try_for_each(|address| limits.check(address))
        };
        within_limits()?;
        let sites = addresses.iter().filter_map(|address| consent_site(address)).collect();
        // The limits may change while the question is open.
        if self.obtain_sites(permit, sites).await? { within_limits() } else { Ok(()) }
    }

    /// For what cannot be kept to one site.
    pub(crate) async fn obtain_every_site(&self) -> Result<()> {
        self.obtain_sites(Permit::Visit, vec![ANY_SITE.into()]).await.map(drop)
    }

    /// Returns whether the user was asked.
    async fn obtain_sites(&self, permit: Permit, mut sites: Vec<String>) -> Result<bool> {
        let Some(consented) = self.consented(permit) else { return Ok(false) };
        sites.retain(|site| !consented.contains(site));
        sites.shared_sort();
        sites.dedup();
        if sites.is_empty() {
            return Ok(false);
        }
        Box::pin(self.ask_for(permit, sites)).await.map(|()| true)
    }

    async fn ask_for(&self, permit: Permit, sites: Vec<String>) -> Result<()> {
        let (session, call, holder) = (&self.session, &self.call, Holder::of(&self.call.client));
        let place = if sites == [ANY_SITE] { "every site".to_owned() } else { sites.join(", ") };
        let wanted = if permit == Permit::Script { format!("scripts on {place}") } else { place };
        let refused = || Error::Denied(format!("not allowed: the user said no to {wanted}; ask them before you retry"));
        let is_refused = |site: &String| consent::is_refused(session, &holder, &Consent { site: site.clone(), permit });
        if sites.iter().any(is_refused) {
            return Err(refused());
        }
        if !call.is_running() || self.mandate.is_unattended {
            return Err(Error::Denied(format!("not allowed: the user has not yet allowed {wanted}")));
        }
        call.progress(&format!("waiting for the user to allow {wanted}"));
        let topic = Topic::Sites { permit, sites, grant: call.client.hello.grant.clone() };
        match question::put(self, topic, question::deadline(self)).await? {
            Some(Answer::No) => Err(refused()),
            Some(_) => check_switch(session, &call.client),
            None => {
                let news = format!(
                    "waiting for the user to allow {wanted} in their browser. `{}` did nothing there, and the rest \
                     was skipped. The question stays open: tell them, then run it again",
                    self.mandate.name()
                );
                call.audit.note(format!("WAITING: {}", self.mandate.line));
                // Whatever follows counts on this command, and a glob would leave the site out without a word.
                call.stop(WAITING, &news);
                std::future::pending().await
            }
        }
    }
}
