//! Just enough of SQLite's file format to list a table's blobs. SQLite itself would bring a C compiler into the build.

const SCHEMA_PAGE: usize = 1;
const FILE_HEADER_BYTES: usize = 100;
const INTERIOR: u8 = 5;
const LEAF: u8 = 13;

/// The blobs in the live rows of `table`, or `None` if the file is damaged or has no such table.
pub fn blobs(file: &[u8], table: &str) -> Option<Vec<Vec<u8>>> {
    let page_size = match number(file.strip_prefix(b"SQLite format 3\0")?.get(..2)?) {
        1 => 1 << 16,
        size @ 512.. => size,
        _ => return None,
    };
    let database = Database { file, page_size, usable: page_size - usize::from(*file.get(20)?) };
    let root = database.rows(SCHEMA_PAGE)?.iter().find_map(|row| match columns(row)?[..] {
        [(_, b"table"), (_, name), _, (_, root), ..] if name == table.as_bytes() => Some(number(root)),
        _ => None,
    })?;
    let rows = database.rows(root)?;
    let values = rows.iter().filter_map(|row| columns(row)).flatten();
    Some(values.filter(|(kind, _)| *kind >= 12 && kind % 2 == 0).map(|(_, bytes)| bytes.to_vec()).collect())
}

struct Database<'a> {
    file: &'a [u8],
    page_size: usize,
    usable: usize,
}

impl Database<'_> {
    fn page(&self, number: usize) -> Option<&[u8]> {
        self.file.chunks_exact(self.page_size).nth(number.checked_sub(1)?)?.get(..self.usable)
    }

    fn rows(&self, root: usize) -> Option<Vec<Vec<u8>>> {
        let (mut rows, mut pending) = (Vec::new(), vec![root]);
        // Pages that point at each other would otherwise never end.
        for _ in 0..=self.file.len() / self.page_size {
            let Some(at) = pending.pop() else { return Some(rows) };
            let page = self.page(at)?;
            let header = &page[if at == SCHEMA_PAGE { FILE_HEADER_BYTES } else { 0 }..];
            let offsets = header[if header[0] == LEAF { 8 } else { 12 }..].chunks(2).take(number(&header[3..5]));
            let cells = offsets.map(|offset| page.get(number(offset)..));
            match header[0] {
                LEAF => rows.extend(cells.filter_map(|cell| self.row(cell?))),
                INTERIOR => {
                    pending.extend(cells.chain([header.get(8..)]).filter_map(|cell| cell?.get(..4)).map(number))
                }
                _ => return None,
            }
        }
        None
    }

    /// A long row starts in its cell and goes on in a chain of pages.
    fn row(&self, mut cell: &[u8]) -> Option<Vec<u8>> {
        let (length, _row_id) = (varint(&mut cell).filter(|length| *length < self.file.len())?, varint(&mut cell)?);
        let (least, most) = ((self.usable - 12) * 32 / 255 - 23, self.usable - 35);
        let in_cell = if length <= most { length } else { least + (length - least) % (self.usable - 4) };
        let (start, mut link) = cell.split_at_checked(if in_cell <= most { in_cell } else { least })?;
        let mut row = start.to_vec();
        while row.len() < length {
            link = self.page(number(link.get(..4)?))?;
            row.extend(link[4..].iter().take(length - row.len()));
        }
        Some(row)
    }
}

/// Each column's serial type and bytes.
fn columns(row: &[u8]) -> Option<Vec<(usize, &[u8])>> {
    let (mut header, mut body) = row.split_at_checked(varint(&mut &*row)?)?;
    varint(&mut header)?;
    let mut columns = Vec::new();
    while let Some(kind) = varint(&mut header) {
        let length = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0].get(kind).copied().unwrap_or_else(|| (kind - 12) / 2);
        columns.push((kind, body.split_off(..length)?));
    }
    Some(columns)
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, byte| number << 8 | usize::from(*byte))
}

fn varint(bytes: &mut &[u8]) -> Option<usize> {
    let length = bytes.iter().take(9).position(|byte| *byte < 0x80)? + 1;
    Some(bytes.split_off(..length)?.iter().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Made by the statements in rows.sql.
    const FILE: &[u8] = include_bytes!("../../tests/rows.sqlite");

    #[test]
    fn live_blobs_come_whole_from_every_page() {
        let mut found = blobs(FILE, "jar").unwrap();
        found.sort_by_key(Vec::len);
        let lengths = (1..=40).chain([470, 600, 1500]);
        assert_eq!(found, lengths.map(|length| b"abcdefg".repeat(300)[..length].to_vec()).collect::<Vec<_>>());
        assert!(FILE.windows(7).any(|bytes| bytes == b"deleted"), "the file should hold a dead row");
        assert_eq!(blobs(FILE, "absent"), None);
    }

    #[test]
    fn damage_anywhere_causes_neither_a_panic_nor_a_loop() {
        for at in 0..FILE.len() {
            for byte in [3, 0xff] {
                let mut damaged = FILE.to_vec();
                damaged[at] = byte;
                blobs(&damaged, "jar");
            }
        }
        assert_eq!(blobs(&FILE[..FILE.len() / 3], "jar").filter(|found| found.len() == 43), None);
    }
}
