//! Refs such as `@e12`. One belongs to one element, for every client, and is never given to another.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::rc::Rc;

use domshell_browser::{Page, PerTab, Record, Storage, TabId};
use domshell_filters::wording::quoted;
use domshell_session::error::{Error, Result};
use domshell_session::{Identity, Session};
use domshell_tree::successor;
use serde::{Deserialize, Serialize};

use super::Target;
use super::identity::document_of;

const RESERVED_KEY: &str = "ref-count";
/// Numbers are reserved in storage this many ahead, so that a new worker never repeats one.
const RESERVATION: u64 = 2000;
/// How many DOM nodes the earlier pages of a tab may have together.
const KEPT_NODES: usize = 60_000;
/// A smaller page counts as this many.
const MIN_NODES: usize = 1000;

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

pub struct Refs {
    storage: Storage,
    issued: PerTab<Issued>,
    last: Cell<u64>,
    reserved: Cell<u64>,
}

#[derive(Serialize, Deserialize)]
struct Reserved(u64);

impl Record for Reserved {
    const VERSION: u64 = 1;
}

/// A page that refs were given out on.
struct Earlier {
    page: Rc<Page>,
    /// By node, since a snapshot asks for thousands each time.
    refs: Vec<Option<Ref>>,
    /// The titles of the fields that were acted on while it was the newest.
    edited: Vec<String>,
}

/// The refs given out for one tab.
#[derive(Default)]
struct Issued {
    refs: RefCell<HashMap<Identity, Ref>>,
    /// The pages that refs were last given out on, the newest last. A ref can follow a redraw only from one of these.
    pages: RefCell<VecDeque<Earlier>>,
    /// The top document that they belong to.
    document: Cell<Option<u32>>,
    prune_at: Cell<usize>,
}

impl Refs {
    pub async fn restore(session: &Session) -> Rc<Self> {
        let storage = session.storage.clone();
        let last = storage.load(RESERVED_KEY).await.ok().flatten().map_or(0, |Reserved(number)| number);
        Rc::new(Self { storage, issued: session.per_tab(), last: last.into(), reserved: Cell::default() })
    }

    /// The tab that a ref was given out for, and what it stood for.
    pub(super) fn origin(&self, reference: Ref) -> Result<(TabId, Identity)> {
        let look = |(tab, issued): (TabId, Rc<Issued>)| {
            issued.refs.borrow().iter().find(|(_, given)| **given == reference).map(|(identity, _)| (tab, *identity))
        };
        self.issued.all().into_iter().find_map(look).ok_or_else(|| reference.gone())
    }

    fn next(&self) -> Ref {
        self.last.set(self.last.get() + 1);
        if self.last.get() > self.reserved.get() {
            self.reserved.set(self.last.get() + RESERVATION);
            self.storage.save_in_background(RESERVED_KEY, &Reserved(self.reserved.get()));
        }
        Ref(self.last.get())
    }
}

impl Target {
    /// The element's ref, made on first asking.
    pub fn reference(&self) -> Ref {
        let issued = self.refs.issued.of(self.tab.id);
        if !self.has_node() {
            return self.issue(&issued);
        }
        let mut pages = issued.pages.borrow_mut();
        if !pages.iter().any(|it| Rc::ptr_eq(&it.page, &self.page)) {
            let (mut room, document) = (KEPT_NODES, self.page.tree.root().dom().map(|it| it.document().document_id()));
            let is_kept = |Earlier { page, .. }: &&Earlier| {
                room = room.saturating_sub(page.tree.dom().extent().end.index().max(MIN_NODES));
                room > 0 && page.tree.root().dom().map(|it| it.document().document_id()) == document
            };
            let dropped = pages.len() - pages.iter().rev().take_while(is_kept).count();
            pages.drain(..dropped);
            pages.push_back(Earlier { page: self.page.clone(), refs: Vec::new(), edited: Vec::new() });
        }
        let Some(Earlier { refs: known, .. }) = pages.iter_mut().rev().find(|it| Rc::ptr_eq(&it.page, &self.page))
        else {
            return self.issue(&issued);
        };
        let index = self.node().id().index();
        known.resize(known.len().max(index + 1), None);
        *known[index].get_or_insert_with(|| self.issue(&issued))
    }

    /// Lets refs follow a redraw in which this field has another value.
    pub fn note_edit(&self) {
        let issued = self.refs.issued.of(self.tab.id);
        let field = std::iter::successors(self.own_node(), |it| it.container()).find(|it| it.is_field());
        if let (Some(newest), Some(title)) = (issued.pages.borrow_mut().back_mut(), field.map(|it| it.title()))
            && !newest.edited.contains(&title)
        {
            newest.edited.push(title);
        }
    }

    fn issue(&self, issued: &Issued) -> Ref {
        let mut refs = issued.refs.borrow_mut();
        let document = document_of(self, 0);
        if issued.document.replace(document) != document {
            *refs = HashMap::new();
            issued.prune_at.take();
        }
        if refs.len() > issued.prune_at.get().max(50_000) {
            refs.retain(|identity, _| self.element_of(*identity).is_some());
            issued.prune_at.set(refs.len() * 2);
        }
        *refs.entry(self.identity()).or_insert_with(|| self.refs.next())
    }
}

impl Ref {
    pub(super) fn follow(self, identity: Identity, page: &Target) -> Result<Target> {
        let Some(found) = page.element_of(identity) else { return self.redrawn(page).ok_or_else(|| self.gone()) };
        if found.fits(identity) {
            return Ok(found);
        }
        Err(Error::NotFound(if found.has_node() {
            let (node, fresh) = (found.node(), found.reference());
            format!("{self} now stands for something else: {} {} {fresh}", node.path(), quoted(node.label(), 60))
        } else {
            format!("{self} is hidden now; `snapshot -i` shows what is there")
        }))
    }

    fn redrawn(self, page: &Target) -> Option<Target> {
        let issued = page.refs.issued.of(page.tab.id);
        let pages = issued.pages.borrow();
        let has_ref =
            |(at, earlier): (usize, &Earlier)| Some((at, earlier.refs.iter().position(|it| *it == Some(self))?));
        let (at, index) = pages.iter().enumerate().rev().find_map(has_ref)?;
        let edited: Vec<_> = pages.iter().skip(at).flat_map(|since| since.edited.clone()).collect();
        let earlier = &pages.get(at)?.page;
        successor(earlier.tree.root().subtree().nth(index)?, &page.page.tree, &edited).map(|node| page.at(node))
    }

    pub(super) fn gone(self) -> Error {
        Error::NotFound(format!("{self} is gone from the page; `snapshot -i` gives fresh refs"))
    }
}
