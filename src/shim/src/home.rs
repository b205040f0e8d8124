//! The folder that holds domshell's state.

use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::Dir;

use crate::brands::{BRANDS, Snap};
use crate::platform::{self, Stream};
use crate::system::{Os, System};

const USUAL_NAME: &str = ".domshell";

#[derive(Clone)]
pub struct Home {
    root: PathBuf,
    /// Set for the part of the state that a snap's browser needs, which is in the snap's own folder.
    pub snap: Option<&'static Snap>,
    pub system: System,
    /// The extension that this binary carries.
    pub bundled_extension: &'static Dir<'static>,
}

impl Home {
    pub fn locate(system: System, bundled_extension: &'static Dir<'static>) -> Result<Self> {
        let root = match system.path("DOMSHELL_HOME") {
            Some(root) => std::path::absolute(root)?,
            None => system.user_home()?.join(USUAL_NAME),
        };
        Ok(Self { root, snap: None, system, bundled_extension })
    }

    pub fn at(&self, root: PathBuf) -> Self {
        Self { root, ..self.clone() }
    }

    /// A snap can reach no hidden folder in the user's home, and can run programs only from its own.
    pub fn in_snap(&self, snap: &'static Snap) -> Result<Self> {
        let mut root = snap.folder(&self.system)?.join("common/domshell");
        if self.root != self.system.user_home()?.join(USUAL_NAME) {
            root.push("for");
            root.extend(self.root.components().filter(|part| matches!(part, Component::Normal(_))));
        }
        Ok(Self { snap: Some(snap), ..self.at(root) })
    }

    /// This folder, and its part in each snap browser that the user has run.
    pub fn with_snaps(&self) -> Vec<Self> {
        let snaps = BRANDS.iter().filter_map(|brand| brand.snap.as_ref()).filter(|_| self.system.os == Os::Linux);
        let used = snaps.filter(|snap| snap.folder(&self.system).is_ok_and(|folder| folder.is_dir()));
        [self.clone()].into_iter().chain(used.filter_map(|snap| self.in_snap(snap).ok())).collect()
    }

    /// Where the browser that this program starts can find its files.
    pub fn for_browser(&self, program: &Path) -> Result<Self> {
        Snap::behind(program).map_or_else(|| Ok(self.clone()), |snap| self.in_snap(snap))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Sockets and locks.
    pub fn run(&self) -> PathBuf {
        self.root.join("run")
    }

    /// What browsers start as the native host.
    pub fn hosts(&self) -> PathBuf {
        self.root.join("hosts")
    }

    /// The copy of this program, where one is needed.
    pub fn bin(&self) -> PathBuf {
        self.root.join("bin")
    }

    pub fn extension(&self) -> PathBuf {
        self.root.join("extension")
    }

    /// Holds the id of a copy of the extension from a store.
    pub fn store_id_file(&self) -> PathBuf {
        self.root.join("extension-id")
    }

    /// The profile of the launched browser.
    pub fn profile(&self) -> PathBuf {
        self.root.join("profile")
    }

    pub fn browser_log(&self) -> PathBuf {
        self.root.join("browser.log")
    }

    pub fn audit_log(&self) -> PathBuf {
        self.root.join("audit.log")
    }

    /// Where the host of the browser of this name listens.
    pub fn engine_socket(&self, browser: &str) -> PathBuf {
        self.run().join(format!("{browser}.sock"))
    }

    pub fn reach_engine(&self, browser: &str) -> io::Result<Stream> {
        let connect = |home: &Self| platform::connect(&home.engine_socket(browser));
        connect(self).or_else(|error| self.with_snaps().iter().skip(1).find_map(|it| connect(it).ok()).ok_or(error))
    }

    /// Where the process that looks after the launched browser is reached.
    pub fn supervisor_socket(&self) -> PathBuf {
        self.run().join("supervisor.control")
    }

    /// Makes the folder. Whoever can enter `run` can drive the browser, so it is the user's alone.
    pub fn create(&self) -> Result<()> {
        platform::create_private_folder(&self.run())
            .with_context(|| format!("cannot create {}; set DOMSHELL_HOME to a folder of yours", self.run().display()))
    }

    /// A file to lock, not locked yet.
    pub fn lock_file(&self, name: &str) -> Result<File> {
        self.create()?;
        let path = self.run().join(format!("{name}.lock"));
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        file.with_context(|| format!("cannot create {}", path.display()))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    static NO_EXTENSION: Dir = Dir::new("", &[]);

    pub fn home_on(system: System) -> Home {
        Home::locate(system, &NO_EXTENSION).unwrap()
    }
}
