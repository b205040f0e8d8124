//! Films a lane's current tab. The offscreen document turns the frames into WebM.

use std::time::Duration;

use domshell_browser::VideoEncoder;
use domshell_session::error::{Error, Result};
use domshell_session::lanes::Lane;
use domshell_session::policy::is_blank;
use domshell_session::reach::{Film, Shot};
use domshell_session::{Caller, Mandate};
use futures::channel::oneshot;

use crate::Inspector;
use crate::setup::own_tab;

pub const MAX_MINUTES: u32 = 5;
/// How often it looks whether the lane has moved to another tab.
const TICK: Duration = Duration::from_millis(200);

pub struct Video {
    /// In base64.
    pub data: String,
    pub reached_limit: bool,
    /// Where it was to be saved when it began.
    pub destination: Option<String>,
}

/// Dropping it ends the filming.
pub(crate) struct Take {
    stop: oneshot::Sender<()>,
    video: oneshot::Receiver<Result<Video>>,
}

struct Camera {
    caller: Caller,
    film: Option<Film>,
    encoder: VideoEncoder,
    destination: Option<String>,
}

pub fn is_recording(inspector: &Inspector, lane: &Lane) -> bool {
    inspector.lane(lane).video.borrow().is_some()
}

pub async fn start(inspector: &Inspector, caller: &Caller, destination: Option<String>) -> Result<()> {
    let film = match own_tab(caller).await? {
        Some(info) if !is_blank(info.address()) => Some(caller.tab_to_picture(info.id).await?.film().await?),
        _ => None,
    };
    let ((stop, stopped), (deliver, video)) = (oneshot::channel(), oneshot::channel());
    inspector.lane(&caller.lane()).video.replace(Some(Take { stop, video }));
    let encoder = caller.session.offscreen.video_encoder();
    let camera =
        Camera { caller: caller.in_lane(caller.lane()).under(Mandate::unattended()), film, encoder, destination };
    caller.clock().spawn(async move { drop(deliver.send(camera.run(stopped).await)) });
    Ok(())
}

/// `None` if the lane is not recording.
pub async fn stop(inspector: &Inspector, lane: &Lane) -> Result<Option<Video>> {
    let Some(Take { stop, video }) = inspector.lane(lane).video.take() else { return Ok(None) };
    drop(stop);
    video.await.map_err(|_| Error::Failed("the recording was lost".into()))?.map(Some)
}

impl Camera {
    async fn run(mut self, mut stopped: oneshot::Receiver<()>) -> Result<Video> {
        let clock = self.caller.clock().clone();
        let end = clock.now() + f64::from(MAX_MINUTES) * 60_000.0;
        while stopped.try_recv().is_ok() && clock.now() < end {
            self.follow_lane().await;
            let shot = clock.within(TICK, self.next_shot()).await;
            self.add(shot).await?;
        }
        let reached_limit = clock.now() >= end;
        self.follow_lane().await;
        // The frame that shows the last action may not have come yet.
        if let Some(film) = &self.film {
            self.add(film.still().await).await?;
        }
        self.film = None;
        Ok(Video { data: self.encoder.finish().await?, reached_limit, destination: self.destination })
    }

    async fn follow_lane(&mut self) {
        let Some(page) = self.caller.lane().state().position.page() else { return };
        if self.film.as_ref().is_none_or(|film| film.tab != page)
            && let Ok(tab) = self.caller.tab(page).await
        {
            self.film = tab.film().await.ok();
        }
    }

    /// With no film it waits for ever, and so until the next tick.
    async fn next_shot(&mut self) -> Shot {
        if let Some(film) = &mut self.film
            && let Some(shot) = film.next_shot().await
        {
            return shot;
        }
        self.film = None;
        std::future::pending().await
    }

    async fn add(&self, shot: Option<Shot>) -> Result<()> {
        if let Some(shot) = shot
            && let Some(jpeg) = self.caller.develop(shot).await
        {
            self.encoder.add(&jpeg).await?;
        }
        Ok(())
    }
}
