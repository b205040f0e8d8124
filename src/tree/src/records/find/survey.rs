//! One pass over the page that sums up what each element shows.

use std::collections::HashMap;
use std::iter::successors;

use super::zones::Zones;
use crate::records::marks::{Marks, class_marks, hash, kind_of, mix};
use crate::records::values::{Value, is_currency, letters};
use crate::sight::icons::is_ligature;
use crate::{DomId, DomNode, Extent, Step, Tree};

/// A text that the page has more often than this is a label, such as a button's word.
const MAX_REPEATS: u32 = 3;
/// In blocks from the parent's start. Boxes further on count as one field.
const MAX_POSITION: usize = 16;

/// What a stretch of the page shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub letters: u32,
    /// Letters outside labels and controls.
    pub fresh: u32,
    /// Letters in links and controls.
    pub linked: u32,
    pub links: u32,
    pub images: u32,
    pub headings: u32,
    pub prices: u32,
    pub dates: u32,
    /// The kinds of element that hold its texts.
    pub fields: Marks<1>,
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        self.letters += other.letters;
        self.fresh += other.fresh;
        self.linked += other.linked;
        self.links += other.links;
        self.images += other.images;
        self.headings += other.headings;
        self.prices += other.prices;
        self.dates += other.dates;
        self.fields.join(&other.fields);
    }
}

/// An element that shows words or a picture, or a text that has such an element beside it.
pub(super) struct Block<'a> {
    pub node: DomNode<'a>,
    pub parent: Option<usize>,
    /// Just past its last descendant among the blocks.
    pub end: usize,
    pub tag: u32,
    pub classes: Marks<2>,
    /// The tags and classes of the blocks in it, and the kinds of value in its texts.
    pub build: Marks<8>,
    pub tally: Tally,
    /// From 0 to 1: how likely its place is to hold the page's content.
    pub weight: f32,
    pub in_main: bool,
}

pub(super) struct Survey<'a> {
    /// In document order.
    pub blocks: Vec<Block<'a>>,
}

/// What an open element hands down to the texts in it.
#[derive(Clone, Copy, Default)]
struct Open {
    block: usize,
    field: u32,
    in_link: bool,
    in_control: bool,
}

impl<'a> Survey<'a> {
    pub fn of(tree: &'a Tree, within: Extent) -> Self {
        let mut repeats = HashMap::<&str, u32>::new();
        for text in tree.dom().nodes(within.clone()).filter_map(shown_text) {
            *repeats.entry(text).or_default() += 1;
        }
        let (mut survey, mut open) = (Self { blocks: Vec::new() }, Vec::<Open>::new());
        // A heading's section has no element of its own.
        let around = tree.dom().get(within.start).and_then(|first| super::holder(first, within.end));
        if let Some(around) = around.filter(|around| around.id() < within.start) {
            open.push(survey.enter(around, None));
        }
        let mut walk = tree.dom().walk(within);
        while let Some(step) = walk.next() {
            match step {
                Step::Enter(element) => {
                    open.push(survey.enter(element, open.last().copied()));
                    if !element.is_rendered() || matches!(element.tag(), "svg" | "select" | "textarea") {
                        walk.skip_children();
                    }
                }
                Step::Text(run) => {
                    if let Some((text, holder)) = shown_text(run).zip(open.last()) {
                        survey.count(run, text, repeats.get(text).is_some_and(|&times| times > MAX_REPEATS), *holder);
                    }
                }
                Step::Leave(_) => open.pop().into_iter().for_each(|left| survey.leave(left.block)),
            }
        }
        open.pop().into_iter().for_each(|left| survey.leave(left.block));
        Zones::of(tree, &survey.blocks).weigh(&mut survey.blocks);
        survey
    }

    fn push(&mut self, node: DomNode<'a>, parent: Option<usize>, tally: Tally) -> usize {
        let (tag, classes, end) = (hash(node.tag()), class_marks(node).collect(), self.blocks.len() + 1);
        self.blocks.push(Block {
            node,
            parent,
            end,
            tag,
            classes,
            build: Marks::default(),
            tally,
            weight: 1.0,
            in_main: false,
        });
        end - 1
    }

    fn enter(&mut self, element: DomNode<'a>, outer: Option<Open>) -> Open {
        let (tag, is_shown) = (element.tag(), element.is_visible());
        let is_link = tag == "a" && element.attr("href").is_some();
        let tally = Tally {
            links: (is_link && is_shown).into(),
            images: (tag == "img" && is_shown).into(),
            headings: (is_shown && is_heading(element)).into(),
            dates: (tag == "time" && is_shown).into(),
            ..Tally::default()
        };
        let block = self.push(element, outer.map(|outer| outer.block), tally);
        let outer = outer.unwrap_or_default();
        let is_emphasis = matches!(tag, "b" | "i" | "em" | "strong" | "mark" | "code" | "sup" | "sub" | "u");
        // Nothing but their order tells cells or bare boxes apart.
        let is_anonymous = tag == "td" || matches!(tag, "div" | "span") && element.attr("class").is_none();
        let position = if is_anonymous { (block - outer.block).min(MAX_POSITION) as u32 } else { 0 };
        Open {
            block,
            field: if is_emphasis { outer.field } else { mix(mix(outer.field, kind_of(element)), position) },
            in_link: outer.in_link || is_link,
            in_control: outer.in_control || tag == "button",
        }
    }

    fn count(&mut self, run: DomNode<'a>, text: &str, is_label: bool, holder: Open) {
        let (letters, value) = (letters(text) as u32, Value::of(text));
        let tally = Tally {
            letters,
            fresh: if is_label || holder.in_control { letters / 4 } else { letters },
            linked: if holder.in_link || holder.in_control { letters } else { 0 },
            prices: (value == Value::Price || is_currency(text)).into(),
            dates: (value == Value::Date).into(),
            fields: Some(holder.field).filter(|_| letters > 0).into_iter().collect(),
            ..Tally::default()
        };
        if letters > 0 && run.parent().is_some_and(|parent| parent.children().nth(1).is_some()) {
            self.push(run, Some(holder.block), tally);
        }
        if let Some(block) = self.blocks.get_mut(holder.block) {
            block.tally.add(&tally);
            if letters > 0 {
                block.build.add(mix(1, value as u32));
            }
        }
    }

    fn leave(&mut self, index: usize) {
        let end = self.blocks.len();
        let Some(block) = self.blocks.get_mut(index) else { return };
        block.end = end;
        let (node, parent, tag, mut build, tally) = (block.node, block.parent, block.tag, block.build, block.tally);
        let is_empty = tally.letters + tally.images + tally.prices == 0;
        if is_empty {
            self.blocks.truncate(index);
        }
        let Some(parent) = parent.and_then(|parent| self.blocks.get_mut(parent)) else { return };
        // A link with nothing in it may lie over the whole card.
        parent.tally.add(&tally);
        if !is_empty {
            build.add(mix(parent.tag, tag));
            class_marks(node).take(2).for_each(|class| build.add(mix(tag, class)));
            parent.build.join(&build);
        }
    }

    pub fn get(&self, index: usize) -> Option<&Block<'a>> {
        self.blocks.get(index)
    }

    /// A block and its later siblings, as far as they start before `end`.
    pub fn siblings_from(&self, first: usize, end: DomId) -> impl Iterator<Item = usize> {
        let next = move |&index: &usize| {
            Some(self.get(index)?.end).filter(|&next| self.get(next).is_some_and(|it| it.node.id() < end))
        };
        successors(Some(first), next)
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = (usize, &Block<'a>)> {
        let end = self.get(parent).map_or(0, |parent| parent.end);
        let child = move |index| Some((index, self.get(index).filter(|_| index < end)?));
        successors(child(parent + 1), move |(_, block)| child(block.end))
    }
}

fn shown_text(run: DomNode<'_>) -> Option<&str> {
    run.text().map(str::trim).filter(|text| !text.is_empty() && run.is_visible() && !is_ligature(run))
}

pub(in crate::records) fn is_heading(element: DomNode<'_>) -> bool {
    matches!(element.tag(), "h1" | "h2" | "h3" | "h4" | "h5" | "h6") || element.attr_is("role", "heading")
}

impl Block<'_> {
    /// How alike two blocks are built, from 0 to 1.
    pub fn build_likeness(&self, other: &Self) -> f32 {
        self.build.likeness(&other.build).unwrap_or(1.0)
    }

    /// Above 1 if two siblings are entries of one list.
    pub fn kinship(&self, other: &Self) -> f32 {
        if self.tag != other.tag {
            return 0.0;
        }
        let is_entry = matches!(self.node.tag(), "li" | "article" | "dt" | "dd" | "p" | "h2" | "h3" | "h4");
        let classes = self.classes.likeness(&other.classes).unwrap_or(if is_entry { 1.0 } else { 0.6 });
        let build = self.build_likeness(other);
        // Small things are all built alike, so their classes must tell.
        if self.build.count().max(other.build.count()) < 5 {
            let by_classes = classes * if is_entry { 2.5 } else { 1.5 + build };
            return if self.node.tag() == "li" { by_classes.max(build * 1.2) } else { by_classes };
        }
        (build + 0.4 * classes) / 0.6
    }
}
