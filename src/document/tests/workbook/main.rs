//! Workbooks, made here, against the rows and HTML that they must give.

mod refusals;
mod values;

use std::error::Error;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// In order: plain, date, date and time, time, duration, percent and postal code.
const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs>
    <xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="10"/>
    <xf numFmtId="164"/></cellXfs></styleSheet>"#;

/// The parts of a workbook with the sheet "Data" and the hidden, empty "Notes". `changed` replaces or adds some.
fn workbook(rows: &str, changed: &[(&str, &str)]) -> Vec<u8> {
    let relation = |id, kind, target| format!(r#"<Relationship Id="{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#);
    let sheets = relation("a", "worksheet", "worksheets/a.xml") + &relation("b", "worksheet", "worksheets/b.xml");
    let book = relation("book", "officeDocument", "xl/workbook.xml");
    let usual = [
        ("_rels/.rels", &*format!("<Relationships>{book}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{sheets}</Relationships>")),
        ("xl/workbook.xml", &book_xml("")),
        ("xl/styles.xml", STYLES),
        ("xl/worksheets/a.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        ("xl/worksheets/b.xml", "<worksheet><sheetData/></worksheet>"),
    ];
    let kept = usual.iter().filter(|(path, _)| changed.iter().all(|(other, _)| other != path));
    zipped(&kept.chain(changed).copied().collect::<Vec<_>>()).unwrap_or_default()
}

fn book_xml(properties: &str) -> String {
    let sheets = r#"<sheet name="Data" r:id="a"/><sheet name="Notes" state="hidden" r:id="b"/>"#;
    format!("<workbook>{properties}<sheets>{sheets}</sheets></workbook>")
}

fn zipped(parts: &[(&str, &str)]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in parts {
        writer.start_file(path, SimpleFileOptions::default().compression_level(Some(1)))?;
        writer.write_all(text.as_bytes())?;
    }
    Ok(writer.finish()?.into_inner())
}
