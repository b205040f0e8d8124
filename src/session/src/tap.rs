//! For what must hold in a lane's tabs between commands, such as routes, where no caller is there to be checked.

use std::rc::Rc;

use delegate::delegate;
use domshell_browser::devtools::{Property, RemoteObject, Setup};
use domshell_browser::{DebuggerHold, Event, Fault, Tab, TabId, TabInfo};
use futures::future::LocalBoxFuture;

use crate::Session;
use crate::error::Result;
use crate::lanes::Lane;
use crate::reach::{Address, TabToLeave};

/// Reaches every tab unchecked, so its holder must apply each client's sites. There is one, from [`Session::start`].
pub struct Tap(pub(crate) Rc<Session>);

/// Any tab, for its traffic, its logs and what is set up in it.
#[derive(Clone)]
pub struct TappedTab(pub(crate) Tab);

/// What registers with the [`Tap`] to hear of the lives of tabs and lanes.
pub trait Listener {
    fn hear(self: Rc<Self>, event: &Event);

    /// The debugger has attached to a tab, or to the `session` of one of its cross-site frames.
    /// Everything must be sent at the first poll, because a new frame answers nothing until it is let go.
    fn attached(self: Rc<Self>, tab: TappedTab, session: Option<String>) -> LocalBoxFuture<'static, ()>;

    /// Whether the lane's new tabs need [`Listener::prepare_tab`] before their first request.
    fn prepares_tabs(&self, lane: &Lane) -> bool;

    /// Whether it runs a client's code in the pages that the lane loads.
    fn runs_scripts(&self, lane: &Lane) -> bool;

    fn prepare_tab<'a>(
        self: Rc<Self>,
        lane: &'a Lane,
        tab: &'a TabToLeave,
        address: Option<&'a Address>,
    ) -> LocalBoxFuture<'a, Result<()>>;

    /// The future runs once the lane has left the roster.
    fn lane_closing(self: Rc<Self>, lane: &Lane) -> LocalBoxFuture<'static, ()>;

    fn consents_changed(self: Rc<Self>) -> LocalBoxFuture<'static, ()>;

    /// The user has switched outside clients off or on.
    fn switched(self: Rc<Self>) -> LocalBoxFuture<'static, ()>;
}

impl Tap {
    pub fn listen(&self, listener: Rc<dyn Listener>) {
        self.0.listeners.borrow_mut().push(listener);
    }

    pub fn tab(&self, id: TabId) -> TappedTab {
        TappedTab(self.0.browser.tab(id))
    }

    /// `None` for a tab that nothing has used.
    pub fn touched_tab(&self, id: TabId) -> Option<TappedTab> {
        self.0.browser.touched.is_alive(id).then(|| self.tab(id))
    }

    delegate! {
        to self.0.browser {
            pub async fn all_tabs(&self) -> Result<Vec<TabInfo>, Fault>;
            pub async fn tab_info(&self, id: TabId) -> Result<TabInfo, Fault>;
        }
    }
}

impl TappedTab {
    pub fn id(&self) -> TabId {
        self.0.id
    }

    delegate! {
        to self.0 {
            pub async fn attach(&self) -> Result<(), Fault>;
            pub fn is_attached(&self) -> bool;
            pub fn hold_debugger(&self) -> DebuggerHold;
            pub fn sessions(&self) -> Vec<Option<String>>;
            pub async fn frame_addresses(&self) -> Result<Vec<String>, Fault>;
            pub async fn devtools<M: Setup>(&self, method: M) -> Result<M::Reply, Fault>;
            pub async fn devtools_in<M: Setup>(&self, session: Option<&str>, method: M) -> Result<M::Reply, Fault>;
            pub async fn send<M: Setup>(&self, session: Option<&str>, method: M) -> Result<M::Reply, Fault>;
            pub async fn previewed(&self, session: Option<&str>, object_id: &str) -> Result<RemoteObject, Fault>;
            pub async fn properties(&self, session: Option<&str>, object_id: &str) -> Result<Vec<Property>, Fault>;
            pub async fn has_more_keys(&self, session: Option<&str>, object_id: &str, limit: usize) -> Result<bool, Fault>;
        }
    }
}
