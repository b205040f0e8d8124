//! The accessible name and description, by accname.

use super::{Semantics, html};
use crate::capture::Fact;
use crate::{Display, DomId, DomNode, Role};

/// Bounds on one label's computation, which keep the stack small and a whole page linear.
const MAX_DEPTH: usize = 100;
const MAX_VISITS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Attribute,
    /// Other elements: `aria-labelledby`, a `label`, a legend or a caption.
    Related,
    Content,
    Title,
}

pub(crate) struct Label {
    pub text: String,
    pub source: Source,
    /// The other elements whose text it repeats.
    pub taken_from: Vec<DomId>,
}

impl<'a> Semantics<'a> {
    pub fn label(&self, element: DomNode<'a>) -> Label {
        let mut writer = Writer::new(self, element);
        let route = Route { reveals: !self.is_shown(element), ..Route::default() };
        let source = writer.alternative(element, route).unwrap_or(Source::Attribute);
        Label { source, taken_from: std::mem::take(&mut writer.taken_from), text: writer.finish() }
    }

    pub fn description(&self, element: DomNode<'a>, label: &Label) -> String {
        let mut writer = Writer::new(self, element);
        let title = element.attr("title").filter(|_| label.source != Source::Title);
        if !writer.references(element, ".aria-describedby", Route::default()) {
            writer.write(element.filled("aria-description").or(title));
        }
        Some(writer.finish()).filter(|text| *text != label.text).unwrap_or_default()
    }

    /// What the element holds, as it would read in a label.
    pub fn text_within(&self, element: DomNode<'a>) -> String {
        let mut writer = Writer::new(self, element);
        writer.content(element, Route { referenced: true, ..Route::default() });
        writer.finish()
    }
}

/// How the computation came to a node.
#[derive(Clone, Copy, Default)]
struct Route {
    depth: usize,
    /// Through `aria-labelledby` or `aria-describedby`, which are not followed a second time.
    referenced: bool,
    /// Through a reference to a hidden element, which makes hidden text count.
    reveals: bool,
}

struct Writer<'s, 'a> {
    semantics: &'s Semantics<'a>,
    subject: DomNode<'a>,
    text: String,
    visits: usize,
    /// The other elements that have been written, which count only once.
    taken_from: Vec<DomId>,
}

impl<'s, 'a> Writer<'s, 'a> {
    fn new(semantics: &'s Semantics<'a>, subject: DomNode<'a>) -> Self {
        Self { semantics, subject, text: String::new(), visits: 0, taken_from: Vec::new() }
    }

    /// What only the eye sees is part only of the labels of its like.
    fn counts(&self, node: DomNode<'_>) -> bool {
        self.semantics.is_exposed(node) || self.semantics.is_shown(node) && !self.semantics.is_exposed(self.subject)
    }

    fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_ascii_end().len());
        self.text
    }

    /// Whether anything but white space was written since the text was `length` long.
    fn grew(&self, length: usize) -> bool {
        self.text.get(length..).is_some_and(|added| !added.trim_ascii().is_empty())
    }

    fn space(&mut self) {
        collapse_into(&mut self.text, " ");
    }

    /// Writes text that stands in for an element, apart from its neighbours. Says whether there was any.
    fn write(&mut self, text: Option<&str>) -> bool {
        let Some(text) = text.filter(|text| !text.trim_ascii().is_empty()) else { return false };
        self.space();
        collapse_into(&mut self.text, text);
        self.space();
        true
    }

    /// Writes the node's text alternative, if it has one.
    fn alternative(&mut self, node: DomNode<'a>, route: Route) -> Option<Source> {
        self.visits += 1;
        if self.visits > MAX_VISITS || route.depth > MAX_DEPTH {
            return None;
        }
        let nested = route.depth > 0;
        if nested && !route.reveals && !self.counts(node) {
            // What `visibility` hides can have children that it does not.
            return (node.is_rendered() && self.content(node, route)).then_some(Source::Content);
        }
        if let Some(text) = node.text() {
            collapse_into(&mut self.text, text);
            return Some(Source::Content);
        }
        let role = self.semantics.role(node);
        if !route.referenced && self.references(node, ".aria-labelledby", route) {
            return Some(Source::Related);
        }
        if nested && node != self.subject && self.embedded_value(node, role) || self.write(node.attr("aria-label")) {
            return Some(Source::Attribute);
        }
        if let Some(source) = self.native(node, role, route) {
            return Some(source);
        }
        let reads_content = match nested {
            true => lends_content(node, role, route),
            false => {
                role.is_named_by_content()
                    || role == Role::Row
                        && matches!(self.semantics.context(node).table, Some(Role::Grid | Role::TreeGrid))
            }
        };
        if reads_content && self.content(node, route) {
            return Some(Source::Content);
        }
        let has_alt = role == Role::Image && node.attr("alt").is_some();
        let takes_title = !has_alt && (!nested || route.referenced || lends_title(node, role));
        if takes_title && self.write(node.attr("title")) {
            return Some(Source::Title);
        }
        self.write(node.filled("placeholder").filter(|_| shows_placeholder(node)).or(node.attr("aria-placeholder")))
            .then_some(Source::Attribute)
    }

    fn references(&mut self, node: DomNode<'a>, relation: &str, route: Route) -> bool {
        let start = self.text.len();
        let earlier = self.taken_from.len();
        for target in node.related(relation) {
            if self.taken_from.iter().take(earlier).any(|&id| id == target.id()) {
                continue;
            }
            self.other(target, Route { referenced: true, reveals: !self.counts(target), ..route });
        }
        self.grew(start)
    }

    /// Writes the text of an element that labels another.
    fn other(&mut self, element: DomNode<'a>, route: Route) {
        self.taken_from.push(element.id());
        self.space();
        self.alternative(element, Route { depth: route.depth + 1, ..route });
        self.space();
    }

    /// A control inside a label stands for its value.
    fn embedded_value(&mut self, node: DomNode<'a>, role: Role) -> bool {
        use Role::*;
        let is_control = matches!(
            role,
            Textbox | Searchbox | Combobox | Listbox | Slider | SpinButton | ProgressBar | Meter | Scrollbar
        );
        if !is_control || node.is_secret() {
            return false;
        }
        self.write(self.semantics.value(node).as_deref())
    }

    /// What HTML and SVG provide for labelling the element.
    fn native(&mut self, node: DomNode<'a>, role: Role, route: Route) -> Option<Source> {
        let start = self.text.len();
        let labels = self
            .semantics
            .labels
            .get(&node.id())
            .filter(|_| route.depth == 0 || route.referenced && node != self.subject);
        for &label in labels.into_iter().flatten() {
            // A label that holds its control leads back here.
            if route.depth == 0 || !self.taken_from.contains(&label.id()) {
                self.other(label, route);
            }
        }
        let child = |tag| node.children().find(|child| child.tag() == tag);
        let caption = match node.tag() {
            "fieldset" => child("legend"),
            "table" if role.is_table() => child("caption"),
            _ => None,
        };
        if let Some(caption) = caption {
            self.other(caption, route);
        }
        // A `label` has the last word even when it says nothing.
        if self.grew(start) || labels.is_some() {
            return Some(Source::Related);
        }
        let stated = match node.tag() {
            "img" | "area" if role != Role::Presentation => node.attr("alt"),
            "input" => button_text(node),
            "option" | "optgroup" => node.attr("label"),
            "table" => node.attr("summary"),
            "use" if node.attr(".title").is_some() => node.attr(".title"),
            _ if role == Role::Presentation => None,
            _ => child("title").and_then(|title| title.children().next()?.text()),
        };
        if node.is_generated()
            && let Some(alt) = node.attr("alt")
        {
            self.write(Some(alt));
            return Some(Source::Attribute);
        }
        self.write(stated).then_some(Source::Attribute)
    }

    fn content(&mut self, node: DomNode<'a>, route: Route) -> bool {
        let start = self.text.len();
        for child in self.semantics.children(node) {
            if self.visits > MAX_VISITS {
                break;
            }
            if !route.referenced && (child == self.subject || self.taken_from.contains(&child.id())) {
                continue;
            }
            let is_apart = if child.is_rendered() { self.stands_apart(child, node) } else { route.reveals };
            // Generated text is set apart from its element's own text only, as an icon before a word is.
            let (is_first, is_last) = (child.id().0 == node.id().0 + 1, child.extent().end == node.extent().end);
            if is_apart && !(child.is_generated() && is_first) {
                self.space();
            }
            self.alternative(child, Route { depth: route.depth + 1, ..route });
            if is_apart && !(child.is_generated() && is_last && !child.is_block()) {
                self.space();
            }
        }
        self.grew(start)
    }

    /// Whether spaces part the child's text from that of its neighbours.
    fn stands_apart(&self, child: DomNode<'a>, parent: DomNode<'a>) -> bool {
        let role = self.semantics.role(child);
        let is_control = role.is_interactive() && role != Role::Link;
        let is_picture = |node: DomNode<'a>| match node.tag() {
            "img" => self.semantics.role(node) != Role::Presentation,
            "svg" => self.semantics.role(node) != Role::Presentation && node.children().next().is_some(),
            _ => false,
        };
        let has_substance = |node: DomNode<'a>| {
            let has_words = node.text().is_some_and(|text| !text.trim_ascii().is_empty());
            self.counts(node) && (has_words || is_picture(node) || node.is_block() || node.attr("id").is_some())
        };
        let is_boxed = match child.display() {
            Display::Inline => is_picture(child) && self.counts(child),
            Display::InlineBlock => has_substance(child) || child.descendants().take(MAX_DEPTH).any(has_substance),
            _ => true,
        };
        is_boxed
            || is_control && self.counts(child)
            || child.has(Fact::Boxless)
            || matches!(child.tag(), "br" | "wbr")
            || child.parent() != Some(parent)
    }
}

/// Whether the node's `title` counts towards the label of an element around it.
fn lends_title(node: DomNode<'_>, role: Role) -> bool {
    let has_own_kind = matches!(node.tag(), "abbr" | "label") || node.tag().contains('-');
    !role.is_wrapper() && role != Role::Paragraph || role == Role::Generic && (has_own_kind || html::is_focusable(node))
}

fn shows_placeholder(field: DomNode<'_>) -> bool {
    let takes_none = "checkbox radio range color date datetime-local month week time button submit reset";
    field.tag() == "textarea" || html::input_type(field).is_some_and(|kind| !takes_none.split(' ').any(|it| it == kind))
}

/// Whether what the node holds counts towards the label of an element around it.
fn lends_content(node: DomNode<'_>, role: Role, route: Route) -> bool {
    match node.tag() {
        "iframe" | "rt" | "select" => false,
        "address" | "details" => true,
        _ => route.referenced || !role.is_barrier() && role != Role::Row,
    }
}

fn button_text(input: DomNode<'_>) -> Option<&str> {
    let value = input.filled(".value");
    match html::input_type(input)?.as_str() {
        "button" => value,
        "submit" => value.or(Some("Submit")),
        "reset" => value.or(Some("Reset")),
        "image" => input.filled("alt").or(value).or(input.filled("title")).or(Some("Submit")),
        "file" => Some("Choose File"),
        _ => None,
    }
}

/// Appends `text` with each run of white space as one space, and none at the very start.
pub(crate) fn collapse_into(out: &mut String, text: &str) {
    // Most text needs no change, so it is copied in stretches and not word by word.
    let mut after_space = out.is_empty() || out.ends_with(' ');
    let mut start = 0;
    for (index, byte) in text.bytes().enumerate() {
        let is_space = byte.is_ascii_whitespace();
        if is_space && (after_space || byte != b' ') {
            out.push_str(text.get(start..index).unwrap_or_default());
            out.push_str(if after_space { "" } else { " " });
            start = index + 1;
        }
        after_space = is_space;
    }
    out.push_str(text.get(start..).unwrap_or_default());
}
