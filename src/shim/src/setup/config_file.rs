//! Editing domshell's entry in a client's configuration, and nothing else in it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde::Deserialize;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};

use crate::atomic::{self, Access};

const SERVER: &str = "domshell";

/// These would send the client to an HTTP server instead of our command.
const HTTP_KEYS: [&str; 5] = ["url", "serverUrl", "headers", "http_headers", "bearer_token_env_var"];

/// What the clients themselves can read.
const JSON_WITH_COMMENTS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

const TOML_SERVERS: &str = "mcp_servers";
const BOM: &str = "\u{feff}";

pub struct ConfigFile {
    pub path: PathBuf,
    pub format: Format,
}

#[derive(Clone, Copy)]
pub enum Format {
    Json { servers: &'static str, needs_type: bool },
    Toml,
}

/// How a client starts the server. Both are empty in an entry for an HTTP server.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ServerEntry {
    pub command: String,
    pub args: Vec<String>,
    /// Written as `DOMSHELL_HOME`, since a client does not see the variables of the user's shell. Never read back.
    #[serde(skip)]
    pub home: Option<String>,
}

impl ServerEntry {
    pub fn runs_domshell(&self) -> bool {
        Path::new(&self.command).file_name().is_some_and(|name| name.to_string_lossy().starts_with(SERVER))
    }

    /// The command line without its folder and its token.
    pub fn summary(&self) -> String {
        let shown = self.args.iter().map(String::as_str).take_while(|arg| !arg.starts_with("--token"));
        [SERVER].into_iter().chain(shown).collect::<Vec<_>>().join(" ")
    }
}

impl ConfigFile {
    pub fn entry(&self) -> Result<Option<ServerEntry>> {
        let text = self.read()?;
        let text = text.trim_start_matches(BOM);
        Ok(match self.format {
            Format::Json { servers, .. } => {
                let config = CstRootNode::parse(text, &JSON_WITH_COMMENTS)?.to_serde_value().unwrap_or_default();
                config[servers].get(SERVER).map(|entry| ServerEntry::deserialize(entry).unwrap_or_default())
            }
            Format::Toml => {
                let config: DocumentMut = text.parse()?;
                config.get(TOML_SERVERS).and_then(|servers| servers.get(SERVER)).map(|entry| {
                    let args = entry.get("args").and_then(Item::as_array).into_iter().flatten();
                    ServerEntry {
                        command: entry.get("command").and_then(Item::as_str).unwrap_or_default().to_owned(),
                        args: args.filter_map(|arg| Some(arg.as_str()?.to_owned())).collect(),
                        home: None,
                    }
                })
            }
        })
    }

    /// `None` removes the entry. Its other keys, such as `env`, stay.
    pub fn set_entry(&self, entry: Option<&ServerEntry>) -> Result<()> {
        let old = self.read()?;
        let body = old.trim_start_matches(BOM);
        let edited = match self.format {
            Format::Json { servers, needs_type } => edit_json(body, servers, needs_type, entry)?,
            Format::Toml => edit_toml(body, entry)?,
        };
        let new = [if old.starts_with(BOM) { BOM } else { "" }, &edited].concat();
        ensure!(!fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()), "it is read-only");
        self.path.parent().map(fs::create_dir_all).transpose()?;
        // Such files hold tokens, so a new one is private.
        let access = if self.path.exists() { Access::Usual } else { Access::Private };
        Ok(atomic::write(&self.path, new.as_bytes(), access)?)
    }

    fn read(&self) -> io::Result<String> {
        match fs::read_to_string(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            text => text,
        }
    }
}

fn edit_json(text: &str, servers_key: &str, needs_type: bool, entry: Option<&ServerEntry>) -> Result<String> {
    let root = CstRootNode::parse(text, &JSON_WITH_COMMENTS)?;
    let config = root.object_value_or_create().context("it does not hold a JSON object")?;
    let servers =
        config.object_value_or_create(servers_key).with_context(|| format!("{servers_key} is not an object"))?;
    let Some(entry) = entry else {
        servers.get(SERVER).into_iter().for_each(|ours| ours.remove());
        return Ok(root.to_string());
    };
    let ours = servers.object_value_or_set(SERVER);
    let set = |object: &CstObject, key: &str, value: CstInputValue| match object.get(key) {
        Some(property) => property.set_value(value),
        None => drop(object.append(key, value)),
    };
    if needs_type || ours.get("type").is_some() {
        set(&ours, "type", "stdio".into());
    }
    set(&ours, "command", entry.command.as_str().into());
    set(&ours, "args", entry.args.clone().into());
    if let Some(home) = &entry.home {
        set(&ours.object_value_or_set("env"), "DOMSHELL_HOME", home.as_str().into());
    }
    HTTP_KEYS.iter().filter_map(|key| ours.get(key)).for_each(|property| property.remove());
    Ok(root.to_string())
}

fn edit_toml(text: &str, entry: Option<&ServerEntry>) -> Result<String> {
    let mut config: DocumentMut = text.parse()?;
    let mut headless_table = Table::new();
    headless_table.set_implicit(true);
    let servers = config.entry(TOML_SERVERS).or_insert(headless_table.into());
    let is_inline = servers.is_inline_table();
    let servers = servers.as_table_like_mut().with_context(|| format!("{TOML_SERVERS} is not a table"))?;
    if let Some(entry) = entry {
        if !servers.get(SERVER).is_some_and(Item::is_table_like) {
            servers.insert(SERVER, if is_inline { toml_edit::value(InlineTable::new()) } else { toml_edit::table() });
        }
        let ours = servers.get_mut(SERVER).and_then(Item::as_table_like_mut).context("its entry is not a table")?;
        ours.insert("command", toml_edit::value(&entry.command));
        ours.insert("args", toml_edit::value(Array::from_iter(&entry.args)));
        if let Some(home) = &entry.home {
            let env = ours.entry("env").or_insert(toml_edit::value(InlineTable::new()));
            env.as_table_like_mut().context("env is not a table")?.insert("DOMSHELL_HOME", toml_edit::value(home));
        }
        HTTP_KEYS.iter().for_each(|key| drop(ours.remove(key)));
    } else {
        servers.remove(SERVER);
    }
    let edited = config.to_string();
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}

#[cfg(test)]
mod tests {
    use super::*;

    const JSON: Format = Format::Json { servers: "mcpServers", needs_type: false };

    fn entry() -> ServerEntry {
        ServerEntry { command: r#"C:\it's "here"\domshell"#.into(), args: vec!["mcp".into()], home: None }
    }

    fn with_file(text: &str, format: Format, check: impl FnOnce(ConfigFile)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        check(ConfigFile { path: file.path().to_owned(), format });
    }

    #[test]
    fn adding_and_removing_the_entry_leaves_the_file_as_it_was() {
        let json = "// mine\n{\n\t\"mcpServers\": {\n\t\t\"other\": {\"command\": \"é\"}, // why\n\t},\n}\n";
        let toml = "# mine\nmodel = 'x'\n\n[mcp_servers.other] # why\ncommand = \"é\"\n";
        for (clean, format) in [(json, JSON), (toml, Format::Toml)] {
            for text in [clean.to_owned(), BOM.to_owned() + &clean.replace('\n', "\r\n")] {
                with_file(&text, format, |file| {
                    file.set_entry(Some(&entry())).unwrap();
                    assert_eq!(file.entry().unwrap(), Some(entry()));
                    file.set_entry(None).unwrap();
                    assert_eq!(file.read().unwrap(), text);
                });
            }
        }
    }

    #[test]
    fn an_http_entry_becomes_a_command_and_keeps_its_other_keys() {
        let json = r#"{"mcpServers": {"domshell": {"type": "http", "url": "http://localhost", "env": {"KEPT": "1"}}}}"#;
        let toml = "mcp_servers = { domshell = { url = 'http://localhost', env = { KEPT = '1' } } }";
        for (text, format) in [(json, JSON), (toml, Format::Toml)] {
            with_file(text, format, |file| {
                file.set_entry(Some(&entry())).unwrap();
                assert_eq!(file.entry().unwrap(), Some(entry()));
                assert!(file.read().unwrap().contains("KEPT") && !file.read().unwrap().contains("http"));
            });
        }
    }

    #[test]
    fn a_file_that_is_not_understood_is_left_alone() {
        let json = ["{\"a\": 1 \"b\": 2}", "{", "[]", "{\"mcpServers\": []}"].map(|text| (text, JSON));
        for (text, format) in json.into_iter().chain([("[a", Format::Toml), ("mcp_servers = 1", Format::Toml)]) {
            with_file(text, format, |file| {
                assert!(file.set_entry(Some(&entry())).is_err(), "{text}");
                assert_eq!(file.read().unwrap(), text);
            });
        }
    }
}
