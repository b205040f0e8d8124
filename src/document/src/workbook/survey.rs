//! Unpacks a workbook once without keeping it, since calamine sets no bound on the memory that it takes.

use std::io::{BufReader, Cursor, Read};

use quick_xml::events::Event;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{MAX_CELLS, Refusal};

const MAX_PARTS: usize = 10_000;
/// The sizes that a zip file states may be false, so the bytes are counted too.
const MAX_UNPACKED_BYTES: u64 = 200 << 20;
const MAX_SHEETS: usize = 1000;
const MAX_DEPTH: usize = 200;
/// calamine holds a record for each of these elements, however short it is.
const RECORDS: [&str; 7] = ["xf", "font", "fill", "border", "numFmt", "definedName", "Relationship"];
const MAX_RECORDS: usize = 400_000;
/// It also copies a font's name or a number format into each style that uses it, and a part's name into each sheet.
const COPIED: [&str; 4] = ["name", "rFont", "numFmt", "Relationship"];
const MAX_COPIED_BYTES: usize = 128 << 20;

#[derive(Default)]
struct Counts {
    bytes: u64,
    largest_part: u64,
    values: usize,
    shared_texts: usize,
    sheets: usize,
    styles: usize,
    records: usize,
    longest_copied: usize,
}

pub fn check(bytes: &[u8]) -> Result<(), Refusal> {
    // calamine would first try anything else as a compound file.
    if !bytes.starts_with(b"PK") {
        return Err(Refusal::Damaged);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::Damaged)?;
    if archive.len() > MAX_PARTS || archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Err(Refusal::TooLarge);
    }
    let mut counts = Counts::default();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Refusal::Locked,
            _ => Refusal::Damaged,
        })?;
        let allowed = MAX_UNPACKED_BYTES - counts.bytes;
        let mut part = part.take(allowed);
        counts.add_elements(&mut part)?;
        // Only at a part's end is its checksum compared.
        std::io::copy(&mut part, &mut std::io::sink()).map_err(|_| Refusal::Damaged)?;
        if part.limit() == 0 {
            return Err(Refusal::TooLarge);
        }
        counts.bytes += allowed - part.limit();
        counts.largest_part = counts.largest_part.max(allowed - part.limit());
    }
    let copied = (counts.styles + counts.sheets).saturating_mul(counts.longest_copied);
    // Every sheet may name the same part, which is then read again for each.
    let reread = counts.largest_part.saturating_mul(counts.sheets as u64);
    if copied > MAX_COPIED_BYTES || reread > 25 * MAX_UNPACKED_BYTES { Err(Refusal::TooLarge) } else { Ok(()) }
}

impl Counts {
    /// Stops where the part is not XML, as calamine would.
    fn add_elements(&mut self, part: impl Read) -> Result<(), Refusal> {
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        let (mut buffer, mut depth) = (Vec::new(), 0_usize);
        loop {
            buffer.clear();
            let element = match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(element)) => {
                    depth += 1;
                    element
                }
                Ok(Event::Empty(element)) => element,
                Ok(Event::End(_)) => {
                    depth = depth.saturating_sub(1);
                    continue;
                }
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(_) => continue,
            };
            self.add(element.local_name().as_ref(), element.len());
            if self.values.max(self.shared_texts) > MAX_CELLS {
                return Err(Refusal::TooManyCells);
            }
            if self.sheets > MAX_SHEETS || self.records > MAX_RECORDS || depth > MAX_DEPTH {
                return Err(Refusal::TooLarge);
            }
        }
    }

    fn add(&mut self, name: &str, length: usize) {
        match name {
            "v" | "is" => self.values += 1,
            "si" => self.shared_texts += 1,
            "sheet" => self.sheets += 1,
            "xf" => self.styles += 1,
            _ if COPIED.contains(&name) => self.longest_copied = self.longest_copied.max(length),
            _ => {}
        }
        self.records += usize::from(RECORDS.contains(&name));
    }
}
