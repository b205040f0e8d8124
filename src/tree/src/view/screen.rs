//! A whole page as a person sees it: the dialog first, if one is open.

use super::excerpt::{Excerpt, excerpt};
use super::line::{line, quoted};
use super::snapshot::{Piece, Style, write};
use super::{SnapshotOptions, snapshot};
use crate::{DomNode, Front, Node, Role, Tree};

/// Of a covered page this small, the paragraphs are quoted too.
const MAX_QUOTED_NODES: usize = 10;
/// How many headings of a covered page are named.
const MAX_HEADINGS: usize = 3;
const MENUS_A_LINE: usize = 6;
/// About what a ref and a role take.
const MENU_ENTRY_LETTERS: usize = 12;
/// A dialog is shown whole, unless it is longer than this.
pub const DIALOG_LETTERS: usize = 4000;

/// The snapshot of a page. Of what a dialog covers, there is only a summary.
pub fn screen<'a>(tree: &'a Tree, options: SnapshotOptions, reference: &mut dyn FnMut(Node<'a>) -> String) -> String {
    let Some(front) = tree.front() else { return snapshot(&[tree.root()], options, reference) };
    let dialog = as_dialog(&front, snapshot(&nodes_of(tree, &front), options, reference));
    let behind = tree
        .root()
        .subtree()
        .filter(|node| node.container().is_none() || !node.dom().is_some_and(|it| front.holds(it)));
    let rest = if front.covers {
        summary(&behind.skip(1).collect::<Vec<_>>())
    } else {
        write(&behind.map(Piece::Node).collect::<Vec<_>>(), Style::Whole(options), reference)
    };
    [dialog, rest].join("\n").trim_end().to_owned()
}

/// What is in front of the page, whole.
pub fn dialog<'a>(tree: &'a Tree, front: &Front<'a>, reference: &mut dyn FnMut(Node<'a>) -> String) -> Excerpt {
    let Excerpt { text, is_cut } = excerpt(&nodes_of(tree, front), DIALOG_LETTERS, reference);
    Excerpt { text: as_dialog(front, text), is_cut }
}

/// The dialog if there is one, or else the start of the main content. `menus` is a budget for what comes before that.
pub fn glance<'a>(
    tree: &'a Tree,
    budget: usize,
    menus: usize,
    reference: &mut dyn FnMut(Node<'a>) -> String,
) -> Excerpt {
    if let Some(front) = tree.front() {
        return dialog(tree, &front, reference);
    }
    let root = tree.root();
    let Some(main) = main_content(tree) else {
        return excerpt(&root.contents().collect::<Vec<_>>(), budget + menus, reference);
    };
    let around = self::menus(tree, menus, reference);
    let Excerpt { text, is_cut } = excerpt(&tree.nodes_in(main.extent()), budget, reference);
    Excerpt { text: [around.text, text].join("\n").trim().to_owned(), is_cut: is_cut || around.is_cut }
}

/// The controls around the main content, several to a line. There are none behind a dialog.
pub fn menus<'a>(tree: &'a Tree, mut budget: usize, reference: &mut dyn FnMut(Node<'a>) -> String) -> Excerpt {
    let main = main_content(tree).filter(|_| budget > 0 && tree.front().is_none());
    let is_outside = |node: &Node| main.is_some_and(|main| !main.extent().contains(&node.extent().start));
    let is_outermost = |node: &Node| node.is_control() && !node.container().is_some_and(Node::is_control);
    let all: Vec<_> = tree.root().subtree().filter(is_outside).filter(is_outermost).collect();
    let fits = |node: &&Node| {
        budget = budget.saturating_sub(node.label().len() + MENU_ENTRY_LETTERS);
        budget > 0
    };
    let entries: Vec<_> = all.iter().take_while(fits).map(|control| line(*control, &reference(*control))).collect();
    let lines: Vec<_> = entries.chunks(MENUS_A_LINE).map(|entries| entries.join(" ")).collect();
    Excerpt { text: lines.join("\n"), is_cut: entries.len() < all.len() }
}

/// The main landmark, or else the part with the first title in it that holds none of the page's menus.
fn main_content(tree: &Tree) -> Option<DomNode<'_>> {
    let with_role = |role| tree.root().descendants().filter(move |node| node.role() == role).filter_map(Node::dom);
    let by_title = || {
        let menus: Vec<_> = with_role(Role::Navigation).chain(with_role(Role::Banner)).collect();
        let is_outside = |part: &DomNode| !menus.iter().any(|menu| menu.contains(*part));
        let title =
            tree.root().descendants().filter(|node| node.level() == Some(1)).filter_map(Node::dom).find(is_outside)?;
        let leads_up = |part: &DomNode| menus.iter().any(|menu| menu.id() < title.id() && part.contains(*menu));
        title.ancestors().take_while(|part| !leads_up(part)).last().filter(|part| part.tag() != "html")
    };
    with_role(Role::Main).find(|main| main.descendants().any(|it| it.text().is_some())).or_else(by_title)
}

fn nodes_of<'a>(tree: &'a Tree, front: &Front<'a>) -> Vec<Node<'a>> {
    front.sheets.iter().flat_map(|sheet| tree.nodes_in(sheet.extent())).collect()
}

fn as_dialog(front: &Front<'_>, text: String) -> String {
    if front.is_inferred { format!("dialog\n {}", text.replace('\n', "\n ")) } else { text }
}

fn summary(covered: &[Node<'_>]) -> String {
    let is_told = |node: &&Node| {
        node.role() == Role::Heading || node.role() == Role::Paragraph && covered.len() <= MAX_QUOTED_NODES
    };
    let headings = covered.iter().filter(is_told).take(MAX_HEADINGS);
    let title = |node: &Node| if node.label().is_empty() { super::words(*node, 40) } else { node.label().to_owned() };
    let headings: String = headings.map(|heading| format!("{}, ", quoted(&title(heading), 40))).collect();
    match covered.iter().filter(|node| node.is_control()).count() {
        _ if covered.is_empty() => String::new(),
        1 => format!("(It covers {headings}1 control; `snapshot /` shows all)"),
        controls => format!("(It covers {headings}{controls} controls; `snapshot /` shows all)"),
    }
}
