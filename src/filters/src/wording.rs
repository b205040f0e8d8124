//! Small pieces that messages share.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Text on one line, cut to `limit` characters.
pub fn clipped(text: &str, limit: usize) -> String {
    let mut line = text.split_whitespace().take(limit).collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(limit) {
        line.truncate(end);
        line.push('…');
    }
    line
}

/// [`clipped`], in quotes that the text cannot close.
pub fn quoted(text: &str, limit: usize) -> String {
    serde_json::Value::from(clipped(text, limit)).to_string()
}

/// "1 tab", "2 tabs".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Up to three of `candidates` that `typed` was most likely meant to be, best first.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = clipped(&typed.to_lowercase(), 80);
    let likeness = |candidate: &str| {
        let spelling = strsim::normalized_damerau_levenshtein(&typed, candidate);
        let is_part = typed.len() > 2 && candidate.contains(&typed);
        if is_part { 0.6 + 0.4 * spelling } else { spelling }
    };
    let mut scored: Vec<_> = candidates.into_iter().map(|candidate| (likeness(candidate), candidate)).collect();
    scored.retain(|(score, _)| *score >= 0.5);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    let best = scored.first().map_or(0.0, |(score, _)| *score);
    scored.into_iter().take(3).take_while(|(score, _)| *score > best - 0.1).map(|(_, name)| name).collect()
}

/// "; did you mean a or b?", or `otherwise` after a semicolon when nothing is near.
pub fn suggestion<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    match nearest(typed, candidates).as_slice() {
        [] => format!("; {otherwise}"),
        near => format!("; did you mean {}?", near.join(" or ")),
    }
}

/// `text`, cut so that it takes at most `columns` of a terminal.
pub fn fitted(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |char: &char| {
        used += char.width().unwrap_or(1);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
