//! What assistive technology is told about each element, by HTML-AAM and accname as Chromium applies them.

mod clicks;
mod html;
mod label;
mod states;
mod tables;

use std::iter::successors;

use foldhash::{HashMap, HashSet};
pub(crate) use html::aria_role;
pub(crate) use label::{Source, collapse_into};
pub use states::{States, Toggle};

use crate::capture::Fact;
use crate::reuse::{Earlier, Ties};
use crate::sight::concealed::{holds_control, is_aria_hidden, is_worth_showing};
use crate::{Dom, DomId, DomNode, Extent, Role};

/// What an element's ancestors mean for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Context {
    /// Under `aria-hidden`.
    concealed: bool,
    /// Under an `aria-hidden` that a person does not see past either.
    unseen: bool,
    inert: bool,
    /// Under `aria-disabled`.
    disabled: bool,
    editable: bool,
    /// At or in an element that may label another.
    in_label: bool,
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

/// What has been worked out for each node of the DOM. A tree keeps it for the next.
#[derive(Debug)]
pub(crate) struct Meanings {
    computed: Vec<(Role, Context)>,
    /// What each holds; see [`clicks`].
    holdings: Vec<clicks::Holding>,
    pub ties: Ties,
}

pub(crate) struct Semantics<'a> {
    dom: &'a Dom,
    pub meanings: Meanings,
    /// The elements that label or describe another, or are moved out of what may do so.
    referenced: HashSet<DomId>,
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
    pub fn of(dom: &'a Dom, earlier: Option<&Earlier<'_>>) -> Self {
        let size = dom.extent().end.index();
        let (computed, holdings) =
            (vec![(Role::Text, Context::default()); size], vec![clicks::Holding::default(); size]);
        let meanings = Meanings { computed, holdings, ties: Ties::new(dom) };
        let (referenced, labels, owners, modals, around_focus, raised) = Default::default();
        let mut this = Self { dom, meanings, referenced, labels, owners, modals, around_focus, raised };
        let mut in_sight = Vec::new();
        for element in dom.nodes(dom.extent()).filter(|node| node.text().is_none()) {
            if element.has_attributes() {
                this.relate(element);
            }
            this.note_layer(element);
            in_sight.extend(element.has(Fact::InPlainSight).then_some(element));
        }
        for element in in_sight {
            // Whether it is worth showing depends on its neighbours, and on what lies over the page.
            match element.ancestors().nth(1).filter(|_| this.raised.is_empty()) {
                Some(around) => this.meanings.ties.join(element, around),
                None => this.meanings.ties.fix(element),
            }
        }
        let mut taken = this.compute(earlier);
        taken.sort_unstable_by_key(|extent| extent.start);
        this.gather_holdings(&taken);
        this
    }

    /// Gives each node its role and context. Returns the elements whose contents were taken from `earlier`.
    fn compute(&mut self, earlier: Option<&Earlier<'_>>) -> Vec<Extent> {
        let mut taken = Vec::new();
        let mut pending: Vec<_> = self.dom.get(DomId(0)).map(|html| (html, Context::default())).into_iter().collect();
        while let Some((node, inherited)) = pending.pop() {
            let is_element = node.text().is_none();
            let context = if is_element { self.context_of(node, inherited) } else { inherited };
            let stated = if is_element { html::stated_role(node, context) } else { Some(Role::Text) };
            let role = stated.unwrap_or_else(|| html::implicit_role(node, context));
            if let Some(computed) = self.meanings.computed.get_mut(node.id().index()) {
                *computed = (role, context);
            }
            if !is_element {
                continue;
            }
            if let Some((earlier, old)) = earlier.and_then(|earlier| Some((earlier, self.unchanged(node, earlier)?))) {
                let known = &earlier.tree.meanings;
                copy_over(&mut self.meanings.computed, node, &known.computed, old);
                copy_over(&mut self.meanings.holdings, node, &known.holdings, old);
                taken.push(node.extent());
            } else {
                let below = context.below(node, role, stated.is_some());
                pending.extend(self.children(node).map(|child| (child, below)));
            }
        }
        taken
    }

    /// The element in the earlier tree, if it and all that it holds mean what they did there.
    pub fn unchanged<'e>(&self, element: DomNode<'_>, earlier: &Earlier<'e>) -> Option<DomNode<'e>> {
        let old = earlier.counterpart(element, &self.meanings.ties)?;
        let own = self.meanings.computed.get(element.id().index()).filter(|(_, context)| !context.in_label)?;
        (own == earlier.tree.meanings.computed.get(old.id().index())?).then_some(old)
    }

    fn relate(&mut self, element: DomNode<'a>) {
        for relation in [".aria-labelledby", ".aria-describedby"] {
            for source in element.related(relation) {
                self.referenced.insert(source.id());
                self.meanings.ties.join(element, source);
            }
        }
        for owned in element.related(".aria-owns") {
            self.referenced.insert(owned.id());
            [element, owned].into_iter().for_each(|end| self.meanings.ties.fix(end));
        }
        for control in element.related(".control") {
            self.labels.entry(control.id()).or_default().push(element);
            self.referenced.insert(element.id());
            self.meanings.ties.join(element, control);
        }
        for owned in element.related(".aria-owns").filter(|_| element.is_visible() && element.value().is_none()) {
            let mut lineage = successors(Some(element), |&node| self.parent(node));
            if !lineage.any(|ancestor| ancestor == owned || is_aria_hidden(ancestor)) {
                self.owners.entry(owned.id()).or_insert(element);
            }
        }
    }

    /// Takes note of the focus, and of what lies in front of the page.
    fn note_layer(&mut self, element: DomNode<'a>) {
        if element.has(Fact::InFront) || element.has(Fact::Modal) {
            self.meanings.ties.fix(element);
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
        context.in_label |= matches!(node.tag(), "legend" | "caption") || self.referenced.contains(&node.id());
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
        self.meanings.computed.get(node.id().index()).map(|&(_, context)| context).unwrap_or_default()
    }

    pub fn role(&self, node: DomNode<'_>) -> Role {
        self.meanings.computed.get(node.id().index()).map_or(Role::Generic, |&(role, _)| role)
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
            let mut seen = HashSet::default();
            let is_ours = |child: &DomNode| self.owners.get(&child.id()) == Some(&node) && seen.insert(child.id());
            owned.extend(node.related(".aria-owns").filter(is_ours));
        }
        node.children().filter(|child| !self.owners.contains_key(&child.id())).chain(owned)
    }
}

/// Gives an element and all that it holds the values that `old` and its contents have in `known`.
fn copy_over<T: Copy>(values: &mut [T], element: DomNode<'_>, known: &[T], old: DomNode<'_>) {
    let places = |node: DomNode| node.id().index()..node.extent().end.index();
    if let (Some(values), Some(known)) = (values.get_mut(places(element)), known.get(places(old))) {
        values.iter_mut().zip(known).for_each(|(value, known)| *value = *known);
    }
}
