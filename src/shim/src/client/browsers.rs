//! Finding the browser to talk to.

use std::fmt;
use std::fs;
use std::time::Duration;

use anyhow::{Result, bail};
use domshell_protocol::Hello;

use super::connection::Connection;
use crate::args::BrowserArgs;
use crate::home::Home;
use crate::launch::{self, LAUNCHED};
use crate::platform::Stream;
use crate::setup::native_host::Registration;
use crate::waiting::poll;

/// How long an extension may take to replace a host that died.
const HOST_RESTART: Duration = Duration::from_secs(2);

pub const IF_CRASHED: &str = "If your own browser is open, its extension may have crashed: \
    reload domshell at chrome://extensions";

/// There is no browser to talk to, so nothing was run.
#[derive(Debug)]
pub struct NoBrowser(pub String);

impl fmt::Display for NoBrowser {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for NoBrowser {}

/// Connects to the chosen browser, else the launched one, else the only one. Launches one if that was asked for.
pub fn connect(home: &Home, args: &BrowserArgs, hello: Hello) -> Result<Connection> {
    let chosen = args.browser.as_deref().filter(|name| !name.is_empty());
    let may_launch = chosen.is_none_or(|name| name == LAUNCHED);
    // Options for a new browser must not be dropped in favour of one that is the user's own.
    let needs_launch = may_launch && args.options.are_given();
    let mut found = find(home, if needs_launch { Some(LAUNCHED) } else { chosen })?;
    if found.is_none() && may_launch && (args.launch || needs_launch) {
        launch::start(home, &args.options, &[])?;
        found = find(home, Some(LAUNCHED))?;
    }
    let Some((browser, stream)) = found else { bail!(NoBrowser(explain_absence(home, chosen))) };
    Connection::open(stream, browser, hello)
}

fn find(home: &Home, chosen: Option<&str>) -> Result<Option<(String, Stream)>> {
    let reach = |name: &str| Some((name.to_owned(), home.reach_engine(name).ok()?));
    let preferred = chosen.unwrap_or(LAUNCHED);
    if let Some(found) = reach(preferred) {
        return Ok(Some(found));
    }
    if preferred == LAUNCHED && launch::is_running(home) {
        return Ok(launch::await_host(home)?.map(|host| (LAUNCHED.to_owned(), host)));
    }
    let candidates: Vec<_> =
        socket_names(home).into_iter().filter(|name| chosen.is_none_or(|chosen| chosen == name)).collect();
    let patience = if candidates.is_empty() { Duration::ZERO } else { HOST_RESTART };
    let reach_all =
        || Some(candidates.iter().filter_map(|name| reach(name)).collect()).filter(|all: &Vec<_>| !all.is_empty());
    let Some(mut reached) = poll(patience, reach_all) else {
        candidates.iter().for_each(|name| remove_stale_socket(home, name));
        return Ok(None);
    };
    if reached.len() > 1 {
        let names = connected(home).join(", ");
        bail!(NoBrowser(format!(
            "several browsers are connected ({names}); choose one with --browser NAME or DOMSHELL_BROWSER. \
             `domshell doctor` shows a tab of each"
        )));
    }
    Ok(reached.pop())
}

/// The names of the browsers whose host is listening.
pub fn connected(home: &Home) -> Vec<String> {
    socket_names(home).into_iter().filter(|name| home.reach_engine(name).is_ok()).collect()
}

fn socket_names(home: &Home) -> Vec<String> {
    let entries = home.with_snaps().into_iter().flat_map(|site| fs::read_dir(site.run())).flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".sock")?.to_owned())).collect();
    names.sort();
    names.dedup();
    names
}

fn remove_stale_socket(home: &Home, name: &str) {
    for site in home.with_snaps().iter().filter(|site| site.engine_socket(name).exists()) {
        if let Ok(lock) = site.lock_file(name)
            && lock.try_lock().is_ok()
        {
            fs::remove_file(site.engine_socket(name)).ok();
        }
    }
}

fn explain_absence(home: &Home, chosen: Option<&str>) -> String {
    let absence = match (chosen, connected(home).join(", ")) {
        (Some(chosen), others) if !others.is_empty() => {
            format!("the browser '{chosen}' is not connected; start it, or choose another with --browser: {others}")
        }
        _ => "no browser is connected. Run `domshell launch` (or add --launch) for a fresh one, \
              or `domshell init` to use your own; `domshell doctor` says what is missing"
            .to_owned(),
    };
    // Nothing outside the user's own browser can start its extension again, or tell that from a closed browser.
    if chosen != Some(LAUNCHED) && is_set_up(home) { format!("{absence}. {IF_CRASHED}") } else { absence }
}

fn is_set_up(home: &Home) -> bool {
    Registration::for_own_browsers(home).is_ok_and(|hosts| hosts.iter().any(Registration::exists))
}
