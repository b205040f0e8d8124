//! A lane's files in storage, in pieces, so that an append writes only the end of its file.

use std::borrow::Cow;
use std::collections::BTreeMap;

use domshell_browser::{Batch, Record, Storage};
use serde::{Deserialize, Serialize};

use super::keys::{self, Keys, LANE, PIECE};
use crate::lanes::files::Files;

/// A smaller piece is not worth its key, and joins whatever is appended.
const SMALL: usize = 512;
/// No append writes a piece of this size again.
const SETTLED: usize = 64 << 10;
/// Chrome reads from the disk in blocks, so a huge record would slow down the keys beside it.
const LARGEST: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
struct Piece<'a>(Cow<'a, str>);

impl Record for Piece<'_> {
    const VERSION: u64 = 1;
}

/// For each file, the bytes at which its stored pieces start, in order.
#[derive(Default)]
pub struct Pieces(BTreeMap<String, Vec<usize>>);

/// The first piece is where earlier releases kept the whole file.
fn key(lane: u64, name: &str, start: usize) -> String {
    match start {
        0 => format!("{}/{name}", keys::root(LANE, lane)),
        _ => format!("{}/{name}/{start}", keys::root(PIECE, lane)),
    }
}

impl Pieces {
    /// Fills `files`. One that cannot be read whole is left out, and stays in storage until its name is used again.
    pub async fn load(storage: &Storage, lane: u64, keys: &Keys, files: &Files) -> Self {
        let firsts = keys.under(&keys::root(LANE, lane)).map(|(_, name)| (name, 0));
        let others = keys
            .under(&keys::root(PIECE, lane))
            .filter_map(|(_, rest)| rest.rsplit_once('/').and_then(|(name, start)| Some((name, start.parse().ok()?))));
        let mut pieces = Self::default();
        for (name, start) in firsts.chain(others) {
            pieces.0.entry(name.to_owned()).or_default().push(start);
        }
        for (name, starts) in &mut pieces.0 {
            starts.sort_unstable();
            if let Some(text) = load_text(storage, lane, name, starts).await {
                let is_to_be_cut = starts.len() == 1 && text.len() > LARGEST;
                files.restore(name, text, is_to_be_cut);
            }
        }
        pieces
    }

    pub fn stage(&mut self, lane: u64, files: &Files, batch: &mut Batch) {
        for (name, unchanged) in files.take_changed() {
            let mut starts = self.0.remove(&name).unwrap_or_default();
            let text = files.get(&name);
            let mut from = text.as_ref().map_or(0, |text| rewrite_from(&starts, unchanged, text.len()));
            starts.extract_if(.., |start| *start >= from).for_each(|start| batch.remove(key(lane, &name, start)));
            let Some(text) = text else { continue };
            while from < text.len() || starts.is_empty() {
                let end = text.floor_char_boundary(from + LARGEST);
                batch.put(key(lane, &name, from), &Piece(text.get(from..end).unwrap_or_default().into()));
                starts.push(from);
                from = end;
            }
            self.0.insert(name, starts);
        }
    }
}

async fn load_text(storage: &Storage, lane: u64, name: &str, starts: &[usize]) -> Option<String> {
    let keys: Vec<_> = starts.iter().map(|start| key(lane, name, *start)).collect();
    let pieces: Vec<Piece> = storage.load_all(&keys).await.ok()?;
    let mut text = String::with_capacity(pieces.iter().map(|piece| piece.0.len()).sum());
    for (start, piece) in starts.iter().zip(pieces) {
        if *start != text.len() {
            return None;
        }
        text += &piece.0;
    }
    Some(text)
}

/// New text swallows the pieces before it that are under twice its size. So few pieces are small, and a byte is written
/// again only when its piece grows by half.
fn rewrite_from(starts: &[usize], unchanged: usize, length: usize) -> usize {
    let mut from = unchanged;
    for start in starts.iter().rev().filter(|start| **start < unchanged) {
        if from - start >= (2 * (length - from)).clamp(SMALL, SETTLED) {
            break;
        }
        from = *start;
    }
    from
}
