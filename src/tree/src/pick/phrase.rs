//! Comparing what was typed with what a page shows.

const DENIALS: [&str; 10] = ["not", "don't", "dont", "no", "non", "never", "without", "nicht", "pas", "sans"];
const MAX_LOOSE_WORDS: usize = 8;
/// A shorter word may be another one with an `s`, as "new" is.
const MIN_SINGULAR: usize = 5;

/// The better comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    /// All of a tooltip, which has to be looked for.
    Tooltip,
    /// All of one line or piece of it, or of a lesser label such as an icon's name.
    Piece,
    /// Some of its words, each of them whole.
    Part,
    /// The same words in the plural, in another order, or with one more among them: "Reed, Ann" for "Ann Reed".
    Loose,
}

pub struct Phrase {
    plain: String,
    /// As typed but in lower case, if that has signs that `plain` lacks.
    signed: Option<String>,
    /// Those that are words in their own right.
    signs: String,
    /// The worst fit that counts.
    loosest: Fit,
}

impl Phrase {
    pub fn new(words: &str, loosest: Fit) -> Self {
        let (plain, lower) = (plain(words), words.trim().to_lowercase());
        Self { signs: signs(words), signed: (lower != plain).then_some(lower), plain, loosest }
    }

    /// `whole` is the fit if the text says just this.
    pub(super) fn fit(&self, text: &str, whole: Fit) -> Option<Fit> {
        if self.is_absent_from(text) {
            return None;
        }
        let (has_other_signs, text) = (!self.signs.is_empty() && signs(text) != self.signs, plain(text));
        if has_other_signs {
            return None;
        }
        let fit = if text == self.plain || without_count(&text) == Some(&self.plain) {
            whole
        } else if self.find_in(&text).any(|(start, _)| !is_denied(text.get(..start).unwrap_or_default())) {
            Fit::Part
        } else {
            (self.is_loosely(&text) || self.has_plural(&text)).then_some(Fit::Loose)?
        };
        self.admits(fit).then_some(fit)
    }

    /// A quick test that most of a page's texts fail: every fit has the first word in it.
    pub(super) fn is_absent_from(&self, text: &str) -> bool {
        let word = self.plain.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default().as_bytes();
        !word.is_empty()
            && text.is_ascii()
            && !text.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word))
    }

    fn has_plural(&self, text: &str) -> bool {
        let plural = format!("{}s", self.plain);
        let is_own = |(start, _): (usize, &str)| {
            is_boundary(text, start)
                && is_boundary(text, start + plural.len())
                && !is_denied(text.get(..start).unwrap_or_default())
        };
        self.plain.len() >= MIN_SINGULAR && text.match_indices(&plural).any(is_own)
    }

    fn is_loosely(&self, text: &str) -> bool {
        let words =
            |text| str::split(text, |it: char| !it.is_alphanumeric() && it != '.').filter(|word| !word.is_empty());
        let (own, its): (Vec<_>, Vec<_>) = (words(&self.plain).collect(), words(text).take(MAX_LOOSE_WORDS).collect());
        // Numbers in another order are another date or amount, and "do not" turns a thing round.
        let is_safe = |word: &&str| {
            !word.starts_with(|it: char| it.is_ascii_digit()) && !["not", "no", "t", "all", "to", "from"].contains(word)
        };
        own.len() > 1
            && its.len() < MAX_LOOSE_WORDS
            && (own.len()..=own.len() + 1).contains(&its.len())
            && self.signs.is_empty()
            && own.iter().all(|word| its.contains(word))
            && (own.len() == its.len()
                || its.iter().filter(|word| own.contains(word)).eq(&own)
                    && its.first() == own.first()
                    && its.last() == own.last())
            && its.iter().all(is_safe)
    }

    /// Whether signs were typed, such as an emoji, that the text lacks.
    pub(super) fn has_signs_beyond(&self, text: impl FnOnce() -> String) -> bool {
        self.signed.as_ref().is_some_and(|signed| !text().to_lowercase().contains(signed))
    }

    pub(super) fn starts(&self, text: &str) -> bool {
        self.find_in(&plain(text)).next().is_some_and(|(start, _)| start == 0)
    }

    pub(super) fn admits(&self, fit: Fit) -> bool {
        fit <= self.loosest && !self.plain.is_empty()
    }

    /// Where it starts and ends in a [`plain`] text, but never in the middle of a word or number.
    pub(super) fn find_in<'t>(&'t self, text: &'t str) -> impl Iterator<Item = (usize, usize)> + 't {
        let spans = text.match_indices(&self.plain).map(|(start, found)| (start, start + found.len()));
        spans.filter(|(start, end)| start < end && is_boundary(text, *start) && is_boundary(text, *end))
    }
}

fn signs(text: &str) -> String {
    // At the start an arrow only adorns, as in "← Back".
    text.trim_start_matches(|it: char| !it.is_alphanumeric())
        .chars()
        .filter(|sign| "<>=≤≥≠→←★☆".contains(*sign))
        .collect()
}

/// Whether what comes `before` some words turns them round, as "do not" does.
fn is_denied(before: &str) -> bool {
    before.rsplit([' ', '-']).filter(|word| !word.is_empty()).take(2).any(|word| DENIALS.contains(&word))
}

fn is_boundary(text: &str, at: usize) -> bool {
    let Some((before, after)) = text.split_at_checked(at) else { return false };
    // Chinese, Japanese and Thai put no spaces between words.
    let is_spelt =
        |letter: char| letter.is_alphanumeric() && !matches!(letter, '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{9fff}');
    let near = before.chars().rev().take(2).collect::<Vec<_>>();
    let ahead = after.chars().take(2).collect::<Vec<_>>();
    let is_in_word = near.first().is_some_and(|it| is_spelt(*it)) && ahead.first().is_some_and(|it| is_spelt(*it));
    // An address, a version and a number such as 12-B are each one word.
    let is_joint = |before: Option<&char>, joint: Option<&char>, after: Option<&char>| match (before, joint, after) {
        (Some(before), Some('.'), Some(after)) => is_spelt(*before) && is_spelt(*after),
        (Some(before), Some('-' | '/'), Some(after)) => before.is_ascii_digit() && is_spelt(*after),
        _ => false,
    };
    !(is_in_word
        || is_joint(near.first(), ahead.first(), ahead.get(1))
        || is_joint(near.get(1), near.first(), ahead.first()))
}

/// `inbox (3)` without its count.
pub(super) fn without_count(text: &str) -> Option<&str> {
    let (start, count) = text.rsplit_once(" (")?;
    is_count(count.strip_suffix(')')?).then_some(start)
}

pub(super) fn is_count(text: &str) -> bool {
    let digits = text.trim().trim_matches(['(', ')']).trim_end_matches(['+', 'k', 'K']);
    digits.starts_with(|it: char| it.is_ascii_digit())
        && digits.chars().all(|it| it.is_ascii_digit() || ",.".contains(it))
}

/// In lower case, without emoji, signs that stand alone, and marks such as the `*` of a required field.
/// A text that is nothing but a sign stays.
pub(super) fn plain(text: &str) -> String {
    let lower =
        text.to_lowercase().replace(['’', '‘'], "'").replace(['–', '—', '−'], "-").replace(['\u{ad}', '\u{200b}'], "");
    let is_picture = |letter: char| {
        !letter.is_ascii()
            && !unicode_ident::is_xid_continue(letter)
            && !letter.is_alphanumeric()
            && !"€£¥₹°".contains(letter)
            || matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{200d}')
    };
    let words = lower
        .split(|letter: char| letter.is_whitespace() || is_picture(letter))
        .filter(|word| word.contains(char::is_alphanumeric));
    let words: Vec<_> = words
        .map(|word| {
            word.trim_start_matches(['*', '"', '\'']).trim_end_matches(['*', ':', '.', ',', '?', '!', '"', '\''])
        })
        .collect();
    if words.is_empty() { lower.trim().replace(['✕', '✖', '⨯', '╳'], "×") } else { words.join(" ") }
}
