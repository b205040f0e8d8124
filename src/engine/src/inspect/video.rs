//! Films a lane's current tab. The offscreen document turns the frames into WebM.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::oneshot;
use serde_json::{Value, json};

use super::setup::own_tab;
use crate::browser::{DebuggerHold, Event, Stage, Subscription, TOP_FRAME, Tab};
use crate::error::{Error, Result, fail};
use crate::lanes::Lane;
use crate::mandate::Mandate;
use crate::offscreen;
use crate::policy::is_blank;
use crate::scope::Scope;

pub const MAX_MINUTES: u32 = 5;
/// How often it looks whether the lane has moved to another tab.
const TICK: Duration = Duration::from_millis(200);

pub struct Video {
    /// In base64.
    pub data: String,
    pub reached_limit: bool,
}

/// Dropping it ends the filming.
struct Take {
    stop: oneshot::Sender<()>,
    video: oneshot::Receiver<Result<Video>>,
}

#[derive(Default)]
struct Running(RefCell<Option<Take>>);

#[derive(Default)]
struct Filmed(Cell<bool>);

struct Film {
    id: String,
    scope: Rc<Scope>,
    events: Subscription,
    camera: Option<Camera>,
}

/// A tab's screencast, which ends when this is dropped.
struct Camera {
    tab: Tab,
    _hold: DebuggerHold,
}

/// A tab has one screencast, so nobody else may start or stop it meanwhile.
pub fn is_filmed(tab: &Tab) -> bool {
    tab.state::<Filmed>().0.get()
}

pub fn is_recording(lane: &Lane) -> bool {
    lane.slots.get::<Running>().0.borrow().is_some()
}

pub async fn start(scope: &Scope) -> Result<()> {
    let (id, events) = (scope.engine.platform.runtime.nonce(), scope.engine.events.subscribe());
    let camera = match own_tab(scope).await? {
        Some(info) if !is_blank(info.address()) => Some(Camera::on(scope.tab_to_picture(info.id).await?).await?),
        _ => None,
    };
    let ((stop, stopped), (deliver, video)) = (oneshot::channel(), oneshot::channel());
    scope.lane().slots.get::<Running>().0.replace(Some(Take { stop, video }));
    let film = Film { id, scope: scope.in_lane(scope.lane()).under(Mandate::unattended()), events, camera };
    scope.engine.spawn(async move { drop(deliver.send(film.run(stopped).await)) });
    Ok(())
}

/// `None` if the lane is not recording.
pub async fn stop(lane: &Lane) -> Result<Option<Video>> {
    let Some(Take { stop, video }) = lane.slots.get::<Running>().0.take() else { return Ok(None) };
    drop(stop);
    video.await.map_err(|_| Error::Failed("the recording was lost".into()))?.map(Some)
}

pub(super) fn end_lane(lane: &Lane) {
    lane.slots.get::<Running>().0.take();
}

impl Film {
    async fn run(mut self, mut stopped: oneshot::Receiver<()>) -> Result<Video> {
        let engine = self.scope.engine.clone();
        let _encoder = offscreen::Hold::new(&engine);
        let end = engine.now() + f64::from(MAX_MINUTES) * 60_000.0;
        while stopped.try_recv().is_ok() && engine.now() < end {
            self.follow_lane().await;
            if let Some(jpeg) = engine.within(TICK, self.next_frame()).await.flatten() {
                self.add(&jpeg).await?;
            }
        }
        let reached_limit = engine.now() >= end;
        self.follow_lane().await;
        // The frame that shows the last action may not have come yet.
        if let Some(Camera { tab, .. }) = &self.camera
            && let Ok(last) = tab.devtools("Page.captureScreenshot", json!({ "format": "jpeg" })).await
        {
            self.add(&last["data"]).await?;
        }
        self.camera = None;
        let data = offscreen::call(&engine, "finishVideo", &json!({ "id": self.id })).await?;
        Ok(Video { data, reached_limit })
    }

    async fn follow_lane(&mut self) {
        let Some(page) = self.scope.lane().state().position.page() else { return };
        if self.camera.as_ref().is_none_or(|camera| camera.tab.id != page)
            && let Ok(tab) = self.scope.tab(page).await
        {
            self.camera = Camera::on(tab).await.ok();
        }
    }

    async fn next_frame(&mut self) -> Option<Value> {
        loop {
            let event = self.events.next().await?;
            let Some(camera) = self.camera.as_ref().filter(|camera| event.tab() == camera.tab.id) else {
                continue;
            };
            match &*event {
                Event::Devtools { method, params, .. } if method == "Page.screencastFrame" => {
                    // Chrome sends only a few frames ahead of these, so none pile up.
                    let (tab, ack) = (camera.tab.clone(), json!({ "sessionId": params["sessionId"] }));
                    self.scope.engine.spawn(async move { drop(tab.send(None, "Page.screencastFrameAck", ack).await) });
                    return Some(params["data"].clone());
                }
                // A page that ended the debugger's session has been left, so filming can go on.
                Event::Navigation { frame: TOP_FRAME, stage: Stage::Committed, .. } if !camera.tab.is_attached() => {
                    self.camera = None;
                }
                _ => {}
            }
        }
    }

    /// Leaves the picture out if the tab has strayed to a page that is out of reach.
    async fn add(&self, jpeg: &Value) -> Result<()> {
        let Some(Camera { tab, .. }) = &self.camera else { return Ok(()) };
        if self.scope.tab_to_picture(tab.id).await.is_err() {
            return Ok(());
        }
        offscreen::call(&self.scope.engine, "addFrame", &json!({ "id": self.id, "jpeg": jpeg })).await
    }
}

impl Camera {
    async fn on(tab: Tab) -> Result<Self> {
        if is_filmed(&tab) {
            fail!("another lane is recording this tab");
        }
        let options = json!({ "format": "jpeg", "quality": 80, "maxWidth": 1920, "maxHeight": 1920 });
        tab.devtools("Page.startScreencast", options).await?;
        tab.state::<Filmed>().0.set(true);
        Ok(Self { _hold: tab.hold_debugger(), tab })
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        let tab = self.tab.clone();
        tab.state::<Filmed>().0.set(false);
        self.tab.engine.spawn(async move { drop(tab.send(None, "Page.stopScreencast", json!({})).await) });
    }
}
