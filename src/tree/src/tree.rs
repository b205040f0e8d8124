use std::iter::successors;
use std::ops::Range;

use crate::aria::Meanings;
use crate::node::NodeData;
use crate::{Capture, Dom, DomId, DomNode, ElementRef, Extent, Frame, Node, NodeId, build, naming};

const SPARE_BYTES: usize = 1 << 14;

/// A page's named accessibility tree, with the flat DOM that it was computed from.
#[derive(Debug)]
pub struct Tree {
    pub(crate) dom: Dom,
    pub(crate) root: NodeData,
    /// Every node but the root, in reading order.
    pub(crate) nodes: Vec<NodeData>,
    /// For each DOM node, the nearest node at or around it.
    pub(crate) enclosing: Vec<NodeId>,
    pub(crate) strings: String,
    pub(crate) names: String,
    /// How long those two were when they last held nothing but this page's.
    pub(crate) live_bytes: usize,
    pub(crate) meanings: Meanings,
    /// The elements that the probe found in front of their page.
    pub(crate) sheets: Vec<DomId>,
    pub(crate) has_dialogs: bool,
}

impl Tree {
    /// Builds the tree of a page from its frames, the top one first.
    pub fn build(frames: Vec<Frame>) -> Self {
        Self::build_after(frames, None)
    }

    /// The same tree, at less cost where much of the page is as it was in `earlier`.
    pub fn build_after(frames: Vec<Frame>, earlier: Option<&Self>) -> Self {
        // Each tree takes over all the strings of the last, also those that no node uses any more.
        let earlier = earlier.filter(|it| it.has_document(&frames) && it.bytes() <= it.live_bytes * 2 + SPARE_BYTES);
        let mut tree = build::build(Dom::join(frames), earlier);
        naming::name_nodes(&mut tree);
        if earlier.is_none() {
            tree.live_bytes = tree.bytes();
        }
        tree
    }

    fn has_document(&self, frames: &[Frame]) -> bool {
        let top = |frames: &[Frame]| Some(frames.first()?.content.as_ref().ok()?.document_id().to_owned());
        top(self.dom.frames()) == top(frames)
    }

    fn bytes(&self) -> usize {
        self.strings.len() + self.names.len()
    }

    pub fn dom(&self) -> &Dom {
        &self.dom
    }

    pub fn url(&self) -> &str {
        self.dom.frames().first().and_then(|top| top.content.as_deref().ok()).map_or("", Capture::url)
    }

    pub fn title(&self) -> &str {
        self.root().label()
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, id: NodeId(0), data: &self.root }
    }

    pub fn get(&self, id: NodeId) -> Option<Node<'_>> {
        match id.index().checked_sub(1) {
            Some(index) => self.nodes.get(index).map(|data| Node { tree: self, id, data }),
            None => Some(self.root()),
        }
    }

    /// The node that stands for exactly this element, if it has one.
    pub fn node_of(&self, element: DomNode<'_>) -> Option<Node<'_>> {
        self.get(*self.enclosing.get(element.id().index())?).filter(|node| node.data.extent.start == element.id())
    }

    /// The nearest listed node at or around a piece of the DOM; the root if there is no other.
    pub fn node_around(&self, piece: DomNode<'_>) -> Node<'_> {
        let nearest = self.enclosing.get(piece.id().index()).and_then(|&id| self.get(id));
        successors(nearest, |node| node.container()).find(|node| node.is_listed()).unwrap_or(self.root())
    }

    /// The element's node, or the nearest one around it if the element is hidden or only wraps.
    pub fn locate(&self, element: ElementRef) -> Option<Node<'_>> {
        self.dom.element(element).map(|element| self.node_around(element))
    }

    /// The outermost nodes that start in `extent`, in reading order.
    pub fn nodes_in(&self, extent: Extent) -> Vec<Node<'_>> {
        let is_outermost = |node: &Node| {
            node.container().is_some_and(|outer| outer.container().is_none() || !extent.contains(&outer.extent().start))
        };
        let mut found: Vec<_> =
            self.dom.nodes(extent.clone()).filter_map(|it| self.node_of(it)).filter(is_outermost).collect();
        found.sort_by_key(|node| node.id());
        found
    }

    pub(crate) fn range(&self, ids: Range<NodeId>) -> impl DoubleEndedIterator<Item = Node<'_>> {
        (ids.start.0..ids.end.0).filter_map(|index| self.get(NodeId(index)))
    }

    pub(crate) fn data_mut(&mut self, id: NodeId) -> Option<&mut NodeData> {
        self.nodes.get_mut(id.index().checked_sub(1)?)
    }

    /// The nodes in reading order, without the contents of those that it is not to `enter`.
    pub(crate) fn walk(&self, enter: impl Fn(Node<'_>) -> bool) -> impl Iterator<Item = Node<'_>> {
        let next = move |node: &Node| if enter(*node) { NodeId(node.id.0 + 1) } else { node.data.end };
        successors(Some(self.root()), move |node| self.get(next(node)))
    }

    /// The outermost nodes of a range.
    pub(crate) fn siblings(&self, ids: Range<NodeId>) -> impl Iterator<Item = Node<'_>> {
        self.hop(ids, |node| node.data.end)
    }

    /// The outermost listed nodes of a range, each cell followed by what it holds.
    pub(crate) fn listed(&self, ids: Range<NodeId>) -> impl Iterator<Item = Node<'_>> {
        self.hop(ids, |node| if node.role().is_cell() { NodeId(node.id.0 + 1) } else { node.data.end })
            .filter(|node| node.is_listed())
    }

    fn hop(&self, ids: Range<NodeId>, next: fn(Node<'_>) -> NodeId) -> impl Iterator<Item = Node<'_>> {
        let within = move |id| if id < ids.end { self.get(id) } else { None };
        successors(within(ids.start), move |&node| within(next(node)))
    }
}
