//! Compares a tree with the one Chrome computes, which is the judge of this crate.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use serde::Deserialize;
use serde_json::Value;

use crate::view::single_spaced;
use crate::{Node, Role, SharedSort, Toggle, Tree};

/// A node of `Accessibility.getFullAXTree` or `getPartialAXTree`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ChromeNode {
    node_id: String,
    child_ids: Vec<String>,
    ignored: bool,
    role: Wrapped,
    name: Wrapped,
    value: Wrapped,
    properties: Vec<Property>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Wrapped {
    value: Value,
    /// For a name, where Chrome looked for it, in order.
    sources: Vec<Value>,
}

#[derive(Clone, Debug, Deserialize)]
struct Property {
    name: String,
    value: Wrapped,
}

impl Wrapped {
    fn text(&self) -> String {
        match &self.value {
            Value::Null => String::new(),
            Value::String(text) => single_spaced(text),
            other => other.to_string(),
        }
    }
}

impl ChromeNode {
    /// The ARIA attributes that would make an element read as this node does.
    pub fn as_attributes(&self) -> Vec<(&'static str, String)> {
        let Some(role) = self.role().filter(|role| !role.is_wrapper()) else { return Vec::new() };
        let states = [
            "aria-checked",
            "aria-pressed",
            "aria-expanded",
            "aria-selected",
            "aria-disabled",
            "aria-readonly",
            "aria-required",
            "aria-invalid",
            "aria-level",
            "aria-valuetext",
        ];
        let states = states.into_iter().filter_map(|name| Some((name, self.property(name.strip_prefix("aria-")?)?)));
        let source = self.name.sources.iter().find(|source| source["value"]["value"].is_string());
        let label =
            if source.is_some_and(|source| source["type"] == "contents") { String::new() } else { self.label() };
        [("role", role.to_string()), ("aria-label", label), ("aria-valuenow", self.value.text())]
            .into_iter()
            .chain(states)
            .collect()
    }

    fn role(&self) -> Option<Role> {
        match self.role.value.as_str().filter(|_| !self.ignored)? {
            "DisclosureTriangle" | "DisclosureTriangleGrouped" => Some(Role::Summary),
            "Date" | "DateTime" | "InputTime" | "ColorWell" => Some(Role::Textbox),
            "DescriptionList" => Some(Role::List),
            "Figcaption" => Some(Role::Caption),
            "MathMLMath" => Some(Role::Math),
            "SvgRoot" => Some(Role::Image),
            "Iframe" | "IframePresentational" => Some(Role::Iframe),

            name => crate::aria::aria_role(name),
        }
    }

    fn label(&self) -> String {
        self.name.text()
    }

    fn property(&self, name: &str) -> Option<String> {
        self.properties.iter().find(|property| property.name == name).map(|property| property.value.text())
    }

    /// Whether the children are the browser's own parts, such as a date field's spinners.
    fn is_built_in_widget(&self) -> bool {
        matches!(self.role.value.as_str(), Some("Date" | "DateTime" | "InputTime" | "Video" | "Audio"))
    }
}

/// Which roles are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// Controls, headings and landmarks.
    Core,
    /// Also lists, tables, images, dialogs and the like.
    All,
}

impl Breadth {
    fn covers(self, role: Role, label: &str) -> bool {
        let is_core = role.is_interactive() || role.is_landmark() || matches!(role, Role::Heading | Role::Listbox);
        let is_decoration = role.is_wrapper() || role == Role::Image && label.is_empty();
        is_core
            || self == Self::All
                && !is_decoration
                && !matches!(role, Role::Text | Role::Canvas | Role::Audio | Role::Video)
    }
}

#[derive(Debug, Default)]
pub struct Comparison {
    /// How many (role, label) pairs both trees have.
    pub agreed: usize,
    pub differences: Vec<Difference>,
}

#[derive(Debug)]
pub enum Difference {
    Missing {
        role: Role,
        label: String,
    },
    Extra {
        role: Role,
        label: String,
        path: String,
    },
    /// A node that both have differs in its value, a state or its place.
    Detail {
        path: String,
        aspect: &'static str,
        ours: String,
        chrome: String,
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing { role, label } => write!(f, "missing {role} {label:?}"),
            Self::Extra { role, label, path } => write!(f, "extra   {role} {label:?} at {path}"),
            Self::Detail { path, aspect, ours, chrome } => {
                write!(f, "differs {path}: {aspect} is {ours:?}, Chrome has {chrome:?}")
            }
        }
    }
}

impl Comparison {
    /// Compares one frame's part of `tree` with Chrome's nodes for that frame, and adds the outcome.
    pub fn add_frame(&mut self, tree: &Tree, frame: usize, chrome: &[ChromeNode], breadth: Breadth) {
        let is_compared = |node: &Node| {
            node.container().is_some()
                && !node.states().aria_hidden
                && breadth.covers(node.role(), node.label())
                && node.dom().is_some_and(|dom| dom.frame() == frame)
        };
        let mut ours: HashMap<_, VecDeque<Node>> = HashMap::new();
        for node in tree.root().subtree().filter(is_compared) {
            ours.entry((node.role(), single_spaced(node.label()))).or_default().push_back(node);
        }
        for (theirs, role, within) in in_reading_order(chrome, breadth) {
            let Some(node) = ours.get_mut(&(role, theirs.label())).and_then(VecDeque::pop_front) else {
                self.differences.push(Difference::Missing { role, label: theirs.label() });
                continue;
            };
            self.agreed += 1;
            let container = std::iter::successors(node.container(), |node| node.container()).find(is_compared);
            let place = |role: Option<Role>| role.map_or("page", Role::as_str).to_owned();
            let nesting = ("container", place(container.map(Node::role)), place(within));
            for (aspect, ours, chrome) in
                details(node, theirs).chain([nesting]).filter(|(_, ours, chrome)| ours != chrome)
            {
                self.differences.push(Difference::Detail { path: node.path(), aspect, ours, chrome });
            }
        }
        let mut extra: Vec<_> = ours.into_values().flatten().collect();
        extra.shared_sort_by_key(|node| node.id());
        let describe =
            |node: Node| Difference::Extra { role: node.role(), label: node.label().into(), path: node.path() };
        self.differences.extend(extra.into_iter().map(describe));
    }

    /// How many (role, label) pairs only one of the trees has.
    pub fn unmatched(&self) -> usize {
        self.differences.iter().filter(|found| !matches!(found, Difference::Detail { .. })).count()
    }
}

/// Chrome's nodes of the compared roles, each with its role and that of the nearest such ancestor.
fn in_reading_order(nodes: &[ChromeNode], breadth: Breadth) -> Vec<(&ChromeNode, Role, Option<Role>)> {
    let mut unvisited: HashMap<_, _> = nodes.iter().map(|node| (&node.node_id, node)).collect();
    let mut pending: Vec<_> = nodes.first().map(|root| (root, None)).into_iter().collect();
    let mut ordered = Vec::new();
    while let Some((node, within)) = pending.pop() {
        let role = node.role().filter(|&role| breadth.covers(role, &node.label()));
        ordered.extend(role.map(|role| (node, role, within)));
        if !node.is_built_in_widget() {
            let children = node.child_ids.iter().rev().filter_map(|id| unvisited.remove(id));
            pending.extend(children.map(|child| (child, role.or(within))));
        }
    }
    ordered
}

/// Each aspect of a node, as we have it and as Chrome does.
fn details(node: Node<'_>, chrome: &ChromeNode) -> impl Iterator<Item = (&'static str, String, String)> {
    let states = node.data.states;
    let toggle = |state| match state {
        Some(Toggle::On) => "true",
        Some(Toggle::Mixed) => "mixed",
        _ => "false",
    };
    let flag = |holds| if holds { "true" } else { "false" };
    let flags = [
        ("checked", toggle(states.checked)),
        ("pressed", toggle(states.pressed)),
        ("expanded", flag(states.expanded == Some(true))),
        ("selected", flag(states.selected == Some(true) && !states.disabled)),
        ("disabled", flag(states.disabled)),
        ("invalid", flag(states.invalid)),
    ];
    // Chrome reports these two for text fields only.
    let text_flags = [("readonly", flag(states.readonly)), ("required", flag(states.required))];
    let is_text = node.role() == Role::Textbox && !chrome.is_built_in_widget();
    let flags = flags.into_iter().chain(text_flags.into_iter().filter(move |_| is_text));
    let flags =
        flags.map(|(name, ours)| (name, ours.to_owned(), chrome.property(name).unwrap_or_else(|| "false".into())));
    let level = node.level().map(|level| ("level", level.to_string(), chrome.property("level").unwrap_or_default()));
    // Chrome has no value for a list or a file button, and gives a password's length and a slider's number.
    let shows_value = !matches!(node.role(), Role::Listbox | Role::Button)
        && node.attr("aria-valuetext").is_none()
        && !node.dom().is_some_and(|dom| dom.is_secret());
    let value = node.value().filter(|_| shows_value).map(|value| ("value", single_spaced(value), chrome.value.text()));
    flags.chain(level).chain(value)
}
