//! The kind and state of a control whose markup has them only in its classes and signs.

use super::cards::has_peer;
use super::classes::{class_ends_in, classes, ends_in, has_word, is_among, words};
use super::icons::is_ligature;
use crate::capture::Fact;
use crate::{DomNode, Node, Role, States, Toggle};

const ON: [&str; 9] = ["active", "selected", "checked", "current", "pressed", "toggled", "chosen", "starred", "on"];
/// These say "on" only of a switch.
const SWITCHED_ON: [&str; 4] = ["enabled", "yes", "true", "open"];
const OFF: [&str; 4] = ["off", "unchecked", "inactive", "false"];
const SWITCHES: [&str; 6] = ["switch", "toggle", "checkbox", "radio", "chk", "check"];
const KNOBS: [&str; 2] = ["knob", "thumb"];
const DROP_DOWNS: [&str; 7] = ["dropdown", "select", "selector", "multiselect", "picker", "combo", "combobox"];
const FACES: [&str; 12] = [
    "trigger",
    "toggle",
    "btn",
    "button",
    "control",
    "value",
    "header",
    "box",
    "field",
    "input",
    "wrapper",
    "container",
];
const ENTRIES: [&str; 9] = ["item", "option", "opt", "menu", "list", "row", "all", "remove", "clear"];
const ARROWS: [&str; 9] = ["▾", "▼", "▿", "⌄", "˅", "▽", "expand_more", "arrow_drop_down", "keyboard_arrow_down"];
const TICKED: [&str; 5] = ["check_box", "radio_button_checked", "toggle_on", "☑", "☒"];
const UNTICKED: [&str; 4] = ["check_box_outline_blank", "radio_button_unchecked", "toggle_off", "☐"];
/// A switch or a drop-down's face has at most this many nodes.
const MAX_SIZE: usize = 24;
/// How many siblings are searched for the chosen one.
const MAX_SET: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Widget {
    Switch,
    DropDown,
}

impl Widget {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Switch => "switch",
            Self::DropDown => "dropdown",
        }
    }
}

/// Each state is set only where the markup states none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looks {
    pub widget: Option<Widget>,
    checked: Option<Toggle>,
    is_selected: bool,
}

impl Looks {
    pub(crate) fn of(element: DomNode<'_>, role: Role, stated: States) -> Self {
        let is_bare = stated.clickable || matches!(role, Role::Button | Role::Link | Role::Tab | Role::Option);
        if !is_bare || stated.checked.or(stated.pressed).is_some() || stated.selected.is_some() || stated.current {
            return Self::default();
        }
        let may_be_widget = role != Role::Option && element.attr("href").is_none_or(|link| link == "#");
        if may_be_widget && element.rendered().nth(MAX_SIZE).is_none() {
            if let Some(is_on) = switch_state(element, stated.clickable) {
                let checked = Some(if is_on { Toggle::On } else { Toggle::Off });
                return Self { widget: Some(Widget::Switch), checked, ..Self::default() };
            }
            if is_drop_down(element) {
                return Self { widget: Some(Widget::DropDown), ..Self::default() };
            }
        }
        let is_lit_item = || element.parent().is_some_and(|item| item.tag() == "li" && is_on(item) && is_sole(element));
        Self { is_selected: stated.expanded.is_none() && (is_on(element) || is_lit_item()), ..Self::default() }
    }

    pub(crate) fn added_to(self, stated: States) -> States {
        States {
            checked: stated.checked.or(self.checked),
            selected: stated.selected.or(self.is_selected.then_some(true)),
            ..stated
        }
    }

    /// The states that were inferred.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let checked = self.checked.map(|state| if state == Toggle::On { "checked" } else { "unchecked" });
        checked.into_iter().chain(self.is_selected.then_some("selected"))
    }
}

impl Node<'_> {
    /// Whether a box is ticked, a switch or toggle is on, or a tab is the chosen one. `None` for what is none of these.
    pub fn tick(self) -> Option<Toggle> {
        let states = self.states();
        let is_one_of_a_set = |element: DomNode| {
            let is_lit_twin = |other: DomNode| other.tag() == element.tag() && is_on(other);
            has_word(element, &["tab", "toggle", "chip", "pill", "segment", "star"])
                || element.parent().is_some_and(|parent| parent.children().take(MAX_SET).any(is_lit_twin))
        };
        // A link leads away, which is no way to tick anything.
        if self.role() == Role::Link && self.attr("href").is_some_and(|link| !link.starts_with('#')) {
            return None;
        }
        let is_off = || self.is_control() && !self.is_field() && self.dom().is_some_and(is_one_of_a_set);
        let selected = states.selected.or_else(|| is_off().then_some(false));
        states.checked.or(states.pressed).or(selected.map(|is_on| if is_on { Toggle::On } else { Toggle::Off }))
    }
}

/// For an element in a clickable row, whose pointer cursor it would have anyway.
pub(crate) fn is_action_of_its_own(element: DomNode<'_>) -> bool {
    element.tag() == "a"
        || element.attr("data-action").is_some()
        || ends_in(element, &["link", "btn", "button", "remove", "delete", "close"])
        || element.descendants().nth(MAX_SIZE).is_none() && (is_switch(element) || tick_sign(element).is_some())
}

fn is_on(element: DomNode<'_>) -> bool {
    // Such as `text-current` and `add-on`.
    let is_other = |class: &str| {
        words(class)
            .any(|word| is_among(word, &["text", "bg", "border", "fill", "stroke", "add", "sign", "log", "follow"]))
    };
    let is_stated = |name| element.attr(name).is_some_and(|state| ON.contains(&state));
    class_ends_in(classes(element).filter(|class| !is_other(class)), &ON)
        || is_stated("data-state")
        || stated(element) == Some(true)
}

/// By an attribute that means nothing to Chrome without a role.
fn stated(element: DomNode<'_>) -> Option<bool> {
    ["aria-checked", "aria-pressed", "data-checked"]
        .into_iter()
        .find_map(|name| element.attr(name))
        .map(|state| state != "false")
}

fn is_sole(element: DomNode<'_>) -> bool {
    element.parent().is_some_and(|parent| elements(parent).nth(1).is_none())
}

fn elements(parent: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    parent.children().filter(|child| child.text().is_none() && !child.is_generated())
}

fn texts(element: DomNode<'_>) -> impl Iterator<Item = (DomNode<'_>, &str)> {
    let shown = element.rendered().filter(|inner| inner.is_visible());
    shown.filter_map(|inner| Some((inner, inner.text()?.trim()))).filter(|(_, text)| !text.is_empty())
}

/// For a switch, or for a button or label that holds one. In a row that `is_roleless`, it gets a node of its own.
fn switch_state(element: DomNode<'_>, is_roleless: bool) -> Option<bool> {
    if let Some(is_on) = stated(element).filter(|_| is_roleless) {
        return Some(is_on);
    }
    let is_box = |inner: &DomNode| inner.attr_is("type", "checkbox") || inner.attr_is("type", "radio");
    let inside = || element.descendants().take(MAX_SIZE);
    if let Some(native) = element.related(".control").chain(inside()).find(is_box) {
        // One that is shown has a node of its own.
        return (!native.is_visible() && inside().filter(is_box).nth(1).is_none()).then(|| native.has(Fact::Checked));
    }
    let has_words = || {
        texts(element).any(|(piece, text)| text.len() > 3 && text.contains(char::is_alphabetic) && !is_ligature(piece))
    };
    if is_roleless && has_words() {
        return None;
    }
    if let Some(is_ticked) = std::iter::once(element).chain(inside()).find_map(tick_sign) {
        return Some(is_ticked);
    }
    let has_own_node = |inner: DomNode| inner.tag() == "button" || inner.attr("role").is_some();
    let mut faces = std::iter::once(element).chain(inside().filter(|inner| !has_own_node(*inner)));
    let face = faces.find(|face| face.is_visible() && is_switch(*face))?;
    let wrapper = face.parent().filter(|outer| outer != &element && has_word(*outer, &SWITCHES) && is_sole(face));
    let parts = || [element, face].into_iter().chain(elements(face).filter(|knob| is_sole(*knob))).chain(wrapper);
    let shown: Vec<_> = texts(face).map(|(_, text)| text.to_lowercase()).collect();
    let is_off = parts().any(|part| ends_in(part, &OFF)) || shown == ["off"];
    let is_enabled = |part| {
        classes(part).any(|class| words(class).count() <= 2 && class_ends_in(std::iter::once(class), &SWITCHED_ON))
    };
    Some(!is_off && (shown.len() == 1 || parts().any(|part| is_on(part) || is_enabled(part) || is_slid(part))))
}

/// For an element that shows only a drawn box.
fn tick_sign(element: DomNode<'_>) -> Option<bool> {
    let is_drawn = |sign| {
        classes(element).any(|class| class.strip_suffix(sign).is_some_and(|set| set.len() < 8 && set.ends_with('-')))
    };
    if is_drawn("toggle-on") || is_drawn("toggle-off") {
        return Some(is_drawn("toggle-on"));
    }
    let sign = element.children().next().filter(|only| only.is_visible() && only.next().is_none())?.text()?.trim();
    (TICKED.contains(&sign) || UNTICKED.contains(&sign)).then(|| TICKED.contains(&sign))
}

fn is_switch(face: DomNode<'_>) -> bool {
    let is_sign = |(piece, text): (DomNode, &str)| {
        matches!(text.to_lowercase().as_str(), "on" | "off" | "✓" | "✔") || text == "check" && is_ligature(piece)
    };
    let has_picture =
        || std::iter::once(face).chain(face.descendants()).any(|inner| matches!(inner.tag(), "svg" | "img" | "i"));
    let is_named =
        has_word(face, &["checkbox"]) || (ends_in(face, &SWITCHES) || has_word(face, &["switch"])) && !has_picture();
    let is_knob = |knob: DomNode| ends_in(knob, &KNOBS) || slides(knob).next().is_some();
    let has_knob = || {
        elements(face).next().is_some_and(|knob| is_knob(knob) && is_sole(knob))
            && !has_word(face, &["slider", "range", "scrollbar", "video"])
    };
    // These open something, or are only a mark.
    let is_other = || {
        has_word(
            face,
            &["dropdown", "menu", "nav", "navbar", "sidebar", "collapse", "expand", "accordion", "tree", "icon", "fa"],
        ) || face.attr("aria-expanded").is_some()
    };
    face.text().is_none() && (is_named || has_knob()) && !is_other() && texts(face).all(is_sign)
}

/// A knob that utility classes have moved to the far side.
fn is_slid(knob: DomNode<'_>) -> bool {
    let pixels = |steps: &str| steps.strip_prefix('[')?.strip_suffix("px]")?.parse::<f32>().ok();
    let is_far = |steps: &str| {
        steps == "full"
            || steps.parse::<f32>().is_ok_and(|steps| steps > 1.5)
            || pixels(steps).is_some_and(|pixels| pixels > 6.0)
    };
    slides(knob).any(is_far)
}

fn slides(knob: DomNode<'_>) -> impl Iterator<Item = &str> {
    knob.attr("class")
        .unwrap_or_default()
        .split_ascii_whitespace()
        .filter_map(|class| class.strip_prefix("translate-x-"))
}

fn is_drop_down(face: DomNode<'_>) -> bool {
    let names_face = |class: &str| {
        let mut after = words(class).skip_while(|word| !is_among(word, &DROP_DOWNS));
        after.next().is_some() && after.next().is_none_or(|word| is_among(word, &FACES))
    };
    let is_named = |element: DomNode| classes(element).any(names_face) && !has_word(element, &ENTRIES);
    let leads = |outer: DomNode| elements(outer).find(|inner| inner.tag() != "label") == Some(face);
    let is_face = || !has_word(face, &ENTRIES) && face.parent().is_some_and(|outer| is_named(outer) && leads(outer));
    let has_arrow = || {
        let last = texts(face).last().map_or("", |(_, text)| text);
        ARROWS.iter().any(|arrow| last.ends_with(arrow))
    };
    let has_words = || texts(face).any(|(piece, text)| text.contains(char::is_alphanumeric) && !is_ligature(piece));
    match face.attr("aria-haspopup") {
        Some(popup) => popup == "listbox",
        // The first of several alike is a tab or an option.
        None => (is_named(face) || is_face() && !has_peer(face) || has_arrow()) && has_words(),
    }
}
