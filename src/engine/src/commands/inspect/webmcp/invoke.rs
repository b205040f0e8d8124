//! `webmcp invoke`.

use std::time::Duration;

use domshell_browser::FrameId;
use domshell_filters::wording::clipped;
use domshell_session::files::FilePath;
use domshell_session::redact::is_secret_field;
use domshell_shell::Writer;
use serde_json::{Map, Value};

use super::Patience;
use super::catalog::{Offer, named, offers};
use super::outcome::Outcome;
use crate::act::Action;
use crate::commands::prelude::*;

const MAX_INPUT_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Invoke {
    name: String,
    /// A JSON object, or @FILE for a file that holds one
    #[arg(long, value_name = "JSON")]
    pub params: Option<String>,
    /// Where several frames have a tool of this name; from `webmcp list`
    #[arg(long, value_name = "ID")]
    frame: Option<FrameId>,
    /// Do not wait for the answer, but print an id for `webmcp result`
    #[arg(long)]
    detach: bool,
    #[command(flatten)]
    pub patience: Patience,
}

impl Invoke {
    /// The answer is the output. What happened to the page meanwhile goes beside it, as a remark.
    pub async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let params = self.params(cx).await?;
        let offer = self.offer(cx, &params).await?;
        keep_secrets(cx, &offer, &params);
        let (wants_json, out, (captured, effects)) = (cx.wants_json(), cx.io.stdout.clone(), Writer::capture());
        cx.io.stdout = if wants_json || !out.is_sink() { captured } else { cx.io.stderr.clone() };
        cx.has_json_flag = wants_json;

        let mut action = Action::begin(cx, &offer.place).await?;
        let limit = if self.detach { Duration::ZERO } else { self.patience.timeout };
        let invoked = action.invoke(&offer.place, &offer.tool, Value::from(params).to_string(), limit).await;
        let outcome = match invoked {
            Ok(invocation) => Outcome { invocation, place: offer.place.clone() },
            // `finish` takes a dialog for what the action was meant to do.
            Err(Error::Dialog(reason)) => fail!("{reason}"),
            Err(error) => return action.finish("Invoked", Err(error.clone())).await.and(Err(error)),
        };
        let is_detached = self.detach && outcome.is_pending();
        let verdict = if is_detached { Ok(()) } else { outcome.verdict() };
        let answer = if is_detached { Some(outcome.id()) } else { outcome.text() };
        if let Some(answer) = answer.filter(|_| verdict.is_ok() && !wants_json) {
            out.write(&format!("{answer}\n"))?;
        }
        let headline = format!("{}: {}", if is_detached { "Started" } else { "Invoked" }, clipped(&self.name, 128));
        let ending = action.finish(&headline, verdict.clone()).await.and(verdict);
        if wants_json {
            let mut json = outcome.json(ending.as_ref().err().map(|error| cx.redact(&error.to_string())));
            json["effects"] = serde_json::from_str(&effects()).unwrap_or_default();
            out.write(&format!("{json}\n"))?;
        }
        ending
    }

    async fn params(&self, cx: &Context<'_>) -> Result<Map<String, Value>> {
        let text = match self.params.as_deref().map(|given| (given, given.strip_prefix('@'))) {
            Some((_, Some(path))) => cx.read_text(&FilePath::of_argument(path)?).await?,
            Some((given, None)) => given.to_owned(),
            None => return Ok(Map::new()),
        };
        if text.len() > MAX_INPUT_BYTES {
            return Err(Error::Usage(format!("--params may have at most {} MiB", MAX_INPUT_BYTES >> 20)));
        }
        let problem = match serde_json::from_str(&text) {
            Ok(Value::Object(params)) => return Ok(params),
            Ok(_) => "is no object".to_owned(),
            Err(error) => format!("is not JSON ({error})"),
        };
        Err(Error::Usage(format!(r#"--params {problem}; write it as '{{"name": "value"}}'"#)))
    }

    async fn offer(&self, cx: &Context<'_>, params: &Map<String, Value>) -> Result<Offer> {
        let [offer] = <[Offer; 1]>::try_from(named(offers(cx, self.frame).await?, &self.name)?).map_err(|several| {
            let choice = |it: &Offer| format!("\n  --frame {} for {}", it.place.frame(), clipped(&it.tool.origin, 100));
            let choices: String = several.iter().map(choice).collect();
            Error::Failed(format!("{} frames have a tool of this name; add one of:{choices}", several.len()))
        })?;
        match offer.missing_from(params).join(", ") {
            names if names.is_empty() => Ok(offer),
            names => Err(Error::Usage(format!("--params lacks {names}; `webmcp list {}` shows the schema", self.name))),
        }
    }
}

/// What goes into a secret field is treated as if it had been typed there.
fn keep_secrets(cx: &Context<'_>, Offer { tool, place }: &Offer, params: &Map<String, Value>) {
    let fields = place.dom().filter(|_| tool.is_form).into_iter().flat_map(|form| form.descendants());
    let secret_names: Vec<_> = fields.filter(|it| it.is_secret()).filter_map(|it| it.attr("name")).collect();
    let mut waiting: Vec<_> = params.iter().collect();
    while let Some((name, value)) = waiting.pop() {
        match value {
            Value::Object(inner) => waiting.extend(inner),
            Value::Array(items) => waiting.extend(items.iter().map(|item| (name, item))),
            plain => {
                let text = plain.as_str().map_or_else(|| plain.to_string(), str::to_owned);
                if is_secret_field(name, &text) || secret_names.contains(&name.as_str()) {
                    cx.mark_typed_secret(place.page.tree.url(), &text);
                }
            }
        }
    }
}
