//! The controls and texts around a list's items, in reading order.

use super::address::{Address, Lead};
use super::list::List;
use super::piece::{self, MAX_SIZE, Piece, Use, is_current, is_disabled, size};
use super::sign::Sign;
use super::{setting, tally};
use crate::{DomId, DomNode, Step, Tree};

pub(super) struct Surroundings<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// The page looks like one step of a longer form.
    pub has_steps: bool,
}

pub(super) fn of<'a>(list: &List<'a, '_>) -> Surroundings<'a> {
    let address = list.holder.document().url();
    let mut found = Surroundings { pieces: Vec::new(), has_steps: setting::is_address_of_step(address) };
    let here = Address::parse(address);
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
        found.has_steps |= is_element && setting::tells_of_steps(node, list);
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
        let mut piece = piece::read(list.tree, node, usage, lead);
        found.has_steps |= tally::names_step(&piece.text);
        if lead == Lead::Away || node.id() < serves_another_until && lead != Lead::Step {
            piece.sign = Sign::Unrelated;
        }
        if node.is_visible() {
            found.pieces.push(piece);
        }
    }
    disable_dead_links(&mut found.pieces);
    found
}

/// Among real links, one that has lost its address is dead.
fn disable_dead_links(pieces: &mut [Piece]) {
    let is_dead = |it: &&mut Piece| it.node.tag() == "a" && it.node.attr("href").or(it.node.attr("onclick")).is_none();
    for siblings in pieces.chunk_by_mut(|one, other| one.slot.parent() == other.slot.parent()) {
        if siblings.iter().any(|piece| piece.lead != Lead::Script) {
            siblings.iter_mut().filter(is_dead).for_each(|piece| piece.usage = Use::Disabled);
        }
    }
}

fn is_control(tree: &Tree, element: DomNode<'_>) -> bool {
    // Without a pointer or a known listener, a link with no address may still have a script.
    let is_link = element.tag() == "a" && (element.attr("class").is_some() || size(element) > 1);
    is_link || tree.node_of(element).is_some_and(|node| node.is_interactive())
}

/// `None` for an element that is read by its parts, and for white space.
fn usage(tree: &Tree, node: DomNode<'_>) -> Option<Use> {
    if let Some(text) = node.text() {
        return (!text.trim().is_empty()).then_some(Use::Text);
    }
    if tree.node_of(node).is_some_and(|it| it.is_field()) {
        return Some(Use::Field);
    }
    if size(node) > MAX_SIZE {
        return None;
    }
    let acts_alone = |it: DomNode| if it.tag() == "a" { it.attr("href").is_some() } else { is_control(tree, it) };
    let is_single = || !node.rendered().any(acts_alone);
    if is_control(tree, node) {
        return (node.tag() == "button" || node.attr("href").is_some() || is_single()).then_some(Use::Pressable);
    }
    // Such as a page's number with "(current)" beside it.
    let is_brief = || node.rendered().filter_map(DomNode::text).filter(|it| !it.trim().is_empty()).nth(2).is_none();
    (is_brief() && (is_current(node) || is_disabled(node)) && is_single()).then_some(Use::Text)
}
