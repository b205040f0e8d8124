//! The MCP clients that `init` knows, and where each keeps its servers.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::config_file::{ConfigFile, Format};
use crate::system::{Os, System};

const CLAUDE_DESKTOP_FILE: &str = "claude_desktop_config.json";

pub struct Client {
    pub name: &'static str,
    pub config: ConfigFile,
    /// Where the client kept its servers before it became a Windows package. A new `config` must start from that.
    pub earlier_config: Option<ConfigFile>,
    /// Exists once the client has been run.
    folder: PathBuf,
}

impl Client {
    pub fn is_installed(&self) -> bool {
        self.config.path.exists() || self.folder.exists()
    }

    pub fn carry_over_earlier_config(&self) -> Result<()> {
        if let Some(earlier) = self.earlier_config.as_ref().filter(|it| it.path.exists() && !self.config.path.exists())
        {
            self.config.path.parent().map(fs::create_dir_all).transpose()?;
            fs::copy(&earlier.path, &self.config.path)?;
        }
        Ok(())
    }

    /// The client once for each file that may hold an entry.
    pub fn with_each_config(mut self) -> impl Iterator<Item = Self> {
        let (name, folder) = (self.name, self.folder.clone());
        let earlier = self.earlier_config.take().map(|config| Self { name, config, earlier_config: None, folder });
        [self].into_iter().chain(earlier)
    }
}

/// The first is the one to set up when none is found.
pub fn all(system: &System) -> Result<Vec<Client>> {
    let (home, config) = (system.user_home()?, system.user_config()?);
    let usual = Format::Json { servers: "mcpServers", needs_type: false };
    let client = |name, folder: PathBuf, file: PathBuf, format| Client {
        name,
        config: ConfigFile { path: folder.join(file), format },
        earlier_config: None,
        folder,
    };
    let claude_code_file = system.path("CLAUDE_CONFIG_DIR").unwrap_or_else(|| home.clone()).join(".claude.json");
    let codex_folder = system.path("CODEX_HOME").unwrap_or_else(|| home.join(".codex"));
    let mut claude_desktop = client("Claude Desktop", config.join("Claude"), CLAUDE_DESKTOP_FILE.into(), usual);
    if let Some(package) = claude_package(system) {
        let folder = package.join("LocalCache").join("Roaming").join("Claude");
        let config = ConfigFile { path: folder.join(CLAUDE_DESKTOP_FILE), format: usual };
        claude_desktop =
            Client { config, earlier_config: Some(claude_desktop.config), folder: package, ..claude_desktop };
    }
    Ok(vec![
        claude_desktop,
        client("Claude Code", home.join(".claude"), std::path::absolute(claude_code_file)?, usual),
        client("Cursor", home.join(".cursor"), "mcp.json".into(), usual),
        client(
            "VS Code",
            config.join("Code/User"),
            "mcp.json".into(),
            Format::Json { servers: "servers", needs_type: true },
        ),
        client("Windsurf", home.join(".codeium/windsurf"), "mcp_config.json".into(), usual),
        client("Codex", codex_folder, "config.toml".into(), Format::Toml),
    ])
}

/// An MSIX package has a private copy of `%APPDATA%`. Its name ends in its publisher's id.
fn claude_package(system: &System) -> Option<PathBuf> {
    let packages = fs::read_dir(system.path("LOCALAPPDATA").filter(|_| system.os == Os::Windows)?.join("Packages"));
    let ours = packages.ok()?.flatten().filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"));
    ours.max_by_key(|package| package.metadata().and_then(|it| it.modified()).ok()).map(|package| package.path())
}

/// The clients whose name holds one of `parts`, in any case and spacing. `none` matches nothing and is no error.
pub fn matching(system: &System, parts: &[String]) -> Result<Vec<Client>> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let matches = |client: &Client, part: &str| letters(client.name).contains(&letters(part));
    let clients = all(system)?;
    let is_known = |part: &str| part == "none" || clients.iter().any(|client| matches(client, part));
    if let Some(unknown) = parts.iter().find(|part| !is_known(part)) {
        let names: Vec<_> = clients.iter().map(|client| client.name).collect();
        bail!("no client is called '{unknown}'; choose from {}, or none", names.join(", "));
    }
    Ok(clients.into_iter().filter(|client| parts.iter().any(|part| matches(client, part))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::tests::system;

    #[test]
    fn claude_desktop_is_set_up_where_each_system_has_it_read() {
        let user = tempfile::tempdir().unwrap();
        let (local, roaming) = (user.path().join("Local"), user.path().join("Roaming"));
        let variables = [("LOCALAPPDATA", local.to_str().unwrap()), ("APPDATA", roaming.to_str().unwrap())];
        let file_on = |os| all(&system(os, &user, &variables)).unwrap().remove(0).config.path;
        let file_in = |folder: &str| user.path().join(folder).join("Claude/claude_desktop_config.json");
        fs::create_dir_all(local.join("Packages/Claudette_1")).unwrap();
        assert_eq!(file_on(Os::Windows), file_in("Roaming"));
        fs::create_dir_all(local.join("Packages/Claude_abc")).unwrap();
        assert_eq!(file_on(Os::Windows), file_in("Local/Packages/Claude_abc/LocalCache/Roaming"));
        assert_eq!(file_on(Os::Mac), file_in("Library/Application Support"));
        assert_eq!(file_on(Os::Linux), file_in(".config"));
    }
}
