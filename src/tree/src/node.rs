//! One entry of the tree.
//!
//! Nodes nest in two ways. The filesystem ([`Node::parent`], [`Node::children`], [`Node::descendants`]) has only
//! nodes with names, and lists what a cell holds in the cell's row. [`Node::contents`] is the accessibility tree's
//! own nesting, with every cell and every run of text.

use std::iter::successors;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::span::Span;
use crate::{DomId, DomNode, ElementRef, Extent, Looks, Role, Section, States, Tree, naming};

/// A node's place in reading order. It means something only in the tree that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Directory,
    Interactive,
    Static,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Directory => "directory",
            Self::Interactive => "interactive",
            Self::Static => "static",
        }
    }
}

/// What separates a node from the content before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Line,
}

/// The building that computed a node. An element's nodes of one origin are alike in every tree, to any depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin(u32);

impl Origin {
    pub fn next() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(1);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a node and those around it mean for its contents.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Within {
    /// Something already takes the click.
    pub control: bool,
    /// Something takes clicks without a role, such as a row.
    pub clickable: bool,
    /// Its runs of text are not listed.
    pub prose: bool,
}

impl Within {
    pub fn below(self, NodeData { role, states, looks, .. }: &NodeData) -> Self {
        Self {
            control: self.control || role.is_interactive(),
            clickable: if states.clickable { looks.widget.is_none() } else { self.clickable },
            prose: role.is_prose() || role.is_interactive() || states.clickable || states.editable,
        }
    }
}

#[derive(Debug)]
pub(crate) struct NodeData {
    pub origin: Origin,
    pub role: Role,
    pub name: Span,
    /// The name without the number of a repeat.
    pub stem: Span,
    pub within: Within,
    pub label: Span,
    pub description: Span,
    pub value: Option<Span>,
    pub states: States,
    pub looks: Looks,
    /// It lies in a clickable row, and seems to do something else than the row.
    pub is_inner_action: bool,
    /// For a run of text with an icon's ligature or struck words in it.
    pub as_seen: Option<Span>,
    /// A run with words that are struck, parted by spacing alone or `aria-hidden`, none of which a label tells.
    pub reads_otherwise: bool,
    pub gap: Gap,
    pub label_is_content: bool,
    pub repeats_label: bool,
    pub extent: Extent,
    /// The node whose contents this one is among.
    pub container: Option<NodeId>,
    /// Just past the last node within this one.
    pub end: NodeId,
}

impl NodeData {
    pub fn new(role: Role, extent: Extent) -> Self {
        Self {
            origin: Origin::default(),
            role,
            name: Span::default(),
            stem: Span::default(),
            within: Within::default(),
            label: Span::default(),
            description: Span::default(),
            value: None,
            states: States::default(),
            looks: Looks::default(),
            is_inner_action: false,
            as_seen: None,
            reads_otherwise: false,
            gap: Gap::Line,
            label_is_content: false,
            repeats_label: false,
            extent,
            container: None,
            end: NodeId::default(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) id: NodeId,
    pub(crate) data: &'a NodeData,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} {:?})", self.path(), self.role(), self.label())
    }
}

impl<'a> Node<'a> {
    pub fn id(self) -> NodeId {
        self.id
    }

    pub fn tree(self) -> &'a Tree {
        self.tree
    }

    /// The file name, unique in its directory. Empty for the root and for what is not listed.
    pub fn name(self) -> &'a str {
        self.data.name.of(&self.tree.names)
    }

    /// Whether the node is in the filesystem. Runs of text in a paragraph, and cells that only wrap, are not.
    pub fn is_listed(self) -> bool {
        !self.data.name.is_empty()
    }

    pub fn role(self) -> Role {
        self.data.role
    }

    /// The accessible name; for a run of text the text, and for the root the page's title.
    pub fn label(self) -> &'a str {
        self.data.label.of(&self.tree.strings)
    }

    /// Whether the label is made of the node's own contents, so that showing both would say it twice.
    pub fn label_is_content(self) -> bool {
        self.data.label_is_content
    }

    /// Whether this is text that also serves as another node's label, as in a `label`, legend or caption.
    pub fn repeats_label(self) -> bool {
        self.data.repeats_label
    }

    pub fn description(self) -> &'a str {
        self.data.description.of(&self.tree.strings)
    }

    /// What a field holds, or the labels of a select's chosen options. A password reads as a row of dots.
    pub fn value(self) -> Option<&'a str> {
        self.data.value.map(|value| value.of(&self.tree.strings))
    }

    /// With those that [`Self::looks`] adds.
    pub fn states(self) -> States {
        self.data.looks.added_to(self.data.states)
    }

    /// A heading's level.
    pub fn level(self) -> Option<u8> {
        self.dom().filter(|_| self.role() == Role::Heading).map(crate::aria::Semantics::heading_level)
    }

    pub fn gap(self) -> Gap {
        self.data.gap
    }

    pub fn is_interactive(self) -> bool {
        self.role().is_interactive() || self.states().clickable || self.states().editable
    }

    pub fn kind(self) -> Kind {
        if self.is_interactive() {
            Kind::Interactive
        } else if self.role().is_directory() || !self.role().is_cell() && self.children().next().is_some() {
            Kind::Directory
        } else {
            Kind::Static
        }
    }

    /// The node's element, or the first piece of a run of text. `None` only for the root of an empty document.
    pub fn dom(self) -> Option<DomNode<'a>> {
        self.tree.dom().get(self.data.extent.start)
    }

    /// The part of the flat DOM that the node stands for. A heading's leaves out its [`Self::section`].
    pub fn extent(self) -> Extent {
        self.data.extent.clone()
    }

    /// The element for the probe to act on; for a run of text, the one that holds all of it.
    pub fn element(self) -> ElementRef {
        let last = DomId(self.data.extent.end.0.saturating_sub(1));
        let holder = successors(self.dom(), |node| node.parent()).find(|node| node.extent().contains(&last));
        holder.map_or(ElementRef { frame: 0, id: 0 }, DomNode::element)
    }

    /// Empty for a run of text.
    pub fn tag(self) -> &'a str {
        self.dom().map_or("", DomNode::tag)
    }

    pub fn attr(self, name: &str) -> Option<&'a str> {
        self.dom()?.attr(name)
    }

    /// An attribute such as `href` or `src`, made absolute.
    pub fn url(self, attribute: &str) -> Option<String> {
        self.dom()?.url(attribute)
    }

    /// Why this frame could not be read.
    pub fn frame_error(self) -> Option<&'a str> {
        self.dom()?.frame_error()
    }

    /// From the page root, as in `/main/paragraph_2`. A node that is not listed has its directory's path.
    pub fn path(self) -> String {
        format!("/{}", self.path_from(self.tree.root()).unwrap_or_default())
    }

    /// The path down from `directory`, if the node is at or below it.
    pub fn path_from(self, directory: Node<'_>) -> Option<String> {
        let way = successors(Some(self), |node| node.parent()).take_while(|node| node.id > directory.id);
        let mut names: Vec<_> = way.map(Self::name).filter(|name| !name.is_empty()).collect();
        names.reverse();
        directory.contains(self).then(|| names.join("/"))
    }

    /// Whether `other` is this node or lies within it.
    pub fn contains(self, other: Node<'_>) -> bool {
        (self.id..self.data.end).contains(&other.id)
    }

    /// The directory that lists the node.
    pub fn parent(self) -> Option<Self> {
        successors(self.container(), |node| node.container()).find(|node| !node.role().is_cell())
    }

    /// From the parent up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.tree.listed(self.inside())
    }

    /// Every listed node below this one, in reading order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.tree.range(self.inside()).filter(|node| node.is_listed())
    }

    /// What `ls` shows: the children, and after them a heading's section.
    pub fn entries(self) -> impl Iterator<Item = Self> {
        self.children().chain(self.section().into_iter().flat_map(Section::children))
    }

    /// The entry of this name, in any letter case.
    pub fn child(self, name: &str) -> Option<Self> {
        self.entries().find(|entry| entry.is_named(name))
    }

    /// Whether this is the node's name, in any letter case.
    pub fn is_named(self, name: &str) -> bool {
        self.is_listed() && naming::same_name(self.name(), name)
    }

    /// The nodes directly within this one in reading order, runs of text and cells included.
    pub fn contents(self) -> impl Iterator<Item = Self> {
        self.tree.siblings(self.inside())
    }

    /// The node whose [`Self::contents`] this one is among.
    pub fn container(self) -> Option<Self> {
        self.tree.get(self.data.container?)
    }

    /// This node and every node within it, listed or not.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        self.tree.range(self.id..self.data.end)
    }

    /// What a heading opens onto.
    pub fn section(self) -> Option<Section<'a>> {
        Section::of(self)
    }

    fn inside(self) -> std::ops::Range<NodeId> {
        NodeId(self.id.0 + 1)..self.data.end
    }
}
