//! Sheets as headings and tables.

use super::Sheet;
use crate::html::{MAX_NODES, push_element, push_escaped};

/// Fails where the rows would not fit in a tree.
pub fn html_of_sheets(sheets: &[Sheet]) -> Result<String, String> {
    let (hidden, visible): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| sheet.is_hidden);
    if visible.iter().flat_map(|sheet| &sheet.rows).map(|row| nodes(row)).sum::<usize>() > MAX_NODES {
        return Err("it has too many cells to be read as a page; `csv` reads a sheet whole".into());
    }
    let mut out = String::from("<!doctype html>");
    visible.iter().for_each(|sheet| push_sheet(&mut out, sheet));
    if !hidden.is_empty() {
        let names: Vec<_> = hidden.iter().map(|sheet| sheet.name.as_str()).collect();
        push_element(&mut out, "p", &format!("[Hidden sheets: {}]", names.join(", ")));
    }
    Ok(out)
}

fn nodes(row: &[String]) -> usize {
    1 + row.len() + row.iter().filter(|cell| !cell.is_empty()).count()
}

fn push_sheet(out: &mut String, sheet: &Sheet) {
    push_element(out, "h2", &sheet.name);
    if sheet.rows.is_empty() {
        return push_element(out, "p", "[This sheet is empty.]");
    }
    let titles = sheet.title_rows();
    for row in sheet.rows.iter().take(titles) {
        let filled: Vec<_> = row.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        push_element(out, "p", &filled.join(" | "));
    }
    out.push_str("<table aria-label=\"");
    push_escaped(out, &sheet.name);
    out.push_str("\">");
    for (index, row) in sheet.rows.iter().skip(titles).enumerate() {
        out.push_str("<tr>");
        row.iter().for_each(|cell| push_element(out, if index == 0 { "th" } else { "td" }, cell));
        out.push_str("</tr>");
    }
    out.push_str("</table>");
}
