use domshell_document::{Kind, kind_of, sheets};

use crate::{workbook, zipped};

const ROW: &str = "<row><c r='A1'><v>1</v></c><c t='inlineStr'><is><t>a</t></is></c></row>";

fn refusal(bytes: &[u8]) -> String {
    sheets(bytes).err().unwrap_or_default()
}

fn compound_file(stream: &str) -> Vec<u8> {
    let mut bytes = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec();
    bytes.resize(512, 0);
    bytes.extend(stream.encode_utf16().chain([0]).flat_map(u16::to_le_bytes));
    bytes
}

#[test]
fn a_file_is_told_by_its_bytes() {
    assert_eq!(kind_of(b"\r\n%PDF-1.7"), Some(Kind::Pdf));
    assert_eq!(kind_of(&workbook(ROW, &[])), Some(Kind::Workbook));
    assert_eq!(kind_of(&compound_file("Workbook")), Some(Kind::Workbook));
    assert_eq!(kind_of(&compound_file("WordDocument")), None);
    assert_eq!(kind_of(&zipped(&[("word/document.xml", "")]).unwrap()), None);
    assert_eq!(kind_of(b"<p>Each begins with %PDF-"), None);
}

#[test]
fn a_locked_old_or_damaged_file_says_so() {
    assert!(refusal(&compound_file("EncryptedPackage")).contains("locked with a password"));
    assert!(refusal(&compound_file("Workbook")).contains("as xlsx or CSV"));
    let whole = workbook(ROW, &[]);
    for bytes in [&whole[..whole.len() / 2], b"", &workbook(ROW, &[("xl/worksheets/a.xml", "<worksheet><sheetData>")])]
    {
        assert!(refusal(bytes).contains("damaged"));
    }
}

#[test]
fn a_changed_byte_never_changes_a_value() {
    let whole = workbook(ROW, &[]);
    for index in 0..whole.len() {
        let mut changed = whole.clone();
        changed[index] ^= 0x81;
        assert!(sheets(&changed).is_err() || sheets(&changed) == sheets(&whole), "{index}");
    }
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let narrow = "<row><c><v>1</v></c></row>".repeat(1500);
    let wide = format!("<row>{}</row>{narrow}", "<c><v>1</v></c>".repeat(1500));
    assert!(refusal(&workbook(&wide, &[])).contains("over 2000000 cells"));

    let long = "a".repeat(1 << 20);
    let shared = format!("<sst><si><t>{long}</t></si></sst>");
    let rows = "<row><c t='s'><v>0</v></c></row>".repeat(100);
    assert!(refusal(&workbook(&rows, &[("xl/sharedStrings.xml", &shared)])).contains("too large"));

    let uses = "<xf fontId='0'/>".repeat(200);
    let styles = format!("<styleSheet><fonts><font><name val='{long}'/></font></fonts><cellXfs>{uses}</cellXfs>");
    assert!(refusal(&workbook(ROW, &[("xl/styles.xml", &styles)])).contains("too large"));
}

#[test]
fn a_file_that_unpacks_to_too_much_is_refused_at_once() {
    let mut bytes = workbook(ROW, &[]);
    let entry = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert!(refusal(&bytes).contains("too large"));
}
