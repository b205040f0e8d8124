//! The DevTools pipe of the launched browser.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use crate::waiting::locked;

pub struct DevTools {
    requests: Requests,
    replies: Receiver<Value>,
    last_id: u64,
}

/// The writing half, which is `None` once the browser is told to close.
#[derive(Clone)]
pub struct Requests(Arc<Mutex<Option<PipeWriter>>>);

impl DevTools {
    pub fn open(requests: PipeWriter, replies: PipeReader, on_close: impl FnOnce() + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let messages = BufReader::new(replies).split(0).map_while(Result::ok);
            let messages = messages.filter_map(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
            messages.filter(|message| message["id"].is_u64()).for_each(|reply| drop(sender.send(reply)));
            on_close();
        });
        Self { requests: Requests(Arc::new(Mutex::new(Some(requests)))), replies: receiver, last_id: 0 }
    }

    pub fn requests(&self) -> Requests {
        self.requests.clone()
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.send(json!({ "method": method, "params": params }))
    }

    pub fn call_in(&mut self, session: &Value, method: &str, params: Value) -> Result<Value> {
        self.send(json!({ "sessionId": session, "method": method, "params": params }))
    }

    /// One that is loaded already is reloaded.
    pub fn load_extension(&mut self, folder: &Path) -> Result<()> {
        let loaded = self.call("Extensions.loadUnpacked", json!({ "path": folder.to_string_lossy() }));
        loaded.map(drop).context("the browser refused an extension")
    }

    fn send(&mut self, mut request: Value) -> Result<Value> {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        write(locked(&self.requests.0).as_mut().context("it is closing")?, &request);
        let mut reply = self.replies.iter().find(|reply| reply["id"] == self.last_id).context("it has ended")?;
        match reply["error"]["message"].as_str() {
            Some(reason) => bail!("{reason}"),
            None => Ok(reply["result"].take()),
        }
    }
}

impl Requests {
    /// This is the last request. Gives the pipe, to be held until Chrome has saved its profile.
    pub fn close_browser(&self) -> Option<PipeWriter> {
        let mut pipe = locked(&self.0).take()?;
        write(&mut pipe, &json!({ "id": 0, "method": "Browser.close" }));
        Some(pipe)
    }
}

/// A failure means that Chrome has ended, which the other pipe shows.
fn write(pipe: &mut PipeWriter, request: &Value) {
    pipe.write_all(format!("{request}\0").as_bytes()).ok();
}
