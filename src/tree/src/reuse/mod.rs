//! Takes the unchanged parts of a page's tree from the tree of an earlier reading, so that only the rest is computed.
//!
//! What is computed for an element depends on all that it holds, on its parent, on what its ancestors hand down, and on
//! the few elements that it is [tied](Ties) to. Code that looks further must add a tie. The tests here compare such trees
//! with those built from nothing.

#[cfg(test)]
mod tests;
mod ties;

pub(crate) use ties::Ties;

use crate::{Dom, DomId, DomNode, Extent, Frame, Tree};

/// An earlier tree, and which of a newer DOM's nodes it has too.
pub(crate) struct Earlier<'a> {
    pub tree: &'a Tree,
    /// In order: each stretch of the new DOM that stands unchanged in the old one, and where it starts there.
    stretches: Vec<(Extent, DomId)>,
}

impl<'a> Earlier<'a> {
    pub fn beside(dom: &Dom, tree: &'a Tree) -> Self {
        let has_document = |(own, its): (&Frame, &Frame)| match (&own.content, &its.content) {
            (Ok(own), Ok(its)) => own.document_id() == its.document_id(),
            _ => false,
        };
        let lasting: Vec<_> = dom.frames().iter().zip(tree.dom().frames()).map(has_document).collect();
        let mut stretches: Vec<(Extent, DomId)> = Vec::new();
        for node in dom.nodes(dom.extent()).filter(|node| lasting.get(node.frame()) == Some(&true)) {
            let next = DomId(node.id().0 + 1);
            let goes_on = |(extent, start): &&mut (Extent, DomId)| {
                let old = tree.dom().get(node.id().moved(extent.start, *start));
                extent.end == node.id() && old.is_some_and(|old| node.is_alike(old))
            };
            if let Some((extent, _)) = stretches.last_mut().filter(goes_on) {
                extent.end = next;
            } else if let Some(old) = tree.dom().element(node.element()).filter(|old| node.is_alike(*old)) {
                stretches.push((node.id()..next, old.id()));
            }
        }
        Self { tree, stretches }
    }

    /// The element in the earlier tree, if nothing that it depends on has changed but what its ancestors hand down.
    pub fn counterpart(&self, element: DomNode<'_>, ties: &Ties) -> Option<DomNode<'a>> {
        let after = self.stretches.partition_point(|(extent, _)| extent.start <= element.id());
        let (stretch, start) = self.stretches.get(after.checked_sub(1)?)?;
        let Extent { start: own, end } = element.extent();
        let old = self.tree.dom().get(own.moved(stretch.start, *start)).filter(|_| end <= stretch.end)?;
        let is_free = !ties.holds(element) && !self.tree.meanings.ties.holds(old);
        (is_free && old.extent().end == end.moved(own, old.id()) && element.parent()?.is_alike(old.parent()?))
            .then_some(old)
    }
}
