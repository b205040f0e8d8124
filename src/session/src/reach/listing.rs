//! Which tabs a caller sees, and what it may know of them without reading their pages.

use domshell_browser::{Fault, TabId, TabInfo, WindowInfo};
use url::Url;

use crate::error::{Error, Result};
use crate::policy::{Sites, without_www};
use crate::{Caller, oversight};

impl Caller {
    /// The tabs to list, as the client may see them.
    pub async fn tabs(&self) -> Result<Vec<TabInfo>> {
        let sites = self.sites();
        Ok(self.whole_tabs().await?.into_iter().map(|tab| self.shown_within(&sites, tab)).collect())
    }

    /// The same tabs with their whole addresses, which are not for the client's eyes.
    pub async fn whole_tabs(&self) -> Result<Vec<TabInfo>> {
        let (limits, mut tabs) = (self.limits(), self.session.browser.all_tabs().await?);
        tabs.retain(|tab| self.sees(tab, &limits));
        Ok(tabs)
    }

    /// The windows that hold any of `tabs`.
    pub async fn windows_of(&self, tabs: &[TabInfo]) -> Result<Vec<WindowInfo>> {
        let mut windows = self.session.browser.all_windows().await?;
        windows.retain(|window| tabs.iter().any(|tab| tab.window_id == window.id));
        Ok(windows)
    }

    /// `%here%`: the lane's page, or the focused tab where the lane has none.
    pub async fn here(&self) -> Result<TabId> {
        match self.position().page() {
            Some(tab) => Ok(tab),
            None => self.focused_tab().await,
        }
    }

    /// The tab that the user is looking at. A lane that does not hold it gets its own page, or its newest tab.
    pub async fn focused_tab(&self) -> Result<TabId> {
        let lane = self.lane();
        let mut focused = self.session.browser.focused_tab(self.call.client.hello.window).await?;
        if focused.as_ref().is_some_and(|tab| oversight::is_question_tab(&self.session, tab.id)) {
            focused = self.session.browser.focused_tab(Some(self.session.browser.last_normal_window().await?)).await?;
        }
        if let Some(tab) = focused.filter(|tab| lane.holds(tab)) {
            if self.sees(&tab, &self.limits()) {
                return Ok(tab.id);
            }
            let refusal = "not allowed: the focused tab is a browser page, or a site that this client may not use; \
                           switch to another tab, or choose one from `tabs`";
            return Err(Error::Denied(refusal.into()));
        }
        let own = if lane.is_group() { self.tabs().await? } else { Vec::new() };
        let best = own.iter().find(|tab| Some(tab.id) == self.position().page()).or(own.last());
        best.map(|tab| tab.id).ok_or_else(|| Error::NotFound("there is no page yet; `open URL` loads one".into()))
    }

    /// After closing a tab: leaves it and any other that is gone, for the page that the caller was on before.
    pub async fn leave_closed_tabs(&self, closed: TabId) -> Result<()> {
        let open = self.session.browser.all_tabs().await?;
        self.change_position(|position| position.keep_tabs(|tab| tab != closed && open.iter().any(|it| it.id == tab)));
        Ok(())
    }

    pub fn opener_of(&self, popup: TabId) -> Option<TabId> {
        self.session.browser.opener_of(popup)
    }

    /// Those that are open, the newest last.
    pub fn popups_of(&self, tab: TabId) -> Vec<TabId> {
        self.session.browser.popups_of(tab)
    }

    /// Where a tab that a page has just opened is going, as the caller may see it. `None` if it has closed.
    pub async fn shown_popup(&self, id: TabId) -> Option<String> {
        let info = self.session.browser.tab_info(id).await.ok()?;
        let url = info.pending_url.clone().unwrap_or(info.url);
        Some(if self.limits().allows(&url) { self.shown(TabInfo { url, ..info }).url } else { "(not allowed)".into() })
    }

    /// The title of the caller's own page, wherever that tab is by now.
    pub async fn shown_page_title(&self) -> Result<String> {
        Ok(self.shown(self.session.browser.tab_info(self.here().await?).await?).title)
    }

    /// What the client may know of a tab: without consent only its title and host, and never a credential.
    pub fn shown(&self, tab: TabInfo) -> TabInfo {
        self.shown_within(&self.sites(), tab)
    }

    /// The same for an address that no tab has.
    pub fn shown_address(&self, address: &str) -> String {
        self.shown(TabInfo { url: address.to_owned(), ..TabInfo::default() }).url
    }

    /// Whether the tab exists, be it out of the caller's sight.
    pub async fn is_tab_open(&self, id: TabId) -> bool {
        self.session.browser.tab_info(id).await.is_ok()
    }

    fn shown_within(&self, sites: &Sites, tab: TabInfo) -> TabInfo {
        let address = tab.address();
        if !sites.without_consent().allows(address) {
            return TabInfo { title: "(not allowed)".into(), url: String::new(), pending_url: None, ..tab };
        }
        let parsed = Url::parse(address).ok();
        let url = match &parsed {
            _ if sites.allows(address) => self.session.redactor.address(address),
            Some(url) if url.origin().is_tuple() => format!("{}/", url.origin().ascii_serialization()),
            _ => format!("{}:", parsed.as_ref().map_or("", Url::scheme)),
        };
        // Chrome puts the address, in a spelling of its own, in place of a missing title.
        let host = parsed.as_ref().and_then(Url::host_str).map(without_www).unwrap_or_default();
        let is_address = url != address && tab.title.contains(host) && tab.title.contains(['/', '?', '#', '@']);
        let title = if is_address { url.clone() } else { self.session.redactor.text(&tab.title, &[]) };
        TabInfo { title, url, pending_url: None, ..tab }
    }

    /// Where a tab of the lane is. Its address is not yet fit to be shown.
    pub async fn listed_tab(&self, id: TabId) -> Result<TabInfo> {
        let info = self.session.browser.tab_info(id).await?;
        if self.sees(&info, &self.limits()) { Ok(info) } else { Err(Fault::NoSuchTab(id).into()) }
    }

    /// One of the user's tabs on a site out of reach does not exist for this client, unless the client was in it.
    fn sees(&self, tab: &TabInfo, limits: &Sites) -> bool {
        let lane = self.lane();
        let is_own = lane.is_group() || lane.state().opened.contains(&tab.id) || self.position().page() == Some(tab.id);
        lane.holds(tab) && (is_own || limits.allows(tab.address()))
    }
}
