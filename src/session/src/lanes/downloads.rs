//! A lane's downloads, which are matched by the addresses that its tabs asked for. The user's own stay private.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use domshell_browser::{Download, Event, TOP_FRAME, TabId};
use domshell_filters::wording::{clipped, suggestion};
use domshell_probe::LastInputOfUser;
use domshell_protocol::ClientKind;

use super::Lane;
use crate::error::{Error, Result, fail};
use crate::files::{DOWNLOADS, FilePath};
use crate::oversight::Permit;
use crate::{Caller, Session};

const REMEMBERED: usize = 200;
/// A download that begins later than this after a lane's last step is no answer to it.
const ANSWER_LIMIT_MS: f64 = 300_000.0;
/// For one that no page has led to, which may have been typed in the address bar.
const UNREFERRED_LIMIT_MS: f64 = 30_000.0;

#[derive(Default)]
pub(super) struct Asked {
    requests: RefCell<VecDeque<Request>>,
    /// When the lane last did something that may bring a download.
    expected_since: Cell<f64>,
    /// The latest such steps, each with its tab. One that opens a tab has none.
    steps: RefCell<VecDeque<(Option<TabId>, f64)>>,
}

/// An address that one of the lane's tabs asked for without getting a page.
#[derive(Clone)]
struct Request {
    url: String,
    at: f64,
    /// When the lane had last acted in that tab, unless another has done so since.
    acted_at: f64,
    origin: Rc<OnceCell<Origin>>,
}

struct Origin {
    page: String,
    /// When the user last clicked or typed in it.
    touched_at: f64,
}

pub(super) fn observe(session: &Session, event: &Event) {
    let Some(url) = session.browser.download_asked_in(event) else { return };
    let lanes = session.lanes.using(event.tab());
    if lanes.is_empty() {
        return;
    }
    let origin = Rc::new(OnceCell::new());
    let (tab, unknown) = (session.browser.tab(event.tab()), origin.clone());
    session.clock.spawn(async move {
        let (info, touched_at) = futures::join!(tab.info(), tab.probe(TOP_FRAME, &LastInputOfUser));
        drop(unknown.set(Origin { page: info.unwrap_or_default().url, touched_at: touched_at.unwrap_or_default() }));
    });
    let latest = lanes.iter().map(|lane| last_step(lane, event.tab())).fold(0.0, f64::max);
    for lane in lanes {
        let acted_at = if last_step(&lane, event.tab()) < latest { 0.0 } else { latest };
        let mut requests = lane.downloads_asked.requests.borrow_mut();
        requests.push_front(Request { url: url.to_owned(), at: session.clock.now(), acted_at, origin: origin.clone() });
        requests.truncate(REMEMBERED);
    }
}

/// A tab that the lane has opened and not yet acted in comes of its latest step.
fn last_step(lane: &Lane, tab: TabId) -> f64 {
    let steps = lane.downloads_asked.steps.borrow();
    let own = steps.iter().find(|(place, _)| *place == Some(tab));
    own.or(steps.front().filter(|_| lane.state().opened.contains(&tab))).map_or(0.0, |(_, at)| *at)
}

impl Request {
    /// One address may be downloaded many times, and by the user too.
    fn led_to(&self, download: &Download) -> bool {
        (self.url == download.url || self.url == download.final_url) && (download.started() - self.at).abs() < 60_000.0
    }
}

impl Caller {
    /// Called just before a press, a navigation or a script: downloads from before it are not its answer.
    pub fn expect_download(&self, tab: Option<TabId>) {
        let (lane, now) = (self.lane(), self.clock().now());
        lane.downloads_asked.expected_since.set(now);
        let mut steps = lane.downloads_asked.steps.borrow_mut();
        steps.retain(|(place, at)| *place != tab && now - at < ANSWER_LIMIT_MS);
        steps.push_front((tab, now));
    }

    pub fn download_expected_since(&self) -> f64 {
        self.lane().downloads_asked.expected_since.get()
    }

    /// The lane's downloads that are within reach, oldest first.
    pub async fn downloads(&self) -> Result<Vec<Download>> {
        let own = self.own_among(&self.session.browser.latest_downloads(REMEMBERED).await?);
        Ok(own
            .into_iter()
            .map(|download| Download { final_url: self.redact(&download.final_url), ..download })
            .collect())
    }

    /// What `~/downloads` holds, by name: those of them whose files are still theirs.
    pub(crate) async fn downloaded_files(&self) -> Result<Vec<(String, Download)>> {
        let mut own = self.named_downloads().await?;
        own.retain(|(_, download)| download.state == "complete");
        Ok(own)
    }

    pub(crate) async fn download_named(&self, name: &str) -> Result<Download> {
        let own = self.named_downloads().await?;
        match own.iter().rfind(|(other, _)| other == name) {
            Some((_, download)) if download.state == "complete" => {
                // It may have come from another site than its page, with the user's cookies for that one.
                if download.final_url.starts_with("http") {
                    self.obtain(Permit::Visit, &[&download.final_url]).await?;
                }
                Ok(download.clone())
            }
            Some((_, Download { error: Some(error), .. })) => {
                fail!("{name}: the download failed ({error}); start it again")
            }
            Some(_) => fail!("{name} is still being downloaded; `downloads --wait` waits for it"),
            None => {
                let advice = "it holds what your own steps have downloaded, and `downloads --wait` waits for one";
                let hint = suggestion(name, own.iter().map(|(name, _)| name.as_str()), advice);
                Err(Error::NotFound(format!("{DOWNLOADS}/{}: No such file{hint}", clipped(name, 120))))
            }
        }
    }

    async fn named_downloads(&self) -> Result<Vec<(String, Download)>> {
        let all = self.session.browser.latest_downloads(REMEMBERED).await?;
        // Once a file is deleted, the user's next download may take its place.
        let has_its_file = |own: &Download| {
            let newest = all.iter().find(|other| other.filename == own.filename);
            !own.filename.is_empty() && own.exists != Some(false) && newest.is_some_and(|newest| newest.id == own.id)
        };
        let named = |own: Download| (FilePath::Disk(own.filename.clone()).name().to_owned(), own);
        Ok(self.own_among(&all).into_iter().filter(has_its_file).map(named).collect())
    }

    /// `all` is newest first, and the result oldest first.
    fn own_among(&self, all: &[Download]) -> Vec<Download> {
        let mut requests = self.lane().downloads_asked.requests.borrow().clone();
        let is_own = |download: &&Download| {
            let request = requests.iter().position(|request| request.led_to(download));
            request.and_then(|at| requests.remove(at)).is_some_and(|request| self.may_know_of(download, &request))
        };
        let mut own: Vec<_> = all.iter().filter(is_own).cloned().collect();
        own.reverse();
        own
    }

    fn may_know_of(&self, download: &Download, request: &Request) -> bool {
        let Some(Origin { page, touched_at }) = request.origin.get() else { return false };
        let is_unreferred = download.referrer.is_empty() && download.url.starts_with("http");
        let limit = if is_unreferred { UNREFERRED_LIMIT_MS } else { ANSWER_LIMIT_MS };
        let is_answer = *touched_at <= request.acted_at && request.at - request.acted_at < limit;
        (is_answer || self.call.client.hello.kind == ClientKind::Panel) && self.reaches_download(download, page)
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
