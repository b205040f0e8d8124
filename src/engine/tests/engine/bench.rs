//! The engine in a scripted browser, and calls to it as a client makes them.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use domshell_protocol::{ClientKind, ClientMessage, EngineMessage, Grant, Hello, Input, Run, RunOptions, Stream};
use domshell_session::Link;
use futures::FutureExt;
use futures::executor::LocalPool;
use futures::task::LocalSpawnExt;

use super::client::{Client, Reply};
use super::scripted::{Browser, Millis, Page, Records, platform};
use crate::{Connection, Door, Engine};

/// Where [`Bench::on`] serves its page. Like every host under `localhost`, it needs no consent from the user.
pub const SHOP: &str = "http://shop.localhost/";

/// A call that has not ended after an hour never will.
const CALL_LIMIT: Millis = 3_600_000;

pub struct Bench {
    browser: Rc<RefCell<Browser>>,
    worker: Worker,
}

/// One life of the extension's service worker.
struct Worker {
    pool: LocalPool,
    engine: Rc<Engine>,
}

/// A call that has begun, on a connection of its own.
pub struct Begun {
    connection: Connection,
    inbox: Inbox,
    began: Millis,
}

#[derive(Clone, Default)]
struct Inbox(Rc<RefCell<Vec<EngineMessage>>>);

impl Link for Inbox {
    fn send(&self, message: &str) {
        self.0.borrow_mut().push(serde_json::from_str(message).unwrap());
    }

    fn close(&self) {}
}

impl Begun {
    fn send(&self, message: &ClientMessage) {
        self.connection.receive(&serde_json::to_string(message).unwrap());
    }

    /// Adds what has come to `reply`, and says whether that is all. The client's own input is empty.
    fn read_into(&self, reply: &mut Reply) -> bool {
        for message in self.inbox.0.take() {
            match message {
                EngineMessage::Output { stream: Stream::Stdout, text, .. } => reply.stdout += &text,
                EngineMessage::Output { text, .. } => reply.stderr += &text,
                EngineMessage::Image { data, .. } => reply.images.push(data),
                EngineMessage::Ask { ask_id, .. } => {
                    self.send(&ClientMessage::Answer { ask_id, result: Ok("".into()) })
                }
                EngineMessage::Done(done) => {
                    (reply.status, reply.failed) = (done.status, done.failed);
                    return true;
                }
                _ => {}
            }
        }
        false
    }
}

impl Worker {
    fn start(browser: &Rc<RefCell<Browser>>) -> Self {
        let mut pool = LocalPool::new();
        let starting = Engine::start(platform(browser, &pool.spawner()));
        let mut starting = pool.spawner().spawn_local_with_handle(starting).unwrap();
        let now = browser.borrow().clock.now();
        loop {
            pool.run_until_stalled();
            if let Some(engine) = (&mut starting).now_or_never() {
                return Self { pool, engine };
            }
            assert!(browser.borrow_mut().step_until(now), "the engine does not start");
        }
    }
}

impl Bench {
    /// The browser has tab 1, which is the user's.
    pub fn new() -> Self {
        Self::with_stored(Records::new())
    }

    /// An earlier run of the browser has left `records`.
    pub fn with_stored(records: Records) -> Self {
        let browser = Rc::new(RefCell::new(Browser::new()));
        browser.borrow_mut().local_storage.records = records;
        Self { worker: Worker::start(&browser), browser }
    }

    /// The command line has opened `page` at [`SHOP`], in tab 2.
    pub fn on(page: Page) -> Self {
        let mut bench = Self::new();
        bench.browser().serve(SHOP, page);
        bench.ok(&format!("open {SHOP}"));
        bench
    }

    pub fn browser(&self) -> RefMut<'_, Browser> {
        self.browser.borrow_mut()
    }

    pub fn stored(&self) -> String {
        self.browser().stored()
    }

    /// Once the history, which is written a moment after a reply, is there too.
    pub fn records(&mut self) -> Records {
        self.idle(10);
        self.browser().local_storage.records.clone()
    }

    /// All that storage holds at some time during `work`, from before it to after it.
    pub fn moments_of(&mut self, work: impl FnOnce(&mut Self)) -> Vec<Records> {
        let before = self.records();
        self.browser().local_storage.moments = Some(vec![before]);
        work(self);
        self.idle(10);
        self.browser().local_storage.moments.take().unwrap()
    }

    /// Keeps the tabs and both kinds of storage.
    pub fn restart_worker(&mut self) {
        self.worker.pool = LocalPool::new();
        self.worker = Worker::start(&self.browser);
    }

    /// Keeps only local storage.
    pub fn restart_browser(&mut self) {
        self.browser().restart();
        self.restart_worker();
    }

    /// Lets time pass.
    pub fn idle(&mut self, time: Millis) {
        let end = self.now() + time;
        self.worker.pool.run_until_stalled();
        while self.step_until(end) {}
    }

    /// Others can be made before it is [finished](Self::finish).
    pub fn begin(&mut self, client: &Client, source: &str) -> Begun {
        self.send(client, Input::Script { source: source.into(), args: Vec::new() })
    }

    /// The call's time runs until this returns.
    pub fn finish(&mut self, call: Begun) -> Reply {
        let mut reply = Reply::default();
        while !call.read_into(&mut reply) {
            self.worker.pool.run_until_stalled();
            let has_news = !call.inbox.0.borrow().is_empty();
            assert!(has_news || self.step_until(call.began + CALL_LIMIT), "the call never ends: {reply:?}");
        }
        let took = self.now() - call.began;
        drop(call);
        self.idle(0);
        Reply { took, ..reply }
    }

    pub fn run_by(&mut self, client: &Client, source: &str) -> Reply {
        let call = self.begin(client, source);
        self.finish(call)
    }

    /// The script must succeed. Gives its output.
    #[track_caller]
    pub fn ok_by(&mut self, client: &Client, source: &str) -> String {
        let reply = self.run_by(client, source);
        assert_eq!(reply.status, 0, "{source}: {reply:?}");
        reply.stdout
    }

    pub fn call(&mut self, grant: &Grant, input: Input) -> Reply {
        let call = self.send(&Client { grant: grant.clone(), ..Client::cli() }, input);
        self.finish(call)
    }

    pub fn run_as(&mut self, grant: &Grant, source: &str) -> Reply {
        self.run_by(&Client { grant: grant.clone(), ..Client::cli() }, source)
    }

    pub fn run(&mut self, source: &str) -> Reply {
        self.run_by(&Client::cli(), source)
    }

    #[track_caller]
    pub fn ok(&mut self, source: &str) -> String {
        self.ok_by(&Client::cli(), source)
    }

    fn send(&mut self, client: &Client, input: Input) -> Begun {
        // What the test has just done to the browser comes first.
        self.idle(0);
        self.browser().clock.forget_looks();
        let inbox = Inbox::default();
        let door = if client.kind == ClientKind::Panel { Door::Extension } else { Door::NativeHost };
        let connection = Connection::new(&self.worker.engine, door, inbox.clone());
        let call = Begun { connection, inbox, began: self.now() };
        call.send(&ClientMessage::Hello(Hello::new(client.kind, "test", client.grant.clone())));
        let options = RunOptions { time_limit_ms: client.time_limit_ms, ..Default::default() };
        call.send(&ClientMessage::Run(Run { id: 1, input, lane: client.lane.clone(), options }));
        call
    }

    fn now(&self) -> Millis {
        self.browser().clock.now()
    }

    /// Delivers one event, or else jumps to one timer, and runs what that wakes. False if nothing is due by `limit`.
    fn step_until(&mut self, limit: Millis) -> bool {
        let event = self.browser().next_event();
        match event {
            Some((name, args)) => self.worker.engine.handle_event(name, args),
            None if self.browser().step_until(limit) => {}
            None => return false,
        }
        self.worker.pool.run_until_stalled();
        true
    }
}
