use domshell_document::{Sheet, html_of_sheets, sheets};

use crate::{book_xml, workbook};

fn sheet(name: &str, rows: &[&[&str]]) -> Sheet {
    let rows = rows.iter().map(|row| row.iter().map(|&cell| cell.to_owned()).collect()).collect();
    Sheet { name: name.into(), is_hidden: false, rows }
}

#[test]
fn each_kind_of_value_reads_rightly() {
    let shared = [("xl/sharedStrings.xml", "<sst><si><r><t>日本</t></r><r><t>語</t></r></si></sst>")];
    for (cell, text) in [
        ("<c><v>42.0</v></c>", "42"),
        ("<c><v>4111111111111111</v></c>", "4111111111111111"),
        ("<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>", "0.3"),
        ("<c><v>-1.5E+300</v></c>", "-1.5e300"),
        ("<c s='1'><v>45351</v></c>", "2024-02-29"),
        ("<c s='2'><v>45351.5625</v></c>", "2024-02-29T13:30:00"),
        ("<c s='2'><v>45351.9999999</v></c>", "2024-03-01"),
        ("<c s='1'><v>1e99</v></c>", "1e99"),
        ("<c s='3'><v>0.25</v></c>", "06:00:00"),
        ("<c s='4'><v>1.5</v></c>", "36:00:00"),
        ("<c s='5'><v>0.07</v></c>", "7%"),
        ("<c s='6'><v>2134</v></c>", "02134"),
        ("<c t='b'><v>1</v></c>", "TRUE"),
        ("<c t='e'><v>#DIV/0!</v></c>", "#DIV/0!"),
        ("<c t='s'><v>0</v></c>", "日本語"),
        ("<c t='str'><f>A1</f><v>a &amp; b</v></c>", "a & b"),
    ] {
        assert_eq!(sheets(&workbook(&format!("<row>{cell}</row>"), &shared)).unwrap()[0].rows, [[text]]);
    }
}

#[test]
fn dates_may_count_from_1904() {
    let book = book_xml(r#"<workbookPr date1904="1"/>"#);
    let bytes = workbook("<row><c s='1'><v>43889</v></c></row>", &[("xl/workbook.xml", &book)]);
    assert_eq!(sheets(&bytes).unwrap()[0].rows, [["2024-02-29"]]);
}

#[test]
fn a_far_cell_costs_nothing() {
    let rows = "<row><c r='A1'><v>1</v></c></row><row><c r='B2' s='1'/></row><row><c r='XFD1048576'><v>2</v></c></row>";
    let notes = Sheet { is_hidden: true, ..sheet("Notes", &[]) };
    assert_eq!(sheets(&workbook(rows, &[])).unwrap(), [sheet("Data", &[&["1", ""], &["", "2"]]), notes]);
}

#[test]
fn a_title_stands_above_its_table() {
    let sales = sheet("A\"B", &[&["Sales <2024>", ""], &["Item", "Price"], &["Tea", "3"]]);
    let hidden = Sheet { is_hidden: true, ..sheet("Notes", &[&["secret"]]) };
    assert_eq!(
        html_of_sheets(&[sales, hidden]).unwrap(),
        "<!doctype html><h2>A&quot;B</h2><p>Sales &lt;2024&gt;</p><table aria-label=\"A&quot;B\">\
         <tr><th>Item</th><th>Price</th></tr><tr><td>Tea</td><td>3</td></tr></table><p>[Hidden sheets: Notes]</p>"
    );
    assert_eq!(sheet("One column", &[&["Name"], &["Ada"]]).title_rows(), 0);
}

#[test]
fn a_sheet_that_is_too_long_for_a_tree_is_refused() {
    assert!(html_of_sheets(&[sheet("Long", &vec![&["a"][..]; 200_000])]).unwrap_err().contains("`csv`"));
}
