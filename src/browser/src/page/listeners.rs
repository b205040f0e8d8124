//! Which elements listen for clicks. Only the debugger can tell, and it is not attached just for this.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use domshell_tree::Capture;
use futures::future::join_all;

use super::Depth;
use super::worlds::World;
use crate::Tab;
use crate::devtools::methods::{EventListener, GetListeners};
use crate::fault::Result;

const CLICK_EVENTS: [&str; 6] = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"];
/// Each new element costs a call, so a page with more than this is worked through over several readings.
const MAX_NEW: usize = 200;
/// Each costs a call at every reading.
const MAX_SHADOW_ROOTS: usize = 100;

/// For how long an answer serves an action, while the same elements are drawn.
const RECENT_MS: f64 = 500.0;

/// The host of a shadow root, or `None` for the document.
type Scope = Option<u32>;

#[derive(Default)]
pub(super) struct Listeners {
    /// The probe's id for each listening node of the debugger's; `None` for one that is not an element.
    elements: RefCell<BTreeMap<i64, Option<u32>>>,
    objects: RefCell<BTreeMap<Scope, String>>,
    /// When all listeners were last known, and the digest of the elements that were drawn then.
    complete: Cell<Option<(f64, u64)>>,
}

impl Listeners {
    /// Without the debugger, what it said last.
    pub async fn elements(&self, tab: &Tab, capture: &Capture, depth: Depth) -> Vec<u32> {
        let is_recent = |(time, drawn)| tab.clock().now() - time < RECENT_MS && drawn == capture.drawn_digest();
        if tab.is_attached() && !(depth == Depth::Acting && self.complete.get().is_some_and(is_recent)) {
            self.update(tab, capture).await;
        }
        self.known()
    }

    pub fn known(&self) -> Vec<u32> {
        self.elements.borrow().values().flatten().copied().collect()
    }

    async fn update(&self, tab: &Tab, capture: &Capture) {
        let Some(world) = World::of(tab, capture.document_id()).await else { return };
        let scopes: Vec<Scope> = once(None).chain(capture.shadow_hosts().take(MAX_SHADOW_ROOTS).map(Some)).collect();
        for (_, object) in self.objects.borrow_mut().extract_if(.., |scope, _| !scopes.contains(scope)) {
            world.release(tab, &object);
        }
        let answers = join_all(scopes.iter().map(|scope| self.listeners_in(tab, &world, *scope))).await;
        if answers.iter().all(Result::is_err) {
            return;
        }
        let for_clicks = answers.iter().flatten().flatten().filter(|listener| CLICK_EVENTS.contains(&&*listener.kind));
        let mut nodes: BTreeSet<_> = for_clicks.filter_map(|listener| listener.backend_node_id).collect();
        self.elements.borrow_mut().retain(|node, _| nodes.remove(node));
        let is_complete = nodes.len() <= MAX_NEW;
        let new: Vec<_> = nodes.into_iter().take(MAX_NEW).collect();
        let Ok(found) = world.element_ids(tab, &new).await else { return };
        let found = found.into_iter().map(|(node, element)| (node, Some(element)));
        self.elements.borrow_mut().extend(new.into_iter().map(|node| (node, None)).chain(found));
        self.complete.set(is_complete.then(|| (tab.clock().now(), capture.drawn_digest())));
    }

    /// `pierce` would cover all scopes in one call, but it mixes objects of different worlds and crashes the tab.
    async fn listeners_in(&self, tab: &Tab, world: &World, scope: Scope) -> Result<Vec<EventListener>> {
        let ask = async |object_id: &str| world.ask(tab, GetListeners { object_id, depth: -1 }).await;
        let known = self.objects.borrow().get(&scope).cloned();
        // An object ends with its debugger session.
        if let Some(object) = known
            && let Ok(answer) = ask(&object).await
        {
            return Ok(answer);
        }
        let object = world.scope_in_page(tab, scope).await?;
        self.objects.borrow_mut().insert(scope, object.clone());
        ask(&object).await
    }
}
