//! The clients that share the native host's one port.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use domshell_protocol::{Frame, MAX_MESSAGE_BYTES};
use domshell_session::Link;
use domshell_session::oversight::note_launched;

use super::{Connection, Door, Engine};

/// Dropping it disconnects all of them.
pub struct Bridge {
    engine: Rc<Engine>,
    post: Rc<dyn Fn(Frame)>,
    clients: RefCell<HashMap<u64, Rc<Carried>>>,
}

struct Carried {
    connection: Connection,
    /// The parts of a message so far.
    parts: RefCell<String>,
}

struct BridgeLink {
    client: u64,
    post: Rc<dyn Fn(Frame)>,
}

impl Link for BridgeLink {
    fn send(&self, message: &str) {
        Frame::split(self.client, message).for_each(&*self.post);
    }

    fn close(&self) {
        (self.post)(Frame::Closed { client: self.client });
    }
}

impl Bridge {
    pub fn new(engine: &Rc<Engine>, post: impl Fn(Frame) + 'static) -> Self {
        Self { engine: engine.clone(), post: Rc::new(post), clients: RefCell::default() }
    }

    pub fn receive(&self, frame: Frame) {
        let (client, text, last) = match frame {
            Frame::Part { client, text, last } => (client, text, last),
            Frame::Browser { is_launched, is_headless } => {
                self.engine.session.note_headless(is_headless);
                return note_launched(&self.engine.session, is_launched);
            }
            Frame::Closed { client } => return drop(self.clients.borrow_mut().remove(&client)),
        };
        let open = || {
            let connection =
                Connection::new(&self.engine, Door::NativeHost, BridgeLink { client, post: self.post.clone() });
            Rc::new(Carried { connection, parts: RefCell::default() })
        };
        let carried = self.clients.borrow_mut().entry(client).or_insert_with(open).clone();
        carried.parts.borrow_mut().push_str(&text);
        if carried.parts.borrow().len() > MAX_MESSAGE_BYTES {
            carried.parts.take();
            carried.connection.refuse(format!("a message may hold at most {} MiB", MAX_MESSAGE_BYTES >> 20));
        } else if last {
            carried.connection.receive(&carried.parts.take());
        }
    }
}
