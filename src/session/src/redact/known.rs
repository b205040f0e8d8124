//! Finding a secret that is known word for word.

use domshell_tree::SharedSort;
use url::form_urlencoded;

use super::MASK;

/// A shorter secret is masked only as a whole word, or its letters could be read off the gaps.
pub(super) const SHORT: usize = 4;

/// `text` without `secrets`, also where one is quoted, encoded or cut short.
pub fn masked(text: &str, secrets: &[String]) -> String {
    let mut secrets: Vec<_> = secrets.iter().filter(|secret| !secret.trim().is_empty()).flat_map(spellings).collect();
    secrets.shared_sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
    secrets.dedup();
    let text = secrets.iter().fold(text.to_owned(), |text, secret| {
        if secret.len() >= SHORT {
            text.replace(&domshell_shell::quote(secret), MASK).replace(secret.as_str(), MASK)
        } else {
            text.split_inclusive([' ', '\n']).map(|word| masked_if_whole(word, secret)).collect()
        }
    });
    text.split_inclusive('…').map(|piece| masked_if_clipped(piece, &secrets)).collect()
}

/// As typed, on one line, between JSON's quotes, and in an address.
fn spellings(secret: &String) -> Vec<String> {
    let escaped = |text: &str| {
        let quoted = serde_json::Value::from(text).to_string();
        quoted.get(1..quoted.len() - 1).unwrap_or_default().to_owned()
    };
    let one_line = secret.split_whitespace().collect::<Vec<_>>().join(" ");
    let encoded: String = form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    vec![secret.clone(), escaped(secret), escaped(&one_line), one_line, encoded.replace('+', "%20"), encoded]
}

fn masked_if_whole(word: &str, secret: &str) -> String {
    let is_edge = |rest: &str| rest.chars().all(|letter| matches!(letter, '\'' | '"' | ' ' | '\n'));
    match word.split_once(secret) {
        Some((before, after)) if is_edge(before) && is_edge(after) => [before, MASK, after].concat().replace('\'', ""),
        _ => word.to_owned(),
    }
}

/// The start of a secret just before `…`. One letter there is more likely chance.
fn masked_if_clipped(piece: &str, secrets: &[String]) -> String {
    let Some(shown) = piece.strip_suffix('…') else { return piece.to_owned() };
    let starts = secrets.iter().flat_map(|secret| {
        let ends = secret.char_indices().skip(2).map(|(end, _)| end).take_while(|end| *end <= shown.len());
        ends.filter_map(|end| secret.get(..end))
    });
    let before = starts.filter_map(|start| shown.strip_suffix(start)).min_by_key(|before| before.len());
    before.map_or_else(|| piece.to_owned(), |before| format!("{before}{MASK}…"))
}

/// Whether one of `secrets` stands in `text` as a whole, and not as part of a longer word.
pub fn holds_secret(text: &str, secrets: &[String]) -> bool {
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
    // However the secret was quoted, it reads the same once quotes and backslashes are gone.
    let unquoted = |text: &str| text.replace(['\'', '"', '\\'], "");
    let text = if secrets.is_empty() { return false } else { unquoted(text) };
    secrets.iter().map(|secret| unquoted(secret)).filter(|secret| !secret.trim().is_empty()).any(|secret| {
        let pieces: Vec<_> = text.split(&secret).collect();
        pieces
            .windows(2)
            .any(|pair| matches!(pair, [before, after] if !before.ends_with(is_wordy) && !after.starts_with(is_wordy)))
    })
}

#[cfg(test)]
mod tests {
    use domshell_filters::wording::quoted;

    use super::*;

    #[test]
    fn no_cut_shows_more_than_a_letter() {
        let secret = "zq\"x  vü/kj9".to_owned();
        for limit in 6..20 {
            let shown = masked(&quoted(&format!("Was {secret}"), limit), std::slice::from_ref(&secret));
            assert!([r#""Was ***…""#, r#""Was ***""#].contains(&shown.as_str()), "{shown}");
        }
        assert_eq!(masked("/?p=zq%22x++v%C3%BC%2Fkj9 and more…", &[secret]), "/?p=*** and more…");
    }
}
