//! A page cut into blocks of text, with the elements that hold them.

use std::ops::{AddAssign, Range};

use super::clue::{Clue, Clues};
use super::markup::{marks_of, stands_apart};
use super::weights::{FURNITURE, HINTS};
use crate::{Display, DomId, DomNode, Extent, Node, Step, Tree};

/// Counting bytes gives a size to text in scripts that have no spaces.
const BYTES_PER_WORD: f32 = 5.0;
/// A shorter block is a caption or a menu entry.
const MIN_PROSE_WORDS: f32 = 14.0;

pub struct Page<'a> {
    /// In document order. The first stands for the whole extent, and is its own parent.
    pub parts: Vec<Part<'a>>,
    pub blocks: Vec<Block>,
}

/// An element.
#[derive(Default)]
pub struct Part<'a> {
    pub element: Option<DomNode<'a>>,
    pub parent: usize,
    /// The blocks that start in it.
    pub blocks: Range<usize>,
    /// What its own tag, role and names say.
    pub marks: Clues,
    pub heading_level: Option<u8>,
    pub size: Size,
}

impl<'a> Part<'a> {
    pub fn tag(&self) -> &'a str {
        self.element.map_or("", DomNode::tag)
    }
}

/// Text that reads as one line or paragraph, and so is kept or left out as one.
#[derive(Default)]
pub struct Block {
    pub part: usize,
    /// Each run that is more than white space, with the part that it lies directly in.
    pub runs: Vec<(DomId, usize)>,
    /// In lower case.
    pub text: String,
    pub size: Size,
}

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub words: f32,
    /// Words in links.
    pub linked: f32,
    /// Words in links to a place on the same page.
    pub jumping: f32,
    /// Words outside links, in long blocks.
    pub prose: f32,
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.words += other.words;
        self.linked += other.linked;
        self.jumping += other.jumping;
        self.prose += other.prose;
    }
}

/// What an open element means for the text in it.
#[derive(Clone, Copy, Default)]
struct Open<'a> {
    part: usize,
    /// The part whose block the text joins.
    owner: usize,
    href: Option<&'a str>,
    in_sentence: bool,
    /// Nothing in it starts a block: it is code, a formula or a box within a sentence.
    is_whole: bool,
}

impl<'a> Page<'a> {
    pub fn read(tree: &'a Tree, extent: Extent, with_hidden: bool) -> Self {
        let mut page = Self { parts: vec![Part::default()], blocks: Vec::new() };
        let mut open = Vec::<Open>::new();
        let mut walk = tree.dom().walk(extent);
        while let Some(step) = walk.next() {
            let outer = open.last().copied().unwrap_or_default();
            match step {
                Step::Enter(element) => {
                    open.push(page.enter(tree, element, outer));
                    if !with_hidden && !element.is_rendered() {
                        walk.skip_children();
                    }
                }
                Step::Text(run) if with_hidden || run.is_visible() => page.add_run(run, outer),
                Step::Text(_) => {}
                Step::Leave(_) => {
                    page.parts[outer.part].blocks.end = page.blocks.len();
                    open.pop();
                }
            }
        }
        page.add_up();
        page
    }

    fn enter(&mut self, tree: &Tree, element: DomNode<'a>, outer: Open<'a>) -> Open<'a> {
        let (part, node) = (self.parts.len(), tree.node_of(element));
        let marks = if outer.is_whole { Clues::default() } else { marks_of(element, node.map(Node::role)) };
        self.parts.push(Part {
            element: Some(element),
            parent: outer.part,
            blocks: self.blocks.len()..self.blocks.len(),
            marks,
            heading_level: node.filter(|_| marks.has(Clue::Heading)).and_then(Node::level),
            size: Size::default(),
        });
        let flows = outer.in_sentence && !element.is_block();
        let starts_block = !outer.is_whole && (element.is_block() || stands_apart(marks, flows));
        let has_words = || element.children().filter_map(DomNode::text).any(|text| text.contains(char::is_alphabetic));
        let is_box = flows && element.display() == Display::InlineBlock;
        Open {
            part,
            owner: if starts_block { part } else { outer.owner },
            href: element.attr("href").filter(|_| element.tag() == "a").or(outer.href),
            in_sentence: flows || has_words(),
            is_whole: outer.is_whole || is_box || matches!(element.tag(), "pre" | "code" | "math"),
        }
    }

    fn add_run(&mut self, run: DomNode<'_>, open: Open<'_>) {
        let is_unseen = |letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}');
        let Some(text) = run.text().filter(|text| !text.chars().all(is_unseen)) else { return };
        if self.blocks.last().is_none_or(|last| last.part != open.owner) {
            self.blocks.push(Block { part: open.owner, ..Block::default() });
        }
        let Some(block) = self.blocks.last_mut() else { return };
        block.runs.push((run.id(), open.part));
        let mut words = 0.0;
        for word in text.split_whitespace() {
            block.text.extend((!block.text.is_empty()).then_some(' '));
            block.text.extend(word.chars().flat_map(char::to_lowercase));
            words += word.len() as f32 / BYTES_PER_WORD;
        }
        let linked = if open.href.is_some() { words } else { 0.0 };
        let jumping = if open.href.is_some_and(|href| href.starts_with('#')) { words } else { 0.0 };
        block.size += Size { words, linked, jumping, prose: 0.0 };
    }

    fn add_up(&mut self) {
        self.parts[0].blocks.end = self.blocks.len();
        for block in &mut self.blocks {
            let unlinked = block.size.words - block.size.linked;
            block.size.prose = if unlinked >= MIN_PROSE_WORDS { unlinked } else { 0.0 };
            self.parts[block.part].size += block.size;
        }
        for index in (1..self.parts.len()).rev() {
            let Part { parent, size, .. } = self.parts[index];
            self.parts[parent].size += size;
        }
        // Code comes wrapped in classes such as `code-toolbar` or `signature`.
        let sizes = self.parts.iter().map(|part| if part.marks.has(Clue::Code) { part.size.words } else { 0.0 });
        let code = self.gather(sizes.enumerate());
        for (part, code) in self.parts.iter_mut().zip(code) {
            if code * 2.0 > part.size.words {
                part.marks = part.marks - (FURNITURE | HINTS);
            }
        }
    }

    pub fn size(&self) -> Size {
        self.parts[0].size
    }

    /// A value for each part, made from its parent's value, its place and itself.
    pub fn inherit<T: Copy>(&self, top: T, mut next: impl FnMut(T, usize, &Part<'a>) -> T) -> Vec<T> {
        let mut values = vec![top];
        for (index, part) in self.parts.iter().enumerate().skip(1) {
            values.push(next(values[part.parent], index, part));
        }
        values
    }

    /// For each part, the sum of the amounts at it and below it.
    pub fn gather(&self, amounts: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
        let mut sums = vec![0.0; self.parts.len()];
        amounts.for_each(|(part, amount)| sums[part] += amount);
        for (index, part) in self.parts.iter().enumerate().skip(1).rev() {
            sums[part.parent] += sums[index];
        }
        sums
    }

    /// For each part, the sum of a value over its blocks.
    pub fn sum(&self, value: impl Fn(usize, &Block) -> f32) -> Vec<f32> {
        self.gather(self.blocks.iter().enumerate().map(|(index, block)| (block.part, value(index, block))))
    }

    /// For each part, how many elements at it and below it have one of these tags.
    pub fn count(&self, tags: &[&str]) -> Vec<f32> {
        let counts = |part: &Part| tags.contains(&part.tag()) && part.element.is_some_and(DomNode::is_visible);
        self.gather(self.parts.iter().map(|part| f32::from(counts(part))).enumerate())
    }

    /// For each block, and then for the end of the page, the sum of a value over the blocks before it.
    pub fn before(&self, value: impl Fn(usize, &Block) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0];
        self.blocks.iter().enumerate().for_each(|(index, block)| sums.push(sums[index] + value(index, block)));
        sums
    }
}

pub fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// From 0 to 1 at `most`, growing ever more slowly.
pub fn scale(count: f32, most: f32) -> f32 {
    count.clamp(0.0, most).ln_1p() / most.ln_1p()
}
