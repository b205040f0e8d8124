//! The name by which clients know a host's browser.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::home::Home;
use crate::launch::{LAUNCHED, LAUNCHED_HOME_VARIABLE, LAUNCHED_VARIABLE, supervisor};
use crate::system::variable;
use crate::waiting::poll;
use crate::{brands, processes};

/// How long the host of a worker that has just stopped may take to give up its name.
const HANDOVER: Duration = Duration::from_millis(500);

pub struct Name {
    pub socket: PathBuf,
    pub is_launched: bool,
    /// The name is ours while this is open.
    pub lock: File,
}

impl Name {
    /// The browser's name, or for its further profiles `NAME-2` and on.
    pub fn claim(home: &Home, registered: &str) -> Result<Self> {
        if registered != LAUNCHED
            && let Some(name) = Self::of_launched_browser(home)
        {
            return Ok(name);
        }
        let browser = brands::name_of_starter(registered, processes::ancestor_programs());
        let is_launched = registered == LAUNCHED && variable(LAUNCHED_VARIABLE).is_some();
        let further = (2..100).map(|number| (format!("{browser}-{number}"), Duration::ZERO));
        for (name, patience) in [(browser.to_owned(), HANDOVER)].into_iter().chain(further) {
            if let Some(lock) = lock(home, &name, patience)? {
                return Ok(Self { socket: home.engine_socket(&name), is_launched, lock });
            }
        }
        bail!("cannot lock any file in {}", home.run().display())
    }

    /// Brave, and any browser on Windows, follows the same registration whether it was launched or is the user's own.
    /// The variable is not proof enough: the user's browser inherits it if a link in the launched one starts it.
    fn of_launched_browser(home: &Home) -> Option<Self> {
        let site = Some(home.at(home.system.path(LAUNCHED_HOME_VARIABLE)?)).filter(supervisor::is_present)?;
        let lock = lock(&site, LAUNCHED, 4 * HANDOVER).ok()??;
        Some(Self { socket: site.engine_socket(LAUNCHED), is_launched: true, lock })
    }
}

fn lock(home: &Home, name: &str, patience: Duration) -> Result<Option<File>> {
    let file = home.lock_file(name)?;
    Ok(poll(patience, || file.try_lock().ok()).map(|()| file))
}
