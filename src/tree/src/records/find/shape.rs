//! A number that stands for a kind of list, on whichever of a site's pages it is.
//!
//! Its upper half is a hash of where the items are, and its lower half one of a class that they all have.

use std::iter::once;

use crate::DomNode;
use crate::records::marks::{class_marks, hash, kind_of, mix};

/// How many nodes of an item without a class are searched for one.
const REACH: usize = 24;

pub(super) fn shape_of(heads: &[DomNode<'_>]) -> u64 {
    let Some(&first) = heads.first() else { return 0 };
    let is_common = |mark: &u32| heads.iter().all(|head| marks(*head).any(|own| own == *mark));
    u64::from(place(first)) << 32 | u64::from(marks(first).find(is_common).unwrap_or(hash(first.tag())))
}

pub(super) fn is_in_place(head: DomNode<'_>, shape: u64) -> bool {
    u64::from(place(head)) == shape >> 32
}

pub(super) fn has_mark(head: DomNode<'_>, shape: u64) -> bool {
    marks(head).chain([hash(head.tag())]).any(|mark| mark == shape as u32)
}

/// Whether the shape's mark is a class, which says more than a tag.
pub(super) fn has_class(head: DomNode<'_>, shape: u64) -> bool {
    marks(head).any(|mark| mark == shape as u32)
}

fn place(head: DomNode<'_>) -> u32 {
    let parent = mix(hash(head.tag()), head.parent().map_or(0, kind_of));
    head.ancestors().skip(1).take(4).fold(parent, |place, outer| mix(place, hash(outer.tag())))
}

fn marks(head: DomNode<'_>) -> impl Iterator<Item = u32> {
    let nodes = once(head).chain(head.descendants().take(REACH));
    nodes.flat_map(move |node| {
        class_marks(node).take(4).map(move |class| mix(hash(head.tag()), mix(hash(node.tag()), class)))
    })
}
