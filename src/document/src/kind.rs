//! Tells what a file is. A document is told by its bytes, since names and content types are often wrong.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pdf,
    /// Also an xls, xlsb, ods or locked one, of which [`crate::sheets`] says why it cannot be read.
    Workbook,
}

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of Office's old formats, and of its locked files.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// It needs the whole file, as a zip file lists its parts at its end.
pub fn kind_of(bytes: &[u8]) -> Option<Kind> {
    let is_workbook = bytes.starts_with(ZIP) && (holds(bytes, b"xl/workbook") || holds(bytes, b"xl/worksheets/"));
    if is_workbook || is_other_workbook(bytes) || is_locked_office_file(bytes) {
        return Some(Kind::Workbook);
    }
    // Some servers send a byte order mark or blank lines first.
    let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    start.starts_with(b"%PDF-").then_some(Kind::Pdf)
}

/// What a page is told of a file with this name. Empty if its ending is unknown.
pub fn media_type_of(file_name: &str) -> &'static str {
    mime_guess::from_path(file_name).first_raw().unwrap_or_default()
}

pub(crate) fn is_locked_office_file(bytes: &[u8]) -> bool {
    has_stream(bytes, "EncryptedPackage")
}

/// An xls, xlsb or ods file.
pub(crate) fn is_other_workbook(bytes: &[u8]) -> bool {
    let start = bytes.get(..200).unwrap_or(bytes);
    has_stream(bytes, "Workbook")
        || bytes.starts_with(ZIP) && (holds(start, b"opendocument.spreadsheet") || holds(bytes, b"xl/workbook.bin"))
}

/// Each entry of a compound file's directory is 128 bytes long, and begins with its name.
fn has_stream(bytes: &[u8], name: &str) -> bool {
    let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
    bytes.starts_with(COMPOUND_FILE) && bytes.chunks(128).any(|entry| entry.starts_with(&name))
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}
