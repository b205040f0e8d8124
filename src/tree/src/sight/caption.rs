//! The words beside or above a field that has no label.
//!
//! A wrong caption would send text to the wrong field, so the search ends where another field begins.

use std::iter::successors;

use super::classes::{ends_in, has_word};
use super::lines::{Line, is_apparatus, lines};
use crate::{DomNode, Extent, Node, Role, Tree};

const LEVELS: usize = 6;
/// A hint in the field says what it is for already, so only a caption close by adds to that.
const LEVELS_WITH_HINT: usize = 3;
/// How many neighbours on one side are read.
const NEIGHBOURS: usize = 8;
/// A neighbour with more nodes or lines than this is content, not a caption.
const MAX_SIZE: usize = 40;
const MAX_LINES: usize = 4;
/// A group with more nodes than this is taken to hold further fields.
const MAX_GROUP: usize = 300;
const MAX_LETTERS: usize = 160;
/// How far above a row its column's header is looked for.
const MAX_ROWS: usize = 200;

pub(crate) struct Caption {
    pub text: String,
    pub extent: Extent,
}

pub(crate) fn of(field: Node<'_>) -> Option<Caption> {
    let (tree, element) = (field.tree(), field.dom()?);
    let hint = field.attr("placeholder").unwrap_or_default().trim().to_lowercase();
    let is_search = field.role() == Role::Searchbox || hint.starts_with("search") || hint.starts_with("filter");
    let fits = |line: &Line| match hint.is_empty() {
        _ if is_label(line) => true,
        _ if is_link(tree, line) && field.tick().is_none() && !hint.is_empty() => false,
        true => !is_title(tree, line) || field.tick().is_some() || !is_far(line, element),
        false => {
            !is_search
                && !is_title(tree, line)
                && !is_remark(line)
                && !line.text.starts_with(|it: char| it.is_ascii_digit())
        }
    };
    let levels = if hint.is_empty() { LEVELS } else { LEVELS_WITH_HINT };
    for (level, own) in successors(Some(element), |own| own.parent()).take(levels).enumerate() {
        let parent = own.parent().filter(|parent| parent.tag() != "html")?;
        let is_other = |inner: DomNode| !own.contains(inner) && is_field(tree, inner);
        // A drop-down's own list follows it, and may hold a search box.
        let reach = if level == 0
            && (field.is_drop_down() || field.role() == Role::Combobox)
            && has_word(parent, &["dropdown", "select", "picker"])
        {
            own.extent().end
        } else {
            parent.extent().end
        };
        let is_shared = parent.rendered().nth(MAX_GROUP).is_some()
            || parent.rendered().take_while(|it| it.id() < reach).any(is_other);
        let is_cell =
            matches!(own.tag(), "td" | "th") || own.attr_is("role", "cell") || own.attr_is("role", "gridcell");
        let header = || column_header(tree, own);
        // Under a row of headers, the next cell is another column's data.
        let has_headers = || {
            parent.parent().is_some_and(|body| {
                successors(body.previous(), |it| it.previous()).take(NEIGHBOURS).any(|it| it.tag() == "thead")
            })
        };
        let is_beside_data = is_cell && field.is_drop_down() && has_headers();
        let beside = || beside(field, own, is_shared).filter(|line| !is_beside_data && fits(line));
        let found =
            if is_cell { header().or_else(beside) } else { beside().or_else(|| header().filter(|_| is_shared)) };
        if let Some(line) = found.filter(|line| line.text.len() <= MAX_LETTERS) {
            let text = line.text.trim_matches(|mark: char| mark.is_whitespace() || matches!(mark, '*' | ':' | '：'));
            return Some(Caption { text: text.to_owned(), extent: line.extent() });
        }
        if is_shared || tree.node_of(parent).is_some_and(|outer| outer.role().is_landmark()) {
            break;
        }
    }
    None
}

/// The caption among the neighbours of `own`, which is the field or holds it.
fn beside<'a>(field: Node<'a>, own: DomNode<'a>, is_shared: bool) -> Option<Line<'a>> {
    let (tree, is_box) = (field.tree(), field.states().checked.is_some());
    let (before, after) =
        (|from| words_next_to(tree, from, DomNode::previous), |from| words_next_to(tree, from, DomNode::next));
    let holds_field = |part: &DomNode| part.rendered().take(MAX_SIZE).chain([*part]).any(|it| is_field(tree, it));
    let fields: Vec<_> = own.parent()?.children().take(MAX_GROUP).filter(|it| is_shared && holds_field(it)).collect();
    let ([first, second, ..], Some(last)) = (fields.as_slice(), fields.last()) else {
        let is_in_line = |line: &Line| line.holder().is_some_and(|it| it.contains(own) || !it.is_block());
        let follows =
            |line: &Line| (is_label(line) || is_box && is_in_line(line)) && !is_remark(line) && !is_state_word(line);
        return match (before(own), after(own)) {
            (Some(early), _) if is_label(&early) && !is_box => Some(early),
            (_, Some(late)) if follows(&late) => Some(late),
            (Some(early), _) => Some(above_hint(tree, own, early)),
            (None, late) => late.filter(|_| is_box),
        };
    };
    if let Some(line) = over_its_column(tree, own, &fields) {
        return Some(line);
    }
    // All the fields of a group have their words on one side: that where the outermost are like those in between.
    let (leading, trailing) = (before(*first), after(*last).filter(|line| !is_remark(line)));
    let kind = |line: &Line<'a>| line.holder().map(|it| (it.tag(), it.attr("class"), it.is_block(), ends_line(line)));
    let is_like = |outer: &Option<Line<'a>>, inner: Option<Line<'a>>| {
        outer.as_ref().zip(inner).is_some_and(|(outer, inner)| kind(outer) == kind(&inner))
    };
    match (is_like(&leading, before(*second)), is_like(&trailing, after(*first))) {
        (true, true) if is_box => None,
        (false, true) => after(own),
        (false, false) if leading.is_none() && trailing.is_some() && (is_box || after(*first).is_some()) => after(own),
        _ => before(own),
    }
}

fn ends_line(line: &Line<'_>) -> bool {
    line.pieces.last().and_then(|last| last.next()).is_some_and(|next| next.tag() == "br")
}

/// Of two plain lines that lead up to a field in its own box, the first is the caption.
fn above_hint<'a>(tree: &'a Tree, own: DomNode<'a>, near: Line<'a>) -> Line<'a> {
    let lead = own.parent().map(|parent| parent.id()..own.id()).unwrap_or_default();
    let mut all: Vec<_> = lines(tree, lead, |it| !it.contains(own) && is_apparatus(tree, it)).take(3).collect();
    let is_sentence =
        near.text.split(' ').count() > 2 && all.first().is_some_and(|first| first.text.len() < near.text.len());
    let is_pair = all.len() == 2 && is_sentence && !is_label(&near) && !all.iter().any(|line| is_title(tree, line));
    if is_pair { all.swap_remove(0) } else { near }
}

/// For a grid in which a row of captions comes before a row of fields.
fn over_its_column<'a>(tree: &'a Tree, own: DomNode<'a>, fields: &[DomNode<'a>]) -> Option<Line<'a>> {
    let elements = |from: DomNode<'a>, step: fn(DomNode<'a>) -> Option<DomNode<'a>>| {
        successors(step(from), move |it| step(*it))
            .filter(|it| it.text().is_none_or(|text| !text.trim().is_empty()))
            .take(NEIGHBOURS * 2)
    };
    let count = |step| elements(own, step).take_while(|it| fields.contains(it)).count();
    let (column, width) = (count(DomNode::previous), count(DomNode::previous) + 1 + count(DomNode::next));
    let captions: Vec<_> = elements(own, DomNode::previous).skip(column).take(width).collect();
    let is_alike = |it: &DomNode| {
        captions.first().is_some_and(|first| (first.tag(), first.attr("class")) == (it.tag(), it.attr("class")))
            && !fields.contains(it)
    };
    let caption = captions
        .get(width - 1 - column)
        .filter(|_| width > 1 && captions.len() == width && captions.iter().all(is_alike))?;
    lines(tree, caption.extent(), |_| false).next()
}

/// The nearest line on one side that is no remark, or else the nearest.
fn words_next_to<'a>(
    tree: &'a Tree,
    own: DomNode<'a>,
    step: fn(DomNode<'a>) -> Option<DomNode<'a>>,
) -> Option<Line<'a>> {
    let is_caption = |node: &DomNode| {
        let is_worded_control = || {
            tree.node_of(*node).is_some_and(|it| {
                it.is_control() && it.role() != Role::Link && super::icons::has_words(it) && it.tag() != "label"
            })
        };
        let is_clickable = |inner: DomNode| {
            inner.tag() != "label"
                && tree
                    .node_of(inner)
                    .is_some_and(|it| it.states().clickable && inner.is_block() && super::icons::has_words(it))
        };
        let is_large = node.rendered().nth(MAX_SIZE).is_some();
        !node.is_rendered()
            || !is_large
                && !is_worded_control()
                && !tree.dom().nodes(node.extent()).any(|inner| is_field(tree, inner) || is_clickable(inner))
    };
    let neighbours: Vec<_> =
        successors(step(own), |node| step(*node)).take(NEIGHBOURS).take_while(is_caption).collect();
    let (mut nearest, mut rest) = (None, neighbours.as_slice());
    while let Some(first) = rest.first() {
        // Neighbours in one line are read together.
        let count = if first.is_block() {
            1
        } else {
            rest.iter().take_while(|it| !it.is_block() && it.tag() != "br").count().max(1)
        };
        let (run, later) = rest.split_at_checked(count)?;
        let last = run.last()?;
        let extent = first.id().min(last.id())..first.extent().end.max(last.extent().end);
        let found: Vec<_> = lines(tree, extent, |inner| !inner.contains(own) && is_apparatus(tree, inner))
            .take(MAX_LINES + 1)
            .collect();
        if found.len() > MAX_LINES {
            break;
        }
        for line in found {
            if !is_remark(&line) && !is_state_word(&line) {
                return Some(line);
            }
            nearest.get_or_insert(line);
        }
        rest = later;
    }
    nearest
}

/// What stands over `cell` in the first row of its table, or of a grid made of other elements.
fn column_header<'a>(tree: &'a Tree, cell: DomNode<'a>) -> Option<Line<'a>> {
    let cells =
        |row: DomNode<'a>| row.children().filter(|it| it.text().is_none() && !it.is_generated() && it.is_rendered());
    let row = cell.parent()?;
    let has_field = |part: DomNode| part.rendered().take(MAX_SIZE).chain([part]).any(|it| is_field(tree, it));
    let is_all_fields = cells(row).nth(1).is_some() && cells(row).take(MAX_SIZE).all(has_field);
    let first_row = match row.tag() {
        "tr" => {
            row.ancestors().find(|outer| outer.tag() == "table")?.descendants().find(|inner| inner.tag() == "tr")?
        }
        _ => {
            let above = |from: DomNode<'a>| successors(from.previous(), |it| it.previous()).take(MAX_ROWS);
            let named =
                above(row).chain(above(row.parent()?).take(2)).find(|it| has_word(*it, &["header", "head", "heading"]));
            named.or_else(|| above(row).find(|it| it.text().is_none()).filter(|_| is_all_fields))?
        }
    };
    let is_header = first_row != row
        && cells(first_row).take(MAX_SIZE).count() == cells(row).take(MAX_SIZE).count()
        && (is_all_fields && !has_field(first_row)
            || row.tag() != "tr"
            || cells(first_row).all(|it| it.tag() == "th")
            || first_row.parent()?.tag() == "thead");
    let header = cells(first_row).nth(cells(row).take(MAX_SIZE).position(|it| it == cell)?).filter(|_| is_header)?;
    lines(tree, header.extent(), |_| false).next()
}

fn is_field(tree: &Tree, element: DomNode<'_>) -> bool {
    tree.node_of(element).is_some_and(Node::is_field)
}

fn around<'a>(line: &Line<'a>) -> impl Iterator<Item = DomNode<'a>> + use<'a> {
    successors(line.holder(), |it| it.parent()).take(2)
}

fn is_label(line: &Line<'_>) -> bool {
    around(line).any(|it| it.tag() == "label" || ends_in(it, &["label"]))
}

fn is_link(tree: &Tree, line: &Line<'_>) -> bool {
    line.pieces.iter().any(|piece| tree.node_around(*piece).role() == Role::Link)
}

fn is_title(tree: &Tree, line: &Line<'_>) -> bool {
    around(line).any(|it| tree.node_of(it).is_some_and(|node| node.level().is_some()))
}

/// Whether other content lies between the line and the field.
fn is_far(line: &Line<'_>, field: DomNode<'_>) -> bool {
    field.id().index().abs_diff(line.extent().end.index()) > NEIGHBOURS
}

/// A hint, a description or an error message.
fn is_remark(line: &Line<'_>) -> bool {
    let remarks =
        ["desc", "description", "hint", "help", "subtitle", "sub", "sublabel", "note", "error", "muted", "meta"];
    let is_sentence = line.text.ends_with('.') || line.text.len() > MAX_LETTERS / 2;
    line.holder().is_some_and(|it| has_word(it, &remarks) || it.tag() == "small") || is_sentence && !is_label(line)
}

fn is_state_word(line: &Line<'_>) -> bool {
    ["on", "off", "enabled", "disabled", "required", "optional"]
        .contains(&line.text.to_lowercase().trim_matches(['(', ')']))
}
