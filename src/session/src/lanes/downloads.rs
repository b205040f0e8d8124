//! A lane's downloads, which are matched by the addresses that its tabs asked for. The user's others stay private.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use domshell_browser::{Download, Event};

use crate::error::Result;
use crate::oversight::Permit;
use crate::{Caller, Session};

const REMEMBERED: usize = 200;

#[derive(Default)]
pub(super) struct Asked {
    /// Those that a lane's tabs asked for without getting a page, each with the page that they were on.
    addresses: RefCell<VecDeque<(String, Rc<OnceCell<String>>)>>,
    /// When the lane last did something that may bring a download.
    expected_since: Cell<f64>,
}

pub(super) fn observe(session: &Session, event: &Event) {
    let Some(url) = session.browser.download_asked_in(event) else { return };
    let page = Rc::new(OnceCell::new());
    let (tab, unknown) = (session.browser.tab(event.tab()), page.clone());
    session.clock.spawn(async move { drop(unknown.set(tab.info().await.unwrap_or_default().url)) });
    for lane in session.lanes.using(event.tab()) {
        let mut asked = lane.downloads_asked.addresses.borrow_mut();
        asked.push_front((url.to_owned(), page.clone()));
        asked.truncate(REMEMBERED);
    }
}

impl Caller {
    /// Those that began in the lane's tabs, oldest first, each with whether the caller may know of it.
    async fn lane_downloads(&self) -> Result<Vec<(Download, bool)>> {
        let downloads = self.session.browser.latest_downloads(REMEMBERED).await?;
        let mut asked = self.lane().downloads_asked.addresses.borrow().clone();
        let own = downloads.into_iter().filter_map(|download| {
            let request = asked.iter().position(|(url, _)| *url == download.url || *url == download.final_url);
            let (_, page) = asked.remove(request?)?;
            let is_in_reach = self.reaches_download(&download, page.get().map_or("", String::as_str));
            Some((download, is_in_reach))
        });
        Ok(own.collect::<Vec<_>>().into_iter().rev().collect())
    }

    /// Called just before a press, a navigation or a script: downloads from before it are not its answer.
    pub fn expect_download(&self) {
        self.lane().downloads_asked.expected_since.set(self.clock().now());
    }

    pub fn download_expected_since(&self) -> f64 {
        self.lane().downloads_asked.expected_since.get()
    }

    /// The lane's downloads that are within reach, oldest first.
    pub async fn downloads(&self) -> Result<Vec<Download>> {
        let all = self.lane_downloads().await?;
        let within = all.into_iter().filter_map(|(download, is_in_reach)| is_in_reach.then_some(download));
        Ok(within.map(|download| Download { final_url: self.redact(&download.final_url), ..download }).collect())
    }

    /// A site may keep its files on another host, or make them itself, so any of a download's sources counts.
    fn reaches_download(&self, Download { url, final_url, referrer, .. }: &Download, page: &str) -> bool {
        let sites = self.sites();
        let is_allowed = |source: &str| source.contains("://") && !source.starts_with("data:") && sites.allows(source);
        let is_consented =
            self.consented(Permit::Visit).is_none() || [final_url, url, referrer, page].into_iter().any(is_allowed);
        is_consented && sites.without_consent().allows_frame(final_url)
    }
}
