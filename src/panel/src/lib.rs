//! The side panel's line editor and its side of the protocol. The page only carries out the effects.

mod editor;
mod history;
mod keys;
mod line;
mod order;
mod queries;
mod session;
mod view;
mod wrap;

use keys::Key;
use serde_json::json;
use session::Session;
use view::Size;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct PanelSession(Session);

#[wasm_bindgen]
impl PanelSession {
    #[wasm_bindgen(constructor)]
    pub fn new(columns: usize, rows: usize) -> Self {
        console_error_panic_hook::set_once();
        Self(Session::new(Size { columns, rows }))
    }

    /// A new port to the engine is open.
    pub fn connect(&mut self, window: i32) {
        self.0.connect(window.into());
    }

    pub fn disconnect(&mut self) {
        self.0.disconnect();
    }

    /// One input event of the terminal.
    pub fn input(&mut self, data: &str) {
        if let Some(key) = Key::decode(data) {
            self.0.press(key);
        }
    }

    /// Runs a button's `Order`, given as JSON text. False while the shell is busy.
    pub fn order(&mut self, order: &str) -> Result<bool, JsError> {
        Ok(self.0.order(serde_json::from_str(order)?))
    }

    /// Runs a command unseen. An `answer` effect with the same number follows.
    pub fn query(&mut self, number: u32, words: Vec<String>) {
        self.0.query(number, words);
    }

    pub fn note_closed_tab(&mut self, tab: i32) {
        self.0.closed_tab = Some(tab.into());
    }

    /// One message of the engine, as JSON text.
    pub fn receive(&mut self, message: &str) -> Result<(), JsError> {
        self.0.receive(serde_json::from_str(message)?);
        Ok(())
    }

    pub fn resize(&mut self, columns: usize, rows: usize) {
        self.0.size = Size { columns, rows };
    }

    /// JSON text: the `effects` since the last call, and the `frame` to draw after them.
    pub fn update(&mut self) -> String {
        json!({ "effects": self.0.take_effects(), "frame": self.0.frame() }).to_string()
    }
}
