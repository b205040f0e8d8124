//! The DevTools protocol on one tab. Attaching shows Chrome's warning bar, so it happens late and ends when idle.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use futures::future::join_all;
use futures::lock::Mutex;
use serde_json::{Value, json};

use super::foreign::may_have_intruded;
use crate::devtools::methods::{AutoAttach, EmulateFocus, EnableInspector, EnableNetwork, LetRun, TargetFilter};
use crate::devtools::{EnablePage, Method, Notice, TargetSession, params_of, reply_to};
use crate::fault::Result;
use crate::{Event, Fault, Tab, refusal};

pub(super) const ANSWER_LIMIT: Duration = Duration::from_secs(10);
const ATTACH_LIMIT: Duration = Duration::from_secs(5);
const IDLE_LIMIT: Duration = Duration::from_secs(30);
/// Attaching again at once would make the user's Cancel useless.
const CANCEL_PAUSE_MS: f64 = 10_000.0;

#[derive(Default)]
pub(super) struct Debugger {
    attaching: Mutex<()>,
    /// Keeps the order of input that is sent again.
    recovering: Mutex<()>,
    attached: Cell<bool>,
    last_used: Cell<f64>,
    paused_until: Cell<f64>,
    frames: RefCell<Vec<FrameSession>>,
    /// Has other owners while somebody needs the session to last.
    holds: Rc<()>,
}

/// A cross-site frame, which the debugger reaches through a session of its own.
#[derive(Clone)]
struct FrameSession {
    id: String,
    parent: Option<String>,
}

/// Keeps an idle tab attached, for as long as something such as a route or an emulation lives in its session.
pub struct DebuggerHold(#[expect(dead_code, reason = "only its count matters")] Rc<()>);

impl Tab {
    /// Sends one method to the tab's own session, attaching first if need be.
    pub async fn devtools<M: Method>(&self, method: M) -> Result<M::Reply> {
        self.devtools_within(ANSWER_LIMIT, None, method).await
    }

    /// Sends one method to one of [`Tab::sessions`].
    pub async fn devtools_in<M: Method>(&self, session: Option<&str>, method: M) -> Result<M::Reply> {
        self.devtools_within(ANSWER_LIMIT, session, method).await
    }

    pub(crate) async fn devtools_within<M: Method>(
        &self,
        limit: Duration,
        session: Option<&str>,
        method: M,
    ) -> Result<M::Reply> {
        reply_to(&method, self.send_guarded(limit, session, method.name(), params_of(&method)).await?)
    }

    /// No guard and no attaching: for what must reach a page that stands still.
    pub async fn send<M: Method>(&self, session: Option<&str>, method: M) -> Result<M::Reply> {
        reply_to(&method, self.send_bare(session, method.name(), params_of(&method)).await?)
    }

    /// Like [`Tab::send`], for a method whose outcome changes nothing for the caller.
    pub(crate) fn send_in_background(&self, session: Option<&str>, method: impl Method) {
        let (tab, session, name, params) =
            (self.clone(), session.map(str::to_owned), method.name(), params_of(&method));
        self.clock().spawn(async move { drop(tab.send_bare(session.as_deref(), name, params).await) });
    }

    pub(super) async fn send_guarded(
        &self,
        limit: Duration,
        session: Option<&str>,
        name: &str,
        params: Value,
    ) -> Result<Value> {
        self.attach().await?;
        let _hold = self.hold_debugger();
        match self.guard(limit, self.send_bare(session, name, params.clone())).await {
            Err(fault) if session.is_none() && may_have_intruded(&fault) => {
                Box::pin(self.send_after_intrusion(fault, limit, name, params)).await
            }
            outcome => outcome,
        }
    }

    /// Input that was on its way has arrived all the same, and only what was never sent is sent again.
    async fn send_after_intrusion(&self, fault: Fault, limit: Duration, name: &str, params: Value) -> Result<Value> {
        let _turn = self.state.debugger.recovering.lock().await;
        let was_sent = fault == Fault::DebuggerEnded;
        if was_sent && !name.starts_with("Input.") || !self.lift_foreign_frames().await {
            return Err(fault);
        }
        if fault == Fault::DebuggerBesideOtherExtension {
            self.forget_session();
        }
        self.attach().await?;
        if was_sent { Ok(Value::Null) } else { self.guard(limit, self.send_bare(None, name, params)).await }
    }

    pub(super) async fn send_bare(&self, session: Option<&str>, name: &str, params: Value) -> Result<Value> {
        self.state.page.currency.lapse();
        if name.starts_with("Input.") {
            self.state.page.currency.disturb();
        }
        if session.is_none() {
            self.state.screen.observe(name, &params);
        }
        let mut target = json!({ "tabId": self.id });
        if let Some(session) = session {
            target["sessionId"] = session.into();
        }
        let args = vec![target, name.into(), params].into();
        self.browser.api.chrome.call("debugger.sendCommand", args).await.map_err(refusal::by_debugger)
    }

    pub fn is_attached(&self) -> bool {
        self.state.debugger.attached.get()
    }

    pub fn hold_debugger(&self) -> DebuggerHold {
        DebuggerHold(self.state.debugger.holds.clone())
    }

    /// The tab's own session, then those of its cross-site frames at any depth.
    pub fn sessions(&self) -> Vec<Option<String>> {
        let frames = self.state.debugger.frames.borrow();
        std::iter::once(None).chain(frames.iter().map(|frame| Some(frame.id.clone()))).collect()
    }

    pub async fn attach(&self) -> Result<()> {
        let debugger = &self.state.debugger;
        debugger.last_used.set(self.clock().now());
        let _turn = debugger.attaching.lock().await;
        if debugger.attached.get() {
            return Ok(());
        }
        let pause = ((debugger.paused_until.get() - self.clock().now()) / 1000.0).ceil();
        if pause > 0.0 {
            return Err(Fault::DebuggerCancelled(pause));
        }
        match self.open_session().await {
            Err(fault) if may_have_intruded(&fault) => Box::pin(self.attach_without_foreign_frames(fault)).await,
            outcome => outcome,
        }
    }

    pub(super) async fn open_session(&self) -> Result<()> {
        // A session left by an earlier worker would never announce its frames again.
        self.detach().await;
        let attach = self.browser.api.chrome.call("debugger.attach", json!([{ "tabId": self.id }, "1.3"]));
        attach.await.map_err(refusal::by_debugger)?;
        if let Err(fault) = self.guard(ATTACH_LIMIT, Box::pin(self.prepare_session())).await {
            if !matches!(fault, Fault::Dialog(_)) {
                self.detach().await;
            }
            return Err(fault);
        }
        self.state.debugger.attached.set(true);
        self.clock().spawn(self.clone().detach_when_idle());
        Ok(())
    }

    pub(super) fn is_debugger_used_within(&self, time: Duration) -> bool {
        let debugger = &self.state.debugger;
        let is_recent = self.clock().now() - debugger.last_used.get() <= time.as_secs_f64() * 1000.0;
        debugger.attached.get() && (is_recent || Rc::strong_count(&debugger.holds) > 1 || self.dialog().is_some())
    }

    pub async fn detach(&self) {
        self.forget_session();
        drop(self.browser.api.order("debugger.detach", json!([{ "tabId": self.id }])).await);
    }

    async fn prepare_session(&self) -> Result<()> {
        futures::try_join!(
            self.send(None, EnablePage {}),
            self.send(None, EnableInspector {}),
            // Without it a background tab gets no frames, slow timers and no input.
            self.send(None, EmulateFocus { enabled: true }),
        )?;
        futures::join!(self.watch_session(None), self.attach_frames_below(None));
        drop(self.lend_size().await);
        Ok(())
    }

    async fn watch_session(&self, session: Option<&str>) {
        let listeners = self.browser.listeners.borrow().clone();
        let told = listeners.into_iter().map(|listener| listener.attached(self.clone(), session.map(str::to_owned)));
        drop(futures::join!(self.send(session, EnableNetwork {}), join_all(told)));
    }

    /// Chrome announces a session's frames before it answers, so their own frames can follow straight away.
    async fn attach_frames_below(&self, session: Option<&str>) {
        // Chrome makes a page's workers wait too, and for ever if they are filtered out.
        let filter = [Some("service_worker"), Some("shared_worker"), None]
            .map(|kind| TargetFilter { kind, exclude: kind.is_some() });
        let auto_attach = AutoAttach { auto_attach: true, flatten: true, wait_for_debugger_on_start: true, filter };
        drop(self.clock().within(ATTACH_LIMIT / 5, self.send(session, auto_attach)).await);
        let mut below = self.state.debugger.frames.borrow().clone();
        below.retain(|frame| frame.parent.as_deref() == session);
        join_all(below.iter().map(|frame| Box::pin(self.attach_frames_below(Some(&frame.id))))).await;
    }

    async fn detach_when_idle(self) {
        let debugger = &self.state.debugger;
        while debugger.attached.get() {
            self.clock().sleep(IDLE_LIMIT / 6).await;
            if debugger.attached.get() && !self.is_debugger_used_within(IDLE_LIMIT) {
                let _turn = debugger.attaching.lock().await;
                self.detach().await;
            }
        }
    }

    fn forget_session(&self) {
        let debugger = &self.state.debugger;
        debugger.attached.set(false);
        debugger.frames.take();
        self.state.screen.forget();
        self.state.is_kept_drawing.set(false);
    }

    pub(super) fn observe_debugger(&self, event: &Event) {
        match event {
            Event::Detached { by_user: true, .. } => {
                self.state.debugger.paused_until.set(self.clock().now() + CANCEL_PAUSE_MS);
                self.forget_session();
            }
            Event::Detached { .. } | Event::TabClosed { .. } | Event::TabReplaced { .. } => self.forget_session(),
            Event::Devtools { notice: Notice::SessionEnded(ended), .. } => self.forget_frame(&ended.session_id),
            Event::Devtools { session, notice: Notice::SessionBegan(begun), .. } => {
                self.welcome(begun, session.clone())
            }
            _ => {}
        }
    }

    fn forget_frame(&self, session: &str) {
        self.state.debugger.frames.borrow_mut().retain(|frame| frame.id != session);
    }

    /// A new frame or worker waits, so that routes and scripts are in place before it runs.
    fn welcome(&self, begun: &TargetSession, parent: Option<String>) {
        let (tab, id, is_frame) = (self.clone(), begun.session_id.clone(), begun.target_info.kind == "iframe");
        self.forget_frame(&id);
        self.state.debugger.frames.borrow_mut().extend(is_frame.then(|| FrameSession { id: id.clone(), parent }));
        self.clock().spawn(async move {
            let session = Some(id.as_str());
            let let_go = tab.send(session, LetRun {});
            if is_frame {
                drop(futures::join!(tab.watch_session(session), tab.attach_frames_below(session), let_go));
            } else {
                drop(futures::join!(tab.send(session, EnableNetwork {}), let_go));
            }
        });
    }
}
