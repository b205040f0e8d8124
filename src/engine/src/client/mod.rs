//! Clients, their calls, and the output that goes back to them.

mod bridge;
mod call;
mod connection;
mod output;
mod page_text;
mod serve;
mod whereabouts;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub use bridge::Bridge;
pub use call::{Call, Failure};
pub use connection::{Connection, Door, Link};
use domshell_protocol::{Ask, EngineMessage, Hello};
use domshell_shell::Status;
use futures::channel::oneshot;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::browser::TabId;
use crate::error::{Error, Result};
use crate::lanes::Lane;

/// A connection that has said hello.
pub struct Client {
    pub hello: Hello,
    /// Its place in `shared`, once it has needed one.
    pub seat: OnceCell<Rc<Lane>>,
    link: Rc<dyn Link>,
    calls: RefCell<HashMap<u64, Rc<Call>>>,
    asks: RefCell<HashMap<u64, oneshot::Sender<Result<Value, String>>>>,
    last_ask: Cell<u64>,
}

#[derive(Default)]
pub struct Clients(RefCell<Vec<Rc<Client>>>);

impl Clients {
    pub fn all(&self) -> Vec<Rc<Client>> {
        self.0.borrow().clone()
    }

    pub fn sit_in(&self, seat: &Rc<Lane>) -> bool {
        self.0.borrow().iter().filter_map(|client| client.seat.get()).any(|taken| Rc::ptr_eq(taken, seat))
    }
}

impl Client {
    pub fn send(&self, message: &EngineMessage) {
        connection::send(&*self.link, message);
    }

    /// Has the client do what lies outside the browser, such as reading a file.
    pub async fn ask<T: DeserializeOwned>(&self, ask: Ask) -> Result<T> {
        let ask_id = self.last_ask.get() + 1;
        self.last_ask.set(ask_id);
        let (sender, answer) = oneshot::channel();
        self.asks.borrow_mut().insert(ask_id, sender);
        self.send(&EngineMessage::Ask { ask_id, ask });
        let answer = answer.await.unwrap_or_else(|_| Err("the client is gone".into())).map_err(Error::Failed)?;
        serde_json::from_value(answer).map_err(|error| Error::Failed(format!("odd answer from the client: {error}")))
    }

    pub fn is_busy(&self) -> bool {
        !self.calls.borrow().is_empty()
    }

    /// Whether a call that is running stands on this tab.
    pub fn is_working_in(&self, tab: TabId) -> bool {
        self.calls.borrow().values().any(|call| call.page.get() == Some(tab))
    }

    /// Ends every call in flight. `reason` goes to their stderr.
    pub fn stop_calls(&self, status: Status, reason: &str) {
        self.calls.borrow().values().for_each(|call| call.stop(status, reason));
    }

    pub fn check_may_see_users_tabs(&self) -> Result<()> {
        if self.hello.grant.lanes_only {
            return Err(Error::Denied(
                "not allowed: --lanes-only keeps this client from the user's tabs; use a lane".into(),
            ));
        }
        Ok(())
    }
}
