//! Selectors for an element that has no words, from what a page's author has written and so is likely to last.

use std::fmt;

use domshell_tree::pick::Use;
use domshell_tree::{DomNode, Tree};

use super::Target;

const WRAPPERS: usize = 3;
const MAX_CLASSES: usize = 6;
/// A class with such a word passes from one element to another.
const STATES: &str = "active checked current dirty disabled empty even expand filled first focus highlight hover last \
                      odd open selected valid";

#[derive(Clone, Copy)]
pub(super) struct Selector<'a> {
    tag: &'a str,
    /// Empty for the tag alone.
    pub attribute: &'static str,
    value: &'a str,
    pub is_focused: bool,
}

impl<'a> Selector<'a> {
    /// The best first.
    pub fn all_for(target: &'a Target, purpose: Use) -> Vec<Self> {
        let Some(element) = target.dom() else { return Vec::new() };
        let is_field = matches!(purpose, Use::Text | Use::Choice);
        let (classes, own): (Vec<_>, Vec<_>) = Self::all_of(element).partition(|it| it.attribute == "class");
        // A field's own wrapper may be all that has a name.
        let wrappers = element.ancestors().take(WRAPPERS).filter(|_| is_field);
        let outer = wrappers.flat_map(Self::all_of).filter(|it| it.attribute != "class");
        let tag = Self { tag: element.tag(), attribute: "", value: "", is_focused: false };
        // Each row may have a hidden editor, of which the page has just opened one.
        let focused = classes.iter().filter(|_| is_field).map(|class| Self { is_focused: true, ..*class });
        let (types, own): (Vec<_>, Vec<_>) = own.into_iter().partition(|it| it.attribute == "type");
        own.into_iter().chain(outer).chain(classes.clone()).chain(focused).chain(types).chain([tag]).collect()
    }

    fn all_of(element: DomNode<'a>) -> impl Iterator<Item = Self> {
        let whole = ["id", "data-testid", "name", "data-action", "type"].map(|name| Some((name, element.attr(name)?)));
        let is_state = |class: &str| {
            class.starts_with("is-")
                || class.starts_with("has-")
                || STATES.split(' ').any(|it| class.to_lowercase().contains(it))
        };
        let classes = element.attr("class").unwrap_or_default().split_whitespace().rev();
        let classes = classes.filter(move |class| !is_state(class)).map(|class| ("class", class)).take(MAX_CLASSES);
        // A number in it is that of a row or of a build.
        let is_lasting = |value: &str| {
            value.starts_with(|it: char| it.is_ascii_alphabetic())
                && value.chars().all(|it| it.is_ascii_alphabetic() || "_-".contains(it))
                && !value.contains("_r_")
                && !["css-", "sc-", "radix-"].iter().any(|start| value.starts_with(start))
        };
        let all = whole.into_iter().flatten().chain(classes).filter(move |(_, value)| is_lasting(value));
        all.map(move |(attribute, value)| Self { tag: element.tag(), attribute, value, is_focused: false })
    }

    pub fn matches(&self, tree: &Tree, element: DomNode<'_>) -> bool {
        let has = |held: &str| {
            held == self.value || self.attribute == "class" && held.split_whitespace().any(|it| it == self.value)
        };
        (element.tag() == self.tag || self.attribute == "id")
            && (self.attribute.is_empty() || element.attr(self.attribute).is_some_and(has))
            && (!self.is_focused || tree.node_of(element).is_some_and(|node| node.states().focused))
    }
}

impl fmt::Display for Selector<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { tag, attribute, value, is_focused } = self;
        match *attribute {
            "" => write!(out, "css={tag}"),
            "id" => write!(out, "#{value}"),
            "class" => write!(out, "css={tag}.{value}{}", if *is_focused { ":focus" } else { "" }),
            _ => write!(out, "css={tag}[{attribute}={value}]"),
        }
    }
}
