//! The DevTools protocol: attaching, input, dialogs and pictures.

use domshell_probe::{ElementId, Point};
use serde_json::{Value, json};

use super::document::Visit;
use super::{Answer, Browser, Outcome, TabId};

/// They change nothing that a scripted page could show.
const SWITCHES: [&str; 9] = [
    "Emulation.setFocusEmulationEnabled",
    "Inspector.enable",
    "Log.enable",
    "Network.enable",
    "Page.enable",
    "Page.startScreencast",
    "Page.stopScreencast",
    "Runtime.enable",
    "Target.setAutoAttach",
];

/// There is no layout: each element lies as many pixels from the left as its id.
pub fn point_of(element: ElementId) -> Point {
    Point { x: element.into(), y: 0.0 }
}

fn element_at(point: &Value) -> ElementId {
    point["x"].as_f64().unwrap() as ElementId
}

impl Browser {
    pub fn is_attached(&self, tab: TabId) -> bool {
        self.run.tabs[&tab].is_attached
    }

    /// The user presses Cancel on Chrome's bar.
    pub fn cancel_debugging(&mut self, tab: TabId) {
        self.detach(tab).unwrap();
        self.emit("debugger.onDetach", [json!({ "tabId": tab }), json!("canceled_by_user")]);
    }

    pub(super) fn attach(&mut self, tab: TabId) -> Outcome<()> {
        if std::mem::replace(&mut self.tab(tab)?.is_attached, true) {
            return Err(format!("Another debugger is already attached to the tab with id: {tab}."));
        }
        Ok(())
    }

    pub(super) fn detach(&mut self, tab: TabId) -> Outcome<()> {
        self.check_attached(tab)?;
        self.tab(tab)?.is_attached = false;
        Ok(())
    }

    pub(super) fn debugger_targets(&self) -> Value {
        self.run.tabs.values().map(|tab| json!({ "id": tab.target.to_string(), "tabId": tab.id })).collect()
    }

    pub(super) fn tell_debugger(&mut self, tab: TabId, method: &str, params: Value) {
        if self.is_attached(tab) {
            self.emit("debugger.onEvent", [json!({ "tabId": tab }), json!(method), params]);
        }
    }

    pub(super) fn send_command(&mut self, tab: TabId, method: String, params: Value, answer: Answer) {
        if let Err(refusal) = self.check_attached(tab) {
            return self.answer(answer, Err(refusal));
        }
        let visit = self.visit(tab);
        if method == "Page.handleJavaScriptDialog" {
            let outcome = self.close_dialog(visit, params["accept"] == true);
            return self.answer(answer, outcome.map(|()| json!({})));
        }
        self.in_page(visit, move |browser| {
            let result = browser.run_command(visit, &method, &params);
            // Input that opens a dialog or hangs the page gets no answer meanwhile.
            browser.in_page(visit, |browser| browser.answer(answer, Ok(result)));
        });
    }

    fn run_command(&mut self, visit: Visit, method: &str, params: &Value) -> Value {
        match method {
            "Input.dispatchMouseEvent" if params["type"] == "mouseReleased" => self.click(visit, element_at(params)),
            "Input.dispatchMouseEvent" => {}
            "Page.getLayoutMetrics" => {
                return json!({ "cssVisualViewport": { "clientWidth": 1280, "clientHeight": 800 } });
            }
            // The engine passes a picture on unread, so the address can stand for the pixels.
            "Page.captureScreenshot" => return json!({ "data": self.url_of(visit.tab) }),
            _ => assert!(SWITCHES.contains(&method), "the scripted browser's debugger has no {method}"),
        }
        json!({})
    }

    fn check_attached(&mut self, tab: TabId) -> Outcome<()> {
        let refusal = || format!("Debugger is not attached to the tab with id: {tab}.");
        self.tab(tab)?.is_attached.then_some(()).ok_or_else(refusal)
    }
}
