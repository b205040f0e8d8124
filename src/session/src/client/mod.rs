//! Clients, their calls, and the output that goes back to them.

mod call;
mod output;
mod page_text;
mod underway;
mod whereabouts;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub use call::{Call, Failure, INTERRUPTED, Stop};
use domshell_browser::TabId;
use domshell_protocol::{Ask, EngineMessage, Hello};
use domshell_shell::Status;
use futures::channel::oneshot;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::lanes::Lane;
use crate::{Session, oversight};

/// The way back to a client.
pub trait Link {
    /// Takes an `EngineMessage` as JSON.
    fn send(&self, message: &str);

    fn close(&self);
}

impl dyn Link {
    pub fn post(&self, message: &EngineMessage) {
        self.send(&serde_json::to_string(message).unwrap_or_default());
    }
}

/// A connection that has said hello.
pub struct Client {
    pub hello: Hello,
    /// Its place in `shared`, once it has needed one.
    pub(crate) seat: OnceCell<Rc<Lane>>,
    link: Rc<dyn Link>,
    calls: RefCell<HashMap<u64, Rc<Call>>>,
    asks: RefCell<HashMap<u64, oneshot::Sender<Result<Value, String>>>>,
    last_ask: Cell<u64>,
}

#[derive(Default)]
pub(crate) struct Clients(RefCell<Vec<Rc<Client>>>);

impl Clients {
    pub fn all(&self) -> Vec<Rc<Client>> {
        self.0.borrow().clone()
    }

    pub fn sit_in(&self, seat: &Rc<Lane>) -> bool {
        self.0.borrow().iter().filter_map(|client| client.seat.get()).any(|taken| Rc::ptr_eq(taken, seat))
    }
}

impl Session {
    pub fn welcome(&self, hello: Hello, link: Rc<dyn Link>) -> Rc<Client> {
        let (seat, calls, asks, last_ask) = Default::default();
        let client = Rc::new(Client { hello, link, seat, calls, asks, last_ask });
        self.clients.0.borrow_mut().push(client.clone());
        client
    }

    /// Stops its calls, and ends what the user had allowed it for now.
    pub fn see_off(self: &Rc<Self>, client: &Rc<Client>) {
        client.stop_calls(INTERRUPTED, "");
        self.clients.0.borrow_mut().retain(|other| !Rc::ptr_eq(other, client));
        oversight::consent::client_left(self, client);
    }
}

impl Client {
    pub fn send(&self, message: &EngineMessage) {
        self.link.post(message);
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

    pub fn take_answer(&self, ask_id: u64, result: Result<Value, String>) {
        drop(self.asks.borrow_mut().remove(&ask_id).map(|waiting| waiting.send(result)));
    }

    /// The call with this id, while it runs.
    pub fn call(&self, id: u64) -> Option<Rc<Call>> {
        self.calls.borrow().get(&id).cloned()
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.calls.borrow().is_empty()
    }

    /// Whether a call that is running stands on this tab.
    pub(crate) fn is_working_in(&self, tab: TabId) -> bool {
        self.calls.borrow().values().any(|call| call.page.get() == Some(tab))
    }

    /// Ends every call in flight. `reason` goes to their stderr.
    pub(crate) fn stop_calls(&self, status: Status, reason: &str) {
        self.calls.borrow().values().for_each(|call| call.stop(status, reason));
    }

    pub(crate) fn check_may_see_users_tabs(&self) -> Result<()> {
        if self.hello.grant.lanes_only {
            return Err(Error::Denied(
                "not allowed: --lanes-only keeps this client from the user's tabs; use a lane".into(),
            ));
        }
        Ok(())
    }
}
