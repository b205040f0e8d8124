//! Finds the elements that react to a click although no role says so.

use super::Semantics;
use crate::capture::Fact;
use crate::{DomId, DomNode, Extent};

/// A listener on an element larger than this, in DOM nodes, is there for what the element holds.
const MAX_LISTENER_SIZE: usize = 100;

/// What lies below a node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holding {
    /// A control, or another element that invites clicks.
    target: bool,
    /// Text outside any of those.
    text: bool,
}

impl<'a> Semantics<'a> {
    /// What the elements of `taken`, which is in order, hold is known already.
    pub(super) fn gather_holdings(&mut self, taken: &[Extent]) {
        let mut end = self.dom.extent().end;
        for known in taken.iter().rev() {
            self.hand_up(known.end..end);
            end = DomId(known.start.0 + 1);
        }
        self.hand_up(DomId(0)..end);
    }

    fn hand_up(&mut self, extent: Extent) {
        for node in self.dom.nodes(extent).rev().filter(|node| node.is_rendered()) {
            let is_target = self.role(node).is_interactive() || starts_pointer(node) || listens(node);
            let holdings = &mut self.meanings.holdings;
            let own = holdings.get(node.id().index()).copied().unwrap_or_default();
            if let Some(above) = node.parent().and_then(|parent| holdings.get_mut(parent.id().index())) {
                above.target |= is_target || own.target;
                above.text |= !is_target && (own.text || node.text().is_some_and(|text| !text.trim_ascii().is_empty()));
            }
        }
    }

    pub fn holds_no_target(&self, element: DomNode<'a>) -> bool {
        self.meanings.holdings.get(element.id().index()).is_some_and(|holding| !holding.target)
    }

    pub(super) fn invites_clicks(&self, element: DomNode<'a>) -> bool {
        let holding = self.meanings.holdings.get(element.id().index()).copied().unwrap_or_default();
        let is_small = element.extent().end.index() - element.id().index() <= MAX_LISTENER_SIZE;
        let invites = starts_pointer(element) && (holding.text || !holding.target)
            || listens(element) && is_small && !holding.target;
        let stands_for_control = || element.related(".control").any(|control| self.is_exposed(control));
        invites && !matches!(element.tag(), "html" | "body") && !stands_for_control()
    }
}

/// The cursor is inherited, so it marks only the element where it starts.
fn starts_pointer(element: DomNode<'_>) -> bool {
    element.has(Fact::Pointer) && !element.parent().is_some_and(|parent| parent.has(Fact::Pointer))
}

fn listens(element: DomNode<'_>) -> bool {
    element.attr("onclick").is_some()
}
