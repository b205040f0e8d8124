//! Telling a browser how to start the native host.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use domshell_protocol::{EXTENSION_ID, HOST_NAME};
use serde_json::{Value, json};

use super::program;
use crate::atomic::{self, Access};
use crate::brands::{self, BRANDS, BRAVE, Brand};
use crate::home::Home;
use crate::launch::LAUNCHED;
use crate::platform;
use crate::system::Os;

/// The two files that lead from a browser to this program.
pub struct Registration {
    /// The browsers that follow it.
    pub title: String,
    pub manifest: PathBuf,
    /// Windows finds the manifest through this key under `HKEY_CURRENT_USER`, not by its place.
    registry_key: Option<String>,
    script: PathBuf,
    manifest_text: String,
    script_text: String,
}

impl Registration {
    pub fn for_own_browsers(home: &Home) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for site in home.with_snaps() {
            let is_served = |brand: &&'static Brand| match site.snap {
                Some(snap) => brand.name == snap.name,
                None => brand.host_owner(home.system.os).name == brand.name,
            };
            for brand in BRANDS.iter().filter(is_served) {
                all.push(Self::for_brand(home, &site, brand)?);
            }
        }
        Ok(all)
    }

    /// `site` is the part of `home` that the browser can reach.
    pub fn install_for_launch(home: &Home, site: &Home, program: &Path, user_data: &Path) -> Result<()> {
        // These take no notice of hosts in the profile that they are given.
        let shared = match home.system.os {
            Os::Windows => Self::for_own_browsers(home)?,
            os if brands::is_brave(program) => vec![Self::for_brand(home, site, BRAVE.host_owner(os))?],
            _ => return Self::new(home, site, LAUNCHED, user_data)?.install(),
        };
        shared.iter().filter(|host| !host.is_served_by_another()).try_for_each(Self::install)
    }

    /// The user's own browser depends on what is registered, and the program that launches may be gone tomorrow.
    fn is_served_by_another(&self) -> bool {
        let Some(script) = self.script_in_force() else { return false };
        let Ok(text) = fs::read_to_string(&script) else { return false };
        script != self.script || text != self.script_text && program_in(&text).is_some_and(|it| program::is_recent(&it))
    }

    fn for_brand(home: &Home, site: &Home, brand: &Brand) -> Result<Self> {
        let (system, os) = (&home.system, home.system.os);
        let user_data = match (site.snap, os) {
            (Some(snap), _) => snap.folder(system)?.join(snap.user_data),
            (None, Os::Windows) => home.hosts().join(brand.name),
            (None, Os::Mac) => system.user_config()?.join(brand.user_data.1),
            (None, Os::Linux) => system.user_config()?.join(brand.user_data.0),
        };
        let followers = BRANDS.iter().filter(|other| other.host_owner(os).name == brand.name);
        let titles: Vec<_> = followers.map(|other| other.title).collect();
        let key = format!(r"Software\{}\NativeMessagingHosts\{HOST_NAME}", brand.registry_key);
        Ok(Self {
            title: titles.join(" and ") + if site.snap.is_some() { "'s snap" } else { "" },
            registry_key: (os == Os::Windows).then_some(key),
            ..Self::new(home, site, brand.name, &user_data)?
        })
    }

    /// `browser` is the name that clients will know it by.
    fn new(home: &Home, site: &Home, browser: &str, user_data: &Path) -> Result<Self> {
        let (extension, script_text) = host_script(home.system.os, &program::lasting(site)?, site.root(), browser);
        let script = site.hosts().join(browser).with_extension(extension);
        let store_id = fs::read_to_string(home.store_id_file()).unwrap_or_default();
        let ids = [EXTENSION_ID].into_iter().chain(store_id.split_whitespace());
        let manifest_json = json!({
            "name": HOST_NAME,
            "description": "Connects the domshell extension to its command line and MCP server",
            "path": script.to_string_lossy(),
            "type": "stdio",
            "allowed_origins": ids.map(|id| format!("chrome-extension://{id}/")).collect::<Vec<_>>(),
        });
        let manifest = user_data.join("NativeMessagingHosts").join(format!("{HOST_NAME}.json"));
        let manifest_text = format!("{manifest_json:#}\n");
        Ok(Self { title: browser.to_owned(), manifest, registry_key: None, script, manifest_text, script_text })
    }

    pub fn install(&self) -> Result<()> {
        for (path, text, access) in self.files() {
            let write = || {
                path.parent().map(fs::create_dir_all).transpose()?;
                atomic::write(path, text.as_bytes(), access)
            };
            // cmd.exe keeps a script open while it runs, and Windows will not replace an open file.
            if !holds(path, text) {
                write().with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        let Some(key) = &self.registry_key else { return Ok(()) };
        platform::set_registry_path(key, Some(&self.manifest)).with_context(|| format!(r"cannot write HKCU\{key}"))
    }

    /// Whether the browser finds a host of our name, be it this one or not.
    pub fn exists(&self) -> bool {
        self.manifest_in_force().is_some()
    }

    pub fn is_current(&self) -> bool {
        self.manifest_in_force().is_some_and(|manifest| manifest == self.manifest)
            && self.files().iter().all(|(path, text, _)| holds(path, text))
    }

    pub fn remove(&self) -> Result<()> {
        for (path, ..) in self.files().iter().filter(|(path, ..)| path.exists()) {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        // A browser that was never installed has a folder only because of us.
        self.manifest.ancestors().skip(1).take(2).try_for_each(fs::remove_dir).ok();
        self.registry_key.iter().for_each(|key| drop(platform::set_registry_path(key, None)));
        Ok(())
    }

    fn files(&self) -> [(&Path, &str, Access); 2] {
        [(&self.script, &self.script_text, Access::Program), (&self.manifest, &self.manifest_text, Access::Usual)]
    }

    fn manifest_in_force(&self) -> Option<PathBuf> {
        match &self.registry_key {
            Some(key) => platform::registry_path(key),
            None => self.manifest.exists().then(|| self.manifest.clone()),
        }
    }

    fn script_in_force(&self) -> Option<PathBuf> {
        let manifest: Value = serde_json::from_slice(&fs::read(self.manifest_in_force()?).ok()?).ok()?;
        manifest["path"].as_str().map(PathBuf::from)
    }
}

fn holds(path: &Path, text: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|found| found == text)
}

/// The extension and the text of a script that starts the host. Chrome passes no arguments or variables of ours.
fn host_script(os: Os, program: &Path, home: &Path, browser: &str) -> (&'static str, String) {
    if os == Os::Windows {
        let [program, home] = [program, home].map(|path| path.to_string_lossy().replace('%', "%%"));
        // cmd.exe reads the next line in the code page that it has then. `exit` keeps it from reading on in a new file.
        let start = "@echo off\r\n\"%SystemRoot%\\System32\\chcp.com\" 65001 >nul <nul\r\n";
        return ("bat", format!("{start}set \"DOMSHELL_HOME={home}\"\r\n\"{program}\" host {browser} & exit\r\n"));
    }
    let [program, home] = [program, home].map(|path| path.to_string_lossy().replace('\'', r"'\''"));
    ("sh", format!("#!/bin/sh\nDOMSHELL_HOME='{home}' exec '{program}' host {browser}\n"))
}

/// The program that a script made by [`host_script`] starts.
fn program_in(script: &str) -> Option<PathBuf> {
    let (start, _) = script.rsplit_once(" host ")?;
    Some(PathBuf::from(match start.strip_suffix('"') {
        Some(start) => start.rsplit_once('"')?.1.replace("%%", "%"),
        None => start.strip_suffix('\'')?.split_once("' exec '")?.1.replace(r"'\''", "'"),
    }))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::home::tests::home_on;
    use crate::system::tests::system;

    const MANIFEST: &str = "NativeMessagingHosts/dev.domshell.host.json";

    #[test]
    fn a_launched_browser_finds_the_host_where_it_looks() {
        let cases = [
            (Os::Linux, "/usr/bin/chromium", "profile"),
            (Os::Linux, "/usr/bin/brave-browser", ".config/BraveSoftware/Brave-Browser"),
            (Os::Linux, "/snap/bin/brave", "snap/brave/current/.config/BraveSoftware/Brave-Browser"),
            (Os::Mac, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "profile"),
            (
                Os::Mac,
                "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser",
                "Library/Application Support/Google/Chrome",
            ),
        ];
        for (os, program, folder) in cases {
            let (user, program) = (tempfile::tempdir().unwrap(), Path::new(program));
            let home = home_on(system(os, &user, &[]));
            let site = home.for_browser(program).unwrap();
            Registration::install_for_launch(&home, &site, program, &user.path().join("profile")).unwrap();
            assert!(user.path().join(folder).join(MANIFEST).is_file(), "{program:?}");
        }
    }

    #[test]
    fn a_script_tells_its_program() {
        let program = Path::new("/Ann's 100% host files/domshell");
        for os in [Os::Linux, Os::Windows] {
            assert_eq!(program_in(&host_script(os, program, Path::new("/home"), "edge").1).unwrap(), program);
        }
    }

    #[test]
    fn a_launch_from_another_home_leaves_the_users_registration() {
        let user = tempfile::tempdir().unwrap();
        let home = home_on(system(Os::Mac, &user, &[]));
        let own = Registration::for_own_browsers(&home).unwrap();
        assert_eq!(own.iter().map(|host| &host.title).collect::<Vec<_>>(), ["Chrome and Brave", "Chromium", "Edge"]);
        own[0].install().unwrap();
        let other = home.at(user.path().join("other"));
        Registration::install_for_launch(&other, &other, Path::new("Brave Browser"), &other.profile()).unwrap();
        assert!(own[0].is_current());
    }
}
