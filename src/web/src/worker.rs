//! The engine's face to `extension/worker.js`.

use std::rc::Rc;

use domshell_engine::{Bridge, Connection, Door, Engine};
use domshell_session::Link;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::platform::{Glue, platform};
use crate::values::{from_js, to_js};

#[wasm_bindgen]
pub struct WorkerEngine(pub(crate) Rc<Engine>);

/// One of the extension's own pages. Freeing it disconnects the page.
#[wasm_bindgen]
pub struct PageConnection(Connection);

/// The native host's clients. Freeing it disconnects them.
#[wasm_bindgen]
pub struct HostBridge(Bridge);

#[wasm_bindgen(js_name = startEngine)]
pub async fn start_engine(glue: Glue, extension_id: String) -> WorkerEngine {
    console_error_panic_hook::set_once();
    domshell_browser::set_extension_id(extension_id);
    WorkerEngine(Engine::start(platform(glue)).await)
}

#[wasm_bindgen]
impl WorkerEngine {
    #[wasm_bindgen(js_name = handleEvent)]
    pub fn handle_event(&self, name: &str, args: JsValue) {
        self.0.handle_event(name, from_js(args).unwrap_or_default());
    }

    #[wasm_bindgen(js_name = connectPage)]
    pub fn connect_page(&self, send: Function, close: Function) -> PageConnection {
        PageConnection(Connection::new(&self.0, Door::Extension, PortLink { send, close }))
    }

    #[wasm_bindgen(js_name = connectHost)]
    pub fn connect_host(&self, post: Function) -> HostBridge {
        HostBridge(Bridge::new(&self.0, move |frame| drop(post.call1(&JsValue::NULL, &to_js(&frame)))))
    }
}

#[wasm_bindgen]
impl PageConnection {
    pub fn receive(&self, message: &str) {
        self.0.receive(message);
    }
}

#[wasm_bindgen]
impl HostBridge {
    pub fn receive(&self, frame: JsValue) {
        match from_js(frame) {
            Ok(frame) => self.0.receive(frame),
            Err(error) => gloo::console::warn!("the native host sent no frame:", error),
        }
    }
}

/// Posting fails only on a port that has closed, which its own listener reports.
pub(crate) struct PortLink {
    pub send: Function,
    pub close: Function,
}

impl Link for PortLink {
    fn send(&self, message: &str) {
        drop(self.send.call1(&JsValue::NULL, &message.into()));
    }

    fn close(&self) {
        drop(self.close.call0(&JsValue::NULL));
    }
}
