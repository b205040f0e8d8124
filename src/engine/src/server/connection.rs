//! One client's messages, from its hello to its end.

use std::cell::OnceCell;
use std::rc::Rc;

use domshell_protocol::{ClientKind, ClientMessage, EngineMessage, Hello, PROTOCOL_VERSION};
use domshell_session::{Client, Link};

use super::{Engine, serve};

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

impl Connection {
    pub fn new(engine: &Rc<Engine>, door: Door, link: impl Link + 'static) -> Self {
        Self { engine: engine.clone(), door, link: Rc::new(link), client: OnceCell::new() }
    }

    /// Takes a `ClientMessage` as JSON.
    pub fn receive(&self, message: &str) {
        self.engine.session.clock.begin_slice();
        match (serde_json::from_str(message), self.client.get()) {
            (Err(error), _) => self.refuse(format!("malformed message: {error}")),
            (Ok(ClientMessage::Hello(hello)), None) => self.welcome(hello),
            (Ok(_), None) => self.refuse("the first message must be hello".into()),
            (Ok(message), Some(client)) => self.handle(client, message),
        }
    }

    pub(super) fn refuse(&self, reason: String) {
        self.link.post(&EngineMessage::Refused { reason });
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
        let client = self.client.get_or_init(|| self.engine.session.welcome(hello, self.link.clone()));
        client.send(&EngineMessage::Welcome { protocol: PROTOCOL_VERSION, version: version.into() });
    }

    fn handle(&self, client: &Rc<Client>, message: ClientMessage) {
        match message {
            ClientMessage::Hello(_) => self.refuse("a connection says hello once".into()),
            ClientMessage::Run(run) if client.call(run.id).is_some() => {
                self.refuse(format!("call {} is still running", run.id));
            }
            ClientMessage::Run(run) => serve::run(&self.engine, client, run),
            ClientMessage::Complete { id, line, lane } => serve::complete(&self.engine, client, id, line, lane),
            ClientMessage::History { id, lane } => serve::history(&self.engine, client, id, lane),
            ClientMessage::Outline { word, cwd, line } => serve::outline(&self.engine, client, word, cwd, line),
            ClientMessage::Cancel { id } => {
                client.call(id).inspect(|call| call.interrupt());
            }
            ClientMessage::Reload if client.hello.kind == ClientKind::Cli => self.engine.session.reload_extension(),
            ClientMessage::Reload => self.refuse("only `domshell init` may reload the extension".into()),
            ClientMessage::Answer { ask_id, result } => client.take_answer(ask_id, result),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(client) = self.client.get() {
            self.engine.session.see_off(client);
        }
    }
}
