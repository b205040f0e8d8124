use clap::Subcommand;
use domshell_browser::TOP_FRAME;
use domshell_probe::{AttributeOf, BoxOf, ContentOrigin, HtmlOf, PageTitle, StylesOf};
use domshell_session::reach::Tab;
use domshell_tree::view::TextOptions;
use domshell_tree::{Node, Role, TypeFilter};
use serde_json::{Value, json};

use super::operands::own_text;
use crate::act::widgets;
use crate::commands::prelude::*;
use crate::dispatch;
use crate::fs::Target;

/// Print one fact about the page or an element
#[derive(Parser)]
#[command(name = "get", disable_help_subcommand = true, arg_required_else_help = false)]
pub struct Get {
    #[command(subcommand)]
    fact: Fact,
}

#[derive(Subcommand)]
enum Fact {
    #[command(flatten)]
    OfElement(ElementFact),
    /// The page's title
    Title { tab: Option<String> },
    /// The page's address
    Url { tab: Option<String> },
    /// How many elements match
    Count { target: String },
    #[command(hide = true)]
    CdpUrl,
}

#[derive(Subcommand)]
enum ElementFact {
    /// The visible text
    Text { target: String },
    /// The HTML inside the element
    Html {
        target: String,
        /// With the element's own tags
        #[arg(long)]
        outer: bool,
    },
    /// What a field holds; a password or a hidden field needs --allow-sensitive
    Value {
        target: String,
        /// The field is known to be secret, so the command is of the sensitive tier.
        #[arg(long, hide = true)]
        secret: bool,
    },
    /// An attribute as it is written
    Attr { target: String, name: String },
    /// The accessible name
    Label { target: String },
    /// The ARIA role
    Role { target: String },
    /// Position and size in the viewport, in CSS pixels
    Box { target: String },
    /// Computed styles: the usual ones, or those named
    Styles { target: String, properties: Vec<String> },
}

impl ElementFact {
    fn target(&self) -> &str {
        let (Self::Text { target }
        | Self::Html { target, .. }
        | Self::Value { target, .. }
        | Self::Attr { target, .. }
        | Self::Label { target }
        | Self::Role { target }
        | Self::Box { target }
        | Self::Styles { target, .. }) = self;
        target
    }

    /// The fact, and its key in JSON.
    async fn of(&self, target: &Target) -> Result<(&'static str, Value)> {
        let node = target.own_node();
        Ok(match self {
            Self::Text { .. } => ("text", own_text(target, TextOptions::default()).into()),
            Self::Html { outer, .. } => ("html", target.ask(&HtmlOf { outer: *outer, limit: None }).await?.into()),
            Self::Value { secret, .. } => ("value", value_of(target, *secret).await?.into()),
            Self::Attr { name, .. } => ("value", attribute(target, name).await?),
            Self::Label { .. } => ("label", node.map_or("", Node::label).into()),
            Self::Role { .. } => ("role", node.map_or(Role::Generic, Node::role).as_str().into()),
            Self::Box { .. } => ("box", box_of(target).await?),
            Self::Styles { properties, .. } => {
                ("styles", target.ask(&StylesOf { properties: properties.clone() }).await?.into_iter().collect())
            }
        })
    }
}

impl Command for Get {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const PRINTS_PAGE_TEXT: bool = true;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &[
        "get title",
        "get value name_input",
        "get attr history_link href",
        "get count css=tr",
        "get styles send_btn color",
    ];

    fn purpose(&self) -> Option<Use> {
        if matches!(self.fact, Fact::OfElement(ElementFact::Value { .. })) { Some(Use::Value) } else { Self::PURPOSE }
    }

    fn needs(&self) -> Needs {
        if matches!(self.fact, Fact::OfElement(ElementFact::Value { secret: true, .. })) {
            Needs::SENSITIVE
        } else {
            Needs::READ
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (key, value): (_, Value) = match &self.fact {
            Fact::OfElement(fact) => {
                let target = Box::pin(cx.target(fact.target())).await?;
                if matches!(fact, ElementFact::Value { secret: false, .. }) && widgets::is_secret(&target).await? {
                    return self.again_as_sensitive(cx, &target).await;
                }
                cx.confirm_element(&target).await?;
                fact.of(&target).await?
            }
            Fact::Title { tab } => ("title", Box::pin(title(cx, tab.as_deref())).await?.into()),
            Fact::Url { tab } => ("url", Box::pin(address(cx, tab.as_deref())).await?.into()),
            Fact::Count { target } => ("count", Box::pin(count(cx, target)).await?.into()),
            Fact::CdpUrl => fail!(
                "an extension has no DevTools address; to have one, run `domshell launch -- \
                 --remote-debugging-port=9222` and read http://127.0.0.1:9222/json/version"
            ),
        };
        if cx.wants_json() {
            return cx.print_json(&json!({ key: value }));
        }
        let bare = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match value.as_object() {
            Some(fields) if fields.len() == 1 => fields.values().try_for_each(|value| cx.println(bare(value))),
            Some(fields) => {
                fields.iter().try_for_each(|(name, value)| cx.println(format_args!("{name}: {}", bare(value))))
            }
            None => cx.println(bare(&value)),
        }
    }
}

impl Get {
    /// The tier is known only now, and `dispatch` is where tiers are checked.
    async fn again_as_sensitive(&self, cx: &mut Context<'_>, field: &Target) -> Result<()> {
        let words = ["get", "value", "--secret"].into_iter().chain(cx.has_json_flag.then_some("--json"));
        let argv = words.map(str::to_owned).chain([field.reference().to_string()]).collect();
        Error::from_status(dispatch::run(cx.scope, argv, cx.shell, cx.io.clone()).await)
    }
}

pub(super) async fn value_of(field: &Target, may_be_secret: bool) -> Result<String> {
    match Box::pin(widgets::value_of(field, may_be_secret)).await? {
        Some(value) => Ok(value),
        None => fail!("{} holds no value; `get text` prints its text", field.name()),
    }
}

async fn attribute(target: &Target, name: &str) -> Result<Value> {
    let value = Value::from(target.ask(&AttributeOf { name: name.into() }).await?);
    if value.is_null() {
        return Err(Error::NoMatch(format!("{} has no attribute {name}", target.name())));
    }
    Ok(value)
}

async fn tab_of(cx: &Context<'_>, path: Option<&str>) -> Result<Tab> {
    let Some(path) = path else { return cx.current_tab().await };
    let Some(tab) = cx.resolve(path).await?.tab() else { fail!("{path} is not a tab; `tabs` lists them") };
    cx.tab(tab).await
}

/// Whole only for a client that may see secrets.
async fn address(cx: &Context<'_>, path: Option<&str>) -> Result<String> {
    let info = tab_of(cx, path).await?.info().await?;
    cx.sites().check(info.address())?;
    let shown = cx.session.redactor.address(info.address());
    let is_whole = shown != info.address() && cx.may_see_secrets("get url (with its credentials)").await;
    Ok(if is_whole { info.address().to_owned() } else { shown })
}

/// Chrome puts the address in place of a missing title, so the page is asked first.
pub(super) async fn title(cx: &Context<'_>, path: Option<&str>) -> Result<String> {
    let tab = tab_of(cx, path).await?;
    match tab.probe(TOP_FRAME, &PageTitle).await {
        Ok(title) => Ok(title),
        Err(_) => Ok(cx.shown(tab.info().await?).title),
    }
}

pub(super) async fn count(cx: &Context<'_>, word: &str) -> Result<usize> {
    // A role such as `link` counts all of its kind, though one child may bear that name.
    if let Some(role) = TypeFilter::parse(word).filter(|_| cx.place.is_none()) {
        return Ok(cx.target_or_here(None).await?.descendants().filter(|node| role.matches(*node)).count());
    }
    match cx.resolver().all(word).await {
        Ok(found) => Ok(found.len()),
        Err(Error::NotFound(_)) => Ok(0),
        Err(error) => Err(error),
    }
}

/// A box in a frame is moved by the offset of each frame around it.
async fn box_of(target: &Target) -> Result<Value> {
    let Some([mut x, mut y, width, height]) = target.ask(&BoxOf).await? else {
        fail!("{} is not drawn, so it has no box", target.name())
    };
    let mut inner = target.clone();
    while let Some(owner) = target.page.tree.dom().frames().get(inner.element().frame).and_then(|frame| frame.owner) {
        inner = target.at_element(owner);
        let [left, top] = inner.ask(&ContentOrigin).await?;
        (x, y) = (x + left, y + top);
    }
    let tidy = |pixels: f64| match (pixels * 100.0).round() / 100.0 {
        whole if whole.fract() == 0.0 => json!(whole as i64),
        pixels => json!(pixels),
    };
    Ok(json!({ "x": tidy(x), "y": tidy(y), "width": tidy(width), "height": tidy(height) }))
}
