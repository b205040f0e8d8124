//! What travels over native messaging, where many clients share one port.

use serde::{Deserialize, Serialize};

/// The most text in one `Part`. JSON escaping can grow it sixfold, and Chrome closes the port past 1 MiB.
pub const PART_BYTES: usize = 160 * 1024;

/// The longest message, in either direction.
pub const MAX_MESSAGE_BYTES: usize = 256 * 1024 * 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Frame {
    /// A piece of one client's message as JSON text, which the host carries without reading.
    Part { client: u64, text: String, last: bool },
    /// That client is gone, or the engine is done with it.
    Closed { client: u64 },
    /// The host's first frame. No client can send one.
    Browser {
        is_launched: bool,
        #[serde(default)]
        is_headless: bool,
    },
}

impl Frame {
    /// The frames that carry one message.
    pub fn split(client: u64, message: &str) -> impl Iterator<Item = Self> {
        let mut rest = Some(message);
        std::iter::from_fn(move || {
            let (text, tail) = rest?.split_at(rest?.floor_char_boundary(PART_BYTES));
            rest = (!tail.is_empty()).then_some(tail);
            Some(Self::Part { client, text: text.to_owned(), last: rest.is_none() })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worst_text_fits_chromes_limit_and_joins_again() {
        let message = "\u{1}".repeat(PART_BYTES - 1) + &"🌱".repeat(100_000);
        let mut joined = String::new();
        for frame in Frame::split(u64::MAX, &message) {
            assert!(serde_json::to_vec(&frame).unwrap().len() <= 1024 * 1024);
            let Frame::Part { text, last, .. } = frame else { panic!("not a part") };
            joined += &text;
            assert_eq!(last, joined.len() == message.len());
        }
        assert_eq!(joined, message);
    }
}
