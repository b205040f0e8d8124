//! Loading a page into a tab, with Chrome's events at the page's own times.

use domshell_probe::Readiness;
use serde_json::json;

use super::document::Document;
use super::{Browser, Millis, Outcome, Page, TabId, host_of};

/// Chrome too gives up on a loop.
const MAX_REDIRECTS: usize = 20;

/// The page with the address that redirects led to, or else the address that failed and Chrome's `net::ERR_…` code.
type Fetched = Result<(String, Page), (String, &'static str)>;

#[derive(Clone)]
struct Navigation {
    tab: TabId,
    id: u64,
    url: String,
}

impl Browser {
    pub fn url_of(&self, tab: TabId) -> String {
        self.run.tabs[&tab].frames[0].url.clone()
    }

    pub(super) fn reload(&mut self, tab: TabId) -> Outcome<()> {
        let url = self.tab(tab)?.top().url.clone();
        self.navigate(tab, &url, None)
    }

    /// `initiator` is the address of the page that asked for it.
    pub(super) fn navigate(&mut self, tab: TabId, url: &str, initiator: Option<&str>) -> Outcome<()> {
        let navigation = Navigation { tab, id: self.unique(), url: url.to_owned() };
        let state = self.tab(tab)?;
        // A page of the same site needs the process that is stuck.
        let is_stuck = state.top().is_hung && host_of(&state.top().url) == host_of(url);
        state.navigation = navigation.id;
        if let Some(url) = state.pending_url.replace(url.to_owned()) {
            self.announce("webNavigation.onErrorOccurred", &Navigation { url, ..navigation }, Some("net::ERR_ABORTED"));
        }
        self.announce("webNavigation.onBeforeNavigate", &navigation, None);
        match self.fetch(tab, "main_frame", url, initiator) {
            Ok(_) if is_stuck => {}
            Ok((url, page)) => self.load(Navigation { url, ..navigation }, page),
            Err((url, code)) => self.at_stage(0, Navigation { url, ..navigation }, move |browser, navigation| {
                browser.show(tab, &navigation.url, None).readiness = Readiness::Complete;
                browser.announce("webNavigation.onErrorOccurred", &navigation, Some(code));
            }),
        }
        Ok(())
    }

    pub(super) fn fetch(&mut self, tab: TabId, kind: &str, mut url: &str, initiator: Option<&str>) -> Fetched {
        if url == "about:blank" {
            return Ok((url.to_owned(), Page::default()));
        }
        for _ in 0..MAX_REDIRECTS {
            self.send_request(tab, kind, url, initiator).map_err(|code| (url.to_owned(), code))?;
            let page = self.web.get(url).ok_or((url.to_owned(), "net::ERR_NAME_NOT_RESOLVED"))?;
            let Some(next) = page.redirect else { return Ok((url.to_owned(), page.clone())) };
            url = next;
        }
        Err((url.to_owned(), "net::ERR_TOO_MANY_REDIRECTS"))
    }

    /// Replaces the tab's documents. Without a page it shows Chrome's error page.
    pub(super) fn show(&mut self, tab: TabId, url: &str, page: Option<Page>) -> &mut Document {
        let mut frames = vec![Document::new(self.unique(), url, page)];
        for source in frames[0].markup.frame_sources() {
            let source = frames[0].resolve(&source);
            let page = self.fetch(tab, "sub_frame", &source, Some(url)).ok().map(|(_, page)| page);
            frames.push(Document::new(self.unique(), &source, page));
        }
        let tab = self.tab(tab).unwrap();
        (tab.frames, tab.pending_url) = (frames, None);
        tab.top()
    }

    fn load(&mut self, navigation: Navigation, page: Page) {
        let timing = page.timing;
        self.at_stage(timing.commit, navigation, move |browser, navigation| {
            browser.show(navigation.tab, &navigation.url, Some(page));
            browser.announce("webNavigation.onCommitted", &navigation, None);
            browser.at_stage(timing.parse, navigation, move |browser, navigation| {
                browser.reach(Readiness::Interactive, "webNavigation.onDOMContentLoaded", &navigation);
                browser.at_stage(timing.finish, navigation, |browser, navigation| {
                    browser.reach(Readiness::Complete, "webNavigation.onCompleted", &navigation);
                });
            });
        });
    }

    /// Unless the tab has closed or set out for another page by then.
    fn at_stage(&mut self, delay: Millis, navigation: Navigation, step: impl FnOnce(&mut Self, Navigation) + 'static) {
        self.clock.after(delay, |browser| {
            if browser.tab(navigation.tab).is_ok_and(|tab| tab.navigation == navigation.id) {
                step(browser, navigation);
            }
        });
    }

    fn reach(&mut self, readiness: Readiness, event: &'static str, navigation: &Navigation) {
        self.tab(navigation.tab).unwrap().top().readiness = readiness;
        self.announce(event, navigation, None);
    }

    fn announce(&mut self, event: &'static str, Navigation { tab, url, .. }: &Navigation, error: Option<&str>) {
        self.emit(event, [json!({ "tabId": tab, "frameId": 0, "url": url, "error": error })]);
    }
}
