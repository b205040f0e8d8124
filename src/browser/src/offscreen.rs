//! The extension's one offscreen document, which does what a service worker cannot, such as starting a worker.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Fault;
use crate::extension::Api;
use crate::fault::Result;

/// If the extension's process dies while the document is open, Chrome switches the extension off. So it does not stay.
const IDLE_LIMIT: Duration = Duration::from_secs(30);

/// Its methods are the tasks in `extension/offscreen/offscreen.js`. Dropping the future of one aborts the task.
pub struct Offscreen {
    api: Api,
    /// Settles once the document is there to listen.
    opening: RefCell<Option<Shared<LocalBoxFuture<'static, ()>>>>,
    users: Cell<usize>,
}

/// Turns JPEG frames into WebM. The document holds them until a while after this is dropped.
pub struct VideoEncoder {
    id: String,
    document: Hold,
}

/// Both pictures are in base64.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PictureJob {
    pub baseline: String,
    pub current: String,
    /// The share of the distance from black to white by which a pixel may differ.
    pub threshold: f64,
    /// Of the picture that is made.
    pub longest_side: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Comparison {
    /// `picture` is a PNG in base64, with the changed pixels marked.
    Pixels {
        size: Size,
        changed: u64,
        bounds: Option<Bounds>,
        picture: String,
    },
    /// They differ, so no pixel was compared.
    Sizes {
        expected: Size,
        actual: Size,
    },
    /// The baseline is damaged, or no picture.
    Unreadable,
    TooLarge,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

/// In a picture's pixels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Bounds {
    pub x: u64,
    pub y: u64,
    pub width: u64,
    pub height: u64,
}

struct Hold(Rc<Offscreen>);

/// Tells the document to give up on a task that nobody waits for any more.
struct CancelOnDrop<'a> {
    api: &'a Api,
    id: Cell<Option<String>>,
}

impl Offscreen {
    pub(crate) fn new(api: Api) -> Rc<Self> {
        Rc::new(Self { api, opening: RefCell::default(), users: Cell::default() })
    }

    /// In a worker that can be ended, since jq cannot yield.
    pub async fn run_jq<Report: DeserializeOwned>(self: &Rc<Self>, job: &impl Serialize) -> Result<Report> {
        self.run("jq", json!(job)).await
    }

    /// In a worker that alone loads pdf.js. A locked or damaged file is one of the facts, not a fault.
    pub async fn read_pdf(self: &Rc<Self>, base64: &str) -> Result<Value> {
        self.run("readPdf", json!({ "data": base64 })).await
    }

    pub async fn compare_pictures(self: &Rc<Self>, job: PictureJob) -> Result<Comparison> {
        self.run("comparePictures", json!(job)).await
    }

    /// `None` if it holds something that has no text, such as a picture.
    pub async fn read_clipboard(self: &Rc<Self>) -> Result<Option<String>> {
        self.run("readClipboard", Value::Null).await
    }

    pub async fn write_clipboard(self: &Rc<Self>, text: &str) -> Result<()> {
        self.run("writeClipboard", json!({ "text": text })).await
    }

    pub fn video_encoder(self: &Rc<Self>) -> VideoEncoder {
        VideoEncoder { id: self.api.clock.runtime.nonce(), document: self.hold() }
    }

    fn hold(self: &Rc<Self>) -> Hold {
        self.users.update(|count| count + 1);
        Hold(self.clone())
    }

    async fn run<T: DeserializeOwned>(self: &Rc<Self>, task: &str, input: Value) -> Result<T> {
        let open = || {
            let uses = "Runs jq, reads PDFs, encodes video, compares pictures, uses the clipboard";
            let why = json!({ "url": "offscreen.html", "reasons": ["WORKERS", "CLIPBOARD"], "justification": uses });
            // It fails when an earlier worker has left the document open. Any other failure shows in the message below.
            self.api.chrome.call("offscreen.createDocument", json!([why])).map(drop).boxed_local().shared()
        };
        let _hold = self.hold();
        let opening = self.opening.borrow_mut().get_or_insert_with(open).clone();
        opening.await;
        let id = self.api.clock.runtime.nonce();
        let mut message = json!({ "to": "offscreen", "id": id, "task": task });
        message["input"] = input;
        let running = CancelOnDrop { api: &self.api, id: Cell::new(Some(id)) };
        let answer = self.api.ask::<Result<T, String>>("runtime.sendMessage", vec![message].into()).await;
        running.id.take();
        answer?.map_err(Fault::Chrome)
    }
}

impl VideoEncoder {
    /// `jpeg` is in base64.
    pub async fn add(&self, jpeg: &str) -> Result<()> {
        self.document.0.run("addFrame", json!({ "id": self.id, "jpeg": jpeg })).await
    }

    /// The video in base64.
    pub async fn finish(self) -> Result<String> {
        self.document.0.run("finishVideo", json!({ "id": self.id })).await
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let document = self.0.clone();
        self.0.api.clock.spawn(async move {
            document.api.clock.sleep(IDLE_LIMIT).await;
            if document.users.replace(document.users.get() - 1) == 1 && document.opening.take().is_some() {
                document.api.tell("offscreen.closeDocument", json!([]));
            }
        });
    }
}

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.id.take() {
            self.api.tell("runtime.sendMessage", json!([{ "to": "offscreen", "cancel": id }]));
        }
    }
}
