//! What changed in a page, in a few lines.

use std::collections::BTreeSet;

use domshell_filters::wording::{clipped, counted};
use domshell_tree::view::{Change, SnapshotOptions, diff, line, snapshot};
use domshell_tree::{DomNode, Node, Role};
use serde::Serialize;

use crate::fs::Target;

/// About 100 tokens.
const BUDGET: usize = 480;
const LINE_LETTERS: usize = 200;
/// How many nodes of something new are looked at.
const EXCERPT_NODES: usize = 60;
const MAX_REMOVED: usize = 3;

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
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Changes {
    /// While `typing`, what fields hold is left out.
    pub fn between(before: &Target, after: &Target, typing: bool) -> Self {
        let mut all = diff(&before.page.tree, &after.page.tree);
        let in_field = |node: Node| node.ancestors().any(|outer| outer.states().editable);
        all.retain(|change| match *change {
            // The report has a line for the title.
            Change::Changed { after, .. } if after.container().is_none() => false,
            Change::Changed { before, after } if typing && after.states().editable => {
                before.states().invalid != after.states().invalid
            }
            Change::Changed { after: node, .. } | Change::Added(node) | Change::Removed(node) => {
                node.tag() != "option" && !(typing && in_field(node))
            }
            Change::Reordered(_) => true,
        });
        all.sort_by_key(|change| !is_urgent(change));
        let (mut changes, mut left) = (Self::default(), BUDGET);
        for change in all {
            let (list, text) = match change {
                Change::Removed(_) if changes.removed.len() >= MAX_REMOVED => (&mut changes.removed, None),
                _ if left == 0 => (&mut changes.added, None),
                Change::Added(node) => (&mut changes.added, Some(excerpt(&after.at(node), left))),
                Change::Removed(node) => (&mut changes.removed, Some(clipped(&without_value(node, ""), 60))),
                Change::Reordered(node) => {
                    (&mut changes.changed, Some(format!("reordered: {}", excerpt(&after.at(node), left / 2))))
                }
                Change::Changed { before, after: node } => {
                    let shows_value = before.value() != node.value() && !(typing && node.states().editable);
                    let reference = reference_of(after, node);
                    (
                        &mut changes.changed,
                        Some(if shows_value { line(node, &reference) } else { without_value(node, &reference) }),
                    )
                }
            };
            left = left.saturating_sub(text.as_ref().map_or(0, |text| text.chars().count() + 4));
            changes.more += usize::from(text.is_none());
            list.extend(text.filter(|text| !text.is_empty()));
        }
        changes
    }

    /// Each starts with a sign or a bar, so that no words of the page can pass for a line of the report.
    pub fn lines(&self) -> Vec<String> {
        let signed = [('+', &self.added), ('~', &self.changed), ('-', &self.removed)].into_iter();
        let lines = signed
            .flat_map(|(sign, list)| list.iter().map(move |text| format!("{sign} {}", text.replace('\n', "\n| "))));
        lines
            .chain((self.more > 0).then(|| format!("… {}; `diff` lists all", counted(self.more, "more change"))))
            .collect()
    }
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

/// The start of a new page's main content.
pub fn opening(page: &Target) -> String {
    let with_role = |role| page.descendants().find(|node| node.role() == role);
    excerpt(&with_role(Role::Main).map_or(page.clone(), |main| page.at(main)), BUDGET)
}

/// The one-line form of a node, without what may have been typed into it.
pub fn without_value(node: Node<'_>, reference: &str) -> String {
    let whole = line(node, reference);
    let Some((start, _)) = whole.split_once(" = \"").filter(|_| node.value().is_some()) else { return whole };
    let states: Vec<_> = node.states().words().collect();
    if states.is_empty() { start.to_owned() } else { format!("{start} [{}]", states.join(" ")) }
}

fn reference_of(page: &Target, node: Node<'_>) -> String {
    if node.is_interactive() { page.at(node).reference().to_string() } else { String::new() }
}

fn is_urgent(change: &Change) -> bool {
    let (Change::Added(node) | Change::Changed { after: node, .. }) = *change else { return false };
    let is_news = |node: Node| matches!(node.role(), Role::Alert | Role::AlertDialog | Role::Dialog | Role::Status);
    is_news(node) || node.container().is_some_and(is_news)
}

/// The first lines of a snapshot, without making one of the whole.
fn excerpt(target: &Target, budget: usize) -> String {
    let (mut nodes, mut room, mut is_cut) = (Vec::<Node>::new(), EXCERPT_NODES, false);
    for node in target.node().subtree() {
        if nodes.last().is_some_and(|taken| taken.contains(node)) {
            continue;
        }
        is_cut = room == 0;
        if is_cut {
            break;
        }
        let size = node.subtree().take(room + 1).count();
        if size <= room || node.is_interactive() {
            room = room.saturating_sub(size);
            nodes.push(node);
        }
    }
    let options = SnapshotOptions { compact: true, ..Default::default() };
    let text = snapshot(&nodes, options, &mut |node| target.at(node).reference().to_string());
    let (mut lines, mut used) = (Vec::new(), 0);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        is_cut |= used > budget;
        if used <= budget {
            lines.push(clipped(line, LINE_LETTERS));
            used += line.chars().count().min(LINE_LETTERS);
        }
    }
    let place = if target.is_root() { String::new() } else { format!(" {}", target.reference()) };
    lines.extend(is_cut.then(|| format!("… `snapshot{place}` shows the rest")));
    lines.join("\n")
}
