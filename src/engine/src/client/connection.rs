//! One client's messages, from its hello to its end.

use std::cell::OnceCell;
use std::rc::Rc;

use domshell_protocol::{ClientKind, ClientMessage, EngineMessage, Hello, PROTOCOL_VERSION};

use super::call::INTERRUPTED;
use super::{Client, serve};
use crate::Engine;

/// The way back to a client.
pub trait Link {
    /// Takes an `EngineMessage` as JSON.
    fn send(&self, message: &str);

    fn close(&self);
}

/// How a connection came in, which it cannot lie about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Door {
    /// From one of the extension's own pages.
    Extension,
    NativeHost,
}

/// Dropping it disconnects the client and stops its calls.
pub struct Connection {
    engine: Rc<Engine>,
    door: Door,
    link: Rc<dyn Link>,
    client: OnceCell<Rc<Client>>,
}

pub(super) fn send(link: &dyn Link, message: &EngineMessage) {
    link.send(&serde_json::to_string(message).unwrap_or_default());
}

impl Connection {
    pub fn new(engine: &Rc<Engine>, door: Door, link: impl Link + 'static) -> Self {
        Self { engine: engine.clone(), door, link: Rc::new(link), client: OnceCell::new() }
    }

    /// Takes a `ClientMessage` as JSON.
    pub fn receive(&self, message: &str) {
        self.engine.begin_slice();
        match (serde_json::from_str(message), self.client.get()) {
            (Err(error), _) => self.refuse(format!("malformed message: {error}")),
            (Ok(ClientMessage::Hello(hello)), None) => self.welcome(hello),
            (Ok(_), None) => self.refuse("the first message must be hello".into()),
            (Ok(message), Some(client)) => self.handle(client, message),
        }
    }

    pub(super) fn refuse(&self, reason: String) {
        send(&*self.link, &EngineMessage::Refused { reason });
        self.link.close();
    }

    fn welcome(&self, hello: Hello) {
        let version = env!("CARGO_PKG_VERSION");
        if hello.protocol != PROTOCOL_VERSION {
            return self.refuse(format!(
                "the extension ({version}) and the domshell program are different versions; run `domshell init`, then \
                 reload the extension"
            ));
        }
        if hello.kind == ClientKind::Panel && self.door != Door::Extension {
            return self.refuse("only the side panel may connect as the panel".into());
        }
        let (seat, calls, asks, last_ask) = Default::default();
        let client =
            self.client.get_or_init(|| Rc::new(Client { hello, link: self.link.clone(), seat, calls, asks, last_ask }));
        self.engine.clients.0.borrow_mut().push(client.clone());
        client.send(&EngineMessage::Welcome { protocol: PROTOCOL_VERSION, version: version.into() });
    }

    fn handle(&self, client: &Rc<Client>, message: ClientMessage) {
        match message {
            ClientMessage::Hello(_) => self.refuse("a connection says hello once".into()),
            ClientMessage::Run(run) if client.calls.borrow().contains_key(&run.id) => {
                self.refuse(format!("call {} is still running", run.id));
            }
            ClientMessage::Run(run) => serve::run(&self.engine, client, run),
            ClientMessage::Complete { id, line, lane } => serve::complete(&self.engine, client, id, line, lane),
            ClientMessage::History { id, lane } => serve::history(&self.engine, client, id, lane),
            ClientMessage::Outline { word, cwd, line } => serve::outline(&self.engine, client, word, cwd, line),
            ClientMessage::Cancel { id } => {
                client.calls.borrow().get(&id).inspect(|call| call.stop(INTERRUPTED, ""));
            }
            ClientMessage::Answer { ask_id, result } => {
                drop(client.asks.borrow_mut().remove(&ask_id).map(|waiting| waiting.send(result)));
            }
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(client) = self.client.get() {
            client.stop_calls(INTERRUPTED, "");
            self.engine.clients.0.borrow_mut().retain(|other| !Rc::ptr_eq(other, client));
            crate::oversight::consent::client_left(&self.engine, client);
        }
    }
}
