//! The list whose pager is looked for.

use std::iter::successors;

use super::setting;
use crate::{DomNode, Extent, Role, Tree};

const RIGHT_TO_LEFT: [&str; 7] = ["ar", "he", "iw", "fa", "ur", "ps", "yi"];
/// How far above the list a carousel or calendar that it is part of is looked for.
const WIDGET_REACH: usize = 3;

pub(super) struct List<'a, 'i> {
    pub tree: &'a Tree,
    pub extent: Extent,
    pub items: &'i [Extent],
    /// The smallest element that holds all of it.
    pub holder: DomNode<'a>,
    /// The document, dialog or sidebar that it is in.
    pub scope: DomNode<'a>,
    /// It is the slides of a carousel or the weeks of a calendar.
    pub is_in_widget: bool,
    pub reads_leftwards: bool,
}

impl<'a, 'i> List<'a, 'i> {
    pub fn new(tree: &'a Tree, extent: Extent, items: &'i [Extent]) -> Option<Self> {
        let upwards =
            |from: DomNode<'a>| successors(Some(from), move |it| it.parent().filter(|it| it.frame() == from.frame()));
        let holder = upwards(tree.dom().get(extent.start)?).find(|it| it.extent().end >= extent.end)?;
        let is_apart = |outer: &DomNode| {
            tree.is_dialog(*outer) || tree.node_of(*outer).is_some_and(|it| it.role() == Role::Complementary)
        };
        let scope = upwards(holder).find(is_apart).or_else(|| upwards(holder).last())?;
        let mut near = upwards(holder).take(1 + WIDGET_REACH).take_while(|it| !matches!(it.tag(), "main" | "body"));
        let is_in_widget = near.any(setting::is_widget);
        let language = upwards(holder).find_map(|it| it.filled("lang")).and_then(|it| it.split(['-', '_']).next());
        let is_leftward = |letter| matches!(letter, '\u{590}'..='\u{6ff}');
        let reads_leftwards = language.is_some_and(|it| RIGHT_TO_LEFT.contains(&it))
            || language.is_none() && holder.document().title().contains(is_leftward);
        Some(Self { tree, extent, items, holder, scope, is_in_widget, reads_leftwards })
    }

    /// From the first item to the last.
    pub fn span(&self) -> Extent {
        let ends = self.items.first().zip(self.items.last());
        ends.map_or(self.extent.start..self.extent.start, |(first, last)| first.start..last.end)
    }

    /// How many items start at or before the node.
    pub fn items_before(&self, node: DomNode<'_>) -> usize {
        self.items.partition_point(|item| item.start <= node.id())
    }

    pub fn is_in_item(&self, node: DomNode<'_>) -> bool {
        let latest = self.items_before(node).checked_sub(1).and_then(|last| self.items.get(last));
        latest.is_some_and(|item| node.extent().end <= item.end)
    }

    /// Whether the element holds the list's start.
    pub fn is_within(&self, element: DomNode<'_>) -> bool {
        element.extent().contains(&self.span().start)
    }

    pub fn is_of_pictured_cards(&self) -> bool {
        let mut parts = self.tree.dom().nodes(self.items.first().cloned().unwrap_or_default());
        parts.next().is_some_and(|item| item.tag() != "tr") && parts.any(|part| part.tag() == "img")
    }

    /// The most that holds the node but not the list.
    pub fn branch_of<'n>(&self, node: DomNode<'n>) -> DomNode<'n> {
        node.ancestors().take_while(|outer| !self.is_within(*outer)).last().unwrap_or(node)
    }

    /// How many levels above the list's holder the node joins it.
    pub fn distance(&self, node: DomNode<'_>) -> usize {
        successors(Some(self.holder), |it| it.parent()).take_while(|outer| !outer.contains(node)).count()
    }
}
