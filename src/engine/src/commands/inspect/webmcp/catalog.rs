//! The tools of a page and of its frames.

use domshell_browser::{FrameId, TOP_FRAME};
use domshell_filters::wording::{clipped, quoted, suggestion};
use domshell_probe::{ListTools, PageTool, ToolList};
use domshell_tree::ElementRef;
use futures::future::join_all;
use serde_json::{Map, Value, json};

use crate::commands::prelude::*;
use crate::fs::Target;

const UNSUPPORTED: &str = "this browser has WebMCP switched off, or is too old for it. Turn on \
    chrome://flags/#enable-webmcp-testing or start it with --enable-features=WebMCP; `domshell launch` does";

pub struct Offer {
    pub tool: PageTool,
    /// Its form, or else its document.
    pub place: Target,
}

/// Those of every frame within reach, or of `only` that one.
pub async fn offers(cx: &Context<'_>, only: Option<FrameId>) -> Result<Vec<Offer>> {
    let page = cx.read_page(&cx.current_tab().await?).await?;
    if page.page.is_document {
        return Ok(Vec::new());
    }
    let frames = page.page.frames.iter().enumerate().filter_map(|(index, id)| Some((index, (*id)?)));
    let asked = frames.filter(|(_, id)| only.is_none_or(|only| only == *id));
    let answers = join_all(asked.map(async |(index, id)| (index, page.tab.probe(id, &ListTools).await))).await;
    if answers.is_empty() {
        fail!("no such frame here; `webmcp list` gives each tool's");
    }
    let mut offers = Vec::new();
    for (frame, answer) in answers {
        match answer {
            Ok(ToolList::Tools(tools)) => offers.extend(tools.into_iter().map(|tool| {
                let is_page = frame == 0 && !tool.is_form;
                let place =
                    if is_page { page.clone() } else { page.at_element(ElementRef { frame, id: tool.element }) };
                Offer { tool, place }
            })),
            Ok(ToolList::Unsupported) if frame == 0 => fail!("{UNSUPPORTED}"),
            Ok(ToolList::Insecure) if frame == 0 => fail!("only a page from https:// or localhost can offer tools"),
            Ok(_) => {}
            Err(error) if frame == 0 => return Err(error),
            Err(error) => cx.warn(format_args!("webmcp: a frame is left out: {error}")),
        }
    }
    Ok(offers)
}

/// Those with this name: at least one.
pub fn named(mut offers: Vec<Offer>, name: &str) -> Result<Vec<Offer>> {
    if !offers.iter().any(|offer| offer.tool.name == name) {
        let hint = suggestion(name, offers.iter().map(|it| it.tool.name.as_str()), "`webmcp list` shows what it has");
        fail!("the page has no tool {}{hint}", quoted(name, 80));
    }
    offers.retain(|offer| offer.tool.name == name);
    Ok(offers)
}

impl Offer {
    fn schema(&self) -> Value {
        serde_json::from_str(&self.tool.input_schema).unwrap_or_default()
    }

    /// The required parameters that `params` lacks. Chrome checks only those of a form.
    pub fn missing_from(&self, params: &Map<String, Value>) -> Vec<String> {
        let schema = self.schema();
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        required.filter(|name| !self.tool.is_form && !params.contains_key(*name)).map(|it| quoted(it, 40)).collect()
    }

    /// With agent-browser's keys.
    pub fn json(&self) -> Value {
        let PageTool { name, description, origin, hints, is_form, .. } = &self.tool;
        let annotations: Map<_, _> = hints.iter().map(|(hint, holds)| (hint.clone(), json!(holds))).collect();
        json!({
            "name": name, "description": description, "inputSchema": self.schema(), "annotations": annotations,
            "origin": origin, "frameId": self.place.frame().to_string(), "form": is_form.then(|| self.place.reference()),
        })
    }

    /// Such as `search(query: string, limit?: number)`, and on a line that starts with a bar, what the page says of it.
    pub fn lines(&self, is_whole: bool) -> String {
        let (schema, tool) = (self.schema(), &self.tool);
        let parameter = |(name, about): (&String, &Value)| {
            let is_required = schema["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name));
            let kind = match (about["enum"].as_array(), &about["type"]) {
                (Some(choices), _) => choices.iter().map(Value::to_string).collect::<Vec<_>>().join("|"),
                (None, kind) => kind.as_str().unwrap_or("any").to_owned(),
            };
            format!("{}{}: {}", clipped(name, 40), if is_required { "" } else { "?" }, clipped(&kind, 80))
        };
        let parameters: Vec<_> = schema["properties"].as_object().into_iter().flatten().map(parameter).collect();
        let mut text = format!("{}({})", clipped(&tool.name, 128), clipped(&parameters.join(", "), 400));
        if tool.is_form {
            text += &format!(" [form {}]", self.place.reference());
        }
        if self.place.frame() != TOP_FRAME {
            text += &format!(" [--frame {}, {}]", self.place.frame(), clipped(&tool.origin, 100));
        }
        text += &format!("\n| {}", clipped(&tool.description, if is_whole { usize::MAX } else { 300 }));
        if is_whole { format!("{text}\n| {schema}") } else { text }
    }
}
