//! A session's connection to the engine, which carries any number of calls at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use domshell_protocol::{Ask, ClientKind, ClientMessage, EngineMessage, Hello, Run};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::Server;
use crate::client::browsers;
use crate::client::connection::{Connection, Sender};
use crate::waiting::locked;

/// How much of its own name a client gets into the audit log.
const MAX_NAME_CHARS: usize = 60;

/// The calls in flight by their id, or why the link has ended.
type Calls = Mutex<Result<HashMap<u64, UnboundedSender<EngineMessage>>, String>>;

pub struct Link {
    sender: Sender,
    calls: Arc<Calls>,
    pub extension_version: String,
    pub connected_at: SystemTime,
}

impl Link {
    /// Blocks until the engine has accepted the client.
    pub fn connect(server: Arc<Server>, hello: Hello) -> Result<Self> {
        let mut choice = server.args.browser.clone();
        choice.browser = server.browser.get().cloned().or(choice.browser);
        let client: String = hello.name.chars().take(MAX_NAME_CHARS).collect();
        let mut connection = browsers::connect(&server.home, &choice, hello)?;
        let extension_version = connection.welcome()?;
        server.browser.get_or_init(|| connection.browser.clone());
        server.audit.record(&format!("CONNECTED: {client:?} to the browser {}", connection.browser));
        server.audit.record(&format!("HELLO: extension {extension_version}"));
        let (sender, calls) = (connection.sender.clone(), Arc::new(Mutex::new(Ok(HashMap::new()))));
        let link = Self { sender, calls: calls.clone(), extension_version, connected_at: SystemTime::now() };
        std::thread::spawn(move || {
            let Err(error) = dispatch(&mut connection, &server, &calls);
            server.audit.record(&format!("DISCONNECTED: {client:?}"));
            *locked(&calls) = Err(format!("{error:#}"));
        });
        Ok(link)
    }

    /// Why the link has ended, if it has.
    pub fn ending(&self) -> Option<String> {
        locked(&self.calls).as_ref().err().cloned()
    }

    /// Gives the call's messages. They stop short of `Done` if the link ends.
    pub fn start(&self, run: Run) -> Result<UnboundedReceiver<EngineMessage>> {
        let (sender, messages) = unbounded_channel();
        locked(&self.calls).as_mut().map_err(|ending| anyhow!(ending.clone()))?.insert(run.id, sender);
        self.sender.send(&ClientMessage::Run(run))?;
        Ok(messages)
    }

    pub fn cancel(&self, id: u64) {
        self.sender.send(&ClientMessage::Cancel { id }).ok();
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.sender.hang_up();
    }
}

fn dispatch(connection: &mut Connection, server: &Server, calls: &Calls) -> Result<std::convert::Infallible> {
    loop {
        let message = connection.receive()?;
        let id = match message {
            EngineMessage::Ask { ask_id, ask: Ask::Vault { request } } => {
                crate::vault::serve(&server.home, ClientKind::Mcp, &connection.sender, ask_id, request);
                continue;
            }
            EngineMessage::Ask { ask_id, ask } => {
                connection.sender.answer(ask_id, server.files.answer(ask))?;
                continue;
            }
            EngineMessage::Audit { line, at_ms } => {
                server.audit.record_at(at_ms, &line);
                continue;
            }
            EngineMessage::Output { id, .. } | EngineMessage::Image { id, .. } | EngineMessage::Progress { id, .. } => {
                id
            }
            EngineMessage::Done(ref done) => done.id,
            _ => continue,
        };
        if let Ok(calls) = &mut *locked(calls) {
            let is_last = matches!(message, EngineMessage::Done(_));
            let listener = if is_last { calls.remove(&id) } else { calls.get(&id).cloned() };
            // A call that was given up has stopped listening.
            listener.and_then(|listener| listener.send(message).ok());
        }
    }
}
