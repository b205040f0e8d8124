//! One element of a page that has just been read.

use std::rc::Rc;

use domshell_browser::{FrameId, LOST_TAB, Page, TOP_FRAME, WindowId};
use domshell_session::reach::Tab;
use domshell_session::{Caller, Dir};
use domshell_tree::{DomNode, ElementRef, Extent, Node, NodeId, Section};
use either::Either;

use super::Refs;

#[derive(Clone)]
pub struct Target {
    pub tab: Tab,
    pub page: Rc<Page>,
    pub(super) refs: Rc<Refs>,
    /// Set when the tab was reached through `~/windows`.
    pub(super) window: Option<WindowId>,
    node: NodeId,
    /// An element with no node of its own, such as a wrapper or a hidden field that `css=` named.
    unlisted: Option<ElementRef>,
}

impl Target {
    pub fn root(tab: &Tab, page: Rc<Page>, refs: &Rc<Refs>) -> Self {
        Self { tab: tab.clone(), page, refs: refs.clone(), window: None, node: NodeId::default(), unlisted: None }
    }

    pub(super) fn through(self, window: Option<WindowId>) -> Self {
        Self { window, ..self }
    }

    /// Another node of the same page.
    pub fn at(&self, node: Node<'_>) -> Self {
        Self { node: node.id(), unlisted: None, ..self.clone() }
    }

    /// The same element in a newer reading, unless its frame has changed.
    pub fn in_reading(&self, page: &Self) -> Option<Self> {
        Some(page.at_element(self.element())).filter(|same| same.frame() == self.frame())
    }

    /// Another element of the same page, which need not have a node.
    pub fn at_element(&self, element: ElementRef) -> Self {
        let tree = &self.page.tree;
        match tree.dom().element(element).and_then(|dom| tree.node_of(dom)) {
            Some(node) => self.at(node),
            None => Self { unlisted: Some(element), ..self.at(tree.locate(element).unwrap_or(tree.root())) },
        }
    }

    /// An element that a frame's probe has named. `None` if that frame is not among this reading's.
    pub fn in_frame(&self, frame: FrameId, id: u32) -> Option<Self> {
        let frame = self.page.frames.iter().position(|known| *known == Some(frame))?;
        Some(self.at_element(ElementRef { frame, id }))
    }

    /// The element's node or, if it [has none](Self::has_node), the nearest one around it.
    pub fn node(&self) -> Node<'_> {
        self.page.tree.get(self.node).unwrap_or(self.page.tree.root())
    }

    /// The element's node, and never one around it.
    pub fn own_node(&self) -> Option<Node<'_>> {
        self.has_node().then(|| self.node())
    }

    pub fn has_node(&self) -> bool {
        self.unlisted.is_none()
    }

    pub fn is_root(&self) -> bool {
        self.has_node() && self.node == NodeId::default()
    }

    /// The path of the file that the page was made from, if it is in no tab.
    pub fn file(&self) -> Option<&str> {
        (self.tab.id == LOST_TAB).then(|| self.page.tree.url())
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.page, &other.page) && (self.node, self.unlisted) == (other.node, other.unlisted)
    }

    /// For the probe: `element().id` within [`Self::frame`].
    pub fn element(&self) -> ElementRef {
        self.unlisted.unwrap_or_else(|| self.node().element())
    }

    pub fn frame(&self) -> FrameId {
        self.page.frames.get(self.element().frame).copied().flatten().unwrap_or(TOP_FRAME)
    }

    /// `None` for what the capture leaves out, such as `meta` and `script`.
    pub fn dom(&self) -> Option<DomNode<'_>> {
        self.unlisted.map_or_else(|| self.node().dom(), |element| self.page.tree.dom().element(element))
    }

    /// What a heading opens onto.
    pub fn section(&self) -> Option<Section<'_>> {
        self.own_node()?.section()
    }

    /// All that lies in this directory: a heading's reaches to the end of its section.
    pub fn extent(&self) -> Extent {
        let own =
            if self.has_node() { self.node().extent() } else { self.dom().map(DomNode::extent).unwrap_or_default() };
        own.start..self.section().map_or(own.end, |section| section.extent().end.max(own.end))
    }

    /// What `ls` shows.
    pub fn entries(&self) -> impl Iterator<Item = Node<'_>> {
        let extent = self.extent();
        self.node().entries().filter(move |entry| self.has_node() || extent.contains(&entry.extent().start))
    }

    /// Every listed node in this directory at any depth, in reading order.
    pub fn descendants(&self) -> impl Iterator<Item = Node<'_>> {
        let (below, extent) = (self.node().descendants(), self.extent());
        match self.unlisted {
            Some(_) => Either::Left(below.filter(move |node| extent.contains(&node.extent().start))),
            None => Either::Right(below.chain(self.section().into_iter().flat_map(Section::descendants))),
        }
    }

    /// Writes the paths of this page's nodes so that they lead back to them from the current directory.
    pub fn paths(&self, caller: &Caller) -> impl Fn(Node<'_>) -> String + use<> {
        let (base, prefix) = match caller.position().cwd {
            Dir::Page { tab, inside, .. } if tab == self.tab.id => {
                let cwd = inside.map_or(Some(NodeId::default()), |spot| {
                    self.recognize(spot.identity).filter(Self::has_node).map(|found| found.node)
                });
                (cwd, String::new())
            }
            _ if self.file().is_some() => (None, self.page.tree.url().to_owned()),
            _ => (None, Dir::Page { tab: self.tab.id, window: None, inside: None }.to_string()),
        };
        move |node| match base.and_then(|base| node.path_from(node.tree().get(base)?)) {
            Some(path) if !path.is_empty() => path,
            _ => format!("{prefix}{}", node.path()),
        }
    }

    /// For messages: the node's name, or for an element with none its tag and id.
    pub fn name(&self) -> String {
        match self.node() {
            _ if self.is_root() => self.file().unwrap_or("the page").into(),
            node if self.has_node() && node.is_listed() => node.name().into(),
            _ => self.tag(),
        }
    }

    /// Such as `<div#veil>`.
    pub fn tag(&self) -> String {
        let Some(dom) = self.dom() else { return "the element".into() };
        let id = dom.attr("id").map(|id| format!("#{}", domshell_filters::wording::clipped(id, 40)));
        format!("<{}{}>", dom.tag(), id.unwrap_or_default())
    }
}
