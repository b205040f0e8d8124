//! Refs such as `@e12`. One belongs to one element, for every client, and is never given to another.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::{Rc, Weak};

use domshell_tree::{DomNode, ElementRef, Node, Role};
use serde::{Deserialize, Serialize};

use super::Target;
use crate::Engine;
use crate::browser::{Tab, TabId};
use crate::error::{Error, Result};
use crate::page::Page;
use crate::storage::{self, Record};
use domshell_filters::wording::quoted;

const RESERVED_KEY: &str = "ref-count";
/// Numbers are reserved in storage this many ahead, so that a new worker never repeats one.
const RESERVATION: u64 = 2000;
/// How far to look for the words that say which row a control is in.
const CONTEXT_REACH: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ref(u64);

impl Ref {
    pub fn parse(word: &str) -> Option<Self> {
        word.strip_prefix("@e").or(word.strip_prefix("@E"))?.parse().ok().map(Self)
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "@e{}", self.0)
    }
}

impl Serialize for Ref {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// An element together with what it stood for. Pages reuse elements for other rows, so the element alone is not enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    document: u32,
    element: u32,
    /// Its role and label.
    meaning: u32,
    /// The first words around it.
    context: u32,
}

impl Identity {
    pub fn of(target: &Target) -> Self {
        let (element, node) = (target.element(), target.node());
        let document = document_of(target, element.frame).unwrap_or_default();
        if !target.has_node() {
            return Self { document, element: element.id, meaning: 0, context: context_of(target.dom()) };
        }
        Self { document, element: element.id, meaning: meaning_of(node), context: context_of(node.dom()) }
    }

    /// The element in a newer reading of its page, whatever it stands for now.
    fn element_in(&self, page: &Target) -> Option<Target> {
        let frame = (0..page.page.frames.len()).find(|frame| document_of(page, *frame) == Some(self.document))?;
        let element = ElementRef { frame, id: self.element };
        let tree = &page.page.tree;
        let holder = tree.dom().element(element)?;
        // A run of text has no element of its own, and shares its holder's.
        let is_run =
            |node: &Node| node.role() == Role::Text && meaning_of(*node) == self.meaning && node.element() == element;
        let own = page.at_element(element);
        if Self::of(&own).meaning == self.meaning {
            return Some(own);
        }
        Some(tree.node_around(holder).subtree().find(is_run).map_or(own, |run| page.at(run)))
    }

    /// The element in a newer reading of its page, if it still stands for the same thing.
    pub fn find(&self, page: &Target) -> Option<Target> {
        self.element_in(page).filter(|found| self.fits(found))
    }

    /// The only element that stands for the same thing, on a page that has drawn itself anew.
    pub(super) fn redrawn_in(&self, page: &Target) -> Option<Target> {
        let alike: Vec<_> = page.descendants().filter(|node| meaning_of(*node) == self.meaning).collect();
        let mut placed = alike.iter().filter(|node| context_of(node.dom()) == self.context);
        let only = placed.next().filter(|_| placed.next().is_none()).or(alike.first().filter(|_| alike.len() == 1));
        only.map(|node| page.at(*node)).filter(|found| self.fits(found))
    }

    /// Whether `target` stands for the same thing, be it the same element or not.
    pub fn fits(&self, target: &Target) -> bool {
        let (now, node) = (Self::of(target), target.node());
        let is_row = |node: Node| matches!(node.role(), Role::Row | Role::ListItem | Role::Article);
        let is_twin = |other: Node| other != node && other.role() == node.role() && other.label() == node.label();
        let needs_context = || node.ancestors().any(is_row) || node.tree().root().descendants().any(is_twin);
        now.meaning == self.meaning && (now.context == self.context || !needs_context())
    }

    pub fn is_from(&self, page: &Target) -> bool {
        (0..page.page.frames.len()).any(|frame| document_of(page, frame) == Some(self.document))
    }
}

pub(super) fn digest(value: impl Hash) -> u32 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value) as u32
}

fn document_of(target: &Target, frame: usize) -> Option<u32> {
    let frame = target.page.tree.dom().frames().get(frame)?;
    frame.content.as_ref().ok().map(|capture| digest(capture.document_id()))
}

fn meaning_of(node: Node<'_>) -> u32 {
    // A row's label is all its cells, which change without its becoming another row; its first words do not.
    let is_container = node.kind() == domshell_tree::Kind::Directory && node.label_is_content();
    let is_item = matches!(node.role(), Role::Row | Role::ListItem | Role::Article);
    let first_words = node.dom().filter(|_| is_item).and_then(|dom| first_words(dom, None));
    digest((node.role().as_str(), if is_container || is_item { "" } else { node.label() }, first_words))
}

/// The first words of the row around `element`, or else of the nearest thing around it that has words of its own.
fn context_of(element: Option<DomNode<'_>>) -> u32 {
    let words = element.and_then(|element| {
        let around = || element.ancestors().take(8);
        let is_row = |outer: &DomNode| matches!(outer.tag(), "tr" | "li") || outer.attr("role") == Some("row");
        around().find(is_row).into_iter().chain(around()).find_map(|outer| first_words(outer, Some(element)))
    });
    digest(words)
}

/// Buttons are passed over, because every row has the same ones.
fn first_words<'a>(holder: DomNode<'a>, except: Option<DomNode<'a>>) -> Option<&'a str> {
    let is_other = |text: &DomNode| {
        text.is_visible()
            && except.is_none_or(|except| !except.contains(*text))
            && !text.ancestors().take(2).any(|outer| outer.tag() == "button")
    };
    let has_words = |text: &DomNode| text.text().is_some_and(|text| text.contains(char::is_alphanumeric));
    holder.descendants().take(CONTEXT_REACH).filter(has_words).find(is_other)?.text().map(str::trim)
}

#[derive(Default)]
pub struct Refs {
    last: Cell<u64>,
    reserved: Cell<u64>,
}

#[derive(Serialize, Deserialize)]
struct Reserved(u64);

impl Record for Reserved {
    const VERSION: u64 = 1;
}

/// The refs given out for one tab.
#[derive(Default)]
struct Issued {
    refs: RefCell<HashMap<Identity, Ref>>,
    /// The top document that they belong to.
    document: Cell<Option<u32>>,
    prune_at: Cell<usize>,
    /// The refs of the page last asked about, by node, since a snapshot asks for thousands each time.
    latest: RefCell<(Weak<Page>, Vec<Option<Ref>>)>,
}

impl Refs {
    pub async fn restore(&self, engine: &Engine) {
        if let Ok(Some(Reserved(number))) = storage::load(engine, RESERVED_KEY).await {
            self.last.set(number);
        }
    }

    fn next(&self, engine: &Engine) -> Ref {
        self.last.set(self.last.get() + 1);
        if self.last.get() > self.reserved.get() {
            self.reserved.set(self.last.get() + RESERVATION);
            storage::save_in_background(engine, RESERVED_KEY, &Reserved(self.reserved.get()));
        }
        Ref(self.last.get())
    }
}

impl Target {
    /// The element's ref, made on first asking.
    pub fn reference(&self) -> Ref {
        let issued = self.tab.state::<Issued>();
        if !self.has_node() {
            return self.issue(&issued);
        }
        let (page, known) = &mut *issued.latest.borrow_mut();
        if page.as_ptr() != Rc::as_ptr(&self.page) {
            (*page, *known) = (Rc::downgrade(&self.page), Vec::new());
        }
        let index = self.node().id().index();
        known.resize(known.len().max(index + 1), None);
        *known[index].get_or_insert_with(|| self.issue(&issued))
    }

    fn issue(&self, issued: &Issued) -> Ref {
        let engine = &self.tab.engine;
        let mut refs = issued.refs.borrow_mut();
        let document = document_of(self, 0);
        if issued.document.replace(document) != document {
            *refs = HashMap::new();
            issued.prune_at.take();
        }
        if refs.len() > issued.prune_at.get().max(50_000) {
            refs.retain(|identity, _| identity.element_in(self).is_some());
            issued.prune_at.set(refs.len() * 2);
        }
        *refs.entry(Identity::of(self)).or_insert_with(|| engine.refs.next(engine))
    }
}

impl Ref {
    /// The tab that the ref was given out for, and what it stood for.
    pub(super) fn origin(self, engine: &Rc<Engine>) -> Result<(TabId, Identity)> {
        let look = |tab: Tab| {
            let issued = tab.state::<Issued>();
            issued.refs.borrow().iter().find(|(_, given)| **given == self).map(|(identity, _)| (tab.id, *identity))
        };
        engine.touched_tabs().into_iter().find_map(look).ok_or_else(|| self.gone())
    }

    pub(super) fn follow(self, identity: Identity, page: &Target) -> Result<Target> {
        let found = identity.element_in(page).ok_or_else(|| self.gone())?;
        if identity.fits(&found) {
            return Ok(found);
        }
        Err(Error::NotFound(if found.has_node() {
            let (node, fresh) = (found.node(), found.reference());
            format!("{self} now stands for something else: {} {} {fresh}", node.path(), quoted(node.label(), 60))
        } else {
            format!("{self} is hidden now; `snapshot -i` shows what is there")
        }))
    }

    pub(super) fn gone(self) -> Error {
        Error::NotFound(format!("{self} is gone from the page; `snapshot -i` gives fresh refs"))
    }
}
