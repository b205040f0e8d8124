//! A tab whose page may be read and acted on.

use std::time::Duration;

use delegate::delegate;
use domshell_browser::devtools::{Input, Property};
use domshell_browser::{
    Area, Arrival, Chooser, Clock, DebuggerHold, Dialog, Fault, FrameId, Subscription, TabId, TabInfo,
};
use domshell_probe::Method;
use domshell_tree::Tree;
use domshell_tree::oracle::{Breadth, Comparison};

use crate::Caller;
use crate::error::{Result, fail};
use crate::policy::{Needs, fence_tab};

/// The caller's lane holds it, and the site that it showed is within their limits and has the user's consent.
///
/// The tab may move on at any time, so what gives away a whole page checks again: [`Caller::read`],
/// [`Caller::top_realm`] and [`Caller::globals`].
#[derive(Clone)]
pub struct Tab {
    pub id: TabId,
    pub(crate) unchecked: domshell_browser::Tab,
}

impl Caller {
    /// The user is asked if their consent is all that the tab lacks.
    pub async fn tab(&self, id: TabId) -> Result<Tab> {
        let (info, tab) = (self.listed_tab(id).await?, self.session.browser.tab(id));
        self.check_not_with_person(id)?;
        self.reach(info.address()).await?;
        // The flag alone can outlast a reload.
        if info.discarded && info.status != "complete" {
            fail!("Chrome has discarded tab {id} to save memory; `reload` brings it back");
        }
        tab.thaw(&info).await;
        self.reach_blank_page(&info).await?;
        self.prepare_to_act(&tab).await?;
        Ok(Tab { id, unchecked: tab })
    }

    /// For the person alone, who may see any page: a popup can close before its last report has been read.
    pub async fn tab_or_closed(&self, id: TabId) -> Result<Tab> {
        match self.tab(id).await {
            Err(_) if self.is_person() => Ok(Tab { id, unchecked: self.session.browser.closed_tab(id) }),
            outcome => outcome,
        }
    }

    /// The tab at `%here%`, for commands that work on a page as a whole.
    pub async fn current_tab(&self) -> Result<Tab> {
        self.tab(self.here().await?).await
    }

    /// Whether the tab's page can be read without asking anybody, as after an action that may have led elsewhere.
    pub async fn is_in_reach(&self, id: TabId) -> bool {
        self.listed_tab(id).await.is_ok_and(|info| self.sites().allows(info.address()))
            && self.check_not_with_person(id).is_ok()
    }

    /// The properties of the page's `window`.
    pub async fn globals(&self, tab: &Tab) -> Result<Vec<Property>> {
        let globals = tab.unchecked.globals().await?;
        self.sites().check(tab.info().await?.address()).map(|()| globals)
    }

    /// A blank popup belongs to the site that opened it and wrote in it.
    pub(super) async fn reach_blank_page(&self, info: &TabInfo) -> Result<()> {
        if !info.url.starts_with("about:") || !self.sites().is_restricted() {
            return Ok(());
        }
        let origin = self.session.browser.tab(info.id).inherited_origin().await?;
        if origin.starts_with("http") { self.reach(&origin).await } else { Ok(()) }
    }

    /// For as long as a command acts in a tab, its requests are fenced, and a tab of its own may drop unsaved work.
    pub(super) async fn prepare_to_act(&self, tab: &domshell_browser::Tab) -> Result<()> {
        if !self.mandate.needs.changes_pages() || self.mandate.acts_in(tab.id) {
            return Ok(());
        }
        // A script or a request mostly only reads.
        if self.is_borrowed(tab.id) && !self.mandate.needs.contains(Needs::SCRIPT) {
            fail!("commands that run side by side only read the page that they start on; begin with `navigate URL`");
        }
        let lane = self.lane();
        let is_own = lane.state().opened.contains(&tab.id);
        let fence =
            if lane.is_group() { None } else { fence_tab(&self.session, tab.id, &self.sites(), is_own).await? };
        self.mandate.hold(tab.id, fence, is_own.then(|| tab.license_leaving()));
        Ok(())
    }
}

impl Tab {
    /// For a document that is in no tab, and so has nothing to check.
    pub(crate) fn unchecked(tab: domshell_browser::Tab) -> Self {
        Self { id: tab.id, unchecked: tab }
    }

    delegate! {
        to self.unchecked {
            pub fn clock(&self) -> &Clock;
            pub fn events(&self) -> Subscription;
            pub fn is_attached(&self) -> bool;
            pub fn is_filmed(&self) -> bool;
            pub fn dialog(&self) -> Option<Dialog>;
            pub fn has_dropped_work(&self) -> bool;
            pub fn tell_probe<M: Method<Reply = ()>>(&self, frame: FrameId, method: &M);
            pub fn forget_page(&self);
            pub fn hold_debugger(&self) -> DebuggerHold;
            pub fn origin_of_context(&self, session: &Option<String>, context: i64) -> Option<String>;
            pub async fn place_in_history(&self) -> Option<i64>;
            pub async fn http_error(&self) -> Option<u16>;
            pub async fn platform(&self, frame: FrameId) -> Option<String>;
            pub async fn is_on_mac(&self) -> bool;
            pub async fn keep_drawing(&self);
            pub async fn hear_of_tools(&self);
            pub async fn catch_choosers(&self, enabled: bool);
        }
        #[expr(Ok($?))]
        to self.unchecked {
            /// Its address is not yet fit to be shown.
            pub async fn info(&self) -> Result<TabInfo>;
            pub async fn attach(&self) -> Result<()>;
            pub async fn probe<M: Method>(&self, frame: FrameId, method: &M) -> Result<M::Reply>;
            #[call(devtools)]
            pub async fn input<I: Input>(&self, input: I) -> Result<I::Reply>;
            pub async fn answer_dialog(&self, accept: bool, text: &str) -> Result<()>;
            pub async fn hand_over(&self, chooser: Chooser) -> Result<()>;
            pub async fn reveal_timers(&self, frames: &[FrameId]) -> Result<()>;
            pub async fn stand_in_for_picker(&self, frame: FrameId) -> Result<()>;
            pub async fn arrival(&self, events: &mut Subscription) -> Result<Arrival>;
            pub async fn until_network_idle(&self, quiet: Duration) -> Result<()>;
            pub async fn probe_with_axe<M: Method>(&self, frame: FrameId, method: &M) -> Result<M::Reply>;
            pub async fn areas(&self) -> Result<(Area, Area)>;
            pub async fn compare_with_chrome(&self, tree: &Tree, breadth: Breadth) -> Result<Comparison>;
        }
    }

    /// `None` if the element that `method` is about has left the page.
    pub async fn probe_unless_gone<M: Method>(&self, frame: FrameId, method: &M) -> Result<Option<M::Reply>> {
        match self.unchecked.probe(frame, method).await {
            Err(Fault::ElementGone) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }

    /// For input that must arrive although a dialog holds the page.
    pub async fn input_unguarded<I: Input>(&self, input: I) -> Result<I::Reply, Fault> {
        self.unchecked.send(None, input).await
    }
}
