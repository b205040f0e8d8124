//! New tabs and windows.

use domshell_browser::{Arrival, Step, TabId, WindowId};

use super::{Address, TabToLeave};
use crate::Caller;
use crate::error::{Result, fail};
use crate::policy::is_blank;

impl Caller {
    /// Opens a tab in the lane, blank unless there is an `address`. Only `shared` brings it to the front.
    pub async fn open_tab(&self, address: Option<&Address>) -> Result<(TabToLeave, Arrival)> {
        self.open_tab_in(None, address).await
    }

    pub async fn open_window(&self, address: Option<&Address>) -> Result<(TabToLeave, Arrival)> {
        // The window's first tab makes way for one that the lane has prepared.
        let (window, first) = self.session.browser.create_blank_window(!self.lane().is_group()).await?;
        let opened = self.open_tab_in(Some(window), address).await;
        self.session.browser.remove_tab(first).await?;
        opened
    }

    /// Taking a blank tab is as good as opening one. Any other stays the user's.
    pub async fn take_if_blank(&self, id: TabId) -> Result<()> {
        let info = self.listed_tab(id).await?;
        if !is_blank(info.address()) {
            return Ok(());
        }
        self.reach_blank_page(&info).await?;
        self.session.admit_tab(&self.lane(), id).await
    }

    async fn open_tab_in(&self, window: Option<WindowId>, address: Option<&Address>) -> Result<(TabToLeave, Arrival)> {
        // The user may have changed their limits while they were asked to confirm.
        if let Some(address) = address {
            self.reach_to_load(address).await?;
        }
        let (session, lane) = (&self.session, self.lane());
        if !session.lanes.is_open(&lane) {
            fail!("lane {} has been closed; start another", lane.id());
        }
        self.fence_lane().await?;
        if address.is_some() {
            self.expect_download(None);
        }
        // Fences, routes and scripts must be in place before the first request.
        let is_fenced = lane.state().fence.is_some() || self.limits().has_limits();
        let at_once = address.filter(|_| !is_fenced && !session.listeners().any(|it| it.prepares_tabs(&lane)));
        let window = window.or(session.window_of_lane(&lane).await).or(self.call.client.hello.window);
        let mut events = session.browser.events();
        let url = at_once.map_or("about:blank", |address| address.as_str());
        let id = session.browser.create_tab(url, window, !lane.is_group() && self.job.is_none()).await?;
        self.job.iter().for_each(|job| job.add(id));
        let tab = TabToLeave { id, unchecked: session.browser.tab(id) };
        session.admit_tab(&lane, id).await?;
        let mut arrival = tab.unchecked.arrival(&mut events).await?;
        self.prepare_to_act(&tab.unchecked).await?;
        if at_once.is_none() {
            self.prepare_tab(&tab, address).await?;
            if let Some(address) = address {
                arrival = tab.go(Step::To(address)).await?;
            }
        }
        Ok((tab, arrival))
    }

    /// Puts what the lane has set up in force in a tab that is about to load `address`.
    pub async fn prepare_tab(&self, tab: &TabToLeave, address: Option<&Address>) -> Result<()> {
        for listener in self.session.listeners() {
            listener.prepare_tab(&self.lane(), tab, address).await?;
        }
        Ok(())
    }
}
