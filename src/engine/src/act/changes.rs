//! What changed in a page: a new dialog or view whole, and the rest in a few lines.

use std::collections::BTreeSet;

use domshell_filters::wording::{clipped, counted, quoted};
use domshell_tree::view::{self, Change, Excerpt, diff, is_announcement, line, new_areas, words};
use domshell_tree::{DomNode, Front, Node, Role, States};
use serde::Serialize;

use crate::fs::Target;

/// In letters, for a new view: about 600 tokens. Its fields and buttons come on top.
pub(super) const VIEW_BUDGET: usize = 2400;
/// For a view that later steps have acted in, so that the reader has guessed it well enough.
pub(super) const PASSED_VIEW_BUDGET: usize = 600;
/// For the changes outside one.
const BUDGET: usize = 600;
const LINE_LETTERS: usize = 600;
/// When so many rows go and little comes, a filter has run, and what is left is the news.
const MIN_FILTERED: usize = 12;
const MAX_BESIDE_MESSAGE: usize = 3;
/// How many removed nodes are gathered into their cards.
const MAX_GATHERED: usize = 100;
const MAX_REMOVED: usize = 3;
pub(super) const MAX_ANNOUNCED: usize = 3;

#[derive(Default, Serialize)]
pub struct Changes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    added: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed: Vec<String>,
    /// How many changes did not fit.
    #[serde(skip_serializing_if = "is_zero")]
    more: usize,
    /// How many of those are removals.
    #[serde(skip)]
    more_removed: usize,
    /// The words of toasts, alerts and error messages.
    #[serde(skip)]
    pub announced: Vec<String>,
    /// A new dialog or view is among them.
    #[serde(skip)]
    pub has_view: bool,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Changes {
    /// While `typing`, what fields hold is left out.
    pub fn between(before: &Target, after: &Target, typing: bool) -> Self {
        Self::except(before, after, typing, &[], &[], VIEW_BUDGET)
    }

    /// Without the values that were `typed`, and the announcements that were `told`.
    pub(super) fn except(
        before: &Target,
        after: &Target,
        typing: bool,
        typed: &[String],
        told: &[String],
        budget: usize,
    ) -> Self {
        let tree = &after.page.tree;
        let mut all = diff(&before.page.tree, tree);
        all.retain(|change| is_news(*change, typing, typed));
        let mut changes = Self::default();
        let mut announced = all.iter().filter_map(|change| announcement(*change)).filter(|text| !told.contains(text));
        changes.announced.extend(announced.by_ref().take(MAX_ANNOUNCED));
        // A sentence that appears by itself is a message, whatever its markup.
        let adds_control = all.iter().any(|change| matches!(change, Change::Added(node) if node.is_field()));
        if changes.announced.is_empty() && all.len() <= MAX_BESIDE_MESSAGE && !adds_control {
            changes
                .announced
                .extend(all.iter().filter_map(|change| new_sentence(*change)).filter(|text| !told.contains(text)));
        }
        all.retain(|change| {
            announcement(*change).or_else(|| new_sentence(*change)).is_none_or(|text| !told.contains(&text))
        });

        let areas = new_areas(tree, &all);
        let dialog = tree.front().filter(|front| is_new(front, before, &areas, &all));
        let is_shown = |piece: DomNode| match &dialog {
            Some(front) => front.holds(piece),
            None => areas.iter().any(|area| area.contains(piece)),
        };
        if let Some(front) = &dialog {
            changes.added.push(shown(None, view::dialog(tree, front, &mut refs_of(after))));
        } else {
            let budget = budget / areas.len().max(1);
            changes.added.extend(areas.iter().map(|area| excerpt(&after.at_element(area.element()), budget)));
        }
        let has_closed = before.page.tree.front().is_some();
        let is_row =
            |change: &&Change| matches!(change, Change::Removed(node) if node.is_control() || node.role() == Role::Row);
        let is_filtered = dialog.is_none()
            && changes.added.iter().all(|view| !view.contains('\n'))
            && !has_closed
            && told.is_empty()
            && all.iter().filter(is_row).count() >= MIN_FILTERED;
        if is_filtered {
            changes.added = vec![shown(None, view::glance(tree, VIEW_BUDGET / 2, 0, &mut refs_of(after)))];
            all.retain(|change| announcement(*change).is_some());
        }
        let is_led = !changes.added.is_empty();
        changes.has_view = is_led;
        let is_replaced = |node: Node| is_led && !is_dialog(node) && !node.ancestors().any(is_dialog);
        let is_behind = |node: Node| dialog.is_some() && !is_announcement(node);
        all.retain(|change| match *change {
            Change::Removed(node) => !is_replaced(node),
            Change::Changed { before, after } if is_led && before.states().selected != after.states().selected => false,
            Change::Added(node) | Change::Changed { after: node, .. } | Change::Reordered(node) => {
                !node.dom().is_some_and(|it| is_shown(it) || is_behind(node) && tree.is_covered(it))
            }
        });
        all.sort_by_key(|change| !is_urgent(*change));
        changes.tell_removed(before, after, &all);
        changes.tell_rest(after, &all, typing);
        changes
    }

    fn tell_rest(&mut self, after: &Target, all: &[Change<'_>], typing: bool) {
        let mut left = BUDGET;
        for change in all {
            let (list, text) = match *change {
                Change::Removed(_) => continue,
                Change::Added(node) if left > 0 || node.is_field() || is_dialog(node) => {
                    let budget = if is_dialog(node) { view::DIALOG_LETTERS } else { VIEW_BUDGET / 2 };
                    (&mut self.added, excerpt(&after.at(node), budget))
                }
                Change::Reordered(node) if left > 0 => {
                    (&mut self.changed, format!("reordered: {}", excerpt(&after.at(node), BUDGET)))
                }
                Change::Changed { before, after: node } if left > 0 => {
                    let shows_value = before.value() != node.value() && !(typing && node.states().editable);
                    let reference =
                        if node.is_control() { after.at(node).reference().to_string() } else { String::new() };
                    (
                        &mut self.changed,
                        if shows_value { line(node, &reference) } else { without_value(node, &reference) },
                    )
                }
                _ => {
                    self.more += 1;
                    continue;
                }
            };
            left = left.saturating_sub(text.chars().count() + 4);
            list.extend(Some(text).filter(|text| !text.is_empty()));
        }
    }

    fn tell_removed(&mut self, before: &Target, after: &Target, all: &[Change<'_>]) {
        let was_in_front =
            before.page.tree.front().filter(|front| front.is_inferred && after.page.tree.front().is_none());
        let mut gone: Vec<_> = all
            .iter()
            .filter_map(|change| if let Change::Removed(node) = change { Some(*node) } else { None })
            .collect();
        if let Some(front) = was_in_front {
            gone.retain(|node| !node.dom().is_some_and(|it| front.holds(it)));
            self.removed.push(format!("dialog {}", quoted(&title_of(before, &front), 40)));
        }
        gone.retain(|node| !is_announcement(*node));
        gone.sort_by_key(|node| node.id());
        let (first, later) = gone.split_at_checked(MAX_GATHERED).unwrap_or((&gone, &[]));
        let cards = view::by_cards(first);
        let named = cards.iter().take(MAX_REMOVED - self.removed.len());
        self.more_removed = cards.len() + later.len() - named.len();
        self.more += self.more_removed;
        let describe = |(node, card): &(Node, Option<String>)| {
            card.as_ref().map_or_else(|| clipped(&without_value(*node, ""), 60), |words| quoted(words, 40))
        };
        self.removed.extend(named.map(describe));
    }

    /// Each starts with a sign or a bar, so that no words of the page can pass for a line of the report.
    pub fn lines(&self) -> Vec<String> {
        let signed = [('+', &self.added), ('~', &self.changed)].into_iter();
        let lines = signed
            .flat_map(|(sign, list)| list.iter().map(move |text| format!("{sign} {}", text.replace('\n', "\n| "))));
        let others = if self.more_removed > 0 { format!(" and {} more", self.more_removed) } else { String::new() };
        let removed = (!self.removed.is_empty()).then(|| format!("- {}{others}", self.removed.join(", ")));
        let more = Some(self.more - self.more_removed).filter(|more| *more > 0);
        lines
            .chain(removed)
            .chain(more.map(|more| format!("… {}; `diff` lists all", counted(more, "more change"))))
            .collect()
    }
}

fn is_news(change: Change<'_>, typing: bool, typed: &[String]) -> bool {
    let in_field = |node: Node| node.ancestors().any(|outer| outer.states().editable);
    match change {
        // The report has a line for the title.
        Change::Changed { after, .. } if after.container().is_none() => false,
        Change::Changed { before, after }
            if after.states().editable && (typing || typed.iter().any(|text| after.value() == Some(text))) =>
        {
            before.states().invalid != after.states().invalid
        }
        // Another tab or menu entry has become the chosen one, and tells so.
        Change::Changed { before, after }
            if before.looks().words().any(|word| word == "selected") && before.label() == after.label() =>
        {
            let bare = |node: Node| States { selected: None, focused: false, ..node.states() };
            bare(before) != bare(after)
                || !after
                    .container()
                    .is_some_and(|set| set.subtree().take(200).any(|it| it.states().selected == Some(true)))
        }
        Change::Changed { after: node, .. } | Change::Added(node) | Change::Removed(node) => {
            let is_cross = || node.is_control() && !node.label().contains(char::is_uppercase) && is_announcement(node);
            // An editor may draw its text beside its field, for the eye alone.
            let is_typed =
                || in_field(node) || node.role() == Role::Text && node.states().aria_hidden && !is_announcement(node);
            node.tag() != "option" && !is_cross() && !(typing && is_typed())
        }
        Change::Reordered(_) => true,
    }
}

/// Whether the dialog has opened or shows something else now.
fn is_new(front: &Front<'_>, before: &Target, areas: &[DomNode<'_>], all: &[Change<'_>]) -> bool {
    let is_filled_anew = |sheet: &DomNode| areas.iter().any(|area| area.contains(*sheet));
    let is_added = |change: &Change| matches!(change, Change::Added(node) if node.role() == Role::Heading && node.dom().is_some_and(|it| front.holds(it)));
    before.page.tree.front().is_none() || front.sheets.iter().any(is_filled_anew) || all.iter().any(is_added)
}

fn title_of(page: &Target, front: &Front<'_>) -> String {
    let nodes = front.main().map(|sheet| page.page.tree.nodes_in(sheet.extent())).unwrap_or_default();
    nodes.iter().map(|node| words(*node, 40)).find(|text| text.contains(char::is_alphanumeric)).unwrap_or_default()
}

fn announcement(change: Change<'_>) -> Option<String> {
    let (Change::Added(node) | Change::Changed { after: node, .. }) = change else { return None };
    let has_role = matches!(node.role(), Role::Alert | Role::Status);
    let is_icon = |text: &String| node.is_control() || !text.contains(char::is_alphanumeric);
    (has_role || is_announcement(node)).then(|| words(node, 200)).filter(|text| !is_icon(text))
}

fn new_sentence(change: Change<'_>) -> Option<String> {
    let node = match change {
        Change::Added(node) => node,
        Change::Changed { before, after } if words(before, 1).is_empty() => after,
        _ => return None,
    };
    let is_prose = matches!(node.role(), Role::Text | Role::Paragraph) && !node.subtree().any(Node::is_control);
    is_prose.then(|| words(node, 200)).filter(|text| text.split(' ').count() > 1)
}

fn is_dialog(node: Node<'_>) -> bool {
    matches!(node.role(), Role::Dialog | Role::AlertDialog)
}

fn is_urgent(change: Change<'_>) -> bool {
    matches!(change, Change::Added(node) if is_dialog(node)) || announcement(change).is_some()
}

/// The message that has gone with the element acted on. One that goes by itself is no news.
pub(super) fn dismissed(subject: &Target, after: &Target) -> Option<String> {
    let is_there = subject.in_reading(after).is_some_and(|now| now.dom().is_some_and(DomNode::is_visible));
    let around = std::iter::successors(Some(subject.node()), |node| node.container());
    let message = around.filter(|node| !is_there && is_announcement(*node)).last()?;
    Some(format!("{} {}", message.role(), quoted(&words(message, 60), 60)))
}

/// As in `+active -idle`. Many toggles have no state but a class, and a second click would undo the first.
pub fn class_changes(subject: &Target, after: &Target) -> Option<String> {
    let now = subject.in_reading(after)?;
    let pairs = subject
        .dom()
        .zip(now.dom())
        .into_iter()
        .flat_map(|(old, new)| [Some((old, new)), old.parent().zip(new.parent())]);
    let mut changes = pairs.flatten().filter(|(old, new)| old.element() == new.element()).map(|(old, new)| {
        let (old, new) = (lasting_classes(old), lasting_classes(new));
        let signed =
            new.difference(&old).map(|class| ('+', class)).chain(old.difference(&new).map(|class| ('-', class)));
        signed.map(|(sign, class)| format!("{sign}{class}")).collect::<Vec<_>>().join(" ")
    });
    changes.find(|words| !words.is_empty()).map(|words| clipped(&words, 80))
}

/// Without those that any pointer or focus brings.
fn lasting_classes(element: DomNode<'_>) -> BTreeSet<&str> {
    let is_passing = |class: &str| ["hover", "focus", "ripple"].iter().any(|word| class.to_lowercase().contains(word));
    element.attr("class").unwrap_or_default().split_whitespace().filter(|class| !is_passing(class)).collect()
}

/// The one-line form of a node, without what may have been typed into it.
pub fn without_value(node: Node<'_>, reference: &str) -> String {
    let whole = line(node, reference);
    let Some((start, _)) = whole.split_once(" = \"").filter(|_| node.value().is_some()) else { return whole };
    format!("{start}{}", view::state_note(node))
}

pub(super) fn refs_of(page: &Target) -> impl FnMut(Node<'_>) -> String {
    |node| page.at(node).reference().to_string()
}

fn excerpt(target: &Target, budget: usize) -> String {
    let tree = &target.page.tree;
    let nodes = if target.has_node() { vec![target.node()] } else { tree.nodes_in(target.extent()) };
    shown(Some(target), view::excerpt(&nodes, budget, &mut refs_of(target)))
}

/// The excerpt's lines, with the way to the rest of `part`.
pub(super) fn shown(part: Option<&Target>, Excerpt { text, is_cut }: Excerpt) -> String {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).map(|line| clipped(line, LINE_LETTERS));
    let place = || part.filter(|part| !part.is_root()).map(|part| format!(" {}", part.reference())).unwrap_or_default();
    lines.chain(is_cut.then(|| format!("… `snapshot{}` shows the rest", place()))).collect::<Vec<_>>().join("\n")
}
