//! What a client has not read yet. It waits here, so that a slow client never holds up the others.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::net::Shutdown;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use domshell_protocol::MAX_MESSAGE_BYTES;
use tempfile::SpooledTempFile;

use crate::platform::Stream;
use crate::waiting::locked;

/// A longer backlog moves to a nameless temporary file.
const BYTES_IN_MEMORY: usize = 256 * 1024;

/// A client with a longer backlog is dropped.
const MAX_BACKLOG_BYTES: u64 = MAX_MESSAGE_BYTES as u64;

pub struct Outbox {
    stream: Arc<Stream>,
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

#[derive(Default)]
struct Backlog {
    bytes: Option<SpooledTempFile>,
    closed: bool,
}

impl Outbox {
    pub fn open(stream: Arc<Stream>) -> io::Result<Arc<Self>> {
        let outbox = Arc::new(Self { stream, backlog: Mutex::default(), changed: Condvar::new() });
        let sender = outbox.clone();
        thread::Builder::new().spawn(move || {
            while sender.next_batch().is_some_and(|batch| sender.send(batch).is_ok()) {}
            sender.hang_up();
        })?;
        Ok(outbox)
    }

    pub fn push(&self, text: &str) {
        let mut backlog = locked(&self.backlog);
        let bytes = backlog.bytes.get_or_insert_with(|| SpooledTempFile::new(BYTES_IN_MEMORY));
        let length = bytes.write_all(text.as_bytes()).and_then(|()| bytes.stream_position());
        if !length.is_ok_and(|length| length <= MAX_BACKLOG_BYTES) {
            *backlog = Backlog { bytes: None, closed: true };
            self.hang_up();
        }
        self.changed.notify_one();
    }

    /// Hangs up once the backlog is delivered.
    pub fn close(&self) {
        locked(&self.backlog).closed = true;
        self.changed.notify_one();
    }

    fn next_batch(&self) -> Option<SpooledTempFile> {
        let idle = |backlog: &mut Backlog| backlog.bytes.is_none() && !backlog.closed;
        self.changed.wait_while(locked(&self.backlog), idle).unwrap_or_else(PoisonError::into_inner).bytes.take()
    }

    fn send(&self, mut batch: impl Read + Seek) -> io::Result<u64> {
        batch.seek(SeekFrom::Start(0))?;
        io::copy(&mut batch, &mut &*self.stream)
    }

    fn hang_up(&self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }
}
