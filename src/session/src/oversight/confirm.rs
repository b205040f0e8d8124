//! `--confirm`: asking the user about one command, on the page that it is about to touch.

use domshell_browser::{TabId, TabInfo};
use domshell_filters::wording::clipped;
use domshell_protocol::Tier;
use serde::Serialize;
use url::Url;

use super::consent::Answer;
use super::question::{self, Topic};
use super::{check_settings, is_outside, legible};
use crate::Caller;
use crate::error::{Error, Result};
use crate::lanes::Lane;

/// What a question about a command names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    CurrentPage,
    /// Known only once the command has resolved its words. It then calls [`Caller::confirm`], before any change.
    Found,
    NoPage,
}

/// A page or a site that a command touches.
#[derive(Clone, PartialEq, Serialize)]
pub struct Place {
    #[serde(skip)]
    tab: Option<TabId>,
    #[serde(skip)]
    origin: String,
    title: String,
    address: String,
    element: Option<String>,
}

fn origin_of(address: &str) -> String {
    Url::parse(address).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}

impl Place {
    pub fn address(address: &str) -> Self {
        Self { tab: None, origin: origin_of(address), title: String::new(), address: address.into(), element: None }
    }

    pub fn tab(info: &TabInfo) -> Self {
        Self { tab: Some(info.id), title: info.title.clone(), ..Self::address(info.address()) }
    }

    /// `element` describes the part of the page that is touched, unless that is all of it.
    pub fn at(self, element: Option<String>) -> Self {
        Self { element, ..self }
    }

    fn covers(&self, other: &Self) -> bool {
        self.origin == other.origin && (other.tab.is_none() || other.tab == self.tab)
    }
}

impl Caller {
    pub fn needs_confirming(&self) -> bool {
        self.grant.confirm && is_outside(&self.call.client) && self.mandate.needs.highest() >= Tier::Write
    }

    /// Asks the user, unless this command needs no confirming or they have allowed it in these places.
    pub async fn confirm(&self, places: Vec<Place>) -> Result<()> {
        let is_confirmed =
            self.mandate.confirmed.borrow().as_ref().is_some_and(|confirmed| {
                places.iter().all(|place| confirmed.iter().any(|allowed| allowed.covers(place)))
            });
        if !self.needs_confirming() || is_confirmed {
            return Ok(());
        }
        Box::pin(self.ask_to_confirm(&places)).await?;
        self.mandate.confirmed.borrow_mut().get_or_insert_default().extend(places);
        Ok(())
    }

    /// For a command that closes a lane: the tabs that would close with it.
    pub async fn confirm_closing(&self, lane: &Lane) -> Result<()> {
        let tabs = self.session.browser.all_tabs().await?;
        self.confirm(tabs.iter().filter(|tab| lane.state().opened.contains(&tab.id)).map(Place::tab).collect()).await
    }

    pub(super) async fn confirm_current_page(&self) -> Result<()> {
        if !self.needs_confirming() {
            return Ok(());
        }
        let page = async || self.session.browser.tab_info(self.here().await.ok()?).await.ok();
        let before = page().await;
        self.confirm(before.iter().map(Place::tab).collect()).await?;
        if page().await.map(|page| page.id) == before.map(|page| page.id) { Ok(()) } else { Err(moved()) }
    }

    async fn ask_to_confirm(&self, places: &[Place]) -> Result<()> {
        let (session, expires) = (&self.session, question::deadline(self));
        let show = |text: &str, limit| legible(&clipped(&self.redact(text), limit));
        let shown = places.iter().map(|place| Place {
            title: show(&place.title, 80),
            address: show(&place.address, 200),
            element: place.element.as_deref().map(|element| show(element, 300)),
            ..place.clone()
        });
        self.call.progress("waiting for the user to confirm");
        let command = legible(&session.redactor.command(&self.mandate.line));
        match question::put(self, Topic::Command { command, places: shown.collect(), expires }, expires).await? {
            Some(Answer::No) => return Err(Error::Denied("Action denied by user.".into())),
            None => return Err(Error::Denied("Action denied: the user did not answer in time.".into())),
            Some(_) => {}
        }
        for place in places {
            if let Some(tab) = place.tab
                && origin_of(session.browser.tab_info(tab).await?.address()) != place.origin
            {
                return Err(moved());
            }
        }
        // They may change while the question is open.
        check_settings(self)
    }
}

fn moved() -> Error {
    Error::Denied("Action denied: the page changed while the user was being asked; try again.".into())
}
