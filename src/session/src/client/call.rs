//! One request of a client, from its start to its `Done`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::TabId;
use domshell_protocol::{ClientKind, Done, EngineMessage, Input, LaneChoice, Run, RunOptions};
use domshell_shell::Status;
use futures::channel::oneshot;

use super::Client;
use super::output::Output;
use super::underway::Underway;
use crate::files::Unsent;
use crate::policy::AuditTrail;
use crate::style::for_client;
use crate::{Caller, Session, lanes};

/// What a process ended by Ctrl-C reports.
pub const INTERRUPTED: Status = 130;

/// A call that runs for long sends its audit lines in batches of this many.
const AUDIT_BATCH: usize = 200;

/// The status and the reason with which a call is ended from outside.
pub type Stop = (Status, String);

pub struct Call {
    pub id: u64,
    pub client: Rc<Client>,
    pub options: RunOptions,
    /// The call named its lane, so it may not leave it.
    pub(crate) pinned: bool,
    /// Milliseconds since the Unix epoch.
    pub started: f64,
    /// The page that it stands on, which no other client may take from under it.
    pub(crate) page: Cell<Option<TabId>>,
    /// It is one of the granular MCP tools, whose reply has no end mark.
    pub(super) is_tool: bool,
    pub audit: AuditTrail,
    /// How the latest command to fail did so.
    pub last_failure: Cell<Option<Failure>>,
    /// A command failed and the script did not look, though a later command may have hidden its status.
    pub has_unhandled_failure: Cell<bool>,
    /// That command was an action or a move.
    pub has_unhandled_action: Cell<bool>,
    /// The bytes of base64 that its pictures have taken.
    pub pictured: Cell<usize>,
    pub(super) output: Output,
    pub(super) underway: Underway,
    pub(crate) unsent: Unsent,
    secrets: RefCell<Vec<String>>,
    is_private: Cell<bool>,
    /// How many of its commands are waiting for the user, and when one last did.
    asking: Cell<(usize, f64)>,
    stop: RefCell<Option<oneshot::Sender<Stop>>>,
    interruption: RefCell<Option<oneshot::Sender<()>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A search found nothing or a test was false.
    NoMatch,
    /// Something could not be read; what follows may still make sense.
    Reading,
    /// An action or a move failed; what follows would run on the wrong page.
    Acting,
}

impl Call {
    /// It runs until [`Call::end`].
    pub fn begin(session: &Session, client: &Rc<Client>, run: &Run) -> (Rc<Self>, oneshot::Receiver<Stop>) {
        let (call, stopped) = Self::new(session, client, run);
        client.calls.borrow_mut().insert(run.id, call.clone());
        (call, stopped)
    }

    /// For a request that runs no command, such as a completion.
    pub fn aside(session: &Session, client: &Rc<Client>, id: u64, lane: LaneChoice) -> Rc<Self> {
        Self::new(
            session,
            client,
            &Run { id, input: Input::Commands(Vec::new()), lane, options: RunOptions::default() },
        )
        .0
    }

    /// Sends the rest of the output, stores the lane and says `Done`. A call that got no lane has no `caller`.
    pub async fn end(&self, caller: Option<&Caller>, status: Status, failed: bool) {
        if let Some(caller) = caller {
            caller.announce_page().await;
        }
        let in_open_lane = caller.filter(|caller| caller.session.lanes.is_open(&caller.lane()));
        let lane = in_open_lane.map(Caller::lane);
        self.finish_output(lane.as_deref());
        self.flush_output();
        self.flush_audit();
        in_open_lane.inspect(|caller| lanes::save(&caller.session, &caller.lane()));
        self.client.calls.borrow_mut().remove(&self.id);
        let cwd = caller.map_or_else(|| "~".into(), |caller| caller.position().cwd.to_string());
        let done = Done { id: self.id, status, failed, lane: lane.map(|lane| lane.id()), cwd };
        self.client.send(&EngineMessage::Done(done));
    }

    fn new(session: &Session, client: &Rc<Client>, run: &Run) -> (Rc<Self>, oneshot::Receiver<Stop>) {
        let (stop, stopped) = oneshot::channel();
        let clock = session.clock.clone();
        let call = Self {
            id: run.id,
            client: client.clone(),
            options: run.options.clone(),
            pinned: run.lane != LaneChoice::Shared,
            started: session.clock.now(),
            page: Cell::default(),
            is_tool: client.hello.kind == ClientKind::Mcp && matches!(run.input, Input::Commands(_)),
            audit: AuditTrail::new(&session.redactor, move || clock.now()),
            last_failure: Cell::default(),
            has_unhandled_failure: Cell::default(),
            has_unhandled_action: Cell::default(),
            pictured: Cell::default(),
            output: Output::default(),
            underway: Underway::default(),
            unsent: Unsent::default(),
            secrets: RefCell::default(),
            is_private: Cell::default(),
            asking: Cell::default(),
            stop: RefCell::new(Some(stop)),
            interruption: RefCell::default(),
        };
        (Rc::new(call), stopped)
    }

    /// Drops whatever is running at its next wait. `reason` goes to stderr.
    pub fn stop(&self, status: Status, reason: &str) {
        drop(self.stop.take().map(|stop| stop.send((status, reason.to_owned()))));
    }

    /// For a command that Ctrl-C is the way to end. A second one stops the call as usual.
    pub fn catch_interrupt(&self) -> oneshot::Receiver<()> {
        let (sender, interrupted) = oneshot::channel();
        self.interruption.replace(Some(sender));
        interrupted
    }

    pub fn interrupt(&self) {
        if self.interruption.take().is_none_or(|catcher| catcher.send(()).is_err()) {
            self.stop(INTERRUPTED, "");
        }
    }

    /// False for completion, and for what goes on after its call, neither of which may put a question to the user.
    pub(crate) fn is_running(self: &Rc<Self>) -> bool {
        self.client.calls.borrow().get(&self.id).is_some_and(|running| Rc::ptr_eq(running, self))
    }

    pub(crate) fn begin_asking(&self) {
        self.asking.update(|(count, last)| (count + 1, last));
    }

    pub(crate) fn end_asking(&self, now: f64) {
        self.asking.update(|(count, _)| (count - 1, now));
    }

    pub(crate) fn time_since_asking(&self, now: f64) -> Duration {
        let (count, last) = self.asking.get();
        Duration::from_millis(if count > 0 { 0 } else { (now - last) as u64 })
    }

    /// For a call that may hold a secret that cannot be looked for.
    pub fn keep_out_of_history(&self) {
        self.is_private.set(true);
    }

    pub(crate) fn is_private(&self) -> bool {
        self.is_private.get() || !self.secrets.borrow().is_empty()
    }

    /// For a password, cookie or token: it will not be kept in history, scripts or logs.
    pub fn mark_secret(&self, secret: &str) {
        self.secrets.borrow_mut().push(secret.to_owned());
        self.audit.hide(vec![secret.to_owned()]);
    }

    pub fn secrets(&self) -> Vec<String> {
        self.secrets.borrow().clone()
    }

    /// A sign of life during a long wait.
    pub fn progress(&self, message: &str) {
        self.client.send(&EngineMessage::Progress { id: self.id, message: for_client(message, false) });
    }

    /// Lines for the panel to show after the output, until others take their place.
    pub fn draft(&self, lines: &str) {
        self.flush_output();
        self.client.send(&EngineMessage::Draft { id: self.id, text: for_client(lines, false) });
    }

    /// Shows a picture to clients that can: the panel and MCP. `data` is base64.
    pub fn show_image(&self, mime: &str, data: String) {
        self.pictured.update(|bytes| bytes + data.len());
        self.flush_output();
        self.client.send(&EngineMessage::Image { id: self.id, mime: mime.into(), data });
    }

    pub fn flush_audit_if_due(&self) {
        if self.audit.waiting() >= AUDIT_BATCH {
            self.flush_audit();
        }
    }

    fn flush_audit(&self) {
        let lines = self.audit.take();
        lines
            .into_iter()
            .for_each(|(at_ms, line)| self.client.send(&EngineMessage::Audit { line, at_ms: Some(at_ms) }));
    }

    /// The person at the panel or a terminal sees what they run; only MCP clients have an audit log.
    pub fn is_audited(&self) -> bool {
        self.client.hello.kind == ClientKind::Mcp
    }
}
