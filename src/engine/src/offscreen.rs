//! The extension's one offscreen document, which does what a service worker cannot, such as starting a worker.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::Engine;
use crate::error::{Error, Result};

/// If the extension's process dies while the document is open, Chrome switches the extension off. So it does not stay.
const IDLE_LIMIT: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Document {
    /// Settles once it is there to listen.
    opening: RefCell<Option<Shared<LocalBoxFuture<'static, ()>>>>,
    users: Cell<usize>,
}

/// Keeps the document, with what it holds, until a while after this is dropped.
pub struct Hold(Rc<Engine>);

impl Hold {
    pub fn new(engine: &Rc<Engine>) -> Self {
        engine.slots.get::<Document>().users.update(|count| count + 1);
        Self(engine.clone())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let engine = self.0.clone();
        self.0.spawn(async move {
            engine.sleep(IDLE_LIMIT).await;
            let document = engine.slots.get::<Document>();
            if document.users.replace(document.users.get() - 1) == 1 && document.opening.take().is_some() {
                engine.tell_chrome("offscreen.closeDocument", json!([]));
            }
        });
    }
}

/// Tells the document to give up on a task that nobody waits for any more.
struct CancelOnDrop<'a> {
    engine: &'a Engine,
    id: Cell<Option<String>>,
}

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.id.take() {
            self.engine.tell_chrome("runtime.sendMessage", json!([{ "to": "offscreen", "cancel": id }]));
        }
    }
}

/// Runs one of the tasks in `extension/offscreen/offscreen.js`. Dropping the future aborts the task.
pub async fn call<T: DeserializeOwned>(engine: &Rc<Engine>, task: &str, input: &impl Serialize) -> Result<T> {
    let open = || {
        let why = json!({ "url": "offscreen.html", "reasons": ["WORKERS"], "justification": "Runs jq, encodes video" });
        // It fails when an earlier worker has left the document open. Any other failure shows in the message below.
        engine.platform.chrome.call("offscreen.createDocument", json!([why])).map(drop).boxed_local().shared()
    };
    let _hold = Hold::new(engine);
    let opening = engine.slots.get::<Document>().opening.borrow_mut().get_or_insert_with(open).clone();
    opening.await;
    let id = engine.platform.runtime.nonce();
    let message = json!([{ "to": "offscreen", "id": id, "task": task, "input": input }]);
    let running = CancelOnDrop { engine, id: Cell::new(Some(id)) };
    let answer = engine.chrome::<Result<T, String>>("runtime.sendMessage", message).await;
    running.id.take();
    answer?.map_err(Error::Failed)
}
