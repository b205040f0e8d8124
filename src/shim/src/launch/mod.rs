//! A browser of domshell's own, on its own profile.

mod cookie_key;
mod devtools;
mod flags;
mod profile;
mod revival;
mod sqlite;
pub mod supervisor;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use domshell_protocol::{ClientKind, Grant, Hello};

use crate::args::LaunchOptions;
use crate::brands;
use crate::client::browsers::NoBrowser;
use crate::client::connection::Connection;
use crate::home::Home;
use crate::platform::{self, Stream};
use crate::setup::native_host::Registration;
use crate::setup::upgrade;
use crate::waiting::poll;

/// The name that clients know the launched browser by.
pub const LAUNCHED: &str = "launched";

const ENDED: &str = "the browser ended before the extension answered";

/// Set for that browser, and so for its native host. Its profile alone proves nothing: it may be the user's own.
pub const LAUNCHED_VARIABLE: &str = "DOMSHELL_LAUNCHED";
/// Its value for a browser with no window, which `--user-agent` can make pass for any other.
pub const HEADLESS: &str = "headless";
/// Also set for it: where its host is to listen, since the registration that it follows may be another home's.
pub const LAUNCHED_HOME_VARIABLE: &str = "DOMSHELL_LAUNCHED_HOME";

const START_PATIENCE: Duration = Duration::from_secs(90);

/// Longer than the supervisor takes to bring the extension back or to say that it cannot.
const HOST_PATIENCE: Duration = Duration::from_secs(35);

/// Returns once the engine answers, and tells whether the browser is a new one.
pub fn start(home: &Home, options: &LaunchOptions, chrome_args: &[String]) -> Result<bool> {
    // A page that Chrome is loading while the extension arrives can hang for good, so pages wait for the engine.
    let (chrome_flags, pages): (Vec<_>, Vec<_>) = chrome_args.iter().cloned().partition(|arg| arg.starts_with('-'));
    let turn = home.lock_file("launch")?;
    turn.lock()?;
    let is_new = !is_running(home);
    let mut engine =
        if is_new { start_new(home, options, &chrome_flags)? } else { greet(await_host(home)?.context(ENDED)?)? };
    for page in pages {
        if let Err(error) = engine.output_of(&["open", &page]) {
            crate::report(&error);
        }
    }
    Ok(is_new)
}

fn start_new(home: &Home, options: &LaunchOptions, chrome_flags: &[String]) -> Result<Connection> {
    let mut supervisor = spawn_supervisor(home, options, chrome_flags)?;
    let engine = await_engine(home, || !matches!(supervisor.try_wait(), Ok(None)));
    // A long-lived server must not collect dead children.
    std::thread::spawn(move || supervisor.wait());
    engine.or_else(|error| {
        stop(home)?;
        bail!("{error:#}. The end of {}:\n{}", home.browser_log().display(), log_tail(home))
    })
}

/// Returns once the browser has ended, and tells whether there was one.
pub fn stop(home: &Home) -> Result<bool> {
    let Ok(mut supervisor) = platform::connect(&home.supervisor_socket()) else { return Ok(false) };
    supervisor.write_all(supervisor::QUIT)?;
    // It hangs up by ending, which some systems report as an error.
    supervisor.read_to_end(&mut Vec::new()).ok();
    Ok(true)
}

pub fn is_running(home: &Home) -> bool {
    platform::connect(&home.supervisor_socket()).is_ok()
}

/// Waits for the host of a browser that is starting, or whose extension is. `None` if no browser is running.
pub fn await_host(home: &Home) -> Result<Option<Stream>> {
    let attempt = || {
        if let Ok(host) = home.reach_engine(LAUNCHED) {
            return Some(Ok(Some(host)));
        }
        let Some(is_lost) = supervisor::confirms(home, supervisor::LOST, HOST_PATIENCE) else { return Some(Ok(None)) };
        is_lost.then_some(Err("has stopped and cannot be started again"))
    };
    poll(HOST_PATIENCE, attempt).unwrap_or(Err("does not answer")).map_err(|trouble| {
        NoBrowser(format!(
            "the launched browser runs, but its extension {trouble}; run `domshell quit` and launch again \
             (its log is {})",
            home.browser_log().display()
        ))
        .into()
    })
}

/// Whether a new browser would have no window, though nobody has asked for that.
pub fn lacks_display(home: &Home, options: &LaunchOptions) -> bool {
    !(options.headless || options.headed || home.system.has_display())
}

/// The browser that `start` would run.
pub fn program(home: &Home, options: &LaunchOptions) -> Result<PathBuf> {
    let variables = ["DOMSHELL_CHROME", "AGENT_BROWSER_EXECUTABLE_PATH"];
    match options.executable_path.clone().or_else(|| variables.into_iter().find_map(|name| home.system.path(name))) {
        Some(chosen) => which::which(&chosen).map_err(|_| {
            anyhow!(
                "{} is not a program that can be run; check --executable-path and DOMSHELL_CHROME",
                chosen.display()
            )
        }),
        None => brands::find_program(&home.system)
            .context("found no Chrome, Chromium, Edge or Brave; install one, or name it in DOMSHELL_CHROME"),
    }
}

fn spawn_supervisor(home: &Home, options: &LaunchOptions, chrome_args: &[String]) -> Result<Child> {
    let program = program(home, options)?;
    let site = home.for_browser(&program)?;
    let profile = profile::locate(&site, chrome_args)?;
    upgrade::install_for_launch(home, &site)?;
    Registration::install_for_launch(home, &site, &program, &profile)?;
    profile::prepare(&site, &profile).with_context(|| format!("cannot prepare {}", profile.display()))?;

    let mut command = Command::new(crate::setup::program::lasting(home)?);
    command.arg("supervise").envs(&home.system.restored).env("DOMSHELL_HOME", home.root());
    for folder in options.extensions() {
        let folder = std::path::absolute(folder)?;
        anyhow::ensure!(
            folder.join("manifest.json").is_file(),
            "--extension {}: no manifest.json there",
            folder.display()
        );
        command.arg("--extension").arg(folder);
    }
    command.arg("--").arg(program).args(flags::for_chrome(home, &profile, options, chrome_args)?);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(home.browser_log())?);
    Ok(platform::spawn_detached(&mut command)?)
}

/// After a reload Chrome remembers the extension and starts it by itself. That engine ends when ours is loaded.
fn await_engine(home: &Home, mut has_ended: impl FnMut() -> bool) -> Result<Connection> {
    let mut failure = anyhow!("the extension did not answer in {} s", START_PATIENCE.as_secs());
    let attempt = || {
        let is_loaded = supervisor::confirms(home, supervisor::LOADED, HOST_PATIENCE) == Some(true);
        match is_loaded.then(|| home.reach_engine(LAUNCHED).ok()).flatten().map(greet) {
            Some(Ok(engine)) => return Some(Ok(engine)),
            Some(Err(error)) => failure = error,
            None => {}
        }
        has_ended().then(|| Err(anyhow!(ENDED)))
    };
    poll(START_PATIENCE, attempt).unwrap_or(Err(failure))
}

fn greet(stream: Stream) -> Result<Connection> {
    let hello = Hello::new(ClientKind::Cli, "domshell launch", Grant::all());
    let mut engine = Connection::open(stream, LAUNCHED.to_owned(), hello)?;
    engine.welcome()?;
    Ok(engine)
}

fn log_tail(home: &Home) -> String {
    let log = fs::read(home.browser_log()).unwrap_or_default();
    let log = String::from_utf8_lossy(&log);
    let lines: Vec<_> = log.lines().collect();
    lines[lines.len().saturating_sub(8)..].join("\n")
}
