//! One conversation with the engine.

use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use domshell_protocol::{
    ClientMessage, EngineMessage, Hello, Input, LaneChoice, MAX_MESSAGE_BYTES, PROTOCOL_VERSION, Run, RunOptions,
};

use crate::platform::Stream;
use crate::waiting::locked;

const WELCOME_PATIENCE: Duration = Duration::from_secs(30);

const LOST: &str = "the connection to the browser was lost: the browser or its extension stopped. \
    The command may or may not have taken effect and was not repeated; look before you try again";

const MISMATCH: &str = "the extension is not of this program's version; run `domshell doctor`";

pub struct Connection {
    reader: BufReader<Stream>,
    pub sender: Sender,
    /// The name of the browser at the other end.
    pub browser: String,
    extension_version: Option<String>,
}

/// The sending half, for any thread.
#[derive(Clone)]
pub struct Sender(Arc<Mutex<Stream>>);

impl Connection {
    /// Says hello without waiting for the reply, so that a first call costs one round trip.
    pub fn open(stream: Stream, browser: String, hello: Hello) -> Result<Self> {
        stream.set_read_timeout(Some(WELCOME_PATIENCE))?;
        let sender = Sender(Arc::new(Mutex::new(stream.try_clone()?)));
        sender.send(&ClientMessage::Hello(hello))?;
        Ok(Self { reader: BufReader::new(stream), sender, browser, extension_version: None })
    }

    /// Waits until the engine has accepted us, and gives its version.
    pub fn welcome(&mut self) -> Result<String> {
        if let Some(version) = &self.extension_version {
            return Ok(version.clone());
        }
        let EngineMessage::Welcome { protocol: PROTOCOL_VERSION, version } = self.read()? else { bail!(MISMATCH) };
        // Some systems refuse this on a socket that the peer has closed, which the next read reports better.
        self.reader.get_ref().set_read_timeout(None).ok();
        Ok(self.extension_version.insert(version).clone())
    }

    pub fn receive(&mut self) -> Result<EngineMessage> {
        self.welcome()?;
        self.read()
    }

    /// Runs one command among the user's tabs, and gives all that it printed.
    pub fn output_of(&mut self, command: &[&str]) -> Result<String> {
        let input = Input::Commands(vec![command.iter().map(|word| word.to_string()).collect()]);
        let lane = LaneChoice::Join("shared".to_owned());
        self.sender.send(&ClientMessage::Run(Run { id: 1, input, lane, options: RunOptions::default() }))?;
        let mut output = String::new();
        loop {
            match self.receive()? {
                EngineMessage::Output { text, .. } => output += &text,
                EngineMessage::Done(done) if done.failed => bail!("{}", output.trim_end()),
                EngineMessage::Done(_) => return Ok(output),
                _ => {}
            }
        }
    }

    /// Returns once the extension has stopped, to start again from its files.
    pub fn reload_extension(mut self) -> Result<()> {
        self.welcome()?;
        self.reader.get_ref().set_read_timeout(Some(WELCOME_PATIENCE))?;
        self.sender.send(&ClientMessage::Reload)?;
        ensure!(self.reader.fill_buf().is_ok_and(<[u8]>::is_empty), "it is too old to do that by itself");
        Ok(())
    }

    fn read(&mut self) -> Result<EngineMessage> {
        let mut line = Vec::new();
        match self.reader.read_until(b'\n', &mut line) {
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
                bail!("the extension did not answer in {} s; run `domshell doctor`", WELCOME_PATIENCE.as_secs())
            }
            _ => ensure!(line.ends_with(b"\n"), LOST),
        }
        match serde_json::from_slice(&line).context(MISMATCH)? {
            EngineMessage::Refused { reason } => bail!(reason),
            message => Ok(message),
        }
    }
}

impl Sender {
    /// A closed connection is no error here: the receiving half reports it, with the engine's reason if it gave one.
    pub fn send(&self, message: &ClientMessage) -> Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        ensure!(line.len() <= MAX_MESSAGE_BYTES, "the request is larger than {} MiB", MAX_MESSAGE_BYTES >> 20);
        if locked(&self.0).write_all(&line).is_err() {
            self.hang_up();
        }
        Ok(())
    }

    pub fn answer(&self, ask_id: u64, outcome: Result<serde_json::Value>) -> Result<()> {
        self.send(&ClientMessage::Answer { ask_id, result: outcome.map_err(|error| format!("{error:#}")) })
    }

    pub fn hang_up(&self) {
        locked(&self.0).shutdown(Shutdown::Write).ok();
    }
}
