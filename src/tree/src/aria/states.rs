//! An element's states, value and heading level.

use super::{Semantics, html};
use crate::capture::Fact;
use crate::{DomNode, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toggle {
    Off,
    On,
    Mixed,
}

/// An `Option` is `None` where the state does not apply to the node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct States {
    pub checked: Option<Toggle>,
    pub pressed: Option<Toggle>,
    pub expanded: Option<bool>,
    pub selected: Option<bool>,
    pub disabled: bool,
    pub readonly: bool,
    pub required: bool,
    pub invalid: bool,
    pub focused: bool,
    /// The current page, step or date in a set.
    pub current: bool,
    pub modal: bool,
    /// Takes typed text.
    pub editable: bool,
    /// Reacts to clicks although its role does not say so.
    pub clickable: bool,
    /// Seen, although screen readers are not told of it.
    pub aria_hidden: bool,
}

impl States {
    /// A word for each state that is worth telling a reader.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        [
            (self.checked == Some(Toggle::On), "checked"),
            (self.pressed == Some(Toggle::On), "pressed"),
            (self.checked.or(self.pressed) == Some(Toggle::Mixed), "mixed"),
            (self.expanded == Some(true), "expanded"),
            (self.expanded == Some(false), "collapsed"),
            (self.selected == Some(true), "selected"),
            (self.disabled, "disabled"),
            (self.readonly, "readonly"),
            (self.required, "required"),
            (self.invalid, "invalid"),
            (self.focused, "focused"),
            (self.current, "current"),
            (self.modal, "modal"),
            (self.clickable, "clickable"),
            (self.aria_hidden, "aria-hidden"),
        ]
        .into_iter()
        .filter_map(|(holds, word)| holds.then_some(word))
    }
}

impl<'a> Semantics<'a> {
    pub fn states(&self, element: DomNode<'a>) -> States {
        let (role, context, tag) = (self.role(element), self.context(element), element.tag());
        let is_field = matches!(tag, "input" | "textarea" | "select");
        let stated = |name, aria_name| is_field && element.attr(name).is_some() || element.attr_is(aria_name, "true");
        let not_false = |name| element.filled(name).map(|value| !value.eq_ignore_ascii_case("false"));
        let starts_editing = context.editable && element.parent().is_none_or(|parent| !self.context(parent).editable);
        let takes_text = matches!(role, Role::Textbox | Role::Searchbox | Role::SpinButton | Role::Combobox);
        States {
            checked: checked(element, role),
            pressed: toggle(element, "aria-pressed").filter(|_| role == Role::Button),
            expanded: expanded(element, role),
            selected: selected(element, role),
            disabled: element.has(Fact::Disabled)
                || element.attr_is("aria-disabled", "true")
                || context.disabled && html::is_focusable(element),
            readonly: stated("readonly", "aria-readonly"),
            required: stated("required", "aria-required"),
            invalid: not_false("aria-invalid").unwrap_or(element.has(Fact::Invalid)),
            focused: element.has(Fact::Focused) && !matches!(tag, "html" | "body" | "iframe"),
            current: not_false("aria-current").unwrap_or_default(),
            modal: element.has(Fact::Modal) || element.attr_is("aria-modal", "true"),
            editable: starts_editing || takes_text && matches!(tag, "input" | "textarea"),
            clickable: !role.is_interactive() && !context.editable && self.invites_clicks(element),
            aria_hidden: context.concealed,
        }
    }

    /// What a field, select or gauge holds.
    pub fn value(&self, element: DomNode<'a>) -> Option<String> {
        use Role::*;
        let role = self.role(element);
        match role {
            Slider | SpinButton | ProgressBar | Meter | Scrollbar | Separator => {
                let stated = || element.filled("aria-valuetext").or_else(|| element.filled("aria-valuenow"));
                let value = if element.is_secret() { None } else { stated() };
                value.or(element.value()).map(str::to_owned)
            }
            _ if element.tag() == "select" => Some(self.chosen_options(element)),
            Listbox => Some(self.chosen_options(element)),
            Textbox | Searchbox | Combobox => {
                Some(element.value().map_or_else(|| self.text_within(element), str::to_owned))
            }
            Button if element.attr_is("type", "file") => element.value().map(str::to_owned),
            _ => (html::editability(element) == Some(true)).then(|| self.text_within(element)),
        }
    }

    fn chosen_options(&self, list: DomNode<'a>) -> String {
        let chosen = list
            .descendants()
            .filter(|&node| self.role(node) == Role::Option && selected(node, Role::Option) == Some(true));
        chosen.map(|option| self.label(option).text).collect::<Vec<_>>().join(", ")
    }

    pub fn heading_level(element: DomNode<'_>) -> u8 {
        let stated = element.attr("aria-level").and_then(|level| level.trim().parse().ok()).filter(|&level| level > 0);
        stated.or_else(|| element.tag().strip_prefix('h')?.parse().ok()).unwrap_or(2)
    }
}

fn toggle(element: DomNode<'_>, attribute: &str) -> Option<Toggle> {
    match element.filled(attribute)?.to_ascii_lowercase().as_str() {
        "undefined" => None,
        "false" => Some(Toggle::Off),
        "mixed" => Some(Toggle::Mixed),
        _ => Some(Toggle::On),
    }
}

pub(super) fn flag(element: DomNode<'_>, attribute: &str) -> Option<bool> {
    toggle(element, attribute).map(|state| state != Toggle::Off)
}

fn checked(element: DomNode<'_>, role: Role) -> Option<Toggle> {
    use Role::*;
    let native = || match html::input_type(element)?.as_str() {
        "checkbox" if element.has(Fact::Mixed) => Some(Toggle::Mixed),
        "checkbox" | "radio" => Some(if element.has(Fact::Checked) { Toggle::On } else { Toggle::Off }),
        _ => None,
    };
    let state = || native().or_else(|| toggle(element, "aria-checked"));
    match role {
        Checkbox | MenuItemCheckbox => state().or(Some(Toggle::Off)),
        Radio | MenuItemRadio | Switch => state().filter(|&state| state != Toggle::Mixed).or(Some(Toggle::Off)),
        Option | TreeItem => state(),
        _ => None,
    }
}

fn expanded(element: DomNode<'_>, role: Role) -> Option<bool> {
    match role {
        Role::Summary => element.parent().map(|details| details.attr("open").is_some()),
        _ if element.tag() == "select" => None,
        _ if !role.is_interactive()
            && !role.is_cell()
            && !matches!(role, Role::Row | Role::TreeItem | Role::Generic) =>
        {
            None
        }
        _ => flag(element, "aria-expanded").or_else(|| flag(element, ".expanded")),
    }
}

fn selected(element: DomNode<'_>, role: Role) -> Option<bool> {
    use Role::*;
    match role {
        Option if element.tag() == "option" => Some(element.has(Fact::Checked)),
        Option | Tab | TreeItem | Row | GridCell | ColumnHeader | RowHeader => flag(element, "aria-selected"),
        _ => None,
    }
}
