//! The marks that make text Markdown.

use super::{Format, Open, TextOptions, Writer, is_item, text};
use crate::view::Table;
use crate::view::escape::{bracketed, escaped};
use crate::{DomNode, Node, Role};

/// Each item of a reversed list counts the others.
const MAX_REVERSED: usize = 1000;

impl<'a> Writer<'a> {
    pub(super) fn mark_link(&mut self, element: DomNode<'a>, node: Option<Node<'a>>, open: &mut Open<'a>) {
        if self.options.format == Format::Plain || element.tag() != "a" || open.in_link || open.in_code {
            return;
        }
        let Some(url) = address(element, "href").filter(|_| !is_self_link(element, open)) else { return };
        if self.flow.touches('!') {
            self.flow.space();
        }
        self.flow.open("[");
        open.marks = Some(("[", format!("]({url})")));
        (open.joins, open.in_link, open.label) = (true, true, node.map_or("", Node::label));
    }

    /// A heading's link to itself that shows only a sign, such as `¶` or `#`.
    pub(super) fn is_permalink(&self, element: DomNode<'_>, open: &Open<'_>) -> bool {
        let shows_words =
            || element.descendants().filter_map(DomNode::text).any(|it| it.contains(char::is_alphanumeric));
        is_self_link(element, open) && !shows_words()
    }

    /// A checkbox that starts an item of a list.
    pub(super) fn is_task(&self, node: Node<'_>) -> bool {
        let starts_item = self.flow.at_line_start() && self.open.last().is_some_and(|outer| outer.in_list);
        self.options.format == Format::Markdown && node.role() == Role::Checkbox && starts_item
    }

    /// Adds Markdown's marks, and tells whether the element's contents are still to be written.
    pub(super) fn mark(&mut self, element: DomNode<'a>, node: Option<Node<'a>>, open: &mut Open<'a>) -> bool {
        let makes_blocks = self.flow.joined == 0 && !open.joins;
        let level = node.and_then(Node::level).filter(|_| makes_blocks);
        let is_whole = self.extent.start <= element.id() && element.extent().end <= self.extent.end;
        // Stars that touch other stars are read as one run of them.
        let (after_star, after_word) = (self.flow.touches('*'), !self.flow.at_line_start());
        let mut pair = |opener: &'static str, closer: &str| {
            self.flow.open(opener);
            (open.marks, open.joins) = (Some((opener, closer.to_owned())), true);
        };
        let is_phrase = || !element.descendants().take(8).any(|inner| inner.text().is_none());
        match element.tag() {
            _ if open.in_code => {}
            _ if level.is_some() => {
                self.flow.end_block(2);
                self.flow.indent(format!("{} ", "#".repeat(level.map_or(1, usize::from).min(6))), "");
                (open.indents, open.joins, open.in_heading, open.breaks) = (true, true, true, 2);
            }
            "strong" | "b" if (is_phrase() || is_mixed_phrase(element)) && !after_star => pair("**", "**"),
            "em" | "i" if is_phrase() && !after_star => pair("*", "*"),
            // Or else 2⁷ would read as 27. A footnote's mark is a link already.
            "sup" if after_word && !element.descendants().take(8).any(|inner| inner.tag() == "a") && !open.in_link => {
                pair("<sup>", "</sup>");
            }
            "code" | "kbd" | "samp" if !element.is_block() && !has_backtick(element) => {
                pair("`", "`");
                open.in_code = true;
            }
            "img" => self.image(element, open.in_link),
            "hr" if makes_blocks => self.flow.write("---"),
            "blockquote" if makes_blocks => {
                self.flow.indent("> ".into(), "> ");
                open.indents = true;
            }
            _ if is_item(element) && makes_blocks && element.is_block() => {
                self.bullet(element);
                open.indents = true;
            }
            "pre" if makes_blocks => {
                self.code_block(element);
                return false;
            }
            _ if makes_blocks && is_whole && node.is_some_and(|node| node.role().is_table()) => {
                let Ok(table) = Table::of(self.tree, element, self.options) else { return true };
                self.flow.end_block(2);
                self.flow.write(&table.caption);
                self.flow.end_block(2);
                self.flow.write_lines(&table.markdown());
                open.breaks = 2;
                return false;
            }
            _ => {}
        }
        true
    }

    fn image(&mut self, image: DomNode<'_>, in_link: bool) {
        let Some(alt) = image.attr("alt").map(str::trim).filter(|alt| !alt.is_empty() && self.shows(image)) else {
            return;
        };
        let alt = escaped(alt, true).replace('\n', " ");
        self.flow.write(&match address(image, "src").filter(|_| !in_link) {
            Some(url) => format!("![{alt}]({url})"),
            None => alt,
        });
    }

    fn bullet(&mut self, item: DomNode<'_>) {
        let before = self.count_item();
        match item.parent().filter(|list| list.tag() == "ol") {
            Some(list) => {
                let start = list.attr("start").and_then(|start| start.trim().parse::<i32>().ok()).map(i64::from);
                let number = match list.attr("reversed") {
                    Some(_) => {
                        start.unwrap_or_else(|| {
                            list.children().filter(|it| it.tag() == "li").take(MAX_REVERSED).count() as i64
                        }) - before
                    }
                    None => start.unwrap_or(1) + before,
                };
                self.flow.indent(format!("{number}. "), "    ");
            }
            None => self.flow.indent("- ".into(), "  "),
        }
    }

    fn code_block(&mut self, element: DomNode<'_>) {
        let code = text(self.tree, self.part_of(element), TextOptions { format: Format::Plain, ..self.options });
        let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
        let fence = "`".repeat(longest.max(2) + 1);
        let holders = element.children().take(1).chain([element]).chain(element.ancestors().take(2));
        let classes = holders.filter_map(|holder| holder.attr("class"));
        let language = classes.flat_map(str::split_whitespace).find_map(|class| class.strip_prefix("language-"));
        if !code.is_empty() {
            self.flow
                .write_lines(&format!("{fence}{}\n{code}\n{fence}", language.unwrap_or_default().replace('`', "")));
        }
    }
}

fn is_self_link(element: DomNode<'_>, open: &Open<'_>) -> bool {
    open.in_heading && element.tag() == "a" && element.attr("href").is_some_and(|href| href.starts_with('#'))
}

/// A few words, and then more with marks of other kinds.
fn is_mixed_phrase(element: DomNode<'_>) -> bool {
    let starts_with_words = element.children().next().and_then(DomNode::text).is_some_and(|it| !it.trim().is_empty());
    let is_inline =
        |inner: DomNode| inner.text().is_some() || matches!(inner.tag(), "a" | "code" | "em" | "i" | "span");
    starts_with_words
        && element.descendants().nth(16).is_none()
        && element.descendants().all(|it| is_inline(it) && !it.is_block())
}

fn has_backtick(element: DomNode<'_>) -> bool {
    element.descendants().take(64).filter_map(DomNode::text).any(|text| text.contains('`'))
}

/// An address that is safe between Markdown's round brackets.
fn address(element: DomNode<'_>, attribute: &str) -> Option<String> {
    let url = element.url(attribute).filter(|url| !url.starts_with("javascript:") && !url.starts_with("data:"))?;
    Some(bracketed(&url))
}
