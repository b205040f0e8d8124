//! What assistive technology is told about each element, by HTML-AAM and accname as Chromium applies them.

mod clicks;
mod html;
mod label;
mod states;
mod tables;

use std::collections::{HashMap, HashSet};
use std::iter::successors;

pub(crate) use html::aria_role;
pub(crate) use label::{Source, collapse_into};
pub use states::{States, Toggle};

use crate::capture::Fact;
use crate::sight::concealed::{holds_control, is_aria_hidden, is_worth_showing};
use crate::{Dom, DomId, DomNode, Role};

/// What an element's ancestors mean for it.
#[derive(Clone, Copy, Default)]
struct Context {
    /// Under `aria-hidden`.
    concealed: bool,
    /// Under an `aria-hidden` that a person does not see past either.
    unseen: bool,
    inert: bool,
    /// Under `aria-disabled`.
    disabled: bool,
    editable: bool,
    /// Within an element that makes a header or footer its own, not the page's.
    sectioned: bool,
    /// Within an element that makes an aside its own.
    nested: bool,
    /// The role of the nearest ancestor that an option or item does not look past.
    container: Option<Role>,
    /// The role of the nearest table.
    table: Option<Role>,
}

impl Context {
    /// The context that an element hands to its children.
    fn below(mut self, element: DomNode<'_>, role: Role, is_stated: bool) -> Self {
        let tag = element.tag();
        self.nested |= !is_stated && matches!(tag, "aside" | "section")
            || matches!(role, Role::Article | Role::Complementary | Role::Navigation);
        self.sectioned |= self.nested || role == Role::Main;
        if !html::is_transparent(element) {
            self.container = Some(role);
        }
        if role.is_table() || tag == "table" {
            self.table = Some(role);
        }
        self
    }
}

pub(crate) struct Semantics<'a> {
    dom: &'a Dom,
    computed: Vec<(Role, Context)>,
    /// For each node, what it holds; see [`clicks`].
    holdings: Vec<clicks::Holding>,
    /// The `label` elements of each control.
    labels: HashMap<DomId, Vec<DomNode<'a>>>,
    /// The new parent of each element that `aria-owns` moves.
    owners: HashMap<DomId, DomNode<'a>>,
    /// The modal dialog of each frame that has one; all else in that frame is inert.
    modals: HashMap<usize, DomNode<'a>>,
    /// Each frame's focused element and those around it, which `aria-hidden` cannot hide.
    around_focus: HashSet<DomId>,
    /// Sheets over a backdrop, and the dialog or menu that has the focus. Pages conceal the rest for as long as it is open.
    raised: Vec<DomNode<'a>>,
}

impl<'a> Semantics<'a> {
    pub fn of(dom: &'a Dom) -> Self {
        let computed = vec![(Role::Text, Context::default()); dom.extent().end.index()];
        let (labels, owners, modals, around_focus, raised) = Default::default();
        let mut this = Self { dom, computed, holdings: Vec::new(), labels, owners, modals, around_focus, raised };
        dom.nodes(dom.extent()).filter(|node| node.text().is_none()).for_each(|element| this.relate(element));
        let mut pending: Vec<_> = dom.get(DomId(0)).map(|html| (html, Context::default())).into_iter().collect();
        while let Some((node, inherited)) = pending.pop() {
            let is_element = node.text().is_none();
            let context = if is_element { this.context_of(node, inherited) } else { inherited };
            let stated = if is_element { html::stated_role(node, context) } else { Some(Role::Text) };
            let role = stated.unwrap_or_else(|| html::implicit_role(node, context));
            if let Some(computed) = this.computed.get_mut(node.id().index()) {
                *computed = (role, context);
            }
            if is_element {
                let below = context.below(node, role, stated.is_some());
                pending.extend(this.children(node).map(|child| (child, below)));
            }
        }
        this.holdings = this.gather_holdings();
        this
    }

    fn relate(&mut self, element: DomNode<'a>) {
        for control in element.related(".control") {
            self.labels.entry(control.id()).or_default().push(element);
        }
        for owned in element.related(".aria-owns").filter(|_| element.is_visible() && element.value().is_none()) {
            let mut lineage = successors(Some(element), |&node| self.parent(node));
            if !lineage.any(|ancestor| ancestor == owned || is_aria_hidden(ancestor)) {
                self.owners.entry(owned.id()).or_insert(element);
            }
        }
        if element.has(Fact::Focused) {
            let lineage = successors(Some(element), |node| node.parent());
            let is_raised =
                |node: &DomNode| matches!(node.attr("role"), Some("dialog" | "alertdialog" | "menu" | "listbox"));
            self.raised.extend(lineage.clone().find(is_raised));
            self.around_focus.extend(lineage.take_while(|node| node.frame() == element.frame()).map(DomNode::id));
        }
        if element.has(Fact::InFront)
            || element.attr_is("aria-modal", "true") && element.is_visible() && !is_aria_hidden(element)
        {
            self.raised.push(element);
        }
        if element.has(Fact::Modal) {
            // Of several, the one on top holds the focus.
            let has_focus = |dialog: DomNode| self.dom.nodes(dialog.extent()).any(|node| node.has(Fact::Focused));
            if self.modals.get(&element.frame()).is_none_or(|&earlier| has_focus(element) || !has_focus(earlier)) {
                self.modals.insert(element.frame(), element);
            }
        }
    }

    fn context_of(&self, node: DomNode<'a>, mut context: Context) -> Context {
        if node.parent().is_none_or(|parent| parent.frame() != node.frame()) {
            let inert = context.inert || self.modals.contains_key(&node.frame());
            context = Context { concealed: context.concealed, unseen: context.unseen, inert, ..Context::default() };
        }
        if node.has(Fact::Modal) && self.modals.get(&node.frame()) == Some(&node) {
            context.inert = false;
        }
        context.inert |= node.has(Fact::Inert) || node.attr("inert").is_some();
        if is_aria_hidden(node) && !self.around_focus.contains(&node.id()) {
            context.concealed = true;
            context.unseen = context.unseen || !is_worth_showing(node) || self.is_set_aside(node);
        }
        context.disabled |= node.attr_is("aria-disabled", "true");
        context.editable = html::editability(node).unwrap_or(context.editable);
        context
    }

    /// Whether it is a part of the page behind an open dialog or menu.
    fn is_set_aside(&self, node: DomNode<'a>) -> bool {
        let mut raised = self.raised.iter().filter(|sheet| sheet.frame() == node.frame()).peekable();
        raised.peek().is_some()
            && !raised.any(|sheet| sheet.contains(node) || node.contains(*sheet))
            && (node.parent().is_some_and(|outer| outer.tag() == "body")
                || holds_control(node, &["a", "button", "input"]))
    }

    fn context(&self, node: DomNode<'_>) -> Context {
        self.computed.get(node.id().index()).map(|&(_, context)| context).unwrap_or_default()
    }

    pub fn role(&self, node: DomNode<'_>) -> Role {
        self.computed.get(node.id().index()).map_or(Role::Generic, |&(role, _)| role)
    }

    /// Whether assistive technology is told of the node.
    pub fn is_exposed(&self, node: DomNode<'_>) -> bool {
        let context = self.context(node);
        node.is_visible() && !context.concealed && !context.inert
    }

    /// Whether it is exposed, or else plainly seen.
    pub fn is_shown(&self, node: DomNode<'_>) -> bool {
        let context = self.context(node);
        node.is_visible() && !context.unseen && !context.inert
    }

    fn parent(&self, node: DomNode<'a>) -> Option<DomNode<'a>> {
        self.owners.get(&node.id()).copied().or_else(|| node.parent())
    }

    /// The node's children once `aria-owns` has moved elements in and out.
    pub fn children(&self, node: DomNode<'a>) -> impl Iterator<Item = DomNode<'a>> {
        let mut owned: Vec<DomNode> = Vec::new();
        if !self.owners.is_empty() {
            let mut seen = HashSet::new();
            let is_ours = |child: &DomNode| self.owners.get(&child.id()) == Some(&node) && seen.insert(child.id());
            owned.extend(node.related(".aria-owns").filter(is_ours));
        }
        node.children().filter(|child| !self.owners.contains_key(&child.id())).chain(owned)
    }
}
