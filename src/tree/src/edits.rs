//! Brings a capture up to date from the probe's list of what has changed in its text.

use domshell_probe::Edit;

use crate::{Capture, CaptureError};

impl Capture {
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, CaptureError> {
        let mut text = String::with_capacity(self.source.len());
        let mut rest = self.source.as_str();
        for (skip, keep, insert) in edits {
            let kept;
            (kept, rest) = split_at_unit(split_at_unit(rest, *skip)?.1, *keep)?;
            text.extend([kept, insert]);
        }
        Self::parse(text)
    }
}

fn split_at_unit(text: &str, mut units: usize) -> Result<(&str, &str), CaptureError> {
    let mut letters = text.chars();
    while units > 0 {
        units =
            letters.next().and_then(|letter| units.checked_sub(letter.len_utf16())).ok_or(CaptureError::Malformed)?;
    }
    text.split_at_checked(text.len() - letters.as_str().len()).ok_or(CaptureError::Malformed)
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
