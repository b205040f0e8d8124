//! The two ways to ask for a reply: OpenAI's, which most servers copy, and Ollama's own.

use serde_json::{Value, json};

/// The first Ollama that can be told not to cut a prompt.
const OLLAMA_SINCE: [u32; 3] = [0, 12, 6];
/// In tokens. A small model that starts to ramble never stops by itself.
const REPLY_LIMIT: u64 = 2048;
/// A model's thinking counts as part of its reply.
const THINKER_LIMIT: u64 = 16384;

/// It starts with the oldest names, since a server that does not know a newer one ignores it without a word.
pub struct Dialect {
    pub is_ollama: bool,
    limit_name: &'static str,
    limit: u64,
    sets_temperature: bool,
}

/// A field of the request that OpenAI's reasoning models refuse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    MaxTokens,
    Temperature,
}

pub struct Completion {
    pub message: Value,
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Finished,
    AtLimit,
    /// The prompt left too little room for the reply.
    ContextFull,
}

impl Dialect {
    pub fn new(ollama_version: Option<&str>) -> Self {
        let numbers = |version: &str| version.split(['.', '-']).map_while(|it| it.parse().ok()).collect::<Vec<u32>>();
        let is_ollama = ollama_version.is_some_and(|version| numbers(version).as_slice() >= OLLAMA_SINCE.as_slice());
        Self { is_ollama, limit_name: "max_tokens", limit: REPLY_LIMIT, sets_temperature: true }
    }

    /// False if it was given up already.
    pub fn give_up(&mut self, setting: Setting) -> bool {
        match setting {
            Setting::Temperature => std::mem::take(&mut self.sets_temperature),
            Setting::MaxTokens => {
                self.limit = THINKER_LIMIT;
                std::mem::replace(&mut self.limit_name, "max_completion_tokens") == "max_tokens"
            }
        }
    }

    /// False if it had that room already.
    pub fn allow_thinking(&mut self) -> bool {
        std::mem::replace(&mut self.limit, THINKER_LIMIT) != THINKER_LIMIT
    }

    /// `request` has the messages and tools, in OpenAI's form.
    pub fn body(&self, model: &str, mut request: Value) -> Value {
        request["model"] = json!(model);
        let mut settings = json!({ if self.is_ollama { "num_predict" } else { self.limit_name }: self.limit });
        if self.sets_temperature {
            settings["temperature"] = json!(0);
        }
        if self.is_ollama {
            unquote_arguments(&mut request);
            // By default it drops the oldest messages before the reply, and the oldest tokens during it.
            settings = json!({ "options": settings, "stream": false, "truncate": false, "shift": false });
        }
        for (name, value) in settings.as_object().into_iter().flatten() {
            request[name] = value.clone();
        }
        request
    }

    pub fn read(&self, body: &Value) -> Option<Completion> {
        let choice = &body["choices"][0];
        let [message, reason, written] = if self.is_ollama {
            ["message", "done_reason", "eval_count"].map(|key| &body[key])
        } else {
            [&choice["message"], &choice["finish_reason"], &body["usage"]["completion_tokens"]]
        };
        let ending = match written.as_u64() {
            _ if reason != "length" => Ending::Finished,
            // Servers differ by a token or two in how they count a reply that used all of its limit.
            Some(written) if written < self.limit - 8 => Ending::ContextFull,
            _ => Ending::AtLimit,
        };
        message.is_object().then(|| Completion { message: message.clone(), ending })
    }
}

/// Ollama takes a call's arguments as an object, where OpenAI takes them as JSON in a string.
fn unquote_arguments(request: &mut Value) {
    let messages = request["messages"].as_array_mut().into_iter().flatten();
    let calls = messages.filter_map(|message| message.get_mut("tool_calls")?.as_array_mut()).flatten();
    for arguments in calls.filter_map(|call| call.pointer_mut("/function/arguments")) {
        *arguments = arguments.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_ollama_that_can_refuse_is_asked_in_its_own_way() {
        for (version, expected) in
            [("0.12.6", true), ("0.24.0-rc1", true), ("1.0", true), ("0.9.6", false), ("x", false)]
        {
            assert_eq!(Dialect::new(Some(version)).is_ollama, expected, "{version}");
        }
    }
}
