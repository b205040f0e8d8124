//! One client's conversation with the engine: `Hello`, then any number of calls at once, told apart by `id`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Ask, Grant, PROTOCOL_VERSION};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    Hello(Hello),
    /// Ends with exactly one `Done`.
    Run(Run),
    Cancel {
        id: u64,
    },
    /// What could follow `line`, the text before the cursor.
    Complete {
        id: u64,
        line: String,
        lane: LaneChoice,
    },
    /// The lane's earlier lines, oldest first, for a line editor.
    History {
        id: u64,
        lane: LaneChoice,
    },
    /// Outlines in the page the element that `word` names in the output of `line`, run in `cwd`. `None` takes the
    /// outline away. There is no answer.
    Outline {
        word: Option<String>,
        cwd: String,
        line: String,
    },
    /// From `init`, which has replaced the extension's files. The connection ends as the extension starts again.
    Reload,
    /// The outcome of an `Ask`.
    Answer {
        ask_id: u64,
        result: Result<Value, String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    pub kind: ClientKind,
    /// Shown to the user, such as an MCP client's own name. Untrusted.
    pub name: String,
    pub grant: Grant,
    /// The window that holds the side panel.
    pub window: Option<i64>,
    /// A random id that one MCP session keeps across its reconnects, so that it gets its own place back.
    #[serde(default)]
    pub instance: Option<String>,
    /// That session has been connected to this browser before.
    #[serde(default)]
    pub resumes: bool,
    /// For the command line, the processes that it runs under, the nearest first. They tell one job from another.
    #[serde(default)]
    pub ancestry: Vec<String>,
}

impl Hello {
    pub fn new(kind: ClientKind, name: &str, grant: Grant) -> Self {
        let (window, instance, resumes, ancestry) = Default::default();
        Self { protocol: PROTOCOL_VERSION, kind, name: name.to_owned(), grant, window, instance, resumes, ancestry }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientKind {
    Panel,
    Cli,
    Mcp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub id: u64,
    pub input: Input,
    #[serde(default)]
    pub lane: LaneChoice,
    #[serde(default)]
    pub options: RunOptions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// Shell text, run as a shell would. `args` are `$1` and on.
    Script { source: String, args: Vec<String> },
    /// Shell text from an MCP call: each of several lines is echoed as `$ line`, and a failed action stops the rest.
    Lines(String),
    /// Commands whose words are never parsed as shell text. A failure stops the rest.
    Commands(Vec<Vec<String>>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LaneChoice {
    /// The user's own tabs.
    #[default]
    Shared,
    /// A lane that must exist, by id or name.
    Join(String),
    /// The lane of this name, made on first use.
    Session(String),
    New {
        name: Option<String>,
        url: Option<String>,
        window: Option<i64>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunOptions {
    /// Commands that can print JSON do.
    pub json: bool,
    /// Set when a person reads the output on a terminal.
    pub terminal: Option<Terminal>,
    /// Output past this many characters goes to a file in `~/tmp`.
    pub max_output: Option<usize>,
    /// Page text is marked as untrusted.
    pub content_boundaries: bool,
    /// A folder of the client's, in which a call that fails leaves a screenshot and a snapshot of its page.
    pub on_failure: Option<String>,
    /// The call is stopped after this many milliseconds, so that its reply comes before its client gives up.
    pub time_limit_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terminal {
    pub columns: usize,
    pub color: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EngineMessage {
    Welcome {
        protocol: u32,
        version: String,
    },
    /// The connection is over, and why.
    Refused {
        reason: String,
    },
    Output {
        id: u64,
        stream: Stream,
        text: String,
    },
    /// `data` is base64.
    Image {
        id: u64,
        mime: String,
        data: String,
    },
    /// A sign of life during a long wait.
    Progress {
        id: u64,
        message: String,
    },
    /// For the panel alone: lines after the output that may yet change. Each takes the place of the last.
    Draft {
        id: u64,
        text: String,
    },
    /// For the panel alone: the page that its commands act on from now.
    Page {
        page: PageChoice,
    },
    Done(Done),
    /// Each candidate replaces the line from byte `start` on.
    Completions {
        id: u64,
        start: usize,
        candidates: Vec<String>,
    },
    History {
        id: u64,
        lines: Vec<String>,
    },
    /// Something that only the client's side can do. Expects an `Answer`.
    Ask {
        ask_id: u64,
        ask: Ask,
    },
    /// For the client's audit log: one line, already free of secrets, without its time stamp.
    Audit {
        line: String,
        /// When it happened, in milliseconds since the Unix epoch.
        at_ms: Option<u64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PageChoice {
    /// This tab, even if it has been closed: commands then fail instead of landing in another.
    Tab(i64),
    /// Whichever tab is active in the panel's window.
    InView,
    /// A lane with no tabs.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Done {
    pub id: u64,
    pub status: u8,
    /// False when all went well, and also when the status only says that a search found nothing.
    pub failed: bool,
    /// The lane that the call ended in: `shared` or an id. `None` when the chosen lane could not be had.
    pub lane: Option<String>,
    /// The current directory, for a prompt.
    pub cwd: String,
}
