//! What a server means by an answer that holds no reply.

use std::time::Duration;

use serde_json::Value;

use super::dialect::Setting;

pub struct Answer {
    pub status: u16,
    /// A body that is not JSON is a string.
    pub body: Value,
    pub retry_after: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    ContextFull,
    Tools,
    Setting(Setting),
    /// The same request may succeed later.
    Passing,
    NoCredit,
    Other,
}

impl Answer {
    /// The server's own words.
    pub fn complaint(&self) -> Option<&str> {
        let body = &self.body;
        let said = [&body["error"]["message"], &body["error"], &body["message"], body];
        said.into_iter().find_map(Value::as_str).filter(|said| !said.is_empty())
    }

    /// Servers share no codes, and llama.cpp and Ollama answer 500 to some requests that can never succeed.
    pub fn cause(&self) -> Cause {
        let text = self.body.to_string().to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
        match self.status {
            413 => Cause::ContextFull,
            429 if says(&["insufficient_quota"]) => Cause::NoCredit,
            // Larger than a whole minute's allowance.
            429 if says(&["request too large"]) => Cause::ContextFull,
            408 | 429 | 502..=504 | 506.. => Cause::Passing,
            401..=405 | 501 | 505 => Cause::Other,
            // A server's own faults speak of contexts too: of a request's lifetime, or of memory for a model.
            _ if says(&["context length", "context size", "context window", "too long", "too many tokens"]) => {
                Cause::ContextFull
            }
            ..500 if says(&["context"]) && !says(&["canceled", "deadline"]) => Cause::ContextFull,
            400 | 422 if says(&["max_completion_tokens"]) => Cause::Setting(Setting::MaxTokens),
            400 | 422 if says(&["temperature"]) => Cause::Setting(Setting::Temperature),
            ..500 if says(&["tool"]) => Cause::Tools,
            _ if says(&["tools", "tool call", "tool_", "jinja"]) => Cause::Tools,
            500 if !says(&["more system memory", "out of memory", "unable to load model"]) => Cause::Passing,
            _ => Cause::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_and_the_words_give_the_cause() {
        for (status, said, cause) in [
            (400, "the input length exceeds the context length", Cause::ContextFull),
            (400, "'max_completion_tokens' is too large for a context of 4096", Cause::ContextFull),
            (429, "Request too large for this model on tokens per min", Cause::ContextFull),
            (429, "Too many tokens, please wait", Cause::Passing),
            (500, "context deadline exceeded", Cause::Passing),
            (500, "tools param requires --jinja flag", Cause::Tools),
            (500, "model requires more system memory", Cause::Other),
            (500, "failed to create context with model (out of memory)", Cause::Other),
            (500, "the request exceeds the available context size", Cause::ContextFull),
            (500, "<div class=tooltip>Server error</div>", Cause::Passing),
            (502, "<div class=tooltip>Bad gateway</div>", Cause::Passing),
            (401, "this key may not use tools", Cause::Other),
            (501, "", Cause::Other),
        ] {
            assert_eq!(Answer { status, body: said.into(), retry_after: None }.cause(), cause, "{said}");
        }
    }
}
