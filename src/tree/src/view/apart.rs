//! Cutting texts short without hiding what tells them apart.

use std::collections::HashMap;

use super::line::cut;
use crate::SharedSort;

/// Each text in about `limit` letters. Of those that start alike, the words at which they part are shown too.
pub fn told_apart(texts: &[String], limit: usize) -> Vec<String> {
    let mut alike: HashMap<String, Vec<&str>> = HashMap::new();
    for text in texts {
        alike.entry(cut(text, limit)).or_default().push(text);
    }
    alike.values_mut().for_each(|group| {
        group.shared_sort();
        group.dedup();
    });
    let told = |text: &String| {
        let start = cut(text, limit);
        let group = alike.get(&start).map_or(&[][..], Vec::as_slice);
        let at = group.partition_point(|other| *other < text.as_str());
        let near = group.iter().skip(at.saturating_sub(1)).take(3).filter(|other| *other != text);
        let Some(same) = near.map(|other| shared_bytes(text, other)).max() else { return start };
        let (before, _) = text.split_at_checked(same).unwrap_or_default();
        // The word before says what a number is.
        let from = before.rmatch_indices(' ').nth(1).map_or(same, |(space, _)| space + 1);
        let from = if same - from > limit / 2 { same } else { from };
        format!("{} {}", cut(text, limit / 2), cut(text.get(from..).unwrap_or_default(), limit / 2 + same - from))
    };
    texts.iter().map(told).collect()
}

fn shared_bytes(text: &str, other: &str) -> usize {
    text.chars().zip(other.chars()).take_while(|(own, its)| own == its).map(|(own, _)| own.len_utf8()).sum()
}
