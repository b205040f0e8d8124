//! What changed between two readings of a page.
//!
//! Nodes are paired by their element. What is left is paired by likeness, so that a page that draws itself anew
//! with equal elements has not changed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::{DomNode, ElementRef, Node, NodeId, Role, States, Tree};

const MAX_ALIGNED: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change<'a> {
    /// Appeared, with all that it holds.
    Added(Node<'a>),
    /// Vanished, with all that it held. The node is of the earlier tree.
    Removed(Node<'a>),
    /// Has another label, value, state or text. Focus does not count.
    Changed { before: Node<'a>, after: Node<'a> },
    /// Holds the same things in another order.
    Reordered(Node<'a>),
}

/// The changes in reading order, the removals last.
pub fn diff<'a>(before: &'a Tree, after: &'a Tree) -> Vec<Change<'a>> {
    if std::ptr::eq(before, after) {
        return Vec::new();
    }
    let (mut old, mut new) = (Side::of(before, after), Side::of(after, before));
    pair(&mut old, before.root(), &mut new, after.root());
    let mut next = NodeId(1);
    while let Some(node) = after.get(next) {
        next.0 += 1;
        let same = (node.role() != Role::Text).then(|| before.node_of(new.counterpart(node)?)).flatten();
        let Some(same) = same.filter(|same| same.role() == node.role()) else { continue };
        pair(&mut old, same, &mut new, node);
        if same.data.origin == node.data.origin {
            old.note_copy(same);
            new.note_copy(node);
            next = node.data.end;
        }
    }
    for node in new.open_nodes() {
        if let Some(partner) = new.partner(node).filter(|_| !new.is_copy(node)) {
            pair_contents(&mut old, partner, &mut new, node);
        }
    }
    // Only text is followed from one container to another.
    let (mut gone, come) = (old.unpaired(), new.unpaired());
    gone.retain(|node| node.role() == Role::Text && node.container().is_some());
    gone.retain(|node| {
        node.container().is_some_and(|outer| old.partner(outer).is_none()) || old.counterpart(*node).is_some()
    });
    pair_by(&mut old, &gone, &mut new, &come, Side::likeness);
    report(&old, &new)
}

struct Side<'a> {
    tree: &'a Tree,
    other: &'a Tree,
    /// For each frame, the place of the same document in the other tree.
    frames: Vec<Option<usize>>,
    partners: Vec<Option<NodeId>>,
    /// Which nodes come from the same building as their partners, so that nothing in them differs or needs pairing.
    copies: Vec<bool>,
    /// Zero where it has not been asked for.
    likenesses: RefCell<Vec<u64>>,
}

impl<'a> Side<'a> {
    fn of(tree: &'a Tree, other: &'a Tree) -> Self {
        let documents = |tree: &'a Tree| {
            tree.dom().frames().iter().map(|frame| frame.content.as_ref().ok().map(|capture| capture.document_id()))
        };
        let frames = documents(tree).map(|own| documents(other).position(|its| own.is_some() && its == own)).collect();
        let size = tree.nodes.len() + 1;
        Self {
            tree,
            other,
            frames,
            partners: vec![None; size],
            copies: vec![false; size],
            likenesses: RefCell::default(),
        }
    }

    fn partner(&self, node: Node<'_>) -> Option<Node<'a>> {
        self.other.get((*self.partners.get(node.id().index())?)?)
    }

    fn note_copy(&mut self, node: Node<'_>) {
        self.copies.get_mut(node.id().index()).into_iter().for_each(|is_copy| *is_copy = true);
    }

    fn is_copy(&self, node: Node<'_>) -> bool {
        self.copies.get(node.id().index()) == Some(&true)
    }

    /// All but the contents of copies.
    fn open_nodes(&self) -> Vec<Node<'a>> {
        self.tree.walk(|node| !self.is_copy(node)).collect()
    }

    /// The node's element in the other tree.
    fn counterpart(&self, node: Node<'_>) -> Option<DomNode<'a>> {
        let ElementRef { frame, id } = node.dom()?.element();
        self.other.dom().element(ElementRef { frame: (*self.frames.get(frame)?)?, id })
    }

    fn runs_in_lasting_elements(&self, nodes: &[Node<'a>]) -> Vec<Node<'a>> {
        nodes.iter().copied().filter(|node| node.role() == Role::Text && self.counterpart(*node).is_some()).collect()
    }

    /// Equal for nodes that show the same, to any depth.
    fn likeness(&self, node: Node<'_>) -> u64 {
        let mut all = self.likenesses.borrow_mut();
        all.resize(self.partners.len(), 0);
        if all.get(node.id().index()) == Some(&0) {
            for node in self.tree.range(node.id()..node.data.end).rev() {
                let own = digest((
                    node.role(),
                    node.label(),
                    node.value(),
                    node.is_field().then(|| caption(node)),
                    is_in_dialog(node),
                ));
                let whole = node.contents().fold(own, |sum, inner| digest((sum, all.get(inner.id().index()))));
                all.get_mut(node.id().index()).into_iter().for_each(|place| *place = whole);
            }
        }
        all.get(node.id().index()).copied().unwrap_or_default()
    }

    /// A wrapper has a node only while it has the focus or is known to take clicks, which is no news.
    fn is_passing(&self, node: Node<'_>) -> bool {
        let was_wrapper = |element: DomNode| element.is_visible() && self.other.node_of(element).is_none();
        node.role().is_wrapper() && self.counterpart(node).is_some_and(was_wrapper)
    }

    /// It was there before, hidden, so it is not another element drawn anew.
    fn is_revealed(&self, node: Node<'_>) -> bool {
        self.counterpart(node).is_some_and(|element| !element.is_visible())
    }

    /// The outermost nodes that have no partner.
    fn unpaired(&self) -> Vec<Node<'a>> {
        let mut found: Vec<Node> = Vec::new();
        for node in self.open_nodes().into_iter().filter(|node| self.partner(*node).is_none()) {
            if !found.last().is_some_and(|outer| outer.contains(node)) && !self.is_passing(node) {
                found.push(node);
            }
        }
        found
    }
}

/// Words that leave a dialog as the same ones appear in the page are two changes, not none.
fn is_in_dialog(node: Node<'_>) -> bool {
    // A toast may lie over a backdrop, and is the same toast without one.
    node.dom().is_some_and(|it| node.tree().dialog_around(it).is_some()) && !super::is_announcement(node)
}

/// What tells a field from its like, whatever it holds.
fn caption(field: Node<'_>) -> String {
    let own = || if field.is_drop_down() { "" } else { field.label() }.to_owned();
    field.seen_label().map_or_else(own, |seen| seen.text)
}

fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn pair(old: &mut Side<'_>, before: Node<'_>, new: &mut Side<'_>, after: Node<'_>) {
    if let (Some(earlier), Some(later)) =
        (old.partners.get_mut(before.id().index()), new.partners.get_mut(after.id().index()))
    {
        (*earlier, *later) = (Some(after.id()), Some(before.id()));
    }
}

fn pair_contents<'a>(old: &mut Side<'a>, before: Node<'a>, new: &mut Side<'a>, after: Node<'a>) {
    // Most text is where it was, and finding so needs no hashing.
    for (earlier, later) in before.contents().zip(after.contents()) {
        if earlier.role() == Role::Text
            && later.role() == Role::Text
            && earlier.label() == later.label()
            && is_in_dialog(earlier) == is_in_dialog(later)
        {
            pair(old, earlier, new, later);
        } else if new.partner(later) != Some(earlier) {
            break;
        }
    }
    let come: Vec<_> = after.contents().filter(|node| new.partner(*node).is_none()).collect();
    if come.is_empty() {
        return;
    }
    let gone: Vec<_> = before.contents().filter(|node| old.partner(*node).is_none()).collect();
    // Text belongs to its element first, or one that takes the words of a neighbour would seem to have moved.
    let (old_runs, new_runs) = (old.runs_in_lasting_elements(&gone), new.runs_in_lasting_elements(&come));
    pair_by(old, &old_runs, new, &new_runs, |_, run| digest((run.element().id, run.label())));
    pair_by(old, &old_runs, new, &new_runs, |_, run| run.element().id.into());
    if come.iter().any(|node| new.partner(*node).is_none()) {
        align(old, before, new, after);
    }
}

/// Pairs what is alike and in the same order, then what has moved, then what stands in the place of something like it.
fn align<'a>(old: &mut Side<'a>, before: Node<'a>, new: &mut Side<'a>, after: Node<'a>) {
    let (earlier, later): (Vec<_>, Vec<_>) = (before.contents().collect(), after.contents().collect());
    let old_keys: Vec<_> =
        earlier.iter().map(|it| old.partner(*it).map_or_else(|| old.likeness(*it), |to| digest(to.id()))).collect();
    let new_keys: Vec<_> =
        later.iter().map(|it| new.partner(*it).map_or_else(|| new.likeness(*it), |_| digest(it.id()))).collect();
    let steps = alignment(&old_keys, &new_keys);
    let spans = |step: &DiffOp| {
        (earlier.get(step.old_range()).unwrap_or_default(), later.get(step.new_range()).unwrap_or_default())
    };
    for (gone, come) in steps.iter().filter(|step| matches!(step, DiffOp::Equal { .. })).map(spans) {
        pair_by(old, gone, new, come, Side::likeness);
    }
    // A word or a button that happens to occur elsewhere has not moved there.
    let rest = |side: &Side, nodes: &[Node]| {
        let mut keys: Vec<_> =
            nodes.iter().filter(|it| side.partner(**it).is_none()).map(|it| side.likeness(*it)).collect();
        keys.sort_unstable();
        keys
    };
    let is_shuffled = rest(old, &earlier) == rest(new, &later);
    let moved: Vec<_> = later
        .iter()
        .copied()
        .filter(|it| is_shuffled || later.len() >= MAX_ALIGNED || it.subtree().nth(2).is_some())
        .collect();
    pair_by(old, &earlier, new, &moved, Side::likeness);
    let name = |_: &Side, node: Node| match node.role() {
        Role::Text => is_in_dialog(node).into(),
        _ if node.is_field() => digest((node.role(), caption(node))),
        role => digest((role, node.name().trim_end_matches(|it: char| it.is_ascii_digit() || it == '_'))),
    };
    for (gone, come) in steps.iter().filter(|step| matches!(step, DiffOp::Replace { .. })).map(spans) {
        let names = |side: &Side, nodes: &[Node<'a>]| nodes.iter().map(|it| name(side, *it)).collect::<Vec<_>>();
        for step in
            alignment(&names(old, gone), &names(new, come)).iter().filter(|step| matches!(step, DiffOp::Equal { .. }))
        {
            pair_by(
                old,
                gone.get(step.old_range()).unwrap_or_default(),
                new,
                come.get(step.new_range()).unwrap_or_default(),
                name,
            );
        }
    }
}

/// Long lists are aligned only at their ends, since the middle can take quadratic time.
fn alignment(old: &[u64], new: &[u64]) -> Vec<DiffOp> {
    let start = old.iter().zip(new).take_while(|(own, its)| own == its).count();
    let end =
        old.iter().skip(start).rev().zip(new.iter().skip(start).rev()).take_while(|(own, its)| own == its).count();
    let (old_len, new_len) = (old.len() - start - end, new.len() - start - end);
    if old_len.max(new_len) < MAX_ALIGNED {
        return capture_diff_slices(Algorithm::Patience, old, new);
    }
    vec![
        DiffOp::Equal { old_index: 0, new_index: 0, len: start },
        DiffOp::Replace { old_index: start, old_len, new_index: start, new_len },
        DiffOp::Equal { old_index: start + old_len, new_index: start + new_len, len: end },
    ]
}

/// Pairs, in order, those of the nodes that are still free and have the same key.
fn pair_by<'a>(
    old: &mut Side<'a>,
    gone: &[Node<'a>],
    new: &mut Side<'a>,
    come: &[Node<'a>],
    key: impl Fn(&Side<'a>, Node<'_>) -> u64,
) {
    if gone.is_empty() || come.is_empty() {
        return;
    }
    let mut waiting: HashMap<u64, Vec<Node>> = HashMap::new();
    for &node in gone.iter().rev().filter(|node| old.partner(**node).is_none()) {
        waiting.entry(key(old, node)).or_default().push(node);
    }
    for &node in come {
        if new.partner(node).is_none()
            && !new.is_revealed(node)
            && let Some(earlier) = waiting.get_mut(&key(new, node)).and_then(Vec::pop)
        {
            pair(old, earlier, new, node);
        }
    }
}

fn report<'a>(old: &Side<'a>, new: &Side<'a>) -> Vec<Change<'a>> {
    // A run of prose is told as a change of the node that holds it.
    let holder = |run: Node<'a>| {
        run.container().filter(|outer| {
            run.role() == Role::Text && outer.role().is_prose() || run.role() == Role::Text && outer.is_interactive()
        })
    };
    let (mut changes, mut removals) = (Vec::new(), Vec::new());
    let changed = |after: Node<'a>| Some((after.id(), Change::Changed { before: new.partner(after)?, after }));
    for node in new.unpaired() {
        changes.push(holder(node).and_then(changed).unwrap_or((node.id(), Change::Added(node))));
    }
    for node in old.unpaired() {
        match holder(node).and_then(|outer| old.partner(outer)).and_then(changed) {
            Some(change) => changes.push(change),
            None => removals.push(Change::Removed(node)),
        }
    }
    for after in new.open_nodes() {
        let Some(before) = new.partner(after).filter(|_| !new.is_copy(after)) else { continue };
        if differs(before, after) {
            changes.extend(holder(after).and_then(changed).or_else(|| changed(after)));
        }
        let stayed = after
            .contents()
            .filter(|inner| inner.is_listed() || inner.role() != Role::Text)
            .filter_map(|inner| new.partner(inner));
        if !stayed.filter(|inner| inner.container() == Some(before)).map(Node::id).is_sorted() {
            changes.push((after.id(), Change::Reordered(after)));
        }
    }
    changes.sort_by_key(|(id, change)| (*id, matches!(change, Change::Reordered(_))));
    changes.dedup();
    changes.into_iter().map(|(_, change)| change).chain(removals).collect()
}

fn differs(before: Node<'_>, after: Node<'_>) -> bool {
    let states = |node: Node| States { focused: false, clickable: false, aria_hidden: false, ..node.states() };
    // Otherwise the change shows in the contents that the label is made of.
    let has_own_label = !(before.label_is_content() && after.label_is_content()) || after.contents().next().is_none();
    has_own_label && before.label() != after.label()
        || after.role() == Role::Text && before.seen_text() != after.seen_text()
        || before.value() != after.value()
        || states(before) != states(after)
}
