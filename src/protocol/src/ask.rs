//! Requests from the engine to a client, for what lies outside the browser.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The client decides whether to comply: it alone knows which files it may touch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Ask {
    /// Answer: all of the client's standard input, as a string.
    ReadStdin,
    /// Answer: the file's bytes, as a base64 string.
    ReadFile { path: String },
    /// `data` is base64. A `private` file is readable by its owner alone. Answer: the absolute path.
    WriteFile { path: String, data: String, private: bool },
    /// Adds base64 `data` to the end of a file, which is made if need be. Answer: the absolute path.
    AppendFile { path: String, data: String },
    /// Fails if the file could not be written, and changes nothing. Answer: the absolute path.
    CheckWritable { path: String },
    /// Answer: a [`FileInfo`], or null if nothing is there.
    DescribeFile { path: String },
    /// Answer: a [`FileInfo`] for each entry, by name.
    ListFolder { path: String },
    /// Like `ReadFile`, for a file that the client itself had the browser download, wherever Chrome has put it.
    ReadDownload { path: String },
    /// Like `WriteFile`, in a folder of the client's choice.
    WriteTemporaryFile { name: String, data: String },
    /// Makes a folder in `path` that nobody else has, named `stem` and a number. Answer: its absolute path.
    MakeNumberedFolder { path: String, stem: String },
    /// Names from some client's `ancestry`. Answer: whether any of them still runs.
    AnyRunning { processes: Vec<String> },
    /// For saved sign-ins and plugins, which the `domshell` program keeps.
    Vault { request: VaultRequest },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileInfo {
    pub name: String,
    pub is_folder: bool,
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum VaultRequest {
    /// Replaces any sign-in of that name.
    SaveLogin {
        login: Login,
        password: String,
    },
    /// Answer: every [`Login`].
    ListLogins,
    DeleteLogin {
        name: String,
    },
    /// Answer: a [`Credential`].
    ReadCredential {
        name: String,
    },
    /// Answer: a [`Credential`], from a plugin.
    ResolveCredential {
        plugin: String,
        name: String,
        item: Option<String>,
        url: Option<String>,
    },
    /// The plugin's manifest supplies what is left out here, if `ask_manifest`. Answer: the [`Plugin`].
    AddPlugin {
        source: String,
        name: Option<String>,
        capabilities: Vec<String>,
        ask_manifest: bool,
    },
    /// Answer: every [`Plugin`].
    ListPlugins,
    RemovePlugin {
        name: String,
    },
    /// Answer: the plugin's whole response.
    RunPlugin {
        name: String,
        kind: String,
        payload: Value,
    },
}

/// All that may be shown of a sign-in. The selectors are CSS.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Login {
    pub name: String,
    /// The sign-in page. The password is filled on its origin alone.
    pub url: Option<String>,
    pub username: String,
    pub username_selector: Option<String>,
    pub password_selector: Option<String>,
    pub submit_selector: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Credential {
    #[serde(flatten)]
    pub login: Login,
    pub password: String,
}

/// A program that speaks `agent-browser.plugin.v1`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plugin {
    pub name: String,
    pub command: String,
    #[serde(default)]
    pub args: Vec<String>,
    #[serde(default)]
    pub capabilities: Vec<String>,
}
