//! The model's server, and what its refusals mean.

use std::time::Duration;

use domshell_browser::parse_address;
use domshell_browser::platform::HttpRequest;
use domshell_filters::wording::{clipped, quoted};
use domshell_protocol::EXTENSION_ID;
use domshell_session::Session;
use domshell_session::error::{Error, Result, fail};
use futures::TryStreamExt;
use serde_json::Value;

/// Nexa's.
pub const DEFAULT_ENDPOINT: &str = "http://127.0.0.1:18181/v1";

/// Just under the five minutes after which Chrome gives up on a silent server.
const PATIENCE: Duration = Duration::from_secs(290);
const MAX_BYTES: usize = 4 << 20;

pub struct Endpoint<'a> {
    session: &'a Session,
    base: String,
    api_key: Option<String>,
}

/// What another form of the request may get past.
pub enum Refusal {
    ContextFull,
    Tools(Error),
}

impl<'a> Endpoint<'a> {
    pub fn new(session: &'a Session, typed: &str, api_key: Option<String>) -> Result<Self> {
        Ok(Self { session, base: base_of(typed)?, api_key })
    }

    pub fn is_default(&self) -> bool {
        self.base == DEFAULT_ENDPOINT
    }

    pub async fn model(&self, hint: Option<&str>) -> Result<String> {
        let (status, body) = self.send("models", None).await?;
        match (body["data"].as_array(), hint) {
            (Some(models), _) => choose(&models.iter().filter_map(|it| it["id"].as_str()).collect::<Vec<_>>(), hint),
            // Some servers keep no list.
            (None, Some(hint)) if status == 404 => Ok(hint.to_owned()),
            (None, _) => Err(self.failure(status, &body)),
        }
    }

    /// The first of the model's choices.
    pub async fn complete(&self, request: &Value) -> Result<Result<Value, Refusal>> {
        let (status, body) = self.send("chat/completions", Some(request.to_string())).await?;
        let choice = &body["choices"][0];
        if choice["message"].is_object() {
            return Ok(Ok(choice.clone()));
        }
        let complaint = body.to_string().to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        if status == 413 || (says(&["context", "too long", "too many tokens"]) && !says(&["canceled", "deadline"])) {
            Ok(Err(Refusal::ContextFull))
        } else if says(&["tool", "jinja"]) {
            Ok(Err(Refusal::Tools(self.failure(status, &body))))
        } else {
            Err(self.failure(status, &body))
        }
    }

    /// A body that is not JSON comes back as a string.
    async fn send(&self, path: &str, body: Option<String>) -> Result<(u16, Value)> {
        let mut headers = vec![("content-type".to_owned(), "application/json".to_owned())];
        headers.extend(self.api_key.iter().map(|key| ("authorization".to_owned(), format!("Bearer {key}"))));
        let request = HttpRequest { url: format!("{}/{path}", self.base), headers, body, ..HttpRequest::default() };
        let exchange = async {
            let mut response = self.session.ask_model_server(request).await.map_err(drop)?;
            let mut bytes = Vec::new();
            while let Some(chunk) = response.body.try_next().await.map_err(drop)?.filter(|_| bytes.len() < MAX_BYTES) {
                bytes.extend(chunk);
            }
            let body = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
            Ok((response.status, body))
        };
        match self.session.clock.within(PATIENCE, exchange).await {
            Some(Ok(answer)) => Ok(answer),
            Some(Err(())) => fail!(
                "no model server answers at {}; start one (`nexa serve`, `ollama serve`, `llama-server`) and give its \
                 address with --endpoint, such as http://127.0.0.1:11434/v1 for Ollama",
                self.base
            ),
            None => fail!("the model did not answer in {} s; try a smaller one", PATIENCE.as_secs()),
        }
    }

    fn failure(&self, status: u16, body: &Value) -> Error {
        let advice = match status {
            401 => "give its key with --api-key".to_owned(),
            403 => format!(
                "it may refuse the extension's Origin; for Ollama, restart it with \
                 OLLAMA_ORIGINS=chrome-extension://{EXTENSION_ID}"
            ),
            200 | 404 | 405 => "check --model, and that --endpoint is an OpenAI-compatible address, often /v1".into(),
            503 => "it may still be loading the model; try again".into(),
            _ => "its own log may say more".into(),
        };
        let said =
            [&body["error"]["message"], &body["error"], &body["message"], body].into_iter().find_map(Value::as_str);
        let said = said.filter(|said| !said.is_empty()).map(|said| format!(" {}", quoted(said, 200)));
        Error::Failed(format!("{} answered HTTP {status}{}; {advice}", self.base, said.unwrap_or_default()))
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
