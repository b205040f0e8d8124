//! The text of a part of the page in reading order, plain or as Markdown.

mod formula;
mod markdown;

use super::escape::{escaped, escaped_at_line_start, readable, single_spaced};
use super::flow::Flow;
use crate::capture::Fact;
use crate::sight::concealed::is_double;
use crate::{Display, DomId, DomNode, Extent, Node, Role, Step, Toggle, Tree, WhiteSpace};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Plain,
    /// Plain, with links in Markdown's form.
    Links,
    Markdown,
}

#[derive(Clone, Copy, Default)]
pub struct TextOptions<'a> {
    pub format: Format,
    /// Hidden text too.
    pub hidden: bool,
    pub one_line: bool,
    /// Elements to leave out, in document order.
    pub omit: &'a [DomId],
}

/// A text, and what is missing from it.
pub struct TextReport<'a> {
    pub text: String,
    /// The reason for each visible frame that could not be read, in document order.
    pub frame_errors: Vec<&'a str>,
}

/// One block a line, and tabs between cells. There is no line break at the end.
pub fn text(tree: &Tree, extent: Extent, options: TextOptions<'_>) -> String {
    text_report(tree, extent, options).text
}

pub fn text_report<'a>(tree: &'a Tree, extent: Extent, options: TextOptions<'_>) -> TextReport<'a> {
    let mut writer =
        Writer { tree, extent: extent.clone(), options, flow: Flow::default(), open: Vec::new(), is_spaced: false };
    let mut frame_errors = Vec::new();
    writer.flow.joined = usize::from(options.one_line);
    let mut walk = tree.dom().walk(extent.clone());
    while let Some(step) = walk.next() {
        match step {
            Step::Text(run) if writer.shows(run) && options.omit.binary_search(&run.id()).is_err() => writer.run(run),
            Step::Text(_) => {}
            Step::Enter(element) if writer.enter(element) => {
                frame_errors.extend(visible_frame_error(element).filter(|_| extent.contains(&element.id())));
            }
            Step::Enter(element) => {
                // What is left out or written in one piece, such as a Markdown table, may hold frames too.
                if element.is_rendered() {
                    frame_errors.extend(tree.dom().nodes(writer.part_of(element)).filter_map(visible_frame_error));
                }
                walk.skip_children();
            }
            Step::Leave(element) => {
                writer.is_spaced |= element.has(Fact::SpacedAfter);
                writer.leave();
            }
        }
    }
    TextReport { text: writer.flow.finish(), frame_errors }
}

fn visible_frame_error(element: DomNode<'_>) -> Option<&str> {
    element.frame_error().filter(|_| element.is_visible())
}

struct Writer<'a> {
    tree: &'a Tree,
    extent: Extent,
    options: TextOptions<'a>,
    flow: Flow,
    open: Vec<Open<'a>>,
    /// A margin has come since the last text.
    is_spaced: bool,
}

/// What to do when an element ends, and what its contents need to know.
#[derive(Default)]
struct Open<'a> {
    breaks: usize,
    spaced: bool,
    indents: bool,
    joins: bool,
    marks: Option<(&'static str, String)>,
    /// Stands for a link that shows no words.
    label: &'a str,
    in_code: bool,
    in_link: bool,
    in_list: bool,
    /// Only in Markdown.
    in_heading: bool,
    /// How many of its children were cells or list items.
    items: i64,
}

impl<'a> Writer<'a> {
    fn shows(&self, node: DomNode<'_>) -> bool {
        self.options.hidden || node.is_visible()
    }

    /// As much of the element as is being written.
    fn part_of(&self, element: DomNode<'_>) -> Extent {
        element.id().max(self.extent.start)..element.extent().end.min(self.extent.end)
    }

    /// Whether to go on into the element's contents.
    fn enter(&mut self, element: DomNode<'a>) -> bool {
        let mut open = self.open.last().map_or_else(Open::default, |outer| Open {
            in_code: outer.in_code,
            in_link: outer.in_link,
            in_list: outer.in_list,
            in_heading: outer.in_heading,
            ..Open::default()
        });
        let is_wanted = (self.options.hidden || element.is_rendered())
            && self.options.omit.binary_search(&element.id()).is_err()
            && !self.is_permalink(element, &open)
            && (self.options.hidden || element.id() <= self.extent.start || !is_double(element));
        self.is_spaced |= element.has(Fact::SpacedBefore);
        let goes_on = is_wanted && {
            let node = self.tree.node_of(element);
            self.set_apart(element, &mut open);
            self.mark_link(element, node, &mut open);
            !self.field(element, node)
                && !self.formula(element)
                && (self.options.format != Format::Markdown || self.mark(element, node, &mut open))
        };
        self.flow.joined += usize::from(open.joins);
        self.open.push(open);
        goes_on
    }

    fn leave(&mut self) {
        let Some(open) = self.open.pop() else { return };
        if self.flow.is_opening() && !open.label.is_empty() {
            self.flow.write(&escaped(readable(open.label).trim(), true));
        }
        if let Some((opener, closer)) = &open.marks {
            self.flow.close(opener, closer);
        }
        self.flow.joined -= usize::from(open.joins);
        if open.indents {
            self.flow.dedent();
        }
        self.write_gap(&open);
    }

    /// What stands between an element and its neighbour, on either side.
    fn write_gap(&mut self, open: &Open<'_>) {
        if open.breaks > 0 {
            self.flow.end_block(open.breaks);
        } else if open.spaced {
            self.flow.space();
        }
    }

    /// How many cells or items the enclosing element had before this one.
    fn count_item(&mut self) -> i64 {
        self.open.last_mut().map_or(0, |outer| {
            outer.items += 1;
            outer.items - 1
        })
    }

    fn set_apart(&mut self, element: DomNode<'_>, open: &mut Open<'_>) {
        let is_markdown = self.options.format == Format::Markdown;
        let is_paragraph = || matches!(element.tag(), "p" | "pre" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
        match element.display() {
            _ if element.is_generated() && !has_words(element) => {}
            _ if element.tag() == "br" => self.flow.line_break(),
            Display::Inline => {}
            Display::TableCell if !is_markdown && self.flow.joined == 0 && is_one_line(element) => {
                if self.count_item() > 0 {
                    self.flow.separator("\t");
                }
                open.joins = true;
            }
            Display::InlineBlock => open.spaced = element.is_own_word(),
            _ if !open.in_list && (is_paragraph() || is_markdown && !is_item(element)) => open.breaks = 2,
            _ => open.breaks = 1,
        }
        self.write_gap(open);
        open.in_list |= is_item(element);
    }

    /// Writes what a field shows, and tells whether the element is one.
    fn field(&mut self, element: DomNode<'_>, node: Option<Node<'_>>) -> bool {
        let shown = match (element.tag(), node) {
            ("select", _) if self.options.hidden => return false,
            ("input", _) if element.is_secret() || matches!(element.attr("type"), Some("range" | "color")) => None,
            ("input", Some(task)) if self.is_task(task) => {
                self.flow.write(if task.states().checked == Some(Toggle::On) { "[x]" } else { "[ ]" });
                None
            }
            ("input", Some(button)) if button.role() == Role::Button && button.value().is_none() => {
                element.value().filter(|value| !value.is_empty()).or(Some(button.label()))
            }
            ("input" | "select" | "textarea", _) => node.and_then(Node::value),
            _ => return false,
        };
        self.lines(shown.unwrap_or_default().lines());
        true
    }

    /// Writes a formula, and tells whether the element is one.
    fn formula(&mut self, element: DomNode<'_>) -> bool {
        let Some(math) = formula::math_in(element).filter(|math| self.shows(*math)) else { return false };
        match formula::source(math).filter(|_| self.options.format == Format::Markdown) {
            Some(tex) => self.flow.write(&format!("${}$", single_spaced(tex))),
            None => self.words(&formula::linear(math, 0)),
        }
        true
    }

    fn run(&mut self, run: DomNode<'_>) {
        let text = run.text().unwrap_or_default();
        if std::mem::take(&mut self.is_spaced) && !run.is_raised_number() {
            self.flow.part_from(text);
        }
        if run.is_raised_number() && !self.flow.is_opening() && ('0'..='9').any(|digit| self.flow.touches(digit)) {
            self.flow.write("^");
        }
        if run.is_struck() {
            self.flow.open_strike();
        }
        match run.white_space() {
            WhiteSpace::Collapse => self.words(text),
            WhiteSpace::Keep if self.options.format != Format::Markdown && self.flow.joined == 0 => {
                self.flow.write_lines(&readable(text));
            }
            _ => self.lines(text.split('\n')),
        }
        if run.is_struck() {
            self.flow.close_strike();
        }
    }

    fn lines<'t>(&mut self, lines: impl Iterator<Item = &'t str>) {
        for (index, line) in lines.enumerate() {
            if index > 0 {
                self.flow.line_break();
            }
            self.words(line);
        }
    }

    fn words(&mut self, text: &str) {
        let (in_code, in_link) = self.open.last().map_or((false, false), |open| (open.in_code, open.in_link));
        let is_markup = in_link || self.options.format == Format::Markdown && !in_code;
        for (index, word) in readable(text).split(char::is_whitespace).enumerate() {
            if index > 0 {
                self.flow.space();
            }
            if !is_markup {
                self.flow.write(word);
            } else if self.flow.at_line_start() && !self.flow.is_opening() && self.flow.joined == 0 {
                self.flow.write(&escaped_at_line_start(&escaped(word, in_link)));
            } else {
                let would_link = word.starts_with('(') && self.flow.touches(']');
                self.flow.write(if would_link { "\\" } else { "" });
                self.flow.write(&escaped(word, in_link));
            }
        }
    }
}

fn is_item(element: DomNode<'_>) -> bool {
    element.tag() == "li" || element.attr_is("role", "listitem")
}

/// Whether a cell is a value in a row, and not a column of the page's layout.
fn is_one_line(cell: DomNode<'_>) -> bool {
    const MAX_NODES: usize = 200;
    let is_layout = |inner: DomNode| matches!(inner.tag(), "table" | "pre" | "h1" | "h2" | "h3" | "h4");
    cell.extent().end.index() - cell.id().index() <= MAX_NODES
        && !cell.descendants().any(is_layout)
        && cell.descendants().filter(|inner| inner.tag() == "p").nth(1).is_none()
}

fn has_words(element: DomNode<'_>) -> bool {
    element.children().filter_map(DomNode::text).any(|text| !readable(text).trim().is_empty())
}
