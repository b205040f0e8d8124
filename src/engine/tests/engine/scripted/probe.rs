//! The probe's methods, answered from a scripted document.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use domshell_probe::{Aimed, CAPTURE_VERSION, Captured, DocumentFacts, ElementId, FIELD_END, Failure, Landing, Quiet};
use serde_json::{Value, json};
use url::Url;

use super::debugger::point_of;
use super::document::{Document, Visit};
use super::{Answer, Browser, Millis, Outcome, TabId, number, text};

/// The time from one drawing of a page to the next.
pub const FRAME: Millis = 10;
/// How long `untilQuiet` waits for a page's timers.
pub const PATIENCE: Millis = 1000;

impl Browser {
    pub(super) fn call_probe(&mut self, tab: TabId, frame: usize, method: String, args: Value, answer: Answer<String>) {
        if let Err(refusal) = self.check_enterable(tab, frame) {
            return self.answer(answer, Err(refusal));
        }
        let visit = self.visit(tab);
        if frame > 0 && self.frame_answer > 0 {
            let now = self.clock.now();
            self.frames_busy_until = self.frames_busy_until.max(now).saturating_add(self.frame_answer);
            let delay = self.frames_busy_until - now;
            return self
                .in_page_after(delay, visit, move |browser| browser.run_probe(tab, frame, &method, &args, answer));
        }
        self.in_page(visit, move |browser| {
            if method == "untilQuiet" {
                return browser.answer_when_quiet(visit, PATIENCE / FRAME, answer);
            }
            browser.run_probe(tab, frame, &method, &args, answer);
        });
    }

    fn run_probe(&mut self, tab: TabId, frame: usize, method: &str, args: &Value, answer: Answer<String>) {
        let outcome = run(&mut self.tab(tab).unwrap().frames[frame], method, args);
        self.answer(answer, Ok(encode(outcome)));
    }

    fn check_enterable(&mut self, tab: TabId, frame: usize) -> Outcome<()> {
        match self.tab(tab)?.frames.get(frame) {
            None => Err(format!("No frame with id {frame} in tab with id {tab}")),
            Some(document) if document.is_error => Err(format!("Frame with ID {frame} is showing error page")),
            Some(_) => Ok(()),
        }
    }

    /// After the first frame that began with no timer due.
    fn answer_when_quiet(&mut self, visit: Visit, frames_left: u64, answer: Answer<String>) {
        let is_busy = self.top(visit).short_timers > 0;
        self.in_page_after(FRAME, visit, move |browser| {
            if is_busy && frames_left > 1 {
                return browser.answer_when_quiet(visit, frames_left - 1, answer);
            }
            browser.answer(answer, Ok(encode(Ok(json!(Quiet::default())))));
        });
    }
}

fn run(document: &mut Document, method: &str, args: &Value) -> Result<Value, Failure> {
    let Document { markup, aimed_at, clicked, .. } = &*document;
    let element = || markup.element(number(&args["id"]) as ElementId).ok_or(Failure::Gone);
    Ok(match method {
        "capture" => json!(capture(document, args)),
        "documentFacts" => {
            let origin = Url::parse(&document.url).map_or("null".into(), |url| url.origin().ascii_serialization());
            json!(DocumentFacts { status: 200, activated: clicked.is_some(), origin, ..DocumentFacts::default() })
        }
        "closedSheets" => json!([]),
        "countTools" => json!(0),
        "pixelRatio" => json!(1),
        "lastInputOfUser" => json!(0),
        "pageTitle" => json!(markup.title()),
        "readyState" => json!(document.readiness),
        "select" => {
            let selector = text(&args["selector"]);
            let invalid = || Failure::Thrown(format!("not a valid CSS selector: {selector}"));
            markup.try_select(selector).ok_or_else(invalid)?.into_iter().map(|found| markup.id_of(found)).collect()
        }
        "attributeOf" => json!(element()?.attr(text(&args["name"]))),
        "isOutOfSight" => element().map(|_| json!(false))?,
        "beginWatch" | "endWatch" => Value::Null,
        "aim" => {
            let id = markup.id_of(element()?);
            document.aimed_at = Some(id);
            json!(Aimed::Clear { point: point_of(id), undisturbed: args["since"] == revision(document) })
        }
        "landing" => json!(aimed_at.map(|id| landing(*clicked == Some(id)))),
        _ => panic!("the scripted browser's probe has no {method}"),
    })
}

/// The first character says what follows, as in `extension/probe/main.js`.
fn encode(outcome: Result<Value, Failure>) -> String {
    match outcome {
        Ok(Value::String(text)) => format!("s{text}"),
        Ok(value) => format!("j{value}"),
        Err(failure) => format!("e{}", json!(failure)),
    }
}

/// Nothing in a scripted page moves under the pointer.
fn landing(landed: bool) -> Landing {
    Landing { hovered: landed, landed, blocked: false, slipped: false, replaced: false, covered: false, dropped: false }
}

fn capture(document: &Document, args: &Value) -> Captured {
    let (revision, url, title) = (revision(document), &document.url, document.markup.title());
    if args["since"] == revision && args["fresh"] != true {
        return Captured::Edits(Vec::new());
    }
    let header = [CAPTURE_VERSION, &revision, &document.id.to_string(), "", url, url, &title].map(String::from);
    let fields = header.into_iter().chain(document.markup.capture());
    Captured::Whole(fields.map(|field| format!("{field}{FIELD_END}")).collect())
}

fn revision(document: &Document) -> String {
    let content = (document.markup.title(), document.markup.capture());
    format!("{}/{}", document.id, BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}
