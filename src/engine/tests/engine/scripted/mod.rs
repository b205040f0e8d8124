//! A browser whose pages a test scripts, on a clock that moves only when everything else stands still.
//!
//! Whatever it has not been taught panics, because the engine shrugs off many of Chrome's errors.

mod chrome;
mod clock;
mod debugger;
mod document;
mod effects;
mod groups;
mod markup;
mod navigation;
mod page;
mod platform;
mod probe;
mod rules;
mod storage;
mod tabs;

use std::collections::{BTreeMap, HashMap, VecDeque};

use futures::channel::oneshot;
use serde_json::Value;

pub use self::clock::{Millis, NEVER};
pub use self::effects::Effect;
pub use self::page::{LOAD, Page};
pub use self::platform::platform;
pub use self::probe::FRAME;
pub use self::storage::Records;
pub use self::tabs::TabId;

/// The one tab that a browser starts with.
const START_PAGE: &str = "http://start.localhost/";

type Outcome<T = Value> = Result<T, String>;
type Answer<T = Value> = oneshot::Sender<Outcome<T>>;
type Step = Box<dyn FnOnce(&mut Browser)>;

#[derive(Default)]
pub struct Browser {
    pub clock: clock::Clock,
    /// Every address that a request has left the browser for.
    pub requested: Vec<String>,
    web: HashMap<String, Page>,
    pub local_storage: storage::Area,
    /// How long the one process of all inner frames needs for each answer of a probe.
    pub frame_answer: Millis,
    frames_busy_until: Millis,
    last_unique: u64,
    run: Run,
}

/// What ends when the browser closes. The next run gives out the same ids again.
#[derive(Default)]
struct Run {
    tabs: BTreeMap<TabId, tabs::Tab>,
    last_tab: TabId,
    groups: groups::Groups,
    session_storage: storage::Area,
    rules: rules::Rules,
    events: VecDeque<(&'static str, Vec<Value>)>,
}

impl Browser {
    pub fn new() -> Self {
        let mut browser = Self::default();
        browser.serve(START_PAGE, Page::new("<title>Start</title>"));
        browser.restart();
        browser
    }

    pub fn restart(&mut self) {
        self.clock.cancel_all();
        self.run = Run::default();
        self.open_as_user(START_PAGE);
        self.requested.clear();
    }

    pub fn serve(&mut self, url: &str, page: Page) {
        self.web.insert(url.to_owned(), page);
    }

    /// The oldest event that the extension has yet to hear of.
    pub fn next_event(&mut self) -> Option<(&'static str, Vec<Value>)> {
        self.run.events.pop_front()
    }

    /// Jumps to the next timer and runs it. False if none is due by `limit`.
    pub fn step_until(&mut self, limit: Millis) -> bool {
        self.clock.advance(limit).map(|step| step(self)).is_some()
    }

    fn emit(&mut self, name: &'static str, args: impl Into<Vec<Value>>) {
        self.run.events.push_back((name, args.into()));
    }

    /// The caller hears it after the events that its call has caused.
    fn answer<T: 'static>(&mut self, answer: Answer<T>, outcome: Outcome<T>) {
        self.clock.after(0, |_| drop(answer.send(outcome)));
    }

    /// Not even a later run of the browser repeats it.
    fn unique(&mut self) -> u64 {
        self.last_unique += 1;
        self.last_unique
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not a whole number"))
}

/// For the many arguments that Chrome takes singly or in an array.
fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(many) => many,
        one => std::slice::from_ref(one),
    }
}

fn host_of(url: &str) -> String {
    url::Url::parse(url).unwrap().host_str().unwrap_or_default().to_owned()
}
