//! A node as an entry of a listing, in text and in JSON.

use domshell_filters::wording::{clipped, quoted};
use domshell_session::style::Style;
use domshell_tree::view::{self, TextOptions};
use domshell_tree::{Kind, Node, Role};
use serde_json::{Map, Value};

use crate::commands::prelude::*;
use crate::fs::Target;

/// The flags that add to each entry.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Details {
    /// Add href, src, id and tag
    #[arg(long)]
    pub meta: bool,
    /// Add the start of the text
    #[arg(long)]
    pub text: bool,
    /// How many characters of text to add
    #[arg(long, value_name = "N")]
    pub textlen: Option<usize>,
}

const PREVIEW_LENGTH: usize = 80;
/// Indentation stops growing here, so that deep nesting does not make the output quadratic.
pub const MAX_INDENT: usize = 40;

impl Details {
    fn preview(self, node: Node<'_>) -> Option<String> {
        let length = self.textlen.or(self.text.then_some(PREVIEW_LENGTH))?;
        let words = view::words(node, length);
        Some(clipped(if words.is_empty() { node.label() } else { &words }, length)).filter(|text| !text.is_empty())
    }

    /// What follows the entry on its line. A narrow terminal gets each part on a line of its own.
    pub fn suffix(self, cx: &Context<'_>, node: Node<'_>) -> String {
        let preview = self.preview(node).map(|text| quoted(&text, usize::MAX));
        let meta = self.meta.then(|| {
            let pairs = links_and_id(node).map(|(name, value)| format!("{name}={}", clipped(&value, 2000)));
            let tag = Some(node.tag()).filter(|tag| !tag.is_empty()).map(|tag| format!("<{tag}>"));
            pairs.chain(tag).collect::<Vec<_>>().join(" ")
        });
        let parts = preview.into_iter().chain(meta).filter(|part| !part.is_empty());
        let placed = |part: String| match narrow(cx) {
            Some(_) => format!("\n    {}", cx.paint(Style::Dim, &part)),
            None => format!("  {}", cx.paint(Style::Dim, &part)),
        };
        parts.map(placed).collect()
    }

    /// The node in JSON. Fields that it lacks are left out.
    pub fn json(self, page: &Target, node: Node<'_>, path: String) -> Map<String, Value> {
        let always = [
            ("name", node.name().to_owned()),
            ("label", node.label().to_owned()),
            ("role", node.role().to_string()),
            ("path", path),
            ("ref", page.at(node).reference().to_string()),
            ("type", node.kind().as_str().to_owned()),
        ];
        let sometimes = [
            ("value", node.value().map(str::to_owned)),
            ("tag", Some(node.tag().to_owned())),
            ("text", self.preview(node)),
            ("error", node.frame_error().map(str::to_owned)),
        ];
        let sometimes =
            sometimes.into_iter().filter_map(|(key, value)| Some((key, value.filter(|it| !it.is_empty())?)));
        let fields = always.into_iter().chain(links_and_id(node)).chain(sometimes);
        let mut object: Map<_, _> = fields.map(|(key, value)| (key.to_owned(), Value::from(value))).collect();
        let states: Vec<_> = node.states().words().collect();
        object.extend((!states.is_empty()).then(|| ("states".to_owned(), states.into())));
        object.extend(inferred(node).map(|facts| ("inferred".to_owned(), facts)));
        object.extend(node.level().map(|level| ("level".to_owned(), level.into())));
        object
    }

    /// A flat list with each node's `depth`, which unlike nested JSON can be read back at any depth.
    pub fn branches_json<'a>(
        self,
        cx: &Context<'_>,
        page: &Target,
        branches: impl Iterator<Item = Branch<'a>>,
    ) -> Vec<Value> {
        let path_of = page.paths(cx);
        let describe = |Branch { node, depth, .. }| {
            let mut object = self.json(page, node, path_of(node));
            object.insert("depth".into(), depth.into());
            object.into()
        };
        branches.map(describe).collect()
    }

    /// Like [`Self::json`], also for an element that has no node.
    pub fn target_json(self, cx: &Context<'_>, target: &Target) -> Map<String, Value> {
        let path = super::operands::address(cx, target);
        if target.has_node() {
            return self.json(target, target.node(), path);
        }
        let tag = target.dom().map_or("", |element| element.tag());
        let fields = [
            ("name", ""),
            ("label", ""),
            ("role", "generic"),
            ("path", &path),
            ("ref", &path),
            ("type", "static"),
            ("tag", tag),
        ];
        fields.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect()
    }
}

/// What a person sees and the markup does not state.
fn inferred(node: Node<'_>) -> Option<Value> {
    let (looks, states) = (node.looks(), Vec::from_iter(node.looks().words()));
    let facts = [
        ("label", node.seen_label().map(|seen| seen.text.into())),
        ("role", looks.widget.map(|widget| widget.as_str().into())),
        ("value", node.is_drop_down().then(|| view::choice_of(node).into())),
        ("states", (!states.is_empty()).then(|| states.into())),
    ];
    let facts: Map<_, _> = facts.into_iter().filter_map(|(key, fact)| Some((key.to_owned(), fact?))).collect();
    (!facts.is_empty()).then(|| facts.into())
}

fn links_and_id(node: Node<'_>) -> impl Iterator<Item = (&'static str, String)> {
    let fields = [("href", node.url("href")), ("src", node.url("src")), ("id", node.attr("id").map(str::to_owned))];
    fields.into_iter().filter_map(|(name, value)| Some((name, value.filter(|value| !value.is_empty())?)))
}

/// `[d]`, `[x]` or `[-]`.
pub fn marker(kind: Kind) -> &'static str {
    match kind {
        Kind::Directory => "[d]",
        Kind::Interactive => "[x]",
        Kind::Static => "[-]",
    }
}

/// A name or path as a listing has it, with a slash after a directory.
pub fn entry(cx: &Context<'_>, node: Node<'_>, name: &str) -> String {
    let slash = if node.kind() == Kind::Directory && !name.ends_with('/') { "/" } else { "" };
    colored(cx, node, &format!("{name}{slash}"))
}

/// A path that goes into a pipe or a substitution is likely to come back as a target.
pub fn remember_if_piped(cx: &Context<'_>, path: &str, page: &Target, node: Node<'_>) {
    if !cx.io.stdout.is_sink() {
        cx.resolver().remember_listed(path, &page.at(node));
    }
}

/// On a terminal, `name` in the colour of the node's role.
pub fn colored(cx: &Context<'_>, node: Node<'_>, name: &str) -> String {
    let style = match (node.role(), node.kind()) {
        (Role::Heading, _) => Style::Bold,
        (_, Kind::Directory) => Style::Blue,
        (_, Kind::Static) => return name.to_owned(),
        _ if node.states().disabled => Style::Dim,
        (Role::Link, _) => Style::Magenta,
        _ if node.value().is_some() || node.states().checked.is_some() => Style::Yellow,
        _ => Style::Green,
    };
    cx.paint(style, name)
}

/// The width of a terminal that is too narrow for columns side by side, as the side panel is.
pub fn narrow(cx: &Context<'_>) -> Option<usize> {
    cx.columns().filter(|columns| *columns < 70)
}

/// A node's whole visible text on one line.
pub fn whole_text(node: Node<'_>) -> String {
    view::text(node.tree(), node.extent(), TextOptions { one_line: true, ..TextOptions::default() })
}

/// Prints gathered lines once they are many, so that a reader who has had enough can stop a long listing.
pub fn flush_if_full(cx: &Context<'_>, lines: &mut String) -> Result<()> {
    if lines.len() < 64 << 10 { Ok(()) } else { cx.print(&std::mem::take(lines)) }
}

/// One entry of a directory at some depth below it.
pub struct Branch<'a> {
    pub node: Node<'a>,
    /// From 0.
    pub depth: usize,
    pub is_last: bool,
}

/// What `directory` holds down to `levels` levels, in reading order.
pub fn branches(directory: &Target, levels: usize) -> impl Iterator<Item = Branch<'_>> {
    fn level<'a>(nodes: impl Iterator<Item = Node<'a>>, depth: usize) -> impl Iterator<Item = Branch<'a>> {
        let last_first = nodes.collect::<Vec<_>>().into_iter().rev().enumerate();
        last_first.map(move |(index, node)| Branch { node, depth, is_last: index == 0 })
    }
    let mut waiting: Vec<_> = level(directory.entries().filter(|_| levels > 0), 0).collect();
    std::iter::from_fn(move || {
        let branch = waiting.pop()?;
        if branch.depth + 1 < levels {
            waiting.extend(level(branch.node.children(), branch.depth + 1));
        }
        Some(branch)
    })
}
