//! The dialog that lies in front of a page, with or without a role.

use crate::capture::Fact;
use crate::{DomNode, Node, Role, Tree};

/// What is in front of the top frame's page.
pub struct Front<'a> {
    /// The dialog, and whatever else lies over its backdrop.
    pub sheets: Vec<DomNode<'a>>,
    /// The page behind takes no input.
    pub covers: bool,
    /// No role says that it is a dialog or menu.
    pub is_inferred: bool,
}

impl<'a> Front<'a> {
    pub fn holds(&self, piece: DomNode<'_>) -> bool {
        self.sheets.iter().any(|sheet| sheet.contains(piece))
    }

    /// The sheet with the most in it.
    pub fn main(&self) -> Option<DomNode<'a>> {
        self.sheets.iter().copied().max_by_key(|sheet| sheet.extent().end.index() - sheet.id().index())
    }
}

impl Tree {
    pub fn front(&self) -> Option<Front<'_>> {
        let marked: Vec<_> = self.sheets().filter(|sheet| sheet.frame() == 0).collect();
        let covers = marked.iter().any(|sheet| sheet.has(Fact::Backdrop));
        let sheets: Vec<_> = marked.into_iter().filter(|sheet| !self.nodes_in(sheet.extent()).is_empty()).collect();
        let has_role =
            |node: Node| matches!(node.role(), Role::Dialog | Role::AlertDialog | Role::Menu | Role::Listbox);
        let is_stated = |sheet: &DomNode| {
            let tops = self.nodes_in(sheet.extent());
            tops.into_iter().any(has_role) || sheet.ancestors().filter_map(|outer| self.node_of(outer)).any(has_role)
        };
        let is_inferred = !sheets.iter().any(is_stated);
        (!sheets.is_empty()).then_some(Front { sheets, covers, is_inferred })
    }

    /// Whether a dialog's backdrop lies over it, in its own frame or one around that.
    pub fn is_covered(&self, piece: DomNode<'_>) -> bool {
        let is_over = |backdrop: DomNode| {
            let in_frame = |it: &DomNode| it.frame() == backdrop.frame();
            let is_within = in_frame(&piece) || piece.ancestors().any(|outer| in_frame(&outer));
            is_within && !self.sheets().filter(in_frame).any(|sheet| sheet.contains(piece))
        };
        self.sheets().filter(|sheet| sheet.has(Fact::Backdrop)).any(is_over)
    }

    pub(crate) fn is_dialog(&self, element: DomNode<'_>) -> bool {
        element.has(Fact::InFront)
            || self.node_of(element).is_some_and(|node| matches!(node.role(), Role::Dialog | Role::AlertDialog))
    }

    pub(crate) fn dialog_around<'a>(&self, piece: DomNode<'a>) -> Option<DomNode<'a>> {
        piece.ancestors().take_while(|_| self.has_dialogs).find(|outer| self.is_dialog(*outer))
    }

    fn sheets(&self) -> impl Iterator<Item = DomNode<'_>> {
        self.sheets.iter().filter_map(|id| self.dom().get(*id))
    }
}
