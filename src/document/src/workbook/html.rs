//! Sheets as headings and tables.

use super::Sheet;
use crate::html::{MAX_NODES, push_element, push_escaped};

/// Where all the rows would not fit in a tree, the longest sheets are cut, and each says so above and in its table.
pub fn html_of_sheets(sheets: &[Sheet]) -> String {
    let (hidden, visible): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| sheet.is_hidden);
    let share = fair_share(visible.iter().map(|sheet| sheet.rows.iter().map(|row| nodes(row)).sum()).collect());
    let mut out = String::from("<!doctype html>");
    visible.iter().for_each(|sheet| push_sheet(&mut out, sheet, share));
    if !hidden.is_empty() {
        let names: Vec<_> = hidden.iter().map(|sheet| sheet.name.as_str()).collect();
        push_element(&mut out, "p", &format!("[Hidden sheets: {}]", names.join(", ")));
    }
    out
}

fn nodes(row: &[String]) -> usize {
    1 + row.len() + row.iter().filter(|cell| !cell.is_empty()).count()
}

/// The most nodes that one sheet may have, once the smaller sheets have all that they need.
fn fair_share(mut needs: Vec<usize>) -> usize {
    needs.sort_unstable();
    let mut left = MAX_NODES;
    for (index, &need) in needs.iter().enumerate() {
        let share = left / (needs.len() - index);
        if need > share {
            return share;
        }
        left -= need;
    }
    MAX_NODES
}

fn push_sheet(out: &mut String, sheet: &Sheet, share: usize) {
    push_element(out, "h2", &sheet.name);
    if sheet.rows.is_empty() {
        return push_element(out, "p", "[This sheet is empty.]");
    }
    let mut used = 0;
    let shown = sheet.rows.iter().take_while(|row| {
        used += nodes(row);
        used <= share
    });
    let (shown, total, titles) = (shown.count(), sheet.rows.len(), sheet.title_rows());
    let cut = (shown < total).then(|| format!("[Only the first {shown} of this sheet's {total} rows are shown.]"));
    for row in sheet.rows.iter().take(titles.min(shown)) {
        let filled: Vec<_> = row.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        push_element(out, "p", &filled.join(" | "));
    }
    cut.iter().for_each(|note| push_element(out, "p", note));
    out.push_str("<table aria-label=\"");
    push_escaped(out, &sheet.name);
    out.push_str("\">");
    for (index, row) in sheet.rows.iter().take(shown).skip(titles).enumerate() {
        out.push_str("<tr>");
        row.iter().for_each(|cell| push_element(out, if index == 0 { "th" } else { "td" }, cell));
        out.push_str("</tr>");
    }
    cut.iter().for_each(|note| out.extend(["<tr><td>", note, "</td></tr>"]));
    out.push_str("</table>");
}
