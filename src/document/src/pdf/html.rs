//! Writes a page's blocks.

use super::blocks::Block;
use super::table::Table;
use super::text::Text;
use crate::html::push_element;

pub fn push_page(out: &mut String, number: usize, note: Option<&str>, blocks: &[Block], unplaced_links: &[Text]) {
    out.push_str(&format!("<section aria-label=\"Page {number}\">"));
    // Plain text has no sections, and would not tell where a page begins.
    if number > 1 {
        push_element(out, "p", &format!("[Page {number}]"));
    }
    note.iter().for_each(|note| push_element(out, "p", note));
    let is_plain = |block: &Block| matches!(block, Block::Paragraph(it) if it.heading_level.is_none());
    let is_close = |block: &Block| matches!(block, Block::Paragraph(it) if it.is_close);
    for group in blocks.chunk_by(|above, below| is_plain(above) && is_plain(below) && is_close(below)) {
        match group {
            [Block::Table(table)] => push_table(out, table),
            [Block::Paragraph(heading)] if heading.heading_level.is_some() => {
                push_lines(out, &format!("h{}", heading.heading_level.unwrap_or(1).clamp(1, 6)), [&heading.text]);
            }
            _ => push_lines(out, "p", group.iter().filter_map(text_of)),
        }
    }
    if !unplaced_links.is_empty() {
        push_lines(out, "p", unplaced_links);
    }
    out.push_str("</section>");
}

fn text_of(block: &Block) -> Option<&Text> {
    match block {
        Block::Paragraph(paragraph) => Some(&paragraph.text),
        Block::Table(_) => None,
    }
}

fn push_lines<'a>(out: &mut String, tag: &str, lines: impl IntoIterator<Item = &'a Text>) {
    out.extend(["<", tag, ">"]);
    for (index, line) in lines.into_iter().enumerate() {
        out.push_str(if index > 0 { "<br>" } else { "" });
        line.write(out);
    }
    out.extend(["</", tag, ">"]);
}

fn push_table(out: &mut String, table: &Table) {
    // Without the role, a table with no header would count as mere layout.
    out.push_str("<table role=\"table\">");
    for (index, row) in table.rows.iter().enumerate() {
        out.push_str("<tr>");
        row.iter().for_each(|cell| push_lines(out, if index == 0 && table.has_header { "th" } else { "td" }, [cell]));
        out.push_str("</tr>");
    }
    out.push_str("</table>");
}
