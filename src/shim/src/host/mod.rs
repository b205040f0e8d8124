//! Chrome's native host: carries messages between the engine and any number of local clients, without reading them.
//!
//! On the socket a message is one line of JSON. It crosses the host in parts, so its size costs no memory here.

mod name;
mod outbox;

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use domshell_protocol::{Frame, MAX_MESSAGE_BYTES, PART_BYTES};

use self::name::Name;
use self::outbox::Outbox;
use crate::home::Home;
use crate::launch::{HEADLESS, LAUNCHED_VARIABLE};
use crate::platform::{self, Listener, Stream};
use crate::system::variable;
use crate::waiting::locked;

type Clients = Arc<Mutex<HashMap<u64, Arc<Outbox>>>>;

/// Serves until Chrome closes the port. `registered` is the name in the registration that Chrome has followed.
pub fn run(home: &Home, registered: &str) -> Result<()> {
    let Name { socket, is_launched, lock: _lock } = Name::claim(home, registered)?;
    // The name's lock is ours, so a socket of that name is a dead host's.
    fs::remove_file(&socket).ok();
    let listener = platform::bind(&socket).with_context(|| format!("cannot listen on {}", socket.display()))?;
    let is_headless = is_launched && variable(LAUNCHED_VARIABLE).is_some_and(|kind| kind == HEADLESS);
    send_to_engine(&Frame::Browser { is_launched, is_headless })?;
    let clients = Clients::default();
    thread::spawn({
        let clients = clients.clone();
        move || accept_clients(&listener, &clients)
    });
    let outcome = deliver_to_clients(&clients);
    fs::remove_file(&socket).ok();
    outcome
}

fn accept_clients(listener: &Listener, clients: &Clients) {
    for (client, stream) in (1..).zip(listener.incoming()) {
        if stream.and_then(|stream| admit(client, stream, clients)).is_err() {
            // Out of descriptors or threads: the clients that we have will free some.
            thread::sleep(Duration::from_millis(50));
        }
    }
}

fn admit(client: u64, stream: Stream, clients: &Clients) -> io::Result<()> {
    let (stream, clients) = (Arc::new(stream), clients.clone());
    thread::Builder::new().spawn(move || {
        let Ok(outbox) = Outbox::open(stream.clone()) else { return };
        locked(&clients).insert(client, outbox.clone());
        // Whatever went wrong is this client's alone, and closing is all that there is to do about it.
        forward_to_engine(client, &*stream, send_to_engine).ok();
        locked(&clients).remove(&client);
        outbox.close();
        stream.shutdown(Shutdown::Both).ok();
        send_to_engine(&Frame::Closed { client }).ok();
    })?;
    Ok(())
}

/// Cuts a client's lines into parts, until it hangs up or sends what cannot be a message.
fn forward_to_engine(client: u64, stream: impl Read, mut send: impl FnMut(&Frame) -> io::Result<()>) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let (mut part, mut message_bytes) = (Vec::new(), 0);
    loop {
        let room = (PART_BYTES - part.len()) as u64;
        let read = reader.by_ref().take(room).read_until(b'\n', &mut part)?;
        message_bytes += read;
        if read == 0 || message_bytes > MAX_MESSAGE_BYTES {
            return Ok(());
        }
        let last = part.pop_if(|byte| *byte == b'\n').is_some();
        // A character that the cut split waits for the next part.
        let split_character = match str::from_utf8(&part) {
            Err(error) if !last && error.error_len().is_none() => part.split_off(error.valid_up_to()),
            _ => Vec::new(),
        };
        let text = String::from_utf8(std::mem::replace(&mut part, split_character)).map_err(io::Error::other)?;
        send(&Frame::Part { client, text, last })?;
        if last {
            message_bytes = 0;
        }
    }
}

fn send_to_engine(frame: &Frame) -> io::Result<()> {
    let json = serde_json::to_vec(frame)?;
    let mut port = io::stdout().lock();
    port.write_all(&[&(json.len() as u32).to_ne_bytes(), json.as_slice()].concat())?;
    port.flush()
}

fn deliver_to_clients(clients: &Clients) -> Result<()> {
    let mut port = io::stdin().lock();
    let mut length = [0; 4];
    while port.read_exact(&mut length).is_ok() {
        let mut json = Vec::new();
        port.by_ref().take(u32::from_ne_bytes(length).into()).read_to_end(&mut json)?;
        let frame = serde_json::from_slice(&json).context("the extension sent an unknown frame")?;
        let (Frame::Part { client, .. } | Frame::Closed { client }) = frame else { continue };
        let Some(outbox) = locked(clients).get(&client).cloned() else { continue };
        match frame {
            Frame::Part { text, last: true, .. } => outbox.push(&(text + "\n")),
            Frame::Part { text, .. } => outbox.push(&text),
            _ => outbox.close(),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forwarded(bytes: &[u8]) -> (Vec<String>, bool) {
        let (mut messages, mut partial) = (Vec::new(), String::new());
        let outcome = forward_to_engine(1, bytes, |frame| {
            let Frame::Part { text, last, .. } = frame else { panic!("not a part") };
            assert!(text.len() <= PART_BYTES);
            partial += text;
            messages.extend(last.then(|| std::mem::take(&mut partial)));
            Ok(())
        });
        (messages, outcome.is_ok())
    }

    #[test]
    fn lines_arrive_whole_wherever_the_cut_falls() {
        for padding in 0..5 {
            let long = "x".repeat(padding) + &"🌱".repeat(PART_BYTES / 2);
            let (messages, sound) = forwarded(format!("one\n{long}\ntwo\nunfinished").as_bytes());
            assert!(sound && messages == ["one", &long, "two"]);
        }
    }

    #[test]
    fn bytes_that_are_not_text_end_the_client() {
        assert_eq!(forwarded(b"one\n\xff\ntwo\n"), (vec!["one".to_owned()], false));
    }
}
