//! One control or text that may be part of a pager.

use std::iter::successors;

use super::address::{Address, Lead};
use super::sign::{self, MAX_LABEL, Sign};
use crate::capture::Fact;
use crate::sight::{classes, icons};
use crate::{DomNode, Tree};

/// In DOM nodes. A larger element is no part of a pager, whatever it does on a click.
pub(super) const MAX_SIZE: usize = 40;
const MAX_WRAPPERS: usize = 3;
const CURRENT: [&str; 7] = ["active", "current", "selected", "this", "cur", "curr", "on"];
const DISABLED: [&str; 4] = ["disabled", "disable", "unavailable", "inactive"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Pressable,
    Disabled,
    Text,
    Field,
}

pub(super) struct Piece<'a> {
    pub node: DomNode<'a>,
    /// The outermost element that holds nothing else, such as a link's `li`.
    pub slot: DomNode<'a>,
    pub text: String,
    pub sign: Sign,
    pub usage: Use,
    pub lead: Lead,
    pub is_current: bool,
}

impl Piece<'_> {
    pub fn is_pressable(&self) -> bool {
        self.usage == Use::Pressable
    }

    pub fn leads_to_page_of(&self, other: &Piece) -> bool {
        Address::of(self.node).zip(Address::of(other.node)).is_some_and(|(one, other)| one.has_page_of(&other))
    }

    /// The page that an ASP.NET grid's link asks for.
    pub fn postback_page(&self) -> Option<u64> {
        self.node
            .attr("href")?
            .split_once("Page$")?
            .1
            .split(|letter: char| !letter.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    }

    pub fn number(&self) -> Option<u64> {
        match self.sign {
            Sign::Number(number) => Some(number),
            Sign::Jump => self.postback_page(),
            _ => None,
        }
    }
}

pub(super) fn size(element: DomNode<'_>) -> usize {
    element.extent().end.index() - element.id().index()
}

pub(super) fn read<'a>(tree: &'a Tree, node: DomNode<'a>, usage: Use, lead: Lead) -> Piece<'a> {
    let wrappers = successors(Some(node), |inner| inner.parent().filter(|outer| holds_only(*outer, *inner)));
    let holders: Vec<_> = wrappers.take(1 + MAX_WRAPPERS).collect();
    let slot = holders.last().copied().unwrap_or(node);
    let own = tree.node_of(node).filter(|_| node.text().is_none());
    let text = match own.and_then(|it| it.value()).or(node.value()) {
        Some(value) if usage == Use::Field || node.tag() == "input" => value.to_owned(),
        _ => shown_text(node),
    };
    let label = own.map(|it| it.label()).filter(|label| !label.is_empty() && *label != text);
    let stated = holders.iter().find_map(|it| it.filled("aria-label").or(it.filled("title")));
    let told = stated.or_else(|| icons::tooltip(node)).or(label.filter(|_| !text.contains(char::is_alphanumeric)));
    let opens_menu =
        node.attr("aria-haspopup").is_some_and(|it| it != "false") || node.attr_is("aria-expanded", "true");
    let sign = match usage {
        Use::Field => Sign::Other,
        _ if opens_menu => Sign::Other,
        _ if node.text().is_some() => sign::of(&text, "", &[]),
        _ => sign::of(&text, told.unwrap_or_default(), &holders),
    };
    let is_number = matches!(sign, Sign::Number(_));
    // Among numbers, "inactive" marks all but the current one.
    let is_off = |it: &DomNode| is_disabled(*it) && !(is_number && classes::has_word(*it, &["inactive"]));
    let is_disabled = holders.iter().any(is_off) || own.is_some_and(|it| it.states().disabled);
    let usage = if is_disabled && usage != Use::Field { Use::Disabled } else { usage };
    let inside = node.descendants().take(2);
    let is_current = is_number && holders.iter().copied().chain(inside).any(is_current);
    Piece { node, slot, text, sign, usage, lead, is_current }
}

fn is_blank(node: DomNode<'_>) -> bool {
    !node.is_rendered() || node.is_generated() || node.text().is_some_and(|text| text.trim().is_empty())
}

fn holds_only(outer: DomNode<'_>, inner: DomNode<'_>) -> bool {
    size(outer) <= size(inner) + MAX_SIZE && outer.children().all(|child| child == inner || is_blank(child))
}

/// Without the names and private characters that icon fonts draw, and the titles of drawings.
fn shown_text(node: DomNode<'_>) -> String {
    let is_drawn = |run: &DomNode| {
        !icons::is_ligature(*run) && !run.parent().is_some_and(|it| matches!(it.tag(), "title" | "desc" | "style"))
    };
    let runs = std::iter::once(node).chain(node.rendered()).filter(is_drawn).filter_map(DomNode::text);
    let words = runs.flat_map(str::split_ascii_whitespace).take(MAX_LABEL);
    words
        .collect::<Vec<_>>()
        .join(" ")
        .replace(|letter| matches!(letter, '\u{e000}'..='\u{f8ff}'), "")
        .trim()
        .to_owned()
}

pub(super) fn is_current(element: DomNode<'_>) -> bool {
    element.attr("aria-current").is_some_and(|value| !matches!(value, "false" | "" | "step"))
        || ["aria-selected", "aria-pressed"].iter().any(|state| element.attr_is(state, "true"))
        || classes::ends_in(element, &CURRENT)
        || classes::has_word(element, &["current", "this"])
}

pub(super) fn is_disabled(element: DomNode<'_>) -> bool {
    element.has(Fact::Disabled)
        || element.attr("disabled").is_some_and(|value| value != "false")
        || element.attr_is("aria-disabled", "true")
        || classes::ends_in(element, &DISABLED)
        || classes::classes(element).any(|class| matches!(class, "pointer-events-none" | "cursor-not-allowed"))
}
