//! The model's server: its address, its models, and waiting for it.

use std::pin::pin;
use std::time::Duration;

use domshell_browser::platform::HttpRequest;
use domshell_browser::{extension_id, parse_address};
use domshell_filters::wording::{clipped, quoted};
use domshell_session::error::{Error, Result, fail};
use futures::TryStreamExt;
use serde_json::Value;

use super::refusal::{Answer, Cause};
use crate::command::Context;

/// Nexa's.
pub const DEFAULT_ENDPOINT: &str = "http://127.0.0.1:18181/v1";

/// For one reply. Without a graphics card, a model that thinks takes many minutes.
const PATIENCE: Duration = Duration::from_secs(30 * 60);
/// For what a server knows without its model.
const LOOKUP_PATIENCE: Duration = Duration::from_secs(30);
/// Chrome ends a worker that has done nothing for 30 s, and a pending `fetch` counts as nothing.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// In seconds, before each further try, unless the server names a time.
const PAUSES: [u64; 5] = [1, 2, 4, 8, 16];
/// Limits by the minute have passed by then. One by the hour or day is not worth waiting for.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const MAX_BYTES: usize = 4 << 20;

pub struct Endpoint<'a> {
    cx: &'a Context<'a>,
    base: String,
    api_key: Option<String>,
}

impl<'a> Endpoint<'a> {
    pub fn new(cx: &'a Context<'a>, typed: &str, api_key: Option<String>) -> Result<Self> {
        Ok(Self { cx, base: base_of(typed)?, api_key })
    }

    pub fn is_default(&self) -> bool {
        self.base == DEFAULT_ENDPOINT
    }

    pub(super) async fn model(&self, hint: Option<&str>) -> Result<String> {
        let answer = self.send_patiently(&format!("{}/models", self.base), None).await?;
        match (answer.body["data"].as_array(), hint) {
            (Some(models), _) => choose(&models.iter().filter_map(|it| it["id"].as_str()).collect::<Vec<_>>(), hint),
            // Some servers keep no list.
            (None, Some(hint)) if answer.status == 404 => Ok(hint.to_owned()),
            (None, _) => Err(self.failure(&answer)),
        }
    }

    /// `None` for any other server.
    pub(super) async fn ollama_version(&self) -> Option<String> {
        let answer = self.send(&format!("{}/api/version", self.base.strip_suffix("/v1")?), None).await.ok()?;
        answer.body["version"].as_str().map(str::to_owned)
    }

    pub(super) async fn chat(&self, is_ollama: bool, request: &Value) -> Result<Answer> {
        let url = match self.base.strip_suffix("/v1") {
            Some(root) if is_ollama => format!("{root}/api/chat"),
            _ => format!("{}/chat/completions", self.base),
        };
        self.send_patiently(&url, Some(request)).await
    }

    /// Tries again while the server is busy. That is safe, since a request does nothing in the browser.
    async fn send_patiently(&self, url: &str, body: Option<&Value>) -> Result<Answer> {
        for usual in PAUSES.map(Duration::from_secs) {
            let answer = self.send(url, body).await?;
            let pause = answer.retry_after.unwrap_or(usual);
            if answer.cause() != Cause::Passing || pause > LONGEST_PAUSE {
                return Ok(answer);
            }
            let (status, seconds) = (answer.status, pause.as_secs_f64().ceil());
            self.cx.warn(format_args!("agent: the server answered HTTP {status}; trying again in {seconds} s"));
            self.waiting(PATIENCE, self.cx.clock().sleep(pause)).await;
        }
        self.send(url, body).await
    }

    async fn send(&self, url: &str, body: Option<&Value>) -> Result<Answer> {
        let mut headers = vec![("content-type".to_owned(), "application/json".to_owned())];
        headers.extend(self.api_key.iter().map(|key| ("authorization".to_owned(), format!("Bearer {key}"))));
        let limit = if body.is_some() { PATIENCE } else { LOOKUP_PATIENCE };
        let request = HttpRequest { url: url.into(), headers, body: body.map(Value::to_string), ..Default::default() };
        let exchange = async {
            let mut response = self.cx.session.ask_model_server(request).await.map_err(drop)?;
            let mut bytes = Vec::new();
            while let Some(chunk) = response.body.try_next().await.map_err(drop)?.filter(|_| bytes.len() < MAX_BYTES) {
                bytes.extend(chunk);
            }
            let body = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
            Ok(Answer { status: response.status, body, retry_after: response.retry_after })
        };
        match self.waiting(limit, exchange).await {
            Some(Ok(answer)) => Ok(answer),
            Some(Err(())) => fail!(
                "no model server answers at {}; start one (`nexa serve`, `ollama serve`, `llama-server`) and give its \
                 address with --endpoint, such as http://127.0.0.1:11434/v1 for Ollama",
                self.base
            ),
            None => fail!("{} did not answer in {} s; its own log may say why", self.base, limit.as_secs()),
        }
    }

    /// `None` when `limit` passes first.
    async fn waiting<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        let (mut work, mut waited) = (pin!(work), Duration::ZERO);
        while waited < limit {
            if let Some(outcome) = self.cx.clock().within(HEARTBEAT, &mut work).await {
                return Some(outcome);
            }
            waited += HEARTBEAT;
            self.cx.call.progress(&format!("waiting for the model, {} s", waited.as_secs()));
        }
        None
    }

    pub(super) fn failure(&self, answer: &Answer) -> Error {
        let advice = match (answer.status, answer.cause(), answer.retry_after) {
            (_, Cause::NoCredit, _) => "the account has no credit left".to_owned(),
            (_, Cause::Passing, Some(pause)) => format!("it asks for a wait of {} s", pause.as_secs()),
            (_, Cause::Passing, None) => format!("that was try {}, so come back later", PAUSES.len() + 1),
            (401, ..) => "give its key with --api-key".into(),
            (403, ..) => format!(
                "it may refuse the extension's Origin; for Ollama, restart it with \
                 OLLAMA_ORIGINS=chrome-extension://{}",
                extension_id()
            ),
            (200 | 404 | 405, ..) => {
                "check --model, and that --endpoint is an OpenAI-compatible address, often /v1".into()
            }
            _ => "its own log may say more".into(),
        };
        let said = answer.complaint().map(|said| format!(" {}", quoted(said, 200))).unwrap_or_default();
        Error::Failed(format!("{} answered HTTP {}{said}; {advice}", self.base, answer.status))
    }
}

/// People give the server's bare address, or the whole address of its chat route.
fn base_of(typed: &str) -> Result<String> {
    let url = parse_address(typed)?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Error::Usage(format!("--endpoint is a web address, such as {DEFAULT_ENDPOINT}")));
    }
    let path = url.path().trim_end_matches('/').trim_end_matches("/chat/completions");
    Ok(url.origin().ascii_serialization() + if path.is_empty() { "/v1" } else { path })
}

/// The shortest name that holds the hint; with none, the first model that can chat.
fn choose(models: &[&str], hint: Option<&str>) -> Result<String> {
    let holds = |model: &str, part: &str| model.to_lowercase().contains(&part.to_lowercase());
    let found = match hint {
        Some(hint) => models.iter().filter(|model| holds(model, hint)).min_by_key(|model| model.len()),
        None => models.iter().find(|model| !holds(model, "embed")),
    };
    match (found, hint) {
        (Some(model), _) => Ok((*model).to_owned()),
        (None, Some(hint)) if !models.is_empty() => {
            fail!("no model matches {}; the server has {}", quoted(hint, 60), clipped(&models.join(", "), 400))
        }
        (None, _) => fail!("the server has no chat model; load one first, as with `ollama pull` or `nexa pull`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endpoint_is_read_as_typed() {
        for typed in [DEFAULT_ENDPOINT, "127.0.0.1:18181", "127.0.0.1:18181/v1/", "127.0.0.1:18181/v1/chat/completions"]
        {
            assert_eq!(base_of(typed).unwrap(), "http://127.0.0.1:18181/v1");
        }
        assert_eq!(base_of("https://a.test/api/v0").unwrap(), "https://a.test/api/v0");
        assert!(base_of("file:///models").is_err());
    }

    #[test]
    fn a_hint_picks_the_closest_model() {
        let models = ["nomic-embed-text", "Qwen3-4B-Thinking", "Qwen3-4B"];
        assert_eq!(choose(&models, None).unwrap(), "Qwen3-4B-Thinking");
        assert_eq!(choose(&models, Some("qwen3-4b")).unwrap(), "Qwen3-4B");
        assert!(choose(&models, Some("llama")).unwrap_err().to_string().contains("Qwen3-4B"));
        assert!(choose(&[], Some("llama")).unwrap_err().to_string().contains("no chat model"));
    }
}
