//! The operating system and its environment as a value, so that the rules of every system can be tested on any.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// What a program needs to show a window on a Linux desktop and to reach its keyring. The first two name a display.
const DESKTOP_VARIABLES: [&str; 7] = [
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "XDG_SESSION_TYPE",
    "XDG_CURRENT_DESKTOP",
    "DBUS_SESSION_BUS_ADDRESS",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Os {
    Linux,
    Mac,
    Windows,
}

pub type Variables = HashMap<String, OsString>;

#[derive(Clone)]
pub struct System {
    pub os: Os,
    user_home: Option<PathBuf>,
    /// On Windows, by their names in capitals.
    variables: Variables,
    /// Those among them that this process was not given. MCP clients pass on only a handful.
    pub restored: Variables,
}

impl System {
    pub fn current() -> Self {
        let os = match std::env::consts::OS {
            "macos" => Os::Mac,
            "windows" => Os::Windows,
            _ => Os::Linux,
        };
        let variables = std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value)));
        Self::new(os, std::env::home_dir(), variables)
    }

    pub fn new(os: Os, user_home: Option<PathBuf>, variables: impl IntoIterator<Item = (String, OsString)>) -> Self {
        let mut system = Self { os, user_home, variables: Variables::new(), restored: Variables::new() };
        system.variables = variables.into_iter().map(|(name, value)| (system.key(&name), value)).collect();
        if os == Os::Windows {
            system.restore_windows_folders();
        }
        system
    }

    /// An empty variable counts as unset.
    pub fn path(&self, variable: &str) -> Option<PathBuf> {
        self.variables.get(&self.key(variable)).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    pub fn user_home(&self) -> Result<PathBuf> {
        self.user_home.clone().context("cannot tell where your home folder is; set HOME")
    }

    /// Where desktop programs keep their settings.
    pub fn user_config(&self) -> Result<PathBuf> {
        let (chosen, usual) = match self.os {
            Os::Mac => (None, "Library/Application Support"),
            Os::Windows => (self.path("APPDATA"), r"AppData\Roaming"),
            Os::Linux => (self.path("XDG_CONFIG_HOME"), ".config"),
        };
        chosen.map_or_else(|| Ok(self.user_home()?.join(usual)), Ok)
    }

    pub fn has_display(&self) -> bool {
        self.os != Os::Linux || DESKTOP_VARIABLES[..2].iter().any(|name| self.path(name).is_some())
    }

    /// Takes the desktop of the nearest of these processes that has one. An empty `DISPLAY` is a choice, and stays.
    pub fn restore_desktop(&mut self, ancestors: impl IntoIterator<Item = Variables>) {
        if self.has_display() || self.variables.contains_key("DISPLAY") {
            return;
        }
        let mut ancestors = ancestors.into_iter().map(|variables| Self::new(self.os, None, variables));
        let Some(desktop) = ancestors.find(Self::has_display) else { return };
        for name in DESKTOP_VARIABLES {
            self.restore(name, desktop.path(name));
        }
    }

    /// Chrome starts a native host through `COMSPEC`, and Edge is installed in `ProgramFiles(x86)`.
    fn restore_windows_folders(&mut self) {
        let text = |name| self.path(name).map(|path| path.display().to_string());
        let drive = text("SystemDrive").unwrap_or_else(|| "C:".to_owned());
        let windows = text("SystemRoot").unwrap_or_else(|| format!(r"{drive}\Windows"));
        let programs = text("ProgramFiles").unwrap_or_else(|| format!(r"{drive}\Program Files"));
        self.restore("LOCALAPPDATA", self.user_home.as_ref().map(|home| home.join(r"AppData\Local")));
        let usual = [
            ("ComSpec", format!(r"{windows}\System32\cmd.exe")),
            ("ProgramFiles(x86)", format!("{programs} (x86)")),
            ("ProgramFiles", programs),
            ("windir", windows.clone()),
            ("SystemRoot", windows),
        ];
        for (name, value) in usual {
            self.restore(name, Some(value.into()));
        }
    }

    fn restore(&mut self, name: &str, value: Option<PathBuf>) {
        if let (None, Some(value)) = (self.path(name), value) {
            self.variables.insert(self.key(name), value.clone().into());
            self.restored.insert(name.to_owned(), value.into());
        }
    }

    fn key(&self, name: &str) -> String {
        if self.os == Os::Windows { name.to_uppercase() } else { name.to_owned() }
    }
}

/// An empty variable counts as unset.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
pub mod tests {
    use std::path::Path;

    use super::*;

    fn variables(pairs: &[(&str, &str)]) -> Variables {
        pairs.iter().map(|(name, value)| (name.to_string(), value.into())).collect()
    }

    pub fn system(os: Os, user_home: impl AsRef<Path>, pairs: &[(&str, &str)]) -> System {
        System::new(os, Some(user_home.as_ref().to_owned()), variables(pairs))
    }

    #[test]
    fn windows_gets_back_what_a_client_has_stripped() {
        let stripped = [("SYSTEMROOT", r"D:\Win"), ("PROGRAMFILES", r"D:\Programs"), ("LOCALAPPDATA", r"D:\Local")];
        let restored = [
            ("ComSpec", r"D:\Win\System32\cmd.exe"),
            ("ProgramFiles(x86)", r"D:\Programs (x86)"),
            ("windir", r"D:\Win"),
        ];
        assert_eq!(system(Os::Windows, "home", &stripped).restored, variables(&restored));
        assert_eq!(system(Os::Windows, "home", &[("COMSPEC", "mine")]).path("ComSpec"), Some("mine".into()));
        assert_eq!(system(Os::Windows, "home", &[]).restored["ComSpec"], r"C:\Windows\System32\cmd.exe");
        assert!([Os::Linux, Os::Mac].iter().all(|os| system(*os, "home", &[]).restored.is_empty()));
    }

    #[test]
    fn linux_takes_the_nearest_desktop_and_nothing_else() {
        let restored = |os, own: &[(&str, &str)]| {
            let client = [("WAYLAND_DISPLAY", "wayland-0"), ("XDG_RUNTIME_DIR", "/run/1"), ("API_KEY", "secret")];
            let mut system = system(os, "home", own);
            system.restore_desktop([&[("PATH", "/bin")][..], &client, &[("DISPLAY", ":9")]].map(variables));
            system.restored
        };
        assert_eq!(
            restored(Os::Linux, &[]),
            variables(&[("WAYLAND_DISPLAY", "wayland-0"), ("XDG_RUNTIME_DIR", "/run/1")])
        );
        for (os, own) in [(Os::Linux, &[("DISPLAY", "")][..]), (Os::Linux, &[("DISPLAY", ":1")]), (Os::Mac, &[])] {
            assert!(restored(os, own).is_empty());
        }
    }
}
