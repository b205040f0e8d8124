//! The process that looks after the launched browser. Chrome lives as long as its DevTools pipe, which is held here.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};

use super::devtools::DevTools;
use super::revival;
use crate::home::Home;
use crate::platform::{self, Listener, Stream};
use crate::waiting::poll;

pub const QUIT: &[u8; 4] = b"quit";
/// Asks whether the extension has stopped and could not be started again. The word comes back if so.
pub const LOST: &[u8; 4] = b"lost";

/// Asks whether the extension has been loaded. The word comes back if so.
pub const LOADED: &[u8; 4] = b"load";

/// The lock that is held while the browser runs.
const PRESENCE: &str = "supervisor";

/// How long Chrome may take to save its profile before it is killed.
const CLOSE_PATIENCE: Duration = Duration::from_secs(10);

/// Why the browser is to end.
enum Ending {
    /// Whoever asked waits until this stream closes.
    Quit(#[expect(dead_code, reason = "held open")] Stream),
    Refused(anyhow::Error),
    PipeClosed,
}

#[derive(Default)]
struct ExtensionState {
    is_loaded: AtomicBool,
    is_lost: AtomicBool,
}

/// Whether the supervisor says yes to `word`. `None` if no browser is running.
pub fn confirms(home: &Home, word: &[u8; 4], patience: Duration) -> Option<bool> {
    let mut stream = platform::connect(&home.supervisor_socket()).ok()?;
    let asked = stream.set_read_timeout(Some(patience)).and_then(|()| stream.write_all(word));
    Some(asked.and_then(|()| stream.read_exact(&mut [0; 4])).is_ok())
}

/// For a host, which in a snap cannot reach the supervisor's socket.
pub fn is_present(site: &Home) -> bool {
    site.run().is_dir() && site.lock_file(PRESENCE).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

pub fn run(home: &Home, extensions: &[PathBuf], command: &[String]) -> Result<()> {
    let (program, args) = command.split_first().context("no browser was named")?;
    let site = home.for_browser(Path::new(program))?;
    let presence = site.lock_file(PRESENCE)?;
    presence.lock()?;
    let socket = home.supervisor_socket();
    fs::remove_file(&socket).ok();
    let listener = platform::bind(&socket).with_context(|| format!("cannot listen on {}", socket.display()))?;

    let ((chrome_reads, requests), (replies, chrome_writes)) = (io::pipe()?, io::pipe()?);
    let mut chrome = Command::new(program);
    let kind = if args.iter().any(|flag| flag.starts_with("--headless")) { super::HEADLESS } else { "1" };
    chrome.args(args).env(super::LAUNCHED_VARIABLE, kind).env(super::LAUNCHED_HOME_VARIABLE, site.root());
    chrome.stdin(Stdio::null()).stdout(io::stderr());
    let mut chrome = platform::spawn_with_devtools(chrome, chrome_reads, chrome_writes)
        .with_context(|| format!("cannot start {program}"))?;

    let (end, endings) = mpsc::channel();
    let (end_on_quit, end_on_close) = (end.clone(), end.clone());
    let mut devtools = DevTools::open(requests, replies, move || drop(end_on_close.send(Ending::PipeClosed)));
    let (requests, state) = (devtools.requests(), Arc::new(ExtensionState::default()));
    thread::spawn({
        let state = state.clone();
        move || answer_callers(&listener, &end_on_quit, &state)
    });
    // Ours comes last, so that the others are in place once the engine answers.
    let folders = [extensions, &[site.extension()]].concat();
    thread::spawn(move || match folders.iter().try_for_each(|folder| devtools.load_extension(folder)) {
        Ok(()) => {
            state.is_loaded.store(true, Ordering::Relaxed);
            revival::watch(&site, &mut devtools, &state.is_lost);
        }
        Err(error) => drop(end.send(Ending::Refused(error))),
    });
    let ending = endings.recv()?;

    let _pipe = requests.close_browser();
    if poll(CLOSE_PATIENCE, || chrome.try_wait().ok().flatten()).is_none() {
        chrome.kill()?;
        chrome.wait()?;
    }
    fs::remove_file(&socket).ok();
    match ending {
        Ending::Refused(error) => Err(error),
        Ending::Quit(_) | Ending::PipeClosed => Ok(()),
    }
}

/// A connection that says nothing only asks whether we are here.
fn answer_callers(listener: &Listener, end: &Sender<Ending>, state: &ExtensionState) {
    for mut stream in listener.incoming().flatten() {
        let mut word = [0; QUIT.len()];
        stream.set_read_timeout(Some(Duration::from_secs(5))).ok();
        match stream.read_exact(&mut word).map(|()| &word) {
            Ok(QUIT) => drop(end.send(Ending::Quit(stream))),
            Ok(LOADED) if state.is_loaded.load(Ordering::Relaxed) => drop(stream.write_all(LOADED)),
            Ok(LOST) if state.is_lost.load(Ordering::Relaxed) => drop(stream.write_all(LOST)),
            _ => {}
        }
    }
}
