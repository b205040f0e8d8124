//! One document in one frame, and the work that has to wait while it stands still.

use domshell_probe::{ElementId, Readiness};
use url::Url;

use super::markup::Markup;
use super::{Browser, Effect, Millis, Page, Step, TabId};

pub struct Document {
    pub id: u64,
    pub url: String,
    pub markup: Markup,
    pub on_click: Vec<(&'static str, &'static [Effect])>,
    pub readiness: Readiness,
    /// It is Chrome's error page.
    pub is_error: bool,
    pub is_hung: bool,
    /// What accepting the open dialog does.
    pub dialog: Option<&'static [Effect]>,
    /// How many timers are set that the probe would wait for.
    pub short_timers: usize,
    pub aimed_at: Option<ElementId>,
    pub clicked: Option<ElementId>,
    waiting: Vec<Step>,
}

impl Document {
    pub fn new(id: u64, url: &str, page: Option<Page>) -> Self {
        let is_error = page.is_none();
        let Page { html, on_click, .. } = page.unwrap_or_default();
        Self {
            id,
            url: url.to_owned(),
            markup: Markup::parse(html),
            on_click,
            readiness: Readiness::Loading,
            is_error,
            is_hung: false,
            dialog: None,
            short_timers: 0,
            aimed_at: None,
            clicked: None,
            waiting: Vec::new(),
        }
    }

    pub fn resolve(&self, link: &str) -> String {
        Url::parse(&self.url).unwrap().join(link).unwrap().into()
    }
}

/// A tab for as long as it shows one document.
#[derive(Clone, Copy)]
pub struct Visit {
    pub tab: TabId,
    document: u64,
}

impl Browser {
    pub(super) fn visit(&self, tab: TabId) -> Visit {
        Visit { tab, document: self.run.tabs[&tab].frames[0].id }
    }

    pub(super) fn top(&mut self, visit: Visit) -> &mut Document {
        self.tab(visit.tab).unwrap().top()
    }

    /// Runs `step` on the page's own thread: now, or when its dialog closes, or never if it hangs or has gone.
    pub(super) fn in_page(&mut self, visit: Visit, step: impl FnOnce(&mut Self) + 'static) {
        match self.tab(visit.tab).map(|tab| tab.top()) {
            Ok(top) if top.id != visit.document => {}
            Ok(top) if top.is_hung || top.dialog.is_some() => top.waiting.push(Box::new(step)),
            Ok(_) => step(self),
            Err(_) => {}
        }
    }

    pub(super) fn in_page_after(&mut self, delay: Millis, visit: Visit, step: impl FnOnce(&mut Self) + 'static) {
        self.clock.after(delay, move |browser| browser.in_page(visit, step));
    }

    pub(super) fn resume(&mut self, visit: Visit) {
        for step in std::mem::take(&mut self.top(visit).waiting) {
            self.in_page(visit, step);
        }
    }
}
