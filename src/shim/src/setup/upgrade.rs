//! Bringing the installed files, and the browsers that run from them, to this program's version.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use domshell_protocol::{ClientKind, Grant, Hello};

use super::{extension, program};
use crate::VERSION;
use crate::client::browsers;
use crate::client::connection::Connection;
use crate::home::Home;
use crate::waiting::poll;

const RESTART_PATIENCE: Duration = Duration::from_secs(20);

/// Tells whether it has changed files that a browser may be running from.
pub fn install_files(sites: &[Home]) -> Result<bool> {
    let mut has_written = false;
    for site in sites {
        let turn = site.lock_file("install")?;
        turn.lock()?;
        if !extension::is_current(site) {
            extension::unpack(site)?;
            has_written = true;
        }
        if !program::is_current(site) {
            has_written |= program::lasting(site)?.exists();
            program::copy(site)?;
        }
    }
    Ok(has_written)
}

/// A server that was started before an upgrade must not undo it.
pub fn install_for_launch(home: &Home, site: &Home) -> Result<()> {
    let is_upgraded = |site: &Home| extension::is_newer(site) && program::lasting(site).is_ok_and(|path| path.exists());
    let sites = [home].into_iter().chain(site.snap.map(|_| site));
    if install_files(&sites.filter(|site| !is_upgraded(site)).cloned().collect::<Vec<_>>())? {
        // The user's own browser runs from the same files.
        reload_browsers(home, true).into_iter().filter_map(Result::err).for_each(|error| crate::report(&error));
    }
    Ok(())
}

/// Reloads the extension in each connected browser that runs other files than those installed, and gives its name.
pub fn reload_browsers(home: &Home, are_files_new: bool) -> Vec<Result<String>> {
    let outcome_for = |name: String| {
        let outcome = reload(home, &name, are_files_new);
        outcome.map_err(|error| anyhow!("cannot reload the extension in '{name}': {error:#}. {}", by_hand(home)))
    };
    browsers::connected(home).into_iter().filter_map(|name| outcome_for(name).transpose()).collect()
}

fn by_hand(home: &Home) -> &'static str {
    if home.store_id_file().exists() {
        "A copy from a store is updated by the store: at chrome://extensions, turn on Developer mode and press Update"
    } else {
        "At chrome://extensions, turn on Developer mode and reload domshell"
    }
}

/// Gives the name that it comes back under: `chrome-2` becomes `chrome` if that name is free by now.
fn reload(home: &Home, browser: &str, are_files_new: bool) -> Result<Option<String>> {
    let (connection, version) = greet(home, browser)?;
    if version == VERSION && !are_files_new {
        return Ok(None);
    }
    let others: Vec<_> = browsers::connected(home).into_iter().filter(|name| name != browser).collect();
    connection.reload_extension()?;
    let returned = || {
        let mut names = browsers::connected(home).into_iter().filter(|name| !others.contains(name));
        names.find_map(|name| Some((greet(home, &name).ok()?.1, name)))
    };
    let (version, name) = poll(RESTART_PATIENCE, returned).context("it has not come back")?;
    ensure!(version == VERSION, "it is still {version}, so it was not loaded from {}", home.extension().display());
    Ok(Some(name))
}

/// Also gives the extension's version.
pub fn greet(home: &Home, browser: &str) -> Result<(Connection, String)> {
    let hello = Hello::new(ClientKind::Cli, "domshell set-up", Grant::default());
    let mut connection = Connection::open(home.reach_engine(browser)?, browser.to_owned(), hello)?;
    let version = connection.welcome()?;
    Ok((connection, version))
}
