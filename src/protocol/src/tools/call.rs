//! From a tool's arguments to the engine's input.

use serde_json::{Map, Value};

use super::table::GROUP_ID;
use super::{Effect, Kind, Param, Place, Presence, Tool};
use crate::{Input, LaneChoice};

#[derive(Debug, PartialEq)]
pub struct ToolCall {
    pub input: Input,
    /// `None` when the call names no lane.
    pub lane: Option<LaneChoice>,
}

/// The arguments that were given, in the table's order. A list has one entry for each item.
type Given<'a> = Vec<(&'a Param, String)>;

impl Tool {
    /// The error is for the model to read.
    pub fn call(&self, arguments: &Map<String, Value>) -> Result<ToolCall, String> {
        let mut params: Vec<_> = self.params.iter().collect();
        if !params.iter().any(|param| param.name == GROUP_ID.name) {
            params.push(&GROUP_ID);
        }
        // A misspelt `group_id`, if ignored, would send an action to the user's own tabs.
        if let Some(unknown) = arguments.keys().find(|key| !params.iter().any(|param| param.is_called(key))) {
            let names: Vec<_> = params.iter().map(|param| param.name).collect();
            return Err(format!("unknown argument '{unknown}'; this tool takes {}", names.join(", ")));
        }
        let mut given = Given::new();
        for param in params {
            given.extend(param.values(arguments)?.into_iter().map(|value| (param, value)));
        }
        let input = if self.effect == Effect::Runs { self.shell_text(&given) } else { self.commands(&given)? };
        Ok(ToolCall { input, lane: lane(&given)? })
    }

    fn shell_text(&self, given: &Given) -> Input {
        let mut text = self.command.unwrap_or(self.name).to_owned();
        for (param, value) in given {
            if let Place::Shell(separator) = param.place {
                text.extend([separator, value]);
            }
        }
        Input::Lines(text)
    }

    fn commands(&self, given: &Given) -> Result<Input, String> {
        let mut commands = Vec::new();
        let mut flags: Vec<_> = self.command.unwrap_or(self.name).split(' ').map(str::to_owned).collect();
        let mut operands = Vec::new();
        for (param, value) in given {
            match param.place {
                Place::WordOrFlag(flag) if value.parse::<u64>().is_ok() => flags.push(format!("{flag}={value}")),
                Place::Word | Place::WordOrFlag(_) => operands.push(value.clone()),
                Place::OnlyWord => operands = vec![value.clone()],
                Place::Values => operands.extend(json_values(value).map_or_else(|| param.split(value), Ok)?),
                Place::Flag(flag) if param.kind == Kind::Boolean => flags.push(flag.to_owned()),
                Place::Flag(flag) if value.starts_with('-') => flags.push(format!("{flag}={value}")),
                Place::Flag(flag) => flags.extend([flag.to_owned(), value.clone()]),
                Place::Options if param.kind == Kind::List => flags.push(value.clone()),
                Place::Options => flags.extend(param.split(value)?),
                Place::First(command) => commands.push(with_operands(vec![command.to_owned()], vec![value.clone()])),
                Place::Shell(_) | Place::Lane => {}
            }
        }
        commands.push(with_operands(flags, operands));
        Ok(Input::Commands(commands))
    }
}

impl Param {
    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.other_names.contains(&name)
    }

    /// Small models quote numbers and booleans, and fill what they do not need with null or "".
    fn values(&self, arguments: &Map<String, Value>) -> Result<Vec<String>, String> {
        let required = self.presence == Presence::Required;
        let is_given = |value: &Value| !value.is_null() && (required || value != "");
        let Some((_, value)) = arguments.iter().find(|(name, value)| self.is_called(name) && is_given(value)) else {
            return if required { Err(format!("the argument '{}' is missing", self.name)) } else { Ok(Vec::new()) };
        };
        let text = scalar(value);
        let (values, expected) = match self.kind {
            Kind::Text => (text.map(|text| vec![text]), "a string".to_owned()),
            Kind::Number => {
                let number = text.and_then(|text| text.trim().parse::<f64>().ok());
                (number.map(|number| vec![number.to_string()]), "a number".to_owned())
            }
            Kind::Boolean => {
                let on = text.and_then(|text| text.to_lowercase().parse::<bool>().ok());
                (on.map(|on| on.then(String::new).into_iter().collect()), "true or false".to_owned())
            }
            Kind::OneOf(choices) => {
                (text.filter(|text| choices.contains(&text.as_str())).map(|text| vec![text]), choices.join(" or "))
            }
            Kind::List => {
                (value.as_array().and_then(|items| items.iter().map(scalar).collect()), "a list of strings".to_owned())
            }
        };
        values.ok_or_else(|| format!("the argument '{}' must be {expected}", self.name))
    }

    /// Quotes group and nothing else is special. The usual splitters would drop `#id` as a comment.
    fn split(&self, text: &str) -> Result<Vec<String>, String> {
        let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
        for character in text.chars() {
            match (quote, character) {
                (None, '"' | '\'') => (quote, word) = (Some(character), Some(word.unwrap_or_default())),
                (Some(open), _) if open == character => quote = None,
                (None, _) if character.is_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(character),
            }
        }
        words.extend(word);
        if quote.is_some() { Err(format!("the argument '{}' has an unclosed quote", self.name)) } else { Ok(words) }
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn json_values(text: &str) -> Option<Vec<String>> {
    serde_json::Deserializer::from_str(text).into_iter::<Value>().map(|value| Some(value.ok()?.to_string())).collect()
}

fn with_operands(mut words: Vec<String>, operands: Vec<String>) -> Vec<String> {
    if operands.iter().any(|operand| operand.starts_with('-')) {
        words.push("--".to_owned());
    }
    words.extend(operands);
    words
}

fn lane(given: &Given) -> Result<Option<LaneChoice>, String> {
    let get = |name: &str| given.iter().find(|(param, _)| param.name == name).map(|(_, value)| value.clone());
    let window = get("window_id").map(|id| id.parse().map_err(|_| format!("there is no window {id}"))).transpose()?;
    let (name, url) = (get("group_name"), get("initial_url"));
    match get(GROUP_ID.name) {
        Some(id) if id == "new" => Ok(Some(LaneChoice::New { name, url, window })),
        // Ignored, it would leave the command to act on the user's own page.
        id if url.is_some() && id.as_deref().is_none_or(|id| id == "shared") => {
            Err("initial_url needs group_id \"new\"; otherwise use `open URL`".to_owned())
        }
        id => Ok(id.map(LaneChoice::Join)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn call(name: &str, arguments: Value) -> Result<ToolCall, String> {
        Tool::named(&format!("domshell_{name}")).unwrap().call(arguments.as_object().unwrap())
    }

    #[test]
    fn an_argument_becomes_one_word() {
        let cases = [
            ("click", json!({"target": "a; close $(x)"}), json!([["click", "a; close $(x)"]])),
            ("type", json!({"text": "--help", "path": "q"}), json!([["focus", "q"], ["type", "--", "--help"]])),
            ("type", json!({"text": ""}), json!([["type", ""]])),
            (
                "ls",
                json!({"options": "-l 'a b' #c | d", "n": "5"}),
                json!([["ls", "-l", "a b", "#c", "|", "d", "-n", "5"]]),
            ),
            ("ls", json!({"path": "/a b", "meta": true, "text": "False"}), json!([["ls", "--meta", "/a b"]])),
            ("grep", json!({"path": "main", "pattern": "x", "n": 3.0}), json!([["grep", "-n", "3", "x", "main"]])),
            ("find", json!({"pattern": null, "type": "link", "limit": ""}), json!([["find", "--type", "link"]])),
            ("scroll", json!({"direction": "up", "target": "x"}), json!([["scroll", "x"]])),
            (
                "call",
                json!({"functionName": "f", "args": r#"{"a": 1} "2""#}),
                json!([["call", "f", r#"{"a":1}"#, "\"2\""]]),
            ),
            ("call", json!({"functionName": "f", "args": "a 'b c'"}), json!([["call", "f", "a", "b c"]])),
            ("wait", json!({"pattern": "404"}), json!([["wait", "--text=404"]])),
            ("diff", json!({}), json!([["diff", "--json"]])),
            ("set", json!({"args": ["viewport", 800, 600]}), json!([["set", "viewport", "800", "600"]])),
        ];
        for (name, arguments, commands) in cases {
            assert_eq!(json!(call(name, arguments).unwrap().input), json!({ "commands": commands }));
        }
    }

    #[test]
    fn a_command_line_stays_shell_text() {
        let input = call("for", json!({"source": "ls | head", "template": "cat {}"})).unwrap().input;
        assert_eq!(input, Input::Lines("for ls | head : cat {}".into()));
    }

    #[test]
    fn group_id_chooses_the_lane_in_any_tool() {
        assert_eq!(call("ls", json!({})).unwrap().lane, None);
        assert_eq!(call("ls", json!({"group_id": 7})).unwrap().lane, Some(LaneChoice::Join("7".into())));
        let new = call("execute", json!({"command": "ls", "group_id": "new", "group_name": "a", "window_id": 3}));
        assert_eq!(new.unwrap().lane, Some(LaneChoice::New { name: Some("a".into()), url: None, window: Some(3) }));
    }

    #[test]
    fn a_bad_argument_is_named() {
        let cases = [
            ("execute", json!({"command": "ls", "groupId": "7"}), "unknown argument 'groupId'"),
            ("execute", json!({"command": ["ls"]}), "'command' must be a string"),
            ("execute", json!({"command": "ls", "initial_url": "a.example"}), "needs group_id"),
            ("execute", json!({"command": "ls", "initial_url": "a.example", "group_id": "shared"}), "needs group_id"),
            ("cd", json!({}), "'path' is missing"),
            ("tree", json!({"depth": "deep"}), "'depth' must be a number"),
            ("scroll", json!({"direction": "left"}), "must be up or down"),
            ("ls", json!({"options": "'a"}), "unclosed quote"),
        ];
        for (name, arguments, message) in cases {
            assert!(call(name, arguments).unwrap_err().contains(message), "{message}");
        }
    }
}
