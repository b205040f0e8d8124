//! The engine's face to the pages on which the user oversees outside clients.

use domshell_session::oversight::Overseer;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::worker::{PortLink, WorkerEngine};

/// Freeing it disconnects the page.
#[wasm_bindgen]
pub struct PageOverseer(Overseer);

#[wasm_bindgen]
impl WorkerEngine {
    #[wasm_bindgen(js_name = connectOverseer)]
    pub fn connect_overseer(&self, send: Function, close: Function) -> PageOverseer {
        PageOverseer(self.0.overseer(PortLink { send, close }))
    }
}

#[wasm_bindgen]
impl PageOverseer {
    pub fn receive(&self, message: &str) {
        self.0.receive(message);
    }
}
