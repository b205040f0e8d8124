//! Joins lines. The rest of the document tells whether a hyphen at a line's end belongs to the word.

use std::collections::HashSet;

use super::facts::Page;
use super::letters::is_unspaced;
use super::text::Text;

const HYPHENS: [char; 2] = ['-', '\u{2010}'];
const SOFT_HYPHEN: char = '\u{ad}';
const MAX_WORD_LETTERS: usize = 200;

/// The words, in small letters, that no line's end can have cut.
pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn of(pages: &[Page]) -> Self {
        let (mut words, mut follows_hyphen) = (HashSet::new(), false);
        for run in pages.iter().flat_map(|page| &page.runs) {
            let all = run.text.split(|letter: char| !letter.is_alphabetic() && letter != '-');
            let whole = all.skip(follows_hyphen.into()).filter(|word| word.len() > 1 && !word.starts_with(is_unspaced));
            words.extend(whole.map(str::to_lowercase));
            follows_hyphen = run.text.ends_with(HYPHENS);
        }
        Self(words)
    }

    pub fn join(&self, text: &mut Text, line: Text) {
        let (before, after) = (text.as_str(), line.as_str());
        let start = before.char_indices().rev().take(MAX_WORD_LETTERS).take_while(|&(_, it)| it != ' ').last();
        let last_word = start.and_then(|(index, _)| before.get(index..)).unwrap_or_default();
        let stem = last_word.strip_suffix(HYPHENS).filter(|stem| stem.ends_with(char::is_alphanumeric));
        let is_cut_at_dot = last_word.ends_with('.') && after.starts_with(char::is_lowercase);
        let is_cut_address = last_word.contains("://")
            && (is_cut_at_dot
                || last_word.ends_with(['_', '=', '&'])
                || last_word.ends_with('/')
                    && after.split(' ').next().is_some_and(|rest| rest.contains(['/', '.', '-'])));
        let is_tight = is_cut_address || before.ends_with(is_unspaced) || after.starts_with(is_unspaced);
        if last_word.ends_with(SOFT_HYPHEN) || stem.is_some_and(|stem| self.is_one_word(stem, after)) {
            text.drop_last_letter();
            text.append("", line);
        } else if is_tight || stem.is_some() {
            text.append("", line);
        } else {
            text.append_word(line);
        }
    }

    fn is_one_word(&self, stem: &str, line: &str) -> bool {
        let head = stem.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let tail = line.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let has = |word: &str| self.0.contains(&word.to_lowercase());
        if head.is_empty() || tail.is_empty() || stem.contains(['/', '@']) || has(&format!("{head}-{tail}")) {
            return false;
        }
        let is_compound = stem.contains('-') || head.len() > 3 && tail.len() > 3 && has(head) && has(tail);
        has(&format!("{head}{tail}")) || tail.starts_with(char::is_lowercase) && !is_compound
    }
}
