//! Knowing an element again in a newer reading of its page.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use domshell_session::Identity;
use domshell_tree::{DomNode, ElementRef, Node, Role, first_words, first_words_around, question_around};

use super::Target;

impl Target {
    pub fn identity(&self) -> Identity {
        let (element, node) = (self.element(), self.node());
        let document = document_of(self, element.frame).unwrap_or_default();
        if !self.has_node() {
            return Identity { document, element: element.id, meaning: 0, context: context_of(self.dom()) };
        }
        Identity {
            document,
            element: element.id,
            meaning: meaning_of(node),
            context: question_of(node).unwrap_or_else(|| context_of(node.dom())),
        }
    }

    /// The element in this reading of its page, whatever it stands for now.
    pub(super) fn element_of(&self, identity: Identity) -> Option<Self> {
        let element = ElementRef { frame: self.frame_of(identity)?, id: identity.element };
        let tree = &self.page.tree;
        let holder = tree.dom().element(element)?;
        // A run of text has no element of its own, and shares its holder's.
        let is_run = |node: &Node| {
            node.role() == Role::Text && meaning_of(*node) == identity.meaning && node.element() == element
        };
        let own = self.at_element(element);
        if own.identity().meaning == identity.meaning {
            return Some(own);
        }
        Some(tree.node_around(holder).subtree().find(is_run).map_or(own, |run| self.at(run)))
    }

    /// The element in this reading of its page, if it still stands for the same thing.
    pub fn recognize(&self, identity: Identity) -> Option<Self> {
        self.element_of(identity).filter(|found| found.fits(identity))
    }

    /// The only element that stands for the same thing, on a page that has drawn itself anew.
    pub(super) fn recognize_redrawn(&self, identity: Identity) -> Option<Self> {
        let alike: Vec<_> = self.descendants().filter(|node| meaning_of(*node) == identity.meaning).collect();
        let mut placed = alike.iter().filter(|node| self.at(**node).identity().context == identity.context);
        let only = placed.next().filter(|_| placed.next().is_none()).or(alike.first().filter(|_| alike.len() == 1));
        only.map(|node| self.at(*node)).filter(|found| found.fits(identity))
    }

    /// Whether it stands for the same thing, be it the same element or not.
    pub fn fits(&self, identity: Identity) -> bool {
        let (now, node) = (self.identity(), self.node());
        let is_row = |node: Node| matches!(node.role(), Role::Row | Role::ListItem | Role::Article);
        let is_twin = |other: Node| other != node && other.role() == node.role() && other.label() == node.label();
        let needs_context = || {
            question_of(node).is_some() || node.ancestors().any(is_row) || node.tree().root().descendants().any(is_twin)
        };
        now.meaning == identity.meaning && (now.context == identity.context || !needs_context())
    }

    /// Whether the element's document is still one of this page's.
    pub fn has_document_of(&self, identity: Identity) -> bool {
        self.frame_of(identity).is_some()
    }

    fn frame_of(&self, identity: Identity) -> Option<usize> {
        (0..self.page.frames.len()).find(|frame| document_of(self, *frame) == Some(identity.document))
    }
}

pub(super) fn digest(value: impl Hash) -> u32 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value) as u32
}

pub(super) fn document_of(target: &Target, frame: usize) -> Option<u32> {
    let frame = target.page.tree.dom().frames().get(frame)?;
    frame.content.as_ref().ok().map(|capture| digest(capture.document_id()))
}

fn meaning_of(node: Node<'_>) -> u32 {
    // A drop-down's label is its choice.
    if let Some(caption) = node.is_drop_down().then(|| node.seen_label()).flatten() {
        return digest(caption.text);
    }
    // A row's label is all its cells, which change without its becoming another row; its first words do not.
    let is_container = node.kind() == domshell_tree::Kind::Directory && node.label_is_content();
    let is_item = matches!(node.role(), Role::Row | Role::ListItem | Role::Article);
    let first_words = node.dom().filter(|_| is_item).and_then(|dom| first_words(dom, None));
    digest((node.role().as_str(), if is_container || is_item { "" } else { node.label() }, first_words))
}

fn question_of(control: Node<'_>) -> Option<u32> {
    control.is_control().then(|| question_around(control)).flatten().map(digest)
}

fn context_of(element: Option<DomNode<'_>>) -> u32 {
    digest(element.and_then(first_words_around))
}
