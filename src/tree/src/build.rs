//! Decides which elements become nodes, and gathers the text between them into runs.

use crate::aria::{Semantics, Source};
use crate::capture::Fact;
use crate::node::{NodeData, Origin, Within};
use crate::reuse::Earlier;
use crate::run::Run;
use crate::sight::looks::is_action_of_its_own;
use crate::sight::spacing::would_run_together;
use crate::span::Span;
use crate::{Display, Dom, DomId, DomNode, Extent, Gap, Looks, Node, NodeId, Role, States, Tree};

/// Builds the tree, with names only for the nodes that come from `earlier`.
pub(crate) fn build(dom: Dom, earlier: Option<&Tree>) -> Tree {
    let earlier = earlier.map(|tree| Earlier::beside(&dom, tree));
    let mut builder = Builder::new(&dom, earlier.as_ref());
    let mut root = NodeData::new(Role::Document, dom.extent());
    if let Some(html) = dom.get(DomId(0)) {
        root.label = Span::push(&mut builder.strings, html.document().title());
        builder.run(html);
    }
    (root.end, root.origin) = (builder.next_id(), builder.origin);
    let Builder { nodes, enclosing, strings, sheets, semantics: Semantics { meanings, .. }, .. } = builder;
    let has_dialogs =
        !sheets.is_empty() || nodes.iter().any(|node| matches!(node.role, Role::Dialog | Role::AlertDialog));
    let (names, live_bytes) = earlier.map_or((String::new(), 0), |it| (it.tree.names.clone(), it.tree.live_bytes));
    Tree { dom, root, nodes, enclosing, strings, names, live_bytes, meanings, sheets, has_dialogs }
}

enum Task<'a> {
    Visit(DomNode<'a>, Place),
    /// An element has ended, and with it perhaps a node.
    Leave(DomNode<'a>, Gap, Option<NodeId>),
}

#[derive(Clone, Copy, Default)]
struct Place {
    container: NodeId,
    within: Within,
}

struct Builder<'a> {
    dom: &'a Dom,
    earlier: Option<&'a Earlier<'a>>,
    origin: Origin,
    semantics: Semantics<'a>,
    nodes: Vec<NodeData>,
    enclosing: Vec<NodeId>,
    strings: String,
    run: Option<Run>,
    last_words: &'a str,
    /// A margin has come since those.
    is_spaced: bool,
    /// What has come since the last content.
    gap: Gap,
    label_sources: Vec<DomId>,
    sheets: Vec<DomId>,
}

impl<'a> Builder<'a> {
    fn new(dom: &'a Dom, earlier: Option<&'a Earlier<'a>>) -> Self {
        Self {
            dom,
            earlier,
            origin: Origin::next(),
            semantics: Semantics::of(dom, earlier),
            nodes: Vec::with_capacity(earlier.map_or(0, |it| it.tree.nodes.len() + it.tree.nodes.len() / 16)),
            enclosing: vec![NodeId(0); dom.extent().end.index()],
            strings: earlier.map(|it| it.tree.strings.clone()).unwrap_or_default(),
            run: None,
            last_words: "",
            is_spaced: false,
            sheets: Vec::new(),
            gap: Gap::Line,
            label_sources: Vec::new(),
        }
    }

    fn run(&mut self, html: DomNode<'a>) {
        let mut tasks = vec![Task::Visit(html, Place::default())];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Visit(node, place) if !node.is_rendered() => self.enclose(node.extent(), place.container),
                Task::Visit(node, place) => match node.text() {
                    Some(text) => self.add_text(node, text, place),
                    None => self.enter(node, place, &mut tasks),
                },
                Task::Leave(element, gap, node) => {
                    self.is_spaced |= element.has(Fact::SpacedAfter);
                    self.leave(gap, node);
                }
            }
        }
        self.end_run();
        self.mark_label_text();
    }

    fn enter(&mut self, element: DomNode<'a>, mut place: Place, tasks: &mut Vec<Task<'a>>) {
        let gap = match element.display() {
            _ if element.tag() == "br" => Gap::Line,
            _ if element.is_own_word() => Gap::Space,
            Display::Inline | Display::InlineBlock => Gap::None,
            _ => Gap::Line,
        };
        self.sheets.extend(element.has(Fact::InFront).then(|| element.id()));
        self.is_spaced |= element.has(Fact::SpacedBefore);
        let edge_of_label = element.tag() == "label";
        self.separate(gap, edge_of_label);
        if gap == Gap::Line && self.take_over(element, place).is_some() {
            return;
        }
        let node = self.node_for(element, place).map(|data| {
            place.within = place.within.below(&data);
            self.end_run();
            let is_parted = std::mem::take(&mut self.is_spaced)
                && would_run_together(self.last_words, data.label.of(&self.strings));
            let gap = std::mem::replace(&mut self.gap, Gap::None).max(if is_parted { Gap::Space } else { Gap::None });
            self.push(NodeData { gap, within: place.within, ..data }, place.container)
        });
        place.container = node.unwrap_or(place.container);
        self.enclose(element.id()..DomId(element.id().0 + 1), place.container);
        tasks.push(Task::Leave(element, gap, node.or(edge_of_label.then_some(NodeId(0)))));
        let first = tasks.len();
        tasks.extend(self.semantics.children(element).map(|child| Task::Visit(child, place)));
        tasks.get_mut(first..).unwrap_or_default().reverse();
    }

    /// Copies a block's nodes from the earlier tree, if they would come out the same.
    fn take_over(&mut self, block: DomNode<'a>, place: Place) -> Option<()> {
        let (old, tree) = (self.semantics.unchanged(block, self.earlier?)?, self.earlier?.tree);
        let container = tree.get(*tree.enclosing.get(old.parent()?.id().index())?)?;
        // A control's looks depend on its neighbours.
        if container.data.within != place.within || tree.node_of(old).is_some_and(Node::is_interactive) {
            return None;
        }
        let enclosing = tree.enclosing.get(old.id().index()..old.extent().end.index())?;
        let own = || enclosing.iter().copied().filter(|id| *id != container.id());
        let (first, last) = (own().min().unwrap_or(NodeId(1)), own().max().unwrap_or_default());
        let (nodes, start) = (tree.nodes.get(first.index().checked_sub(1)?..last.index())?, self.next_id());
        let renumbered =
            |id: NodeId| if id == container.id() { place.container } else { NodeId(id.0 - first.0 + start.0) };
        let moved = |id: DomId| id.moved(old.id(), block.id());
        self.nodes.extend(nodes.iter().map(|data| NodeData {
            extent: moved(data.extent.start)..moved(data.extent.end),
            container: data.container.map(renumbered),
            end: renumbered(data.end),
            ..*data
        }));
        for (slot, id) in self.enclosing.iter_mut().skip(block.id().index()).zip(enclosing) {
            *slot = renumbered(*id);
        }
        Some(())
    }

    fn leave(&mut self, gap: Gap, node: Option<NodeId>) {
        self.separate(gap, node.is_some());
        let end = self.next_id();
        if let Some(data) = node.and_then(|id| self.nodes.get_mut(id.index().checked_sub(1)?)) {
            data.end = end;
        }
        let is_blank = |data: &mut NodeData| {
            data.role == Role::Paragraph && data.label.is_empty() && !data.states.clickable && !data.states.editable
        };
        if node.is_some_and(|id| id.0 + 1 == end.0)
            && let Some(paragraph) = self.nodes.pop_if(is_blank)
        {
            self.enclose(paragraph.extent, paragraph.container.unwrap_or_default());
        }
    }

    fn separate(&mut self, gap: Gap, ends_run: bool) {
        if ends_run || gap == Gap::Line {
            self.end_run();
        }
        if gap == Gap::Line {
            (self.last_words, self.is_spaced) = ("", false);
        }
        self.gap = self.gap.max(gap);
    }

    fn node_for(&mut self, element: DomNode<'a>, place: Place) -> Option<NodeData> {
        if element.is_generated() || element.parent().is_none() || !self.semantics.is_shown(element) {
            return None;
        }
        let role = self.semantics.role(element);
        let mut states = self.semantics.states(element);
        let is_inner_action = place.within.clickable
            && role.is_wrapper()
            && !states.clickable
            && self.semantics.holds_no_target(element)
            && is_action_of_its_own(element);
        states.clickable = (states.clickable || is_inner_action) && !place.within.control;
        let acts = states.clickable || states.editable || states.focused;
        let labelled = || ["aria-label", ".aria-labelledby"].into_iter().any(|name| element.filled(name).is_some());
        if role.is_wrapper() && !acts && !labelled() {
            return None;
        }
        let mut label = self.semantics.label(element);
        let description = self.semantics.description(element, &label);
        if states.clickable && label.text.is_empty() && role.is_wrapper() {
            (label.text, label.source) = (self.semantics.text_within(element), Source::Content);
        }
        self.label_sources.append(&mut label.taken_from);
        Some(NodeData {
            label: Span::push(&mut self.strings, &label.text),
            description: Span::push(&mut self.strings, &description),
            value: self.semantics.value(element).map(|value| Span::push(&mut self.strings, &value)),
            label_is_content: label.source == Source::Content,
            states,
            looks: Looks::of(element, role, states),
            is_inner_action,
            ..NodeData::new(if role == Role::Presentation { Role::Generic } else { role }, element.extent())
        })
    }

    fn add_text(&mut self, node: DomNode<'a>, text: &'a str, place: Place) {
        self.enclose(node.extent(), place.container);
        if !self.semantics.is_shown(node) {
            return;
        }
        if text.starts_with(|letter: char| letter.is_ascii_whitespace()) {
            self.separate(Gap::Space, false);
        }
        let words = text.trim_ascii();
        if words.is_empty() {
            return;
        }
        let is_parted = std::mem::take(&mut self.is_spaced)
            && self.gap == Gap::None
            && !node.is_raised_number()
            && would_run_together(self.last_words, words);
        let gap = std::mem::replace(&mut self.gap, if text.ends_with(words) { Gap::None } else { Gap::Space });
        let gap = if is_parted { Gap::Space } else { gap };
        let is_concealed = !self.semantics.is_exposed(node);
        let run = self.run.get_or_insert_with(|| Run::new(node.extent(), place.container, gap));
        run.add(node, words, gap);
        run.reads_otherwise |= is_parted || is_concealed;
        run.is_concealed &= is_concealed;
        self.last_words = words;
        self.enclose(node.extent(), self.next_id());
    }

    fn end_run(&mut self) {
        if let Some(mut run) = self.run.take() {
            let label = Span::push(&mut self.strings, &run.text);
            let as_seen = run.take_seen().map(|seen| Span::push(&mut self.strings, &seen));
            let Run { extent, container, gap, reads_otherwise, is_concealed, .. } = run;
            let states = States { aria_hidden: is_concealed, ..States::default() };
            self.push(
                NodeData { label, gap, as_seen, reads_otherwise, states, ..NodeData::new(Role::Text, extent) },
                container,
            );
        }
    }

    fn push(&mut self, data: NodeData, container: NodeId) -> NodeId {
        let id = self.next_id();
        self.nodes.push(NodeData { container: Some(container), end: NodeId(id.0 + 1), origin: self.origin, ..data });
        id
    }

    fn next_id(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 + 1)
    }

    fn enclose(&mut self, extent: Extent, node: NodeId) {
        self.enclosing.get_mut(extent.start.index()..extent.end.index()).unwrap_or_default().fill(node);
    }

    /// Marks the runs of text that lie wholly within an element that labels another.
    fn mark_label_text(&mut self) {
        self.label_sources.sort_unstable();
        let mut marked_to = DomId(0);
        for source in self.label_sources.iter().filter_map(|&id| self.dom.get(id)) {
            let Extent { start, end } = source.extent();
            for node in self.enclosing.get(start.max(marked_to).index()..end.index()).unwrap_or_default() {
                if let Some(data) = node.index().checked_sub(1).and_then(|index| self.nodes.get_mut(index)) {
                    data.repeats_label |=
                        data.role == Role::Text && start <= data.extent.start && data.extent.end <= end;
                }
            }
            marked_to = marked_to.max(end);
        }
    }
}
