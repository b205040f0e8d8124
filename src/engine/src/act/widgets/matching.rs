//! Which of a menu's options a person would take a word to mean.

use domshell_filters::wording::quoted;
use domshell_probe::Item;
use domshell_tree::view::single_spaced;

const MAX_LISTED: usize = 30;
/// How a list offers to make an option of what was typed, or says that it has none.
const ECHOES: [&str; 7] = ["create", "add", "new", "use", "no", "search", "nothing"];

type Rule<'a> = &'a dyn Fn(&Item) -> bool;

#[derive(Debug, PartialEq)]
pub enum Match<'a> {
    /// By its whole label or its value, so that no option further on could fit better.
    Whole(&'a Item),
    Part(&'a Item),
    Several(Vec<&'a Item>),
    None,
}

pub fn label(item: &Item) -> String {
    item.parts.join(" ")
}

/// In lower case, without the ticks, arrows and emoji around the words. Signs as in "C++" or "-5" stay.
pub fn bare(text: &str) -> String {
    let lower = single_spaced(text).to_lowercase();
    let words = lower.trim_matches(|char: char| char == ' ' || !(char.is_ascii() || char.is_alphanumeric()));
    if words.is_empty() { lower.clone() } else { words.to_owned() }
}

/// Whether `words` stand in `text` as words of their own. Both are [`bare`].
pub fn has_words(text: &str, words: &str) -> bool {
    let joins = |char: char| char.is_alphanumeric() && u32::from(char) < 0x2e80 || "+#".contains(char);
    !words.is_empty()
        && text.match_indices(words).any(|(at, _)| {
            let (before, after) =
                (text.get(..at).unwrap_or_default(), text.get(at + words.len()..).unwrap_or_default());
            !before.ends_with(joins) && !after.starts_with(joins)
        })
}

/// `is_typed` says that the word is in the menu's search box, which the menu may repeat.
pub fn find<'a>(items: &'a [Item], word: &str, is_typed: bool) -> Match<'a> {
    let (spaced, wanted) = (single_spaced(word), bare(word));
    let tight = |text: &str| bare(text).replace(' ', "");
    let is_echo = |item: &Item| {
        let text = bare(&label(item));
        let is_quoted = ['"', '“', '\'', '‘', '«'].iter().any(|mark| text.contains(&format!("{mark}{wanted}")));
        is_typed
            && (is_quoted
                || ECHOES.iter().any(|echo| text.trim_start_matches(['+', ' ']).split([' ', ':']).next() == Some(echo)))
    };
    let rules: [(bool, Rule); 8] = [
        (true, &|item| label(item) == spaced),
        (true, &|item| label(item).to_lowercase() == spaced.to_lowercase()),
        (true, &|item| {
            tight(&label(item)) == tight(word) || item.name.as_deref().is_some_and(|name| bare(name) == wanted)
        }),
        // A number that another option shows is more likely meant as that than as this one's id.
        (true, &|item| {
            item.value.as_deref() == Some(word)
                && !items.iter().any(|other| {
                    other.id != item.id
                        && has_words(&bare(&label(other)), &wanted)
                        && !has_words(&bare(&label(item)), &wanted)
                })
        }),
        // As "type::bug", drawn as two badges.
        (false, &|item| {
            item.parts.len() > 1
                && item
                    .parts
                    .iter()
                    .map(|part| bare(part))
                    .eq(wanted.split([':', '/', '>', ',']).map(bare).filter(|part| !part.is_empty()))
        }),
        (false, &|item| !is_echo(item) && title(item) == wanted),
        (false, &|item| !is_echo(item) && item.parts.iter().any(|part| bare(part) == wanted)),
        (false, &|item| !is_echo(item) && has_words(&bare(&label(item)), &wanted)),
    ];
    for (is_whole, rule) in rules {
        let mut found: Vec<_> = items.iter().filter(|item| rule(item)).collect();
        if found.iter().any(|item| !item.is_disabled) {
            found.retain(|item| !item.is_disabled);
        }
        // As under both "Recent" and "All".
        found.dedup_by(|one, other| one.value.is_some() && one.value == other.value && one.parts == other.parts);
        match found.as_slice() {
            [] => {}
            [only] if is_whole => return Match::Whole(only),
            [only] => return Match::Part(only),
            _ => return Match::Several(found),
        }
    }
    Match::None
}

/// Whether the word is all that the option or one of its lines says, and not only some words of it.
pub fn is_exactly(item: &Item, word: &str) -> bool {
    matches!(find(std::slice::from_ref(item), word, false), Match::Whole(_))
        || item.parts.iter().any(|part| bare(part) == bare(word))
}

/// The shortest word that means this option among `items`. A count or a remark beside its title is left out.
pub fn word_for(item: &Item, items: &[Item]) -> Option<String> {
    let own_title = item.parts.iter().find(|part| bare(part) == title(item)).cloned();
    let means_it = |word: &String| matches!(find(items, word, false), Match::Whole(found) | Match::Part(found) if found.id == item.id);
    own_title.into_iter().chain([label(item)]).chain(item.value.clone()).find(means_it)
}

/// The [`bare`] part that names the option: its first, unless that is an avatar's initials or a sign.
pub fn title(item: &Item) -> String {
    let is_ornament = |part: &&String| {
        part.chars().count() <= 2 && !part.contains(char::is_lowercase) || !part.contains(char::is_alphanumeric)
    };
    item.parts.iter().find(|part| !is_ornament(part)).or(item.parts.first()).map(|part| bare(part)).unwrap_or_default()
}

/// For a message.
pub fn listed<'a>(items: impl IntoIterator<Item = &'a Item>) -> String {
    let mut labels = items.into_iter().map(|item| quoted(&label(item), 60));
    let mut shown: Vec<_> = labels.by_ref().take(MAX_LISTED).collect();
    shown.extend(labels.next().map(|_| "…".into()));
    if shown.is_empty() { "none".into() } else { shown.join(", ") }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// `|` separates an option's parts.
    pub fn items(labels: &[&str]) -> Vec<Item> {
        let item = |(label, id): (&&str, u32)| Item {
            id,
            parts: label.split('|').map(String::from).collect(),
            ..Item::default()
        };
        labels.iter().zip(0..).map(item).collect()
    }

    fn ids(found: Match) -> Vec<u32> {
        match found {
            Match::Whole(item) | Match::Part(item) => vec![item.id],
            Match::Several(items) => items.iter().map(|item| item.id).collect(),
            Match::None => vec![],
        }
    }

    #[test]
    fn a_word_means_what_a_person_would_take_it_for() {
        let cases: [(&[&str], &str, &[u32]); 12] = [
            (&["type|bug", "type|docs"], "type::bug", &[0]),
            (&["Pear drop", "Pear"], "pear", &[1]),
            (&["🐛 Bug", "Bug bash"], "Bug", &[0]),
            (&["C++", "C#", "C"], "c", &[2]),
            (&["C++", "C#"], "c", &[]),
            (&["AR|Ann Reed|Lead", "BM|Bo Marsh|Ann Reed"], "Ann Reed", &[0]),
            (&["AR|Ann Reed|ann@a.org", "BM|Bo Marsh|bo@a.org"], "bo@a.org", &[1]),
            (&["Open (12)", "Reopened (3)"], "open", &[0]),
            (&["Item 10", "Item 100"], "Item 1", &[]),
            (&["Ann Reed", "Ann Holt"], "Ann", &[0, 1]),
            (&["Paris", "Paris"], "Paris", &[0, 1]),
            (&["-5", "5"], "5", &[1]),
        ];
        for (labels, word, expected) in cases {
            assert_eq!(ids(find(&items(labels), word, false)), expected, "{word} among {labels:?}");
        }
    }

    #[test]
    fn what_repeats_the_search_is_no_option() {
        for echo in ["Create \"Kiwi\"", "No results for Kiwi", "+ Add|Kiwi"] {
            assert_eq!(find(&items(&[echo]), "Kiwi", true), Match::None, "{echo}");
        }
    }

    #[test]
    fn a_hidden_id_gives_way_to_a_number_that_is_shown() {
        let mut options = items(&["Sprint 7", "Sprint 2"]);
        options[0].value = Some("2".into());
        options[1].value = Some("9".into());
        assert_eq!((ids(find(&options, "2", false)), ids(find(&options, "9", false))), (vec![1], vec![1]));
    }
}
