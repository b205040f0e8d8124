//! The probe's isolated worlds as the debugger sees them, through which elements pass between the two.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use domshell_tree::oracle::ChromeNode;
use futures::future::{LocalBoxFuture, Shared, join_all};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};

use crate::devtools::methods::{
    Argument, CallOn, DescribeNode, Evaluate, GetAxNode, Release, ReleaseGroup, ResolveNode,
};
use crate::devtools::{EnableRuntime, Method, NewContext, Notice, RemoteObject};
use crate::fault::Result;
use crate::tab::DEBUGGER_WORLD;
use crate::{Fault, Tab};

/// What the debugger adds to a tree is never worth a long wait.
const ANSWER_LIMIT: Duration = Duration::from_secs(2);
/// The object that `extension/probe/capture/ids.js` leaves for the debugger.
const BRIDGE: &str = "globalThis[Symbol.for('domshell')]";

#[derive(Default)]
pub(crate) struct Worlds {
    known: RefCell<Vec<Rc<World>>>,
    /// The one that is running in each session. All its frames share it, or the work would grow with their square.
    searches: RefCell<HashMap<Option<String>, Search>>,
}

type Search = Shared<LocalBoxFuture<'static, ()>>;

pub(crate) struct World {
    pub session: Option<String>,
    /// The debugger's id for the frame.
    pub frame: String,
    context: i64,
    /// The probe's id for the document, once it has been asked.
    document_id: RefCell<Option<String>>,
}

impl Worlds {
    pub fn observe(&self, session: &Option<String>, notice: &Notice) {
        let end = |is_ended: &dyn Fn(&World) -> bool| self.known.borrow_mut().retain(|world| !is_ended(world));
        match notice {
            Notice::ContextCreated(NewContext { context }) => {
                // A new session announces the worlds that are there already.
                end(&|world| world.session == *session && world.context == context.id);
                if context.origin.strip_prefix("chrome-extension://") == Some(crate::extension_id())
                    || context.name == DEBUGGER_WORLD
                {
                    let (session, frame) = (session.clone(), context.aux_data.frame_id.clone().unwrap_or_default());
                    let world = World { session, frame, context: context.id, document_id: None.into() };
                    self.known.borrow_mut().push(Rc::new(world));
                }
            }
            Notice::ContextDestroyed(ended) => {
                end(&|world| world.session == *session && world.context == ended.execution_context_id);
            }
            Notice::ContextsCleared => end(&|world| world.session == *session),
            Notice::SessionEnded(ended) => end(&|world| world.session.as_ref() == Some(&ended.session_id)),
            _ => {}
        }
    }
}

impl World {
    /// The world of the probe that captured a document.
    pub async fn of(tab: &Tab, document_id: &str) -> Option<Rc<Self>> {
        let worlds = &tab.state.page.worlds;
        let sessions = tab.sessions();
        worlds.known.borrow_mut().retain(|world| sessions.contains(&world.session));
        let is_wanted = |world: &&Rc<Self>| world.document_id.borrow().as_deref() == Some(document_id);
        let find = || worlds.known.borrow().iter().find(is_wanted).cloned();
        if let Some(world) = find() {
            return Some(world);
        }
        // A search that began earlier may have missed the document.
        let joins_one = !worlds.searches.borrow().is_empty();
        for _ in 0..=usize::from(joins_one) {
            // A session that hangs must not delay a document that lives in another.
            let mut searches: FuturesUnordered<_> = sessions.iter().map(|session| Self::search(tab, session)).collect();
            while searches.next().await.is_some() {
                if let Some(world) = find() {
                    return Some(world);
                }
            }
        }
        None
    }

    fn search(tab: &Tab, session: &Option<String>) -> Search {
        let begin = || {
            let (own, session) = (tab.clone(), session.clone());
            let work = async move {
                Self::identify(&own, &session).await;
                own.state.page.worlds.searches.borrow_mut().remove(&session);
            };
            let search = work.boxed_local().shared();
            tab.clock().spawn(search.clone());
            search
        };
        tab.state.page.worlds.searches.borrow_mut().entry(session.clone()).or_insert_with(begin).clone()
    }

    /// Learns which document each of a session's worlds belongs to.
    async fn identify(tab: &Tab, session: &Option<String>) {
        drop(ask(tab, session.as_deref(), EnableRuntime {}).await);
        let mut unknown = tab.state.page.worlds.known.borrow().clone();
        unknown.retain(|world| world.session == *session && world.document_id.borrow().is_none());
        join_all(unknown.iter().map(async |world| {
            let answer = world.evaluate(tab, &format!("{BRIDGE}?.documentId")).await.unwrap_or_default();
            world.document_id.replace(answer.value.and_then(|id| id.as_str().map(str::to_owned)));
        }))
        .await;
    }

    pub async fn ask<M: Method>(&self, tab: &Tab, method: M) -> Result<M::Reply> {
        ask(tab, self.session.as_deref(), method).await
    }

    async fn evaluate(&self, tab: &Tab, expression: &str) -> Result<RemoteObject> {
        Ok(self.ask(tab, Evaluate { expression, context_id: Some(self.context), ..Evaluate::default() }).await?.result)
    }

    /// The caller releases it.
    async fn object(&self, tab: &Tab, expression: &str) -> Result<String> {
        self.evaluate(tab, expression).await?.object_id.ok_or(Fault::PageChanged)
    }

    /// What Chrome's own tree says of an element.
    pub async fn ax_node(&self, tab: &Tab, element: u32) -> Result<ChromeNode> {
        let object_id = &self.object(tab, &format!("{BRIDGE}.nodeOf({element})")).await?;
        let node = self.ask(tab, GetAxNode { object_id, fetch_relatives: false }).await;
        self.release(tab, object_id);
        node
    }

    /// The object, in the page's own world, of a host's shadow root or else of the document.
    pub async fn scope_in_page(&self, tab: &Tab, host: Option<u32>) -> Result<String> {
        let scope = host.map_or("document".into(), |id| format!("{BRIDGE}.shadowRootOf({BRIDGE}.nodeOf({id}))"));
        let object_id = &self.object(tab, &scope).await?;
        let node = self.ask(tab, DescribeNode { object_id, depth: 0 }).await;
        self.release(tab, object_id);
        self.ask(tab, ResolveNode { backend_node_id: node?, ..ResolveNode::default() }).await
    }

    /// The probe's id for each of the debugger's nodes that is an element of this world's document.
    pub async fn element_ids(&self, tab: &Tab, nodes: &[i64]) -> Result<Vec<(i64, u32)>> {
        let (group, execution_context_id) = (&tab.browser.nonce(), Some(self.context));
        let resolve = async |&backend_node_id: &i64| {
            let method = ResolveNode { backend_node_id, execution_context_id, object_group: Some(group) };
            Some((backend_node_id, self.ask(tab, method).await.ok()?))
        };
        let objects: Vec<_> = join_all(nodes.iter().map(resolve)).await.into_iter().flatten().collect();
        let Some((_, object_id)) = objects.first() else { return Ok(Vec::new()) };
        let code = format!("(...nodes) => nodes.map((node) => node.ownerDocument === document && {BRIDGE}.idOf(node))");
        let arguments = objects.iter().map(|(_, object_id)| Argument { object_id }).collect();
        let call =
            CallOn { object_id, function_declaration: &code, arguments, return_by_value: true, ..CallOn::default() };
        let answer = self.ask(tab, call).await;
        tab.send_in_background(self.session.as_deref(), ReleaseGroup { object_group: group });
        let ids = answer?.result.value.unwrap_or_default();
        let id_at = |(at, (node, _)): (usize, &(i64, String))| Some((*node, ids.get(at)?.as_u64()?.try_into().ok()?));
        Ok(objects.iter().enumerate().filter_map(id_at).collect())
    }

    pub fn release(&self, tab: &Tab, object_id: &str) {
        tab.send_in_background(self.session.as_deref(), Release { object_id });
    }
}

/// Does not count as a use of the debugger, so reading alone lets it detach.
async fn ask<M: Method>(tab: &Tab, session: Option<&str>, method: M) -> Result<M::Reply> {
    tab.clock().within(ANSWER_LIMIT, tab.send(session, method)).await.unwrap_or(Err(Fault::Hung(ANSWER_LIMIT)))
}
