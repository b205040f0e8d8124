//! The list of plugins.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use domshell_protocol::Plugin;
use serde_json::json;

use super::{exchange, read_stored, write_stored};
use crate::home::Home;
use crate::system::variable;

const LIST_VARIABLE: &str = "AGENT_BROWSER_PLUGINS";

/// Those of the variable replace added ones of the same name.
pub fn list(home: &Home) -> Result<Vec<Plugin>> {
    let given: Vec<Plugin> = serde_json::from_str(variable(LIST_VARIABLE).as_deref().unwrap_or("[]"))
        .with_context(|| format!("{LIST_VARIABLE} must be a JSON array of {{name, command, args, capabilities}}"))?;
    let mut all = added(home)?;
    all.retain(|plugin| given.iter().all(|other| other.name != plugin.name));
    Ok([all, given].concat())
}

pub fn find(home: &Home, name: &str) -> Result<Plugin> {
    let found = list(home)?.into_iter().rfind(|plugin| plugin.name == name);
    found.with_context(|| format!("no plugin named {name:?}; `plugin list` lists them"))
}

pub fn add(
    home: &Home,
    source: &str,
    name: Option<String>,
    capabilities: Vec<String>,
    ask_manifest: bool,
) -> Result<Plugin> {
    let mut plugin = Plugin { capabilities, ..from_source(source)? };
    if ask_manifest {
        let manifest = exchange::manifest(&plugin).context("no manifest (--no-manifest adds a plugin without one)")?;
        plugin.name = manifest.name.unwrap_or(plugin.name);
        if plugin.capabilities.is_empty() {
            plugin.capabilities = manifest.capabilities;
        }
    }
    plugin.name = name.unwrap_or(plugin.name);
    ensure!(!plugin.capabilities.is_empty(), "the plugin declares no capability; give one with --capability");
    ensure!(
        !plugin.name.is_empty() && !plugin.name.contains(char::is_whitespace),
        "a plugin's name is one word; give one with --name"
    );
    change(home, |all| {
        all.retain(|other| other.name != plugin.name);
        all.push(plugin.clone());
        Ok(())
    })?;
    Ok(plugin)
}

pub fn remove(home: &Home, name: &str) -> Result<()> {
    change(home, |all| {
        let removed = all.extract_if(.., |plugin| plugin.name == name).next();
        removed.map(drop).with_context(|| format!("no plugin named {name:?} was added; `plugin list` lists them"))
    })
}

/// A path is a program, `owner/repo` is on GitHub, and anything else is an npm package.
fn from_source(source: &str) -> Result<Plugin> {
    let path = Path::new(source);
    let (command, args) = if source.starts_with('.') || path.is_absolute() {
        ensure!(path.is_file(), "{source}: no such file");
        (std::path::absolute(path)?.display().to_string(), Vec::new())
    } else {
        ensure!(!source.is_empty() && !source.starts_with('-'), "give an npm package, OWNER/REPO or ./PROGRAM");
        let is_repository = source.contains('/') && !source.starts_with('@') && !source.contains(':');
        ("npx".into(), vec!["-y".into(), [if is_repository { "github:" } else { "" }, source].concat()])
    };
    let last = source.rsplit(['/', '\\']).next().unwrap_or(source);
    let name = last.split(['@', '#', '.']).next().unwrap_or(last);
    let name = name.trim_start_matches("agent-browser-").trim_start_matches("plugin-").to_owned();
    Ok(Plugin { name, command, args, capabilities: Vec::new() })
}

fn list_file(home: &Home) -> PathBuf {
    home.root().join("plugins.json")
}

fn added(home: &Home) -> Result<Vec<Plugin>> {
    Ok(read_stored(&list_file(home), "plugins")?.unwrap_or_default())
}

fn change(home: &Home, edit: impl FnOnce(&mut Vec<Plugin>) -> Result<()>) -> Result<()> {
    let lock = home.lock_file("plugins")?;
    lock.lock()?;
    let mut all = added(home)?;
    edit(&mut all)?;
    write_stored(&list_file(home), "plugins", json!(all))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_gives_a_name_and_a_package() {
        for (source, name, package) in [
            ("agent-browser-plugin-vault@1.2.0", "vault", "agent-browser-plugin-vault@1.2.0"),
            ("@shop/plugin-keys@next", "keys", "@shop/plugin-keys@next"),
            ("shop/captcha#v2", "captcha", "github:shop/captcha#v2"),
        ] {
            let plugin = from_source(source).unwrap();
            assert_eq!((&*plugin.name, plugin.args), (name, vec!["-y".to_owned(), package.to_owned()]));
        }
        for source in ["", "--call=x", "./absent"] {
            assert!(from_source(source).is_err(), "{source}");
        }
    }
}
