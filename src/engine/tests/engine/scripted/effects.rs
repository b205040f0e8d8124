//! What a page does, in place of its scripts.

use domshell_probe::ElementId;
use scraper::ElementRef;
use serde_json::json;

use super::document::Visit;
use super::probe::PATIENCE;
use super::{Browser, Millis, Outcome, TabId};

/// A selector must match one element. An address may be relative.
#[derive(Clone, Copy)]
pub enum Effect {
    /// Keeps the element, and replaces what is in it with this HTML.
    Fill(&'static str, &'static str),
    Prepend(&'static str, &'static str),
    Remove(&'static str),
    After(Millis, &'static [Effect]),
    /// Fetches an address, which takes so long, and then goes on.
    Fetch(&'static str, Millis, &'static [Effect]),
    Navigate(&'static str),
    OpenTab(&'static str),
    OpenWindow(&'static str),
    Alert(&'static str),
    /// Goes on if it is accepted.
    Confirm(&'static str, &'static [Effect]),
    Hang,
}

impl Browser {
    /// Has the tab's page do something of its own accord.
    pub fn cause(&mut self, tab: TabId, effect: Effect) {
        self.perform(self.visit(tab), &[effect]);
    }

    pub(super) fn click(&mut self, visit: Visit, id: ElementId) {
        let top = self.top(visit);
        let Some(element) = top.markup.element(id) else { return };
        let path: Vec<_> = std::iter::once(element).chain(element.ancestors().filter_map(ElementRef::wrap)).collect();
        let is_hit = |selector| top.markup.select(selector).iter().any(|listener| path.contains(listener));
        let handlers = top.on_click.iter().filter(|(selector, _)| is_hit(selector));
        let effects: Vec<_> = handlers.flat_map(|(_, effects)| *effects).copied().collect();
        let link = path.iter().find_map(|outer| outer.attr("href")).map(str::to_owned);
        top.clicked = Some(id);
        self.perform(visit, &effects);
        if let Some(link) = link {
            self.in_page(visit, move |browser| browser.follow(visit, &link));
        }
    }

    pub(super) fn close_dialog(&mut self, visit: Visit, is_accepted: bool) -> Outcome<()> {
        let effects = self.top(visit).dialog.take().ok_or("No dialog is showing")?;
        self.tell_debugger(visit.tab, "Page.javascriptDialogClosed", json!({ "result": is_accepted }));
        self.perform(visit, if is_accepted { effects } else { &[] });
        self.resume(visit);
        Ok(())
    }

    fn perform(&mut self, visit: Visit, effects: &[Effect]) {
        for &effect in effects {
            self.in_page(visit, move |browser| browser.apply(visit, effect));
        }
    }

    fn apply(&mut self, visit: Visit, effect: Effect) {
        match effect {
            Effect::Fill(selector, html) => self.top(visit).markup.fill(selector, html),
            Effect::Prepend(selector, html) => self.top(visit).markup.prepend(selector, html),
            Effect::Remove(selector) => self.top(visit).markup.remove(selector),
            Effect::After(delay, effects) => self.set_timeout(visit, delay, effects),
            Effect::Fetch(link, delay, effects) => self.fetch_data(visit, link, delay, effects),
            Effect::Navigate(link) => self.follow(visit, link),
            Effect::OpenTab(link) => self.open(visit, link, false),
            Effect::OpenWindow(link) => self.open(visit, link, true),
            Effect::Alert(message) => self.open_dialog(visit, "alert", message, &[]),
            Effect::Confirm(message, effects) => self.open_dialog(visit, "confirm", message, effects),
            Effect::Hang => self.top(visit).is_hung = true,
        }
    }

    fn set_timeout(&mut self, visit: Visit, delay: Millis, effects: &'static [Effect]) {
        let is_short = usize::from(delay <= PATIENCE);
        self.top(visit).short_timers += is_short;
        self.in_page_after(delay, visit, move |browser| {
            browser.top(visit).short_timers -= is_short;
            browser.perform(visit, effects);
        });
    }

    fn fetch_data(&mut self, visit: Visit, link: &str, delay: Millis, effects: &'static [Effect]) {
        let (tab, id) = (visit.tab, self.unique().to_string());
        let (url, initiator) = (self.top(visit).resolve(link), self.url_of(tab));
        let request = json!({ "requestId": id, "type": "Fetch", "request": { "method": "GET", "url": url } });
        self.tell_debugger(tab, "Network.requestWillBeSent", request);
        if let Err(code) = self.send_request(tab, "xmlhttprequest", &url, Some(&initiator)) {
            return self.tell_debugger(tab, "Network.loadingFailed", json!({ "requestId": id, "errorText": code }));
        }
        self.in_page_after(delay, visit, move |browser| {
            let response = json!({ "requestId": id, "response": { "status": 200 } });
            browser.tell_debugger(tab, "Network.responseReceived", response);
            browser.tell_debugger(tab, "Network.loadingFinished", json!({ "requestId": id }));
            browser.perform(visit, effects);
        });
    }

    fn follow(&mut self, visit: Visit, link: &str) {
        let (url, initiator) = (self.top(visit).resolve(link), self.url_of(visit.tab));
        let request = json!({ "disposition": "currentTab", "url": url });
        self.tell_debugger(visit.tab, "Page.frameRequestedNavigation", request);
        self.navigate(visit.tab, &url, Some(&initiator)).unwrap();
    }

    fn open(&mut self, visit: Visit, link: &str, in_own_window: bool) {
        let url = self.top(visit).resolve(link);
        self.tell_debugger(visit.tab, "Page.windowOpen", json!({ "url": url }));
        self.open_popup(visit.tab, &url, in_own_window).unwrap();
    }

    fn open_dialog(&mut self, visit: Visit, kind: &str, message: &str, if_accepted: &'static [Effect]) {
        self.top(visit).dialog = Some(if_accepted);
        self.tell_debugger(visit.tab, "Page.javascriptDialogOpening", json!({ "type": kind, "message": message }));
    }
}
