//! Pictures, prints and films of a tab, in the background too.

use std::time::Duration;

use futures::StreamExt;
use serde::{Deserialize, Serialize};

use crate::devtools::Notice;
use crate::devtools::methods::{
    AcknowledgeFrame, Clip, GetLayout, PrintToPdf, Screenshot, StartScreencast, StopScreencast, Viewport,
};
use crate::fault::Result;
use crate::{DebuggerHold, Event, Fault, SCRIPT_LIMIT, Stage, Subscription, TOP_FRAME, Tab};

/// The longest side, in CSS pixels, that Chrome draws reliably.
pub const MAX_SIDE: f64 = 16_384.0;
/// Chrome draws a tab that nobody sees only while a screencast asks for its frames.
const TINY_SCREENCAST: StartScreencast =
    StartScreencast { format: ImageFormat::Jpeg, quality: 1, max_width: 16, max_height: 16 };
const PRINT_LIMIT: Duration = Duration::from_secs(120);

/// In CSS pixels from the top left of the document.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ImageFormat {
    Png,
    Jpeg,
    Webp,
}

/// How a picture is made.
#[derive(Clone, Copy)]
pub struct Drawing {
    pub format: ImageFormat,
    pub quality: Option<u8>,
    /// Of the screen's own pixels. It needs an area.
    pub scale: f64,
}

impl From<ImageFormat> for Drawing {
    fn from(format: ImageFormat) -> Self {
        Self { format, quality: None, scale: 1.0 }
    }
}

/// In inches, for a page that sets no size of its own.
pub struct Paper {
    pub width: f64,
    pub height: f64,
    pub landscape: bool,
}

/// A tab's frames as it draws them. It ends when this is dropped.
pub struct Screencast {
    tab: Tab,
    events: Subscription,
    _hold: DebuggerHold,
}

impl Area {
    fn of(view: &Viewport) -> Self {
        Self { x: view.page_x, y: view.page_y, width: view.client_width, height: view.client_height }
    }

    pub fn contains(self, inner: Self) -> bool {
        let spans =
            |start: f64, size: f64, inner: f64, inner_size: f64| start <= inner && inner + inner_size <= start + size;
        spans(self.x, self.width, inner.x, inner.width) && spans(self.y, self.height, inner.y, inner.height)
    }
}

impl Tab {
    /// Otherwise a tab in the background gets one frame a second, and its menus and toasts come after the action's end.
    pub async fn keep_drawing(&self) {
        let state = &self.state;
        if !state.is_kept_drawing.get() && self.info().await.is_ok_and(|info| !info.active) && !state.is_filmed.get() {
            // It is refused where another call has just started one.
            if self.devtools(TINY_SCREENCAST).await.is_ok() {
                state.is_kept_drawing.set(true);
            }
        }
    }

    /// What is in view, and the whole document.
    pub async fn areas(&self) -> Result<(Area, Area)> {
        let layout = self.devtools(GetLayout {}).await?;
        Ok((Area::of(&layout.css_visual_viewport), layout.css_content_size))
    }

    /// The image in base64, of `area` or else of the viewport.
    pub async fn picture(&self, Drawing { format, quality, scale }: Drawing, area: Option<Area>) -> Result<String> {
        let mut screenshot = Screenshot { format, quality, clip: None, capture_beyond_viewport: None };
        if let Some(area) = area {
            let (width, height) = (area.width.clamp(1.0, MAX_SIDE), area.height.clamp(1.0, MAX_SIDE));
            let view = self.devtools(GetLayout {}).await?.css_visual_viewport;
            // Chrome takes it as if the page were not zoomed.
            let zoom = view.zoom.unwrap_or(1.0);
            let zoomed = Area { x: area.x * zoom, y: area.y * zoom, width: width * zoom, height: height * zoom };
            screenshot.clip = Some(Clip { area: zoomed, scale });
            screenshot.capture_beyond_viewport = Some(!Area::of(&view).contains(area));
        }
        // Or else a screenshot of a background tab would hang.
        let needs_frames = !self.state.is_filmed.get() && !self.state.is_kept_drawing.get();
        if needs_frames {
            self.devtools(TINY_SCREENCAST).await?;
        }
        let image = self.devtools_within(SCRIPT_LIMIT, None, screenshot).await;
        if needs_frames {
            drop(self.devtools(StopScreencast {}).await);
        }
        image
    }

    /// A PDF in base64.
    pub async fn print(&self, Paper { width, height, landscape }: Paper) -> Result<String> {
        let print = PrintToPdf {
            paper_width: width,
            paper_height: height,
            landscape,
            print_background: true,
            prefer_css_page_size: true,
        };
        self.devtools_within(PRINT_LIMIT, None, print).await?.ok_or(Fault::NothingPrinted)
    }

    pub async fn film(&self) -> Result<Screencast> {
        if self.state.is_filmed.get() {
            return Err(Fault::AlreadyFilmed);
        }
        if self.state.is_kept_drawing.take() {
            self.devtools(StopScreencast {}).await?;
        }
        let events = self.events();
        self.devtools(StartScreencast { format: ImageFormat::Jpeg, quality: 80, max_width: 1920, max_height: 1920 })
            .await?;
        self.state.is_filmed.set(true);
        Ok(Screencast { tab: self.clone(), events, _hold: self.hold_debugger() })
    }
}

impl Screencast {
    /// A JPEG in base64. `None` once the tab has left a page that ended the debugger's session, and can be filmed anew.
    pub async fn next_frame(&mut self) -> Option<String> {
        loop {
            match &*self.events.next().await? {
                Event::Devtools { notice: Notice::FrameFilmed(frame), .. } => {
                    // Chrome sends only a few frames ahead of these, so none pile up.
                    self.tab.send_in_background(None, AcknowledgeFrame { session_id: frame.session_id });
                    return Some(frame.data.clone());
                }
                Event::Navigation { frame: TOP_FRAME, stage: Stage::Committed, .. } if !self.tab.is_attached() => {
                    return None;
                }
                _ => {}
            }
        }
    }

    /// The tab as it is now, whether or not it has drawn since the last frame.
    pub async fn still(&self) -> Result<String> {
        self.tab
            .devtools(Screenshot {
                format: ImageFormat::Jpeg,
                quality: None,
                clip: None,
                capture_beyond_viewport: None,
            })
            .await
    }
}

impl Drop for Screencast {
    fn drop(&mut self) {
        self.tab.state.is_filmed.set(false);
        self.tab.send_in_background(None, StopScreencast {});
    }
}
