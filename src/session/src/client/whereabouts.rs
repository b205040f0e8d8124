//! Tells the panel which page its commands act on, for its bar.

use domshell_browser::LOST_TAB;
use domshell_protocol::{ClientKind, EngineMessage, PageChoice};

use crate::Caller;

impl Caller {
    /// After a move.
    pub(crate) fn announce_move(&self) {
        if let Some(tab) = self.position().page().filter(|tab| *tab != LOST_TAB) {
            self.announce(PageChoice::Tab(tab));
        }
    }

    /// At the end of a call. It must agree with [`Caller::here`].
    pub(super) async fn announce_page(&self) {
        self.announce(match self.position().page() {
            Some(LOST_TAB) => PageChoice::Nothing,
            Some(tab) => PageChoice::Tab(tab),
            None if !self.lane().is_group() => PageChoice::InView,
            None if self.is_panel() => self.here().await.map_or(PageChoice::Nothing, PageChoice::Tab),
            None => PageChoice::Nothing,
        });
    }

    fn announce(&self, page: PageChoice) {
        if self.is_panel() {
            self.call.client.send(&EngineMessage::Page { page });
        }
    }

    fn is_panel(&self) -> bool {
        self.call.client.hello.kind == ClientKind::Panel
    }
}
