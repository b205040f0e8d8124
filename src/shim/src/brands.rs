//! The browsers that domshell knows, and where each system keeps them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::system::{Os, System};

pub struct Brand {
    /// What `--browser` takes.
    pub name: &'static str,
    pub title: &'static str,
    /// The user data folder under the user's settings, on Linux and on macOS.
    pub user_data: (&'static str, &'static str),
    /// Names on `PATH`.
    programs: &'static [&'static str],
    mac_app: &'static str,
    /// Under Program Files or the local application data.
    windows_program: &'static str,
    pub registry_key: &'static str,
    pub snap: Option<Snap>,
}

pub struct Snap {
    pub name: &'static str,
    /// Under the snap's folder.
    pub user_data: &'static str,
}

static CHROME: &Brand = &BRANDS[0];
static CHROMIUM: &Brand = &BRANDS[1];
pub static BRAVE: &Brand = &BRANDS[3];

pub static BRANDS: [Brand; 4] = [
    Brand {
        name: "chrome",
        title: "Chrome",
        user_data: ("google-chrome", "Google/Chrome"),
        programs: &["google-chrome", "google-chrome-stable", "chrome"],
        mac_app: "Google Chrome",
        windows_program: r"Google\Chrome\Application\chrome.exe",
        registry_key: r"Google\Chrome",
        snap: None,
    },
    Brand {
        name: "chromium",
        title: "Chromium",
        user_data: ("chromium", "Chromium"),
        programs: &["chromium", "chromium-browser"],
        mac_app: "Chromium",
        windows_program: r"Chromium\Application\chrome.exe",
        registry_key: "Chromium",
        snap: Some(Snap { name: "chromium", user_data: "common/chromium" }),
    },
    Brand {
        name: "edge",
        title: "Edge",
        user_data: ("microsoft-edge", "Microsoft Edge"),
        programs: &["microsoft-edge", "microsoft-edge-stable", "msedge"],
        mac_app: "Microsoft Edge",
        windows_program: r"Microsoft\Edge\Application\msedge.exe",
        registry_key: r"Microsoft\Edge",
        snap: None,
    },
    Brand {
        name: "brave",
        title: "Brave",
        user_data: ("BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser"),
        programs: &["brave-browser", "brave-browser-stable", "brave"],
        mac_app: "Brave Browser",
        windows_program: r"BraveSoftware\Brave-Browser\Application\brave.exe",
        registry_key: r"BraveSoftware\Brave-Browser",
        snap: Some(Snap { name: "brave", user_data: "current/.config/BraveSoftware/Brave-Browser" }),
    },
];

/// Searched besides `PATH`, which desktop programs often pass on nearly empty.
const LINUX_FOLDERS: [&str; 6] =
    ["/usr/bin", "/usr/local/bin", "/opt/google/chrome", "/opt/microsoft/msedge", "/opt/brave.com/brave", "/snap/bin"];

/// A script that starts a snap, such as Ubuntu's `chromium-browser`, is shorter than this.
const SCRIPT_BYTES: u64 = 16 * 1024;

/// The first browser on `PATH`, else the first in a usual place.
pub fn find_program(system: &System) -> Option<PathBuf> {
    let on_path = BRANDS.iter().flat_map(|brand| brand.programs).map(PathBuf::from);
    let elsewhere = BRANDS.iter().flat_map(|brand| brand.usual_places(system));
    on_path.chain(elsewhere).find_map(|program| which::which(program).ok())
}

/// By the name of its file, or of the file that it links to.
pub fn is_brave(program: &Path) -> bool {
    let names = [program.to_owned()].into_iter().chain(program.canonicalize());
    names.filter_map(|path| Some(path.file_name()?.to_str()?.to_lowercase())).any(|name| name.starts_with(BRAVE.name))
}

/// The name of the browser that has started a host, which is registered as `registered`.
pub fn name_of_starter(registered: &str, ancestors: impl Iterator<Item = String>) -> &str {
    // On Windows, cmd.exe stands between the two.
    let mut starters = ancestors.filter(|program| !program.eq_ignore_ascii_case("cmd.exe"));
    // There Brave tries Chromium's key before Chrome's.
    let is_shared = [CHROME.name, CHROMIUM.name].contains(&registered)
        && starters.next().is_some_and(|program| is_brave(Path::new(&program)));
    if is_shared { BRAVE.name } else { registered }
}

impl Brand {
    /// The brand whose native hosts this one starts. Brave has its own only on Linux.
    pub fn host_owner(&'static self, os: Os) -> &'static Self {
        if self.name == BRAVE.name && os != Os::Linux { CHROME } else { self }
    }

    fn usual_places(&self, system: &System) -> Vec<PathBuf> {
        match system.os {
            Os::Windows => {
                let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(|name| system.path(name));
                roots.into_iter().flatten().map(|root| root.join(self.windows_program)).collect()
            }
            Os::Mac => {
                let roots = [PathBuf::from("/")].into_iter().chain(system.user_home());
                roots.map(|root| root.join(format!("Applications/{0}.app/Contents/MacOS/{0}", self.mac_app))).collect()
            }
            Os::Linux => {
                let in_folder = |folder| self.programs.iter().map(move |program| [folder, *program].iter().collect());
                LINUX_FOLDERS.into_iter().flat_map(in_folder).collect()
            }
        }
    }
}

impl Snap {
    /// The snap that this program is, links to or starts.
    pub fn behind(program: &Path) -> Option<&'static Self> {
        let mut script = String::new();
        File::open(program).and_then(|file| file.take(SCRIPT_BYTES).read_to_string(&mut script)).ok();
        BRANDS.iter().filter_map(|brand| brand.snap.as_ref()).find(|snap| {
            let command = format!("snap/bin/{}", snap.name);
            let is_started = script.starts_with("#!") && script.contains(&format!("exec /{command}"));
            is_started || program.ends_with(&command) || program.read_link().is_ok_and(|to| to.ends_with(&command))
        })
    }

    pub fn folder(&self, system: &System) -> Result<PathBuf> {
        Ok(system.user_home()?.join("snap").join(self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::tests::system;

    #[test]
    fn edge_is_looked_for_though_a_client_has_stripped_its_folders_variable() {
        let places = BRANDS[2].usual_places(&system(Os::Windows, "home", &[("SYSTEMDRIVE", "D:")]));
        assert!(places.contains(&Path::new(r"D:\Program Files (x86)").join(r"Microsoft\Edge\Application\msedge.exe")));
    }

    #[test]
    fn brave_is_told_from_chrome_by_the_process_that_starts_the_host() {
        let cases = [
            ("chrome", &["Brave Browser", "launchd"][..], "brave"),
            ("chrome", &["cmd.exe", "brave.exe"], "brave"),
            ("chrome", &["cmd.exe", "chrome.exe", "brave.exe"], "chrome"),
            ("chromium", &["cmd.exe", "brave.exe"], "brave"),
            ("chrome", &[], "chrome"),
            ("launched", &["brave"], "launched"),
        ];
        for (registered, ancestors, name) in cases {
            assert_eq!(name_of_starter(registered, ancestors.iter().map(|name| name.to_string())), name);
        }
    }

    #[test]
    fn a_snap_is_known_by_its_place_or_by_the_script_that_starts_it() {
        let folder = tempfile::tempdir().unwrap();
        let script = |text: &str| {
            let path = folder.path().join("chromium-browser");
            std::fs::write(&path, text).unwrap();
            Snap::behind(&path).map(|snap| snap.name)
        };
        assert_eq!(script("#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n"), Some("chromium"));
        assert_eq!(script("#!/bin/sh\nexec /usr/lib/chromium/chromium \"$@\"\n"), None);
        assert_eq!(Snap::behind(Path::new("/snap/bin/brave")).map(|snap| snap.name), Some("brave"));
    }
}
