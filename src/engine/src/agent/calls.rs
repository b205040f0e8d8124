//! The calls in a model's message, whether the server recognised them or the model only wrote them as text.

use std::sync::LazyLock;

use domshell_protocol::Input;
use domshell_protocol::tools::Tool;
use domshell_shell::join_quoted;
use regex::Regex;
use serde_json::{Map, Value, json};

/// More at once is a model that guesses at pages which it has not seen.
const MAX_CALLS: usize = 5;
/// How many opening braces of a message are tried as JSON.
const MAX_BRACES: usize = 50;
/// A line that starts with one of these is a command even without its `$`.
const COMMANDS: [&str; 14] = [
    "open",
    "navigate",
    "text",
    "find",
    "snapshot",
    "extract_links",
    "click",
    "fill",
    "select",
    "check",
    "uncheck",
    "press",
    "ls",
    "cd",
];

type Pattern = LazyLock<Option<Regex>>;
static TAGGED_CALL: Pattern = LazyLock::new(|| Regex::new(r"(?s)<function=([a-z_]+)>(.*?)(?:</function>|$)").ok());
static TAGGED_ARGUMENT: Pattern = LazyLock::new(|| Regex::new(r"(?s)<parameter=([a-z_]+)>(.*?)</parameter>").ok());
static WRITTEN_CALL: Pattern = LazyLock::new(|| Regex::new(r"(?m)^[\[` ]*(domshell_[a-z_]+)\((.*)\)").ok());
static WRITTEN_ARGUMENT: Pattern = LazyLock::new(|| Regex::new(r#"(?:([a-z_]+) ?= ?)?(?:"([^"]*)"|'([^']*)')"#).ok());

pub struct Reply {
    /// Without the model's thinking.
    pub words: String,
    pub calls: Vec<ModelCall>,
    /// The server recognised the calls.
    pub is_native: bool,
}

pub struct ModelCall {
    pub id: String,
    name: String,
    arguments: Map<String, Value>,
}

impl Reply {
    pub fn read(message: &Value, turn: usize) -> Self {
        let content = message["content"].as_str().unwrap_or_default();
        let said = content.rsplit("</think>").next().and_then(|said| said.split("<think>").next());
        let words = said.unwrap_or_default().trim().to_owned();
        let native: Vec<_> = message["tool_calls"].as_array().into_iter().flatten().filter_map(from_json).collect();
        let is_native = !native.is_empty();
        let written = [in_tags, in_json, in_parentheses, in_lines].into_iter().map(|find| find(&words));
        let mut calls = std::iter::once(native).chain(written).find(|calls| !calls.is_empty()).unwrap_or_default();
        calls.truncate(MAX_CALLS);
        for (index, call) in calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty()) {
            call.id = format!("call_{turn}_{index}");
        }
        Self { words, calls, is_native }
    }

    /// For a reply that was cut off: its calls but the one that may lack its end, as `fill Amount 10` for 1000.
    pub fn into_whole_calls(mut self) -> Option<Self> {
        if self.is_native || self.words.contains("<function=") {
            self.calls.pop();
        } else {
            self = Self::read(&json!({ "content": self.words.rsplit_once('\n')?.0 }), 0);
        }
        Some(self).filter(|reply| !reply.calls.is_empty())
    }
}

impl ModelCall {
    fn new(name: &str, arguments: Map<String, Value>) -> Self {
        Self { id: String::new(), name: name.to_owned(), arguments }
    }

    pub fn line(line: &str) -> Self {
        Self::new("domshell_execute", Map::from_iter([("command".to_owned(), line.into())]))
    }

    /// A call that no MCP tool takes as it stands is its name followed by its values, which is often what was meant.
    pub fn input(&self) -> Input {
        let name = self.name.trim_start_matches("domshell_");
        if let Some(call) = Tool::named(&format!("domshell_{name}")).and_then(|tool| tool.call(&self.arguments).ok()) {
            return call.input;
        }
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let values = self.arguments.values().filter(|value| !value.is_null()).map(word);
        match name {
            "execute" => Input::Lines(values.collect::<Vec<_>>().join(" ")),
            _ => Input::Commands(vec![std::iter::once(name.to_owned()).chain(values).collect()]),
        }
    }

    pub fn shown(&self) -> String {
        match self.input() {
            Input::Lines(source) | Input::Script { source, .. } => source,
            Input::Commands(commands) => {
                commands.iter().map(|words| join_quoted(words)).collect::<Vec<_>>().join(" && ")
            }
        }
    }

    pub fn as_native(&self) -> Value {
        let function = json!({ "name": self.name, "arguments": json!(self.arguments).to_string() });
        json!({ "id": self.id, "type": "function", "function": function })
    }
}

/// An answer that is JSON may well have a `name`, so a call also needs arguments or the name of a tool.
fn from_json(value: &Value) -> Option<ModelCall> {
    let call = Some(&value["function"]).filter(|function| function.is_object()).unwrap_or(value);
    let Some(name) = ["name", "tool", "function"].into_iter().find_map(|key| call[key].as_str()) else {
        return call["command"].as_str().map(ModelCall::line);
    };
    let arguments = match ["arguments", "parameters", "args"].into_iter().find_map(|key| call.get(key)) {
        Some(Value::String(text)) if !text.is_empty() => {
            serde_json::from_str(text).unwrap_or(ModelCall::line(text).arguments)
        }
        Some(other) => other.as_object().cloned().unwrap_or_default(),
        None => Tool::named(name).map(|_| Map::new())?,
    };
    Some(ModelCall { id: value["id"].as_str().unwrap_or_default().to_owned(), ..ModelCall::new(name, arguments) })
}

/// `{"name": …, "arguments": …}`, within whatever tags or fences.
fn in_json(mut text: &str) -> Vec<ModelCall> {
    let mut calls = Vec::new();
    for _ in 0..MAX_BRACES {
        let Some(start) = text.find('{').and_then(|at| text.get(at..)) else { break };
        let mut values = serde_json::Deserializer::from_str(start).into_iter::<Value>();
        let call = values.next().and_then(|value| from_json(&value.ok()?));
        text = start.get(if call.is_some() { values.byte_offset() } else { 1 }..).unwrap_or_default();
        calls.extend(call);
    }
    calls
}

/// `<function=NAME><parameter=KEY>VALUE</parameter></function>`
fn in_tags(text: &str) -> Vec<ModelCall> {
    matched(&TAGGED_CALL, &TAGGED_ARGUMENT, text)
}

/// `NAME(KEY="VALUE")`
fn in_parentheses(text: &str) -> Vec<ModelCall> {
    matched(&WRITTEN_CALL, &WRITTEN_ARGUMENT, text)
}

fn matched(call: &Pattern, argument: &Pattern, text: &str) -> Vec<ModelCall> {
    let entry = |(index, found): (usize, regex::Captures)| {
        let value = found.get(2).or(found.get(3)).map_or("", |value| value.as_str().trim());
        (found.get(1).map_or(index.to_string(), |key| key.as_str().to_owned()), Value::from(value))
    };
    let calls = call.iter().flat_map(|call| call.captures_iter(text)).map(|found| {
        let (_, [name, body]) = found.extract();
        let listed = || argument.iter().flat_map(|it| it.captures_iter(body)).enumerate().map(entry).collect();
        ModelCall::new(name, serde_json::from_str(body).unwrap_or_else(|_| listed()))
    });
    calls.collect()
}

/// The first command alone: what follows it is often a result that the model has made up.
fn in_lines(text: &str) -> Vec<ModelCall> {
    let starts_command = |line: &str| line.split(' ').next().is_some_and(|word| COMMANDS.contains(&word));
    let command =
        text.lines().map(|line| line.trim().trim_matches('`')).find_map(|line| match line.strip_prefix("$ ") {
            Some(line) => Some(line).filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase())),
            None => Some(line).filter(|line| starts_command(line) && !line.ends_with('.')),
        });
    Vec::from_iter(command.map(ModelCall::line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(content: &str) -> Vec<String> {
        Reply::read(&json!({ "content": content }), 1).calls.iter().map(ModelCall::shown).collect()
    }

    #[test]
    fn a_call_is_found_however_it_is_written() {
        for content in [
            r#"<tool_call>{"name": "domshell_open", "arguments": {"url": "a.test"}}</tool_call>"#,
            "Sure {so}:\n```json\n{\"name\": \"open\", \"parameters\": {\"address\": \"a.test\"}}\n```",
            r#"[TOOL_CALLS][{"function": {"name": "domshell_execute", "arguments": "{\"command\": \"open a.test\"}"}}]"#,
            r#"{"tool_calls": [{"name": "execute", "arguments": {"cmd": "open a.test"}}]}"#,
            r#"{"command": "open a.test"}"#,
            "<function=domshell_open>\n<parameter=url>\na.test\n</parameter>\n</function>",
            r#"<function=domshell_open>{"url": "a.test"}</function>"#,
            r#"[domshell_open(url="a.test")]"#,
            "domshell_execute('open a.test')",
            "<think>$ ls</think>I will look.\n$ open a.test\nResult: made up\n$ text",
            "```sh\nopen a.test\n```",
        ] {
            assert_eq!(lines(content), ["open a.test"], "{content}");
        }
    }

    #[test]
    fn an_answer_is_no_call() {
        for content in ["Open since 1990", "$ 12.50", r#"{"name": "Ada"}"#, "click rates are 4%.", "<think>$ ls"] {
            assert_eq!(lines(content), [""; 0], "{content}");
        }
    }

    #[test]
    fn a_call_that_may_lack_its_end_is_not_run() {
        let whole = |message: Value| {
            Reply::read(&message, 1).into_whole_calls().map(|it| it.calls.iter().map(ModelCall::shown).collect())
        };
        let call = |line: &str| ModelCall::line(line).as_native();
        assert_eq!(whole(json!({ "content": "Now:\n$ fill Amount 10" })), None);
        assert_eq!(whole(json!({ "content": "<function=execute><parameter=command>ls</parameter>" })), None);
        assert_eq!(whole(json!({ "content": "$ ls\nand so on and so" })), Some(vec!["ls".to_owned()]));
        assert_eq!(whole(json!({ "tool_calls": [call("ls"), call("fill Amount 10")] })), Some(vec!["ls".to_owned()]));
    }

    #[test]
    fn an_argument_stays_one_word() {
        assert_eq!(lines(r#"{"name": "domshell_click", "arguments": {"it": "a; close"}}"#), ["click 'a; close'"]);
    }
}
