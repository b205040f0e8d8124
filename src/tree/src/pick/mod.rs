//! Which elements some visible words mean, as a person would choose.

mod columns;
mod confirm;
mod figures;
mod naming;
mod phrase;
mod places;
mod readings;
mod scope;
#[cfg(test)]
mod tests;
mod text;

pub use columns::Cell;
pub use confirm::{confirming, declines};
pub use figures::is_figure;
pub use naming::{pressed, stands_for, words_for};
pub use phrase::{Fit, Phrase};
pub use places::{area_under, leads_its_row, places_around, row_places, spellings};
pub use scope::{anchors, by_card, card_around, narrowed};
pub use text::showing;

use crate::sight::icons::has_words;
use crate::{DomNode, Extent, Node, Role, SharedSort, Tree};

/// What is to be done with the element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Use {
    /// Reading it, or pointing at it.
    #[default]
    Look,
    Click,
    Text,
    Choice,
    Tick,
    File,
    /// Reading a field's value.
    Value,
}

impl Use {
    /// How well a control serves: 0 is best, and `None` is not at all.
    pub fn rank(self, node: Node<'_>) -> Option<u8> {
        let states = node.states();
        let lists = node.is_drop_down() || matches!(node.role(), Role::Combobox | Role::Listbox | Role::RadioGroup);
        let takes_text = states.editable || matches!(node.role(), Role::Slider | Role::SpinButton | Role::Textbox);
        let presses = node.role() == Role::Button || states.clickable;
        let may_list = || {
            node.role() == Role::Button || presses && (readings::may_open_list(node) || readings::is_plain_box(node))
        };
        let (is_best, serves) = match self {
            Self::Look => (node.is_control(), false),
            Self::Click => (node.is_control() && !states.editable, states.editable),
            Self::Text => (takes_text, lists || node.role() == Role::Group),
            Self::Choice => {
                (lists || node.attr(".list").is_some(), takes_text || may_list() || node.role() == Role::Group)
            }
            Self::Tick => (states.checked.or(states.pressed).is_some(), node.is_control() && node.tick().is_some()),
            Self::File => (node.attr("type") == Some("file"), presses),
            Self::Value => (node.is_field() || node.value().is_some(), may_list() || node.role() == Role::Group),
        };
        (is_best || serves).then_some(u8::from(!is_best))
    }
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    /// The control, or the part of a larger one that shows the words.
    pub element: DomNode<'a>,
    pub fit: Fit,
    /// As in [`Use::rank`]. Plain text comes after every control.
    rank: u8,
    lacks_signs: bool,
}

const TEXT_RANK: u8 = 2;

impl<'a> Match<'a> {
    /// For an element that was named in another way.
    pub fn named(element: DomNode<'a>) -> Self {
        Self { element, fit: Fit::Whole, rank: 0, lacks_signs: false }
    }
}

/// All that the words could mean in `extent`, in no order.
pub fn candidates<'a>(tree: &'a Tree, extent: Extent, phrase: &Phrase, purpose: Use) -> Vec<Match<'a>> {
    let nodes = tree.root().subtree().skip(1).filter(|node| extent.contains(&node.extent().start));
    let matched = |node: Node<'a>| {
        let is_titled =
            purpose == Use::Look && !node.label_is_content() && node.role() != Role::Text && !node.label().is_empty();
        let rank = purpose.rank(node).or(is_titled.then_some(TEXT_RANK))?;
        let (fit, element) = readings::fit_of(node, phrase, purpose)?;
        // `select Account x` must not press "Delete account".
        let is_stretch =
            rank > 0 && fit >= Fit::Part && (purpose == Use::Text || purpose != Use::Look && !node.is_field());
        (!is_stretch).then_some(Match {
            element,
            fit,
            rank,
            lacks_signs: phrase.has_signs_beyond(|| node.label().to_owned()),
        })
    };
    let mut found: Vec<_> = nodes.filter_map(matched).collect();
    let serves = |shown: &Match| {
        let node = tree.node_around(shown.element);
        let is_own = successors_of(node).any(|outer| found.iter().any(|it| Some(it.element) == outer.dom()));
        match purpose {
            Use::Look => !is_own && !is_label_of_match(tree, shown.element, &found),
            // A page may listen further up, with no sign of it here. A heading only names what a click was meant for.
            Use::Click => shown.fit < Fit::Part && !is_own && !successors_of(node).any(|it| it.role() == Role::Heading),
            // A field that is hidden behind its drawing is reached through its label.
            _ => {
                std::iter::once(shown.element)
                    .chain(shown.element.ancestors().take(2))
                    .any(|it| it.attr(".control").is_some())
                    && found.is_empty()
            }
        }
    };
    if purpose == Use::Look
        || !found.iter().any(|it| it.fit == Fit::Whole && !tree.is_covered(it.element))
        || found.len() > 1
        || purpose == Use::Choice
    {
        let all = showing(tree, extent, phrase);
        let groups = all
            .iter()
            .filter(|it| purpose == Use::Choice && it.fit == Fit::Whole && !tree.node_around(it.element).is_control())
            .filter_map(|it| choices_after(tree, it.element));
        let groups: Vec<_> = groups.map(Match::named).collect();
        let shown: Vec<_> = all.into_iter().filter(serves).chain(groups).collect();
        found.extend(shown);
    }
    found
}

/// The boxes, radio buttons or toggles that follow a caption.
fn choices_after<'a>(tree: &'a Tree, caption: DomNode<'a>) -> Option<DomNode<'a>> {
    let next = |own: DomNode<'a>| {
        std::iter::successors(own.next(), |it| it.next()).find(|it| it.text().is_none() && it.is_rendered())
    };
    let group = next(caption).or_else(|| next(caption.parent()?))?;
    let controls: Vec<_> =
        group.descendants().filter_map(|it| tree.node_of(it)).filter(|it| it.is_control()).take(3).collect();
    (controls.len() > 1 && controls.iter().all(|it| it.tick().is_some())).then_some(group)
}

fn successors_of(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), |it| it.container())
}

/// Whether the words only name a field or region that has been found by them.
fn is_label_of_match(tree: &Tree, shown: DomNode<'_>, found: &[Match<'_>]) -> bool {
    let is_label = shown.descendants().take(4).filter_map(|it| tree.node_of(it)).any(Node::repeats_label);
    is_label && !found.is_empty() && tree.node_around(shown).role() != Role::Heading
}

/// Those that a person would hesitate between, in reading order. One means no hesitation.
pub fn best<'a>(tree: &'a Tree, mut found: Vec<Match<'a>>, purpose: Use) -> Vec<Match<'a>> {
    let order = |it: &Match| {
        let node = tree.node_around(it.element);
        let is_idle = purpose != Use::Look && node.states().disabled || leads_here(node);
        ((tree.is_covered(it.element), is_last_resort(node, it, purpose)), it.fit, it.lacks_signs, it.rank, is_idle)
    };
    let Some(first) = found.iter().map(order).min() else { return found };
    // Words that have to be looked for do not beat a button that shows them among others.
    let is_unseen =
        purpose == Use::Click && found.iter().any(|it| order(it) == first && !has_words(tree.node_around(it.element)));
    let is_rival = |it: &Match| {
        let node = tree.node_around(it.element);
        first.1 < Fit::Part
            && it.fit == Fit::Part
            && order(it).0 == first.0
            && node.role() == Role::Button
            && has_words(node)
    };
    found.retain(|it| order(it) == first || is_unseen && first.1 != Fit::Whole && is_rival(it));
    found.shared_sort_by_key(|it| it.element.id());
    found.dedup_by_key(|it| it.element.id());
    let inner_ones = found
        .iter()
        .enumerate()
        .filter(|(at, it)| found.get(at + 1).is_none_or(|next| !it.element.contains(next.element)));
    let mut found: Vec<_> = inner_ones.map(|(_, it)| *it).collect();
    let address = |it: &Match| {
        let link = it
            .element
            .attr("href")
            .filter(|link| link.len() > 1 && !link.starts_with("javascript:") && !link.starts_with('#'));
        link.filter(|_| it.element.attr("onclick").is_none()).and(it.element.url("href"))
    };
    // Links to one address do the same.
    if let Some(first) = found.first().and_then(address).filter(|_| purpose == Use::Click)
        && found.iter().all(|it| address(it).as_ref() == Some(&first))
    {
        found.truncate(1);
    }
    found
}

/// What counts only if nothing else fits at all, however well its own words do.
fn is_last_resort(node: Node<'_>, found: &Match<'_>, purpose: Use) -> bool {
    let is_in_closed_list = node.tag() == "option" && node.ancestors().any(|list| list.role() == Role::Combobox);
    is_in_closed_list
        || match purpose {
            // Whoever reads asks for the words themselves.
            Use::Look => false,
            Use::Tick => found.rank > 0,
            Use::Choice => found.rank > 0 && node.role() != Role::Button && !node.states().clickable,
            _ => found.rank == TEXT_RANK,
        }
}

/// Whether it is a menu's link to the page that is shown.
fn leads_here(node: Node<'_>) -> bool {
    let path = |address: &str| address.split('?').next().map(str::to_owned);
    node.url("href")
        .zip(node.dom())
        .is_some_and(|(link, it)| !link.contains('#') && path(&link) == path(it.document().url()))
        && node.ancestors().any(|outer| matches!(outer.role(), Role::Navigation | Role::Banner))
}
