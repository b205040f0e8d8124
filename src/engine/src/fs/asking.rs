//! Questions to the probe about one element, and the errors that name it.

use domshell_probe::{ElementMethod, IsKnobAtEnd, IsOutOfSight, OnElement};
use domshell_session::error::{Error, Result};
use domshell_tree::{DomNode, ElementRef, Toggle, Widget};

use super::Target;

impl Target {
    /// Calls a method of the probe on this element.
    pub async fn ask<M: ElementMethod>(&self, method: &M) -> Result<M::Reply> {
        if self.page.is_document {
            return Err(self.refuses("is in a document, which can only be read; `extract_links` has its addresses"));
        }
        let method = OnElement { id: self.element().id, method };
        self.tab.probe_unless_gone(self.frame(), &method).await?.ok_or_else(|| self.replaced())
    }

    /// Another element of the same frame, by the probe's id.
    pub fn beside(&self, id: u32) -> Self {
        if id == self.element().id {
            return self.clone();
        }
        self.at_element(ElementRef { id, ..self.element() })
    }

    /// For a probe whose errors are written to follow the element's name.
    pub fn blame(&self, error: Error) -> Error {
        match error {
            Error::Failed(fault) => self.refuses(&fault),
            other => other,
        }
    }

    /// `reason` is written to follow the element's name.
    pub fn refuses(&self, reason: &str) -> Error {
        Error::Failed(format!("{} {reason}", self.name()))
    }

    pub fn replaced(&self) -> Error {
        Error::NotFound(format!("the page replaced {} before the input reached it; look again", self.name()))
    }

    /// Whether it is ticked, on or chosen. A drawn switch whose classes say nothing is judged by its knob.
    pub async fn tick(&self) -> Result<Option<Toggle>> {
        let Some(node) = self.own_node() else { return Ok(None) };
        let is_doubtful = node.looks().widget == Some(Widget::Switch) && node.tick() == Some(Toggle::Off);
        Ok(if is_doubtful && self.ask(&IsKnobAtEnd).await? { Some(Toggle::On) } else { node.tick() })
    }

    /// The tree, like Chrome's, also has what is folded away, faded out or parked beside the window.
    pub async fn is_shown(&self) -> bool {
        self.dom().is_some_and(DomNode::is_visible) && self.ask(&IsOutOfSight).await.ok() != Some(true)
    }
}
