use std::cell::Cell;
use std::time::Duration;

use domshell_filters::wording::clipped;
use domshell_probe::HtmlOf;
use domshell_session::style::Style;
use domshell_tree::view::TextOptions;
use serde_json::{Map, Value};

use super::listing::Details;
use super::operands::{each, own_text, print_block};
use crate::commands::prelude::*;
use crate::fs::{Entry, Target};

const TEXT_LENGTH: usize = 500;
const HTML_LENGTH: usize = 300;

/// Each field's key in JSON and its title in text, in the order shown.
const FIELDS: [(&str, &str); 22] = [
    ("role", "Role"),
    ("type", "Type"),
    ("ref", "Ref"),
    ("path", "Path"),
    ("label", "Label"),
    ("description", "Description"),
    ("value", "Value"),
    ("states", "States"),
    ("error", "Error"),
    ("childCount", "Children"),
    ("tag", "Tag"),
    ("href", "URL"),
    ("src", "Src"),
    ("action", "Action"),
    ("id", "ID"),
    ("class", "Class"),
    ("alt", "Alt"),
    ("title", "Title"),
    ("placeholder", "Placeholder"),
    ("target", "Target"),
    ("domName", "Name"),
    ("text", "Text"),
];

/// Show an element's role, value, attributes and text; or print files and standard input
#[derive(Parser)]
#[command(name = "cat")]
pub struct Cat {
    /// Elements or files; standard input if none, or for -
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Number the lines of files and standard input
    #[arg(short, long)]
    number: bool,
}

impl Command for Cat {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &["cat send_btn", "cat --json email_input", "text main > notes.txt; cat notes.txt"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let count = Cell::new(0_u64);
        let print = |text: &str| {
            if !self.number {
                return cx.print(text);
            }
            text.split_inclusive('\n').try_for_each(|line| {
                count.set(count.get() + 1);
                cx.print(&format!("{:6}\t{line}", count.get()))
            })
        };
        each(cx, &self.paths, async |path| match path.word {
            None | Some("-") => copy_input(cx, print).await,
            Some(_) => match path.entry().await? {
                Entry::File(file) => print(&Box::pin(cx.read_text(&file)).await?),
                Entry::Element(part) if part.page.is_document => {
                    print(&(own_text(&part, TextOptions::default()) + "\n"))
                }
                element => self.show(cx, &element.into_target(cx.resolver()).await?).await,
            },
        })
        .await
    }
}

async fn copy_input(cx: &Context<'_>, print: impl Fn(&str) -> Result<()>) -> Result<()> {
    let mut is_empty = true;
    while let Some(line) = cx.io.stdin.read_line().await {
        is_empty = false;
        print(&line)?;
        cx.io.stdout.ready().await;
    }
    if is_empty && !cx.io.stdin.is_piped() {
        return Err(Error::Usage("name an element or a file, as in `cat send_btn`".into()));
    }
    Ok(())
}

impl Cat {
    async fn show(&self, cx: &Context<'_>, target: &Target) -> Result<()> {
        let fields = describe(cx, target).await?;
        if cx.wants_json() {
            return cx.print_json(&fields);
        }
        let mut out = cx.paint(Style::Bold, &format!("--- {} ---", target.name()));
        let differs = fields.get("visibleText") != fields.get("text");
        let last = differs.then_some(("visibleText", "VisibleText")).into_iter().chain([("html", "HTML")]);
        for (key, title) in FIELDS.into_iter().chain(last) {
            let shown = match fields.get(key) {
                Some(Value::String(text)) => clipped(text, 4 * TEXT_LENGTH),
                Some(Value::Array(words)) => words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
                other => other.map(Value::to_string).unwrap_or_default(),
            };
            if !shown.is_empty() {
                out += &format!("\n  {} {shown}", cx.paint(Style::Dim, &format!("{title}:")));
            }
        }
        print_block(cx, &out)
    }
}

async fn describe(cx: &Context<'_>, target: &Target) -> Result<Map<String, Value>> {
    let (node, element) = (target.own_node(), target.dom());
    let attribute = |name| element.and_then(|element| element.attr(name)).map(str::to_owned);
    let url = |name| element.and_then(|element| element.url(name));
    let text = |hidden| clipped(&own_text(target, TextOptions { hidden, ..TextOptions::default() }), TEXT_LENGTH);
    let html = target.ask(&HtmlOf { outer: true, limit: Some(4 * HTML_LENGTH) }).await?;
    let more = [
        ("description", node.map(|node| node.description().to_owned())),
        ("href", url("href")),
        ("src", url("src")),
        ("action", url("action")),
        ("id", attribute("id")),
        ("class", attribute("class")),
        ("alt", attribute("alt")),
        ("title", attribute("title")),
        ("placeholder", attribute("placeholder")),
        ("target", attribute("target")),
        ("domName", attribute("name")),
        ("text", Some(text(true))),
        ("visibleText", Some(text(false))),
        ("html", Some(clipped(&html, HTML_LENGTH))),
    ];
    let mut fields = Details::default().target_json(cx, target);
    let filled = more.into_iter().filter_map(|(key, value)| Some((key, value.filter(|value| !value.is_empty())?)));
    fields.extend(filled.map(|(key, value)| (key.to_owned(), value.into())));
    fields.extend(
        Some(target.entries().count()).filter(|count| *count > 0).map(|count| ("childCount".into(), count.into())),
    );
    Ok(fields)
}
