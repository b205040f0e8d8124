//! The tabs that a command can reach. Every path to a tab leads through here.

use serde_json::{Value, json};
use url::Url;

use crate::browser::{Arrival, Realm, Step, Tab, TabId, TabInfo, WindowId, no_such_tab};
use crate::error::{Error, Result, fail};
use crate::oversight::Permit;
use crate::policy::{Sites, fence_lane, fence_tab};
use crate::scope::Scope;
use crate::{inspect, oversight};

impl Scope {
    pub fn sites(&self) -> Sites {
        self.limits().within(self.consented(Permit::Visit))
    }

    /// What the client's flags and the user's blocked sites leave, before any consent.
    pub fn limits(&self) -> Sites {
        Sites::new(&self.grant, self.call.client.hello.kind, &oversight::blocked_sites(&self.engine))
    }

    /// The tabs to list, as the client may see them.
    pub async fn tabs(&self) -> Result<Vec<TabInfo>> {
        let sites = self.sites();
        Ok(self.whole_tabs().await?.into_iter().map(|tab| self.shown_within(&sites, tab)).collect())
    }

    /// The same tabs with their whole addresses, which are not for the client's eyes.
    pub async fn whole_tabs(&self) -> Result<Vec<TabInfo>> {
        let (limits, mut tabs) = (self.limits(), self.engine.all_tabs().await?);
        tabs.retain(|tab| self.sees(tab, &limits));
        Ok(tabs)
    }

    /// A tab whose page may be read and acted on. The user is asked if their consent is all that it lacks.
    pub async fn tab(&self, id: TabId) -> Result<Tab> {
        let (info, tab) = (self.listed_tab(id).await?, self.engine.tab(id));
        self.reach(info.address()).await?;
        // The flag alone can outlast a reload.
        if info.discarded && info.status != "complete" {
            fail!("Chrome has discarded tab {id} to save memory; `reload` brings it back");
        }
        self.reach_blank_page(&info).await?;
        self.prepare_to_act(&tab).await?;
        Ok(tab)
    }

    /// A blank popup belongs to the site that opened it and wrote in it.
    pub async fn reach_blank_page(&self, info: &TabInfo) -> Result<()> {
        if !info.url.starts_with("about:") || !self.sites().is_restricted() {
            return Ok(());
        }
        let origin = self.engine.tab(info.id).inherited_origin().await?;
        if origin.starts_with("http") { self.reach(&origin).await } else { Ok(()) }
    }

    /// Whether the tab's page can be read without asking anybody, as after an action that may have led elsewhere.
    pub async fn is_in_reach(&self, id: TabId) -> bool {
        self.listed_tab(id).await.is_ok_and(|info| self.sites().allows(info.address()))
    }

    /// Where to run a script. The tab may move on after its check, so the document itself is checked and then named.
    pub async fn top_realm(&self, tab: &Tab) -> Result<Realm> {
        if !self.sites().is_restricted() && self.consented(Permit::Script).is_none() {
            return Ok(Realm::default());
        }
        let realm = tab.pinned_realm().await?;
        if realm.origin.starts_with("http") || realm.origin.starts_with("file:") {
            self.reach(&realm.origin).await?;
        }
        Ok(realm)
    }

    /// A tab whose frames are all in reach, since a picture cannot leave one out as the tree does.
    pub async fn tab_to_picture(&self, id: TabId) -> Result<Tab> {
        let (tab, sites) = (self.tab(id).await?, self.sites());
        if sites.is_restricted() {
            let addresses = tab.frame_addresses().await?;
            let withheld: Vec<_> = addresses.iter().map(String::as_str).filter(|it| !sites.allows_frame(it)).collect();
            if !withheld.iter().all(|address| sites.lacks_consent(address)) {
                return Err(Error::Denied(
                    "not allowed: a frame of this page is out of reach; `snapshot` shows the rest".into(),
                ));
            }
            self.obtain(Permit::Visit, &withheld).await?;
        }
        Ok(tab)
    }

    /// A tab to navigate or close, which may have strayed to a page that is out of reach.
    pub async fn tab_to_leave(&self, id: TabId) -> Result<Tab> {
        let (info, tab) = (self.listed_tab(id).await?, self.engine.tab(id));
        let is_own = self.lane().state().opened.contains(&id);
        if !is_own {
            self.reach_blank_page(&info).await?;
            if self.sites().lacks_consent(info.address()) {
                self.obtain(Permit::Visit, &[info.address()]).await?;
            }
        }
        self.prepare_to_act(&tab).await?;
        Ok(tab)
    }

    /// For as long as a command acts in a tab, its requests are fenced, and a tab of its own may drop unsaved work.
    async fn prepare_to_act(&self, tab: &Tab) -> Result<()> {
        if !self.mandate.needs.changes_pages() || self.mandate.acts_in(tab.id) {
            return Ok(());
        }
        let lane = self.lane();
        let is_own = lane.state().opened.contains(&tab.id);
        let fence = if lane.is_group() { None } else { fence_tab(&self.engine, tab.id, &self.sites(), is_own).await? };
        self.mandate.hold(tab.id, (fence, is_own.then(|| tab.license_leaving())));
        Ok(())
    }

    /// `%here%`: the lane's page, or the focused tab where the lane has none.
    pub async fn here(&self) -> Result<TabId> {
        match self.position().page() {
            Some(tab) => Ok(tab),
            None => self.focused_tab().await,
        }
    }

    /// The tab at `%here%`, for commands that work on a page as a whole.
    pub async fn current_tab(&self) -> Result<Tab> {
        self.tab(self.here().await?).await
    }

    /// The tab that the user is looking at. A lane that does not hold it gets its own page, or its newest tab.
    pub async fn focused_tab(&self) -> Result<TabId> {
        let lane = self.lane();
        let mut focused = self.engine.focused_tab(self.call.client.hello.window).await?;
        if focused.as_ref().is_some_and(|tab| oversight::is_question_tab(&self.engine, tab.id)) {
            let usual = json!([{ "windowTypes": ["normal"] }]);
            let window: Value = self.engine.chrome("windows.getLastFocused", usual).await?;
            focused = self.engine.focused_tab(window["id"].as_i64()).await?;
        }
        if let Some(tab) = focused.filter(|tab| lane.holds(tab)) {
            if self.sees(&tab, &self.limits()) {
                return Ok(tab.id);
            }
            return Err(Error::Denied("not allowed: the focused tab is out of reach; `tabs` lists the others".into()));
        }
        let own = if lane.is_group() { self.tabs().await? } else { Vec::new() };
        let best = own.iter().find(|tab| Some(tab.id) == self.position().page()).or(own.last());
        best.map(|tab| tab.id).ok_or_else(|| Error::NotFound("there is no page yet; `open URL` loads one".into()))
    }

    /// Opens a tab in the lane, blank unless there is a `url`. Only `shared` brings it to the front.
    pub async fn open_tab(&self, url: Option<&Url>, window: Option<WindowId>) -> Result<(Tab, Arrival)> {
        if let Some(url) = url {
            self.reach_to_load(url).await?;
        }
        let (lane, sites) = (self.lane(), self.sites());
        if !self.engine.lanes.is_open(&lane) {
            fail!("lane {} has been closed; start another", lane.id());
        }
        fence_lane(&self.engine, &lane, &sites).await?;
        // Fences, routes and scripts must be in place before the first request.
        let is_fenced = lane.state().fence.is_some() || sites.has_limits();
        let at_once = url.filter(|_| !is_fenced && !inspect::prepares_tabs(&lane));
        let mut options = json!({ "url": at_once.map_or("about:blank", Url::as_str), "active": !lane.is_group() });
        if let Some(window) = window.or(self.engine.window_of_lane(&lane).await).or(self.call.client.hello.window) {
            options["windowId"] = window.into();
        }
        let mut events = self.engine.events.subscribe();
        let created: TabInfo = self.engine.chrome("tabs.create", json!([options])).await?;
        let tab = self.engine.tab(created.id);
        self.engine.admit_tab(&lane, tab.id).await?;
        let mut arrival = tab.arrival(&mut events).await?;
        self.prepare_to_act(&tab).await?;
        if at_once.is_none() {
            inspect::prepare_tab(&lane, &tab, url).await?;
            if let Some(url) = url {
                arrival = tab.go(Step::To(url)).await?;
            }
        }
        Ok((tab, arrival))
    }

    /// A lane's init scripts and made-up answers would not work there without consent to scripts.
    pub async fn reach_to_load(&self, url: &Url) -> Result<()> {
        self.reach(url.as_str()).await?;
        let has_scripts = inspect::setup::rules(&self.lane()).iter().any(|rule| rule.effect.permit() == Permit::Script);
        if has_scripts { self.obtain(Permit::Script, &[url.as_str()]).await } else { Ok(()) }
    }

    /// Where a tab of the lane is. Its address is not yet fit to be shown.
    pub async fn listed_tab(&self, id: TabId) -> Result<TabInfo> {
        let info = self.engine.tab_info(id).await?;
        if self.sees(&info, &self.limits()) { Ok(info) } else { Err(no_such_tab(id)) }
    }

    /// One of the user's tabs on a site out of reach does not exist for this client, unless the client was in it.
    fn sees(&self, tab: &TabInfo, limits: &Sites) -> bool {
        let lane = self.lane();
        let is_own = lane.is_group() || lane.state().opened.contains(&tab.id) || self.position().page() == Some(tab.id);
        lane.holds(tab) && (is_own || limits.allows(tab.address()))
    }
}
