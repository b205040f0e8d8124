//! Brings a capture up to date from the probe's list of what has changed in its text.

use domshell_probe::Edit;

use super::{Capture, CaptureError, Kept};

/// In bytes. A stretch this long is counted at once.
const STRIDE: usize = 64;

impl Capture {
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, CaptureError> {
        let added: usize = edits.iter().map(|(.., insert)| insert.len()).sum();
        let mut text = String::with_capacity(self.source.len() + added);
        let (mut kept, mut end) = (Vec::new(), 0);
        for (skip, keep, insert) in edits {
            let start = self.byte_after(end, *skip).ok_or(CaptureError::Malformed)?;
            end = self.byte_after(start, *keep).ok_or(CaptureError::Malformed)?;
            kept.push(Kept { from: self, bytes: start..end, at: text.len() });
            text.extend([self.source.get(start..end).ok_or(CaptureError::Malformed)?, insert]);
        }
        Self::parse_around(text, &kept)
    }

    /// The byte that lies so many UTF-16 units after the byte `at`.
    fn byte_after(&self, mut at: usize, mut units: usize) -> Option<usize> {
        while units > 0 {
            if units >= STRIDE && self.source.as_bytes().get(at..at + STRIDE)?.is_ascii() {
                (at, units) = (at + STRIDE, units - STRIDE);
                continue;
            }
            for letter in self.source.get(at..).filter(|rest| !rest.is_empty())?.chars().take(STRIDE) {
                (at, units) = (at + letter.len_utf8(), units.checked_sub(letter.len_utf16())?);
                if units == 0 {
                    break;
                }
            }
        }
        Some(at)
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{capture, parsed};

    #[test]
    fn lengths_count_as_in_javascript() {
        let before = capture("<p>🌱é old</p>");
        let (head, tail) = before.split_once("old").unwrap();
        let units = |text: &str| text.encode_utf16().count();
        let edits = [(0, units(head), "new".into()), (3, units(tail), String::new())];
        assert_eq!(parsed("<p>🌱é old</p>").edited(&edits).unwrap().source, capture("<p>🌱é new</p>"));
        assert!(parsed("").edited(&[(0, 9999, String::new())]).is_err());
    }
}
