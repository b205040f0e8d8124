//! The controls and texts around a list's items, in reading order.

use std::iter::successors;

use super::address::{Address, Lead};
use super::list::List;
use super::setting;
use super::sign::{self, MAX_LABEL, Sign};
use super::vocabulary::{Word, words_of};
use crate::capture::Fact;
use crate::sight::{classes, icons};
use crate::{DomId, DomNode, Role, Step, Tree};

/// In DOM nodes. A larger element is no part of a pager, whatever it does on a click.
const MAX_SIZE: usize = 40;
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

pub(super) struct Surroundings<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// The page looks like one step of a longer form.
    pub has_steps: bool,
}

pub(super) fn around<'a>(list: &List<'a, '_>) -> Surroundings<'a> {
    let mut found = Surroundings { pieces: Vec::new(), has_steps: false };
    let here = Address::parse(list.holder.document().url());
    let mut walk = list.tree.dom().walk(list.scope.extent());
    let mut serves_another_until = DomId::default();
    while let Some(step) = walk.next() {
        let (Step::Enter(node) | Step::Text(node)) = step else { continue };
        let is_element = node.text().is_none();
        if !node.is_rendered() || node.frame() != list.holder.frame() || list.is_in_item(node) {
            if is_element {
                walk.skip_children();
            }
            continue;
        }
        found.has_steps |= is_element && setting::tells_of_steps(node);
        if list.is_within(node) {
            continue;
        }
        if is_element && node.id() >= serves_another_until && setting::serves_another(list.tree, node) {
            serves_another_until = node.extent().end;
        }
        let Some(usage) = usage(list.tree, node) else { continue };
        if is_element {
            walk.skip_children();
        }
        let lead = here.as_ref().map_or(Lead::Script, |here| here.lead_of(node, list.items.len()));
        let mut piece = read(list.tree, node, usage, lead);
        found.has_steps |= piece.text.contains(char::is_numeric) && words_of(&piece.text).first() == Some(&Word::Step);
        if lead == Lead::Away || node.id() < serves_another_until && lead != Lead::Step {
            piece.sign = Sign::Unrelated;
        }
        if node.is_visible() {
            found.pieces.push(piece);
        }
    }
    // Among real links, one that has lost its address is dead.
    for siblings in found.pieces.chunk_by_mut(|one, other| one.slot.parent() == other.slot.parent()) {
        if siblings.iter().any(|piece| piece.lead != Lead::Script) {
            let is_dead = |it: &&mut Piece| {
                it.node.tag() == "a" && ["href", "onclick"].iter().all(|name| it.node.attr(name).is_none())
            };
            siblings.iter_mut().filter(is_dead).for_each(|piece| piece.usage = Use::Disabled);
        }
    }
    found
}

fn size(element: DomNode<'_>) -> usize {
    element.extent().end.index() - element.id().index()
}

fn is_control(tree: &Tree, element: DomNode<'_>) -> bool {
    // Without a pointer or a known listener, a link with no address may still have a script.
    element.tag() == "a" || tree.node_of(element).is_some_and(|node| node.is_interactive())
}

/// `None` for an element that is read by its parts, and for white space.
fn usage(tree: &Tree, node: DomNode<'_>) -> Option<Use> {
    if let Some(text) = node.text() {
        return (!text.trim().is_empty()).then_some(Use::Text);
    }
    if tree.node_of(node).is_some_and(|it| it.is_field()) {
        return Some(Use::Field);
    }
    let is_single = || {
        size(node) <= MAX_SIZE
            && !node.rendered().any(|inner| {
                inner.tag() != "a" && is_control(tree, inner) || inner.attr("href").is_some() && inner.tag() == "a"
            })
    };
    if is_control(tree, node) {
        let is_stated = node.tag() == "button" || node.attr("href").is_some();
        return (size(node) <= MAX_SIZE && is_stated || is_single()).then_some(Use::Pressable);
    }
    let is_marked = is_current(node) || is_disabled(node);
    (is_marked && is_single() && node.rendered().filter(|it| !is_blank(*it) && it.text().is_some()).nth(2).is_none())
        .then_some(Use::Text)
}

fn read<'a>(tree: &'a Tree, node: DomNode<'a>, usage: Use, lead: Lead) -> Piece<'a> {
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

fn is_current(element: DomNode<'_>) -> bool {
    element.attr("aria-current").is_some_and(|value| !matches!(value, "false" | "" | "step"))
        || ["aria-selected", "aria-pressed"].iter().any(|state| element.attr_is(state, "true"))
        || classes::ends_in(element, &CURRENT)
        || classes::has_word(element, &["current", "this"])
}

fn is_disabled(element: DomNode<'_>) -> bool {
    element.has(Fact::Disabled)
        || element.attr("disabled").is_some_and(|value| value != "false")
        || element.attr_is("aria-disabled", "true")
        || classes::ends_in(element, &DISABLED)
        || classes::classes(element).any(|class| matches!(class, "pointer-events-none" | "cursor-not-allowed"))
}

/// Whether a heading starts here.
pub(super) fn is_heading(tree: &Tree, element: DomNode<'_>) -> bool {
    tree.node_of(element).is_some_and(|node| node.role() == Role::Heading)
}
