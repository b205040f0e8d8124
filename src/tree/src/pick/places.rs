//! What a script says after `--in`. It is written here, and read here when the script runs.

use std::iter::successors;

use super::columns::{Cell, is_table_row};
use super::figures::{best_first, is_figure};
use super::naming::{LEVELS, MAX_LINES, MAX_ROW_LINES, around, texts, tidy, trimmed};
use super::scope::card_around;
use crate::sight::cards::{are_peers, has_peer, is_region, is_row};
use crate::sight::classes::ends_in;
use crate::sight::lines::{is_apparatus, lines};
use crate::{DomNode, Node, Role, SharedSort, Tree, TypeFilter};

/// A shorter number may be the row's place in the list.
const SHORTEST_KEY: usize = 3;

/// Whether these are the words that a row or card goes by, and not a mention in another's.
pub fn leads_its_row<'a>(tree: &'a Tree, anchor: DomNode<'a>) -> bool {
    let card = card_around(tree, anchor);
    if let Some(cell) = Cell::around(anchor).filter(|cell| card.contains(cell.element)) {
        return cell.is_leading(tree);
    }
    let mut all = lines(tree, card.extent(), |it| it != card && !it.contains(anchor) && is_apparatus(tree, it));
    let first = all.find(|line| !is_figure(&line.text) || line.pieces.iter().any(|it| anchor.contains(*it)));
    is_region(tree, card)
        || is_table_row(card)
        || first.is_none_or(|line| line.pieces.iter().any(|it| anchor.contains(*it)))
}

/// The places that name the element's row, the best first. `None` unless another row could have its like.
pub fn row_places<'a>(tree: &'a Tree, element: DomNode<'a>) -> Option<Vec<String>> {
    let own: Vec<_> = texts(tree, element, false).take(MAX_LINES).collect();
    let node = tree.node_of(element);
    let is_alike = |it: DomNode| it.text().zip(own.first()).is_some_and(|(text, own)| text.trim() == own);
    let has_twin_beside = |entry: DomNode<'a>| {
        let siblings = entry.parent().into_iter().flat_map(DomNode::children);
        siblings.filter(|it| are_peers(entry, *it)).any(|peer| peer.descendants().any(is_alike))
    };
    let is_button = node.is_some_and(|it| it.role() == Role::Button);
    let is_entry = |outer: &DomNode<'a>| {
        let is_one_of_many = ends_in(*outer, &["item", "entry", "result"]) && (is_button || own.is_empty())
            || has_peer(*outer) && (own.is_empty() || has_twin_beside(*outer));
        is_row(tree, *outer)
            || is_region(tree, *outer)
            || is_one_of_many && others(tree, *outer, element).next().is_some()
    };
    let row = around(element).take(LEVELS).find(is_entry).filter(|row| !is_region(tree, *row))?;
    let cell = Cell::around(element).filter(|cell| row.contains(cell.element));
    let words: Vec<_> = others(tree, row, element).take(MAX_ROW_LINES + 1).collect();
    let is_tabular = is_table_row(row);
    let is_form = !is_tabular && row.descendants().any(|it| tree.node_of(it).is_some_and(|it| it.states().editable));
    let title = node.map(Node::title).unwrap_or_default();
    let is_captioned = words.first().is_some_and(|first| !title.is_empty() && trimmed(first) == trimmed(&title));
    let says_which = match node {
        Some(node) if node.is_field() => is_captioned || !is_tabular && !title.is_empty(),
        // A row's title may be a button.
        _ if is_button => {
            let is_first = !own.is_empty() && texts(tree, row, false).next().as_ref() == own.first();
            is_first && words.iter().all(|it| is_figure(it)) && has_peer(row) && !has_twin_beside(row)
        }
        _ => {
            let leads = own.first() == best_first(texts(tree, row, true).take(MAX_LINES).collect()).first();
            let is_unique = || has_peer(row) && !has_twin_beside(row);
            !own.is_empty() && (leads || (!is_tabular || words.iter().all(|it| is_figure(it))) && is_unique())
        }
    };
    // A number is the row's place or its key, and another row's next time.
    let (name, has_names) = (own.first().unwrap_or(&title), words.iter().any(|it| !is_figure(it)));
    let says_which = says_which && !(!name.is_empty() && is_figure(name) && has_names);
    let is_header = is_tabular && cell.is_none();
    if says_which || is_form || is_header || words.is_empty() || words.len() > MAX_ROW_LINES && !is_tabular {
        return None;
    }
    let in_cells = cell.map(|cell| by_column(tree, cell, element)).unwrap_or_default();
    let is_lasting = |words: &String| !is_figure(words) || !has_names && !words.to_lowercase().ends_with(" ago");
    let in_lines = tidy(best_first(words).into_iter().filter(is_lasting).take(MAX_LINES));
    Some([in_cells, in_lines.into_iter().flat_map(spellings).collect()].concat())
}

/// A column that tells all rows apart comes first.
fn by_column<'a>(tree: &'a Tree, own: Cell<'a>, element: DomNode<'a>) -> Vec<String> {
    let cells = own.neighbours().filter(|cell| !element.contains(cell.element)).take(MAX_ROW_LINES);
    let mut worded: Vec<_> = cells.filter_map(|cell| Some((cell, tidy(cell.words(tree).into_iter()).pop()?))).collect();
    worded.retain(|(cell, words)| {
        let is_own =
            cell.element.contains(element) && texts(tree, element, false).any(|it| it.contains(words.as_str()));
        !is_own && (!is_figure(words) || words.len() >= SHORTEST_KEY && cell.is_leading(tree))
    });
    worded.shared_sort_by_cached_key(|(cell, words)| (is_figure(words), !cell.has_distinct_column(tree)));
    let place = |(cell, words): (Cell<'a>, String)| match cell.is_leading(tree) {
        true => spellings(words).next(),
        false => cell.header(tree).filter(|it| !it.contains('=')).map(|header| format!("{header}={words}")),
    };
    worded.into_iter().filter_map(place).take(MAX_LINES).collect()
}

/// The kinds and titles of the parts around the element, from the inside out, and then mere words nearby.
pub fn places_around<'a>(tree: &'a Tree, element: DomNode<'a>) -> (Vec<String>, Vec<String>) {
    let (mut sure, mut doubtful) = (Vec::new(), Vec::new());
    for outer in element.ancestors().filter(|outer| !matches!(outer.tag(), "html" | "body")) {
        let role = tree.node_of(outer).map(Node::role);
        let mut words = best_first(others(tree, outer, element).take(MAX_LINES).collect());
        words.retain(|it| !is_figure(it));
        let is_named = is_row(tree, outer) || is_region(tree, outer) || has_peer(outer);
        let kind = role.filter(|it| it.is_landmark() || matches!(it, Role::Menu | Role::Toolbar | Role::Listbox));
        sure.extend(tree.is_dialog(outer).then(|| "dialog".to_owned()));
        sure.extend(kind.map(|role| role.as_str().to_owned()));
        let is_in_entry = |text: &String| {
            let mut entries = outer.descendants().filter(|it| is_row(tree, *it) && !it.contains(element));
            entries.any(|entry| texts(tree, entry, false).take(MAX_LINES).any(|line| line.contains(text.as_str())))
        };
        // Another row's words say nothing of this element.
        let titles = words.into_iter().take(if is_named { MAX_LINES } else { 1 }).filter(|it| !is_in_entry(it));
        if is_named { &mut sure } else { &mut doubtful }.extend(tidy(titles).into_iter().flat_map(spellings));
    }
    sure.truncate(4 * LEVELS);
    doubtful.truncate(2 * MAX_LINES);
    (sure, doubtful)
}

/// As a row's leading words unless they could pass for something else, and as words anywhere.
pub fn spellings(words: String) -> impl Iterator<Item = String> {
    let is_other =
        words.starts_with(['@', '#', '~', '/', '.']) || words.contains('=') || TypeFilter::parse(&words).is_some();
    let anywhere = format!("text={words}");
    (!is_other).then_some(words).into_iter().chain([anywhere])
}

/// The list or empty box under a column's title, which is what a drop on that title is meant for.
pub fn area_under<'a>(tree: &'a Tree, title: DomNode<'a>) -> Option<DomNode<'a>> {
    let is_carried = |it: DomNode| is_row(tree, it) || it.attr("draggable") == Some("true");
    let is_heading =
        successors(Some(tree.node_around(title)), |it| it.container()).any(|it| it.role() == Role::Heading);
    let heading = around(title).take(3).take_while(|it| texts(tree, *it, true).nth(1).is_none());
    let mut next = heading
        .filter_map(|it| successors(it.next(), |it| it.next()).find(|it| it.text().is_none() && it.is_rendered()));
    let is_area = |it: &DomNode<'a>| {
        let is_empty = it.tag() == "div"
            && it.is_block()
            && it.children().all(|inner| inner.text().is_some_and(|text| text.trim().is_empty()));
        matches!(it.tag(), "ul" | "ol")
            || matches!(it.attr("role"), Some("list" | "listbox"))
            || is_empty
            || it.children().any(|inner| is_carried(inner) || has_peer(inner))
    };
    next.find(is_area)
        .filter(|_| (is_heading || ends_in(title, &["title", "header"])) && !around(title).take(3).any(is_carried))
}

/// What `outer` says besides `element` and its own submenus. A line of several parts gives its first too.
fn others<'a>(tree: &'a Tree, outer: DomNode<'a>, element: DomNode<'a>) -> impl Iterator<Item = String> {
    let is_submenu = |it: DomNode| matches!(it.tag(), "ul" | "ol") || it.attr("role") == Some("menu");
    let is_skipped =
        move |it: DomNode<'a>| is_apparatus(tree, it) || outer.tag() == "li" && is_submenu(it) && !it.contains(element);
    lines(tree, outer.extent(), move |it| it == element || it != outer && is_skipped(it)).flat_map(|line| {
        let first = line.first_words().map(|text| text.trim().to_owned()).filter(|text| *text != line.text);
        first.into_iter().chain([line.text])
    })
}
