//! Which option of a native select or a `datalist` a word means. Refusals are written to follow the element's name.

use domshell_probe::{ChooseOptions, Offer, OptionList};
use domshell_tree::view::single_spaced;
use serde_json::Value;

const MAX_LISTED: usize = 12;
const MAX_LABEL: usize = 60;

/// The request that chooses `words` in the list.
pub fn choice(list: &OptionList, words: &[String]) -> Result<ChooseOptions, String> {
    if words.len() > 1 && !list.multiple {
        return Err("takes one option only; quote a label that has spaces".into());
    }
    let picks = words.iter().map(|word| find(&list.options, word).map(|(index, offer)| (index, offer.clone())));
    Ok(ChooseOptions { picks: picks.collect::<Result<_, _>>()?, count: list.options.len() })
}

/// By value or label, else by label in any letter case; `value=` or `label=` says which. Gives the option with its index.
pub fn find<'a>(options: &'a [Offer], word: &str) -> Result<(usize, &'a Offer), String> {
    let spaced = single_spaced(word);
    let lower = spaced.to_lowercase();
    let is_named = |Offer(value, label, _): &Offer| {
        word.strip_prefix("value=") == Some(value) || spaced.strip_prefix("label=") == Some(label)
    };
    let rules: [&dyn Fn(&Offer) -> bool; 3] = [
        &|Offer(value, label, _)| value == word || *label == spaced,
        &|offer| shown(offer).to_lowercase() == lower,
        &is_named,
    ];
    let Some(rule) = rules.into_iter().find(|rule| options.iter().any(rule)) else {
        return Err(format!("has no option {}; it has {}", Value::from(word), alternatives(options, word)));
    };
    let mut usable: Vec<_> =
        options.iter().enumerate().filter(|(_, offer @ Offer(.., is_usable))| *is_usable && rule(offer)).collect();
    // A list may repeat its favourites at the top.
    usable.dedup_by(|(_, next), (_, last)| next.0 == last.0);
    if let [_, _, ..] = usable[..] {
        let describe = |(_, offer): &(usize, &Offer)| format!("value={} for {}", offer.0, Value::from(shown(offer)));
        let listed: Vec<_> = usable.iter().take(MAX_LISTED).map(describe).collect();
        return Err(format!(
            "has several options that {} could mean; write {}",
            Value::from(word),
            listed.join(", or ")
        ));
    }
    usable.pop().ok_or_else(|| format!("has the option {}, but it is disabled", Value::from(word)))
}

fn shown(Offer(value, label, _): &Offer) -> String {
    if label.is_empty() { single_spaced(value) } else { label.clone() }
}

/// The labels that contain the word, or failing those the first few.
fn alternatives(options: &[Offer], word: &str) -> String {
    let (word, labels) = (word.to_lowercase(), options.iter().map(shown));
    let is_near = |label: &String| label.to_lowercase().contains(&word);
    let has_near = labels.clone().any(|label| is_near(&label));
    let mut labels = labels.filter(|label| !has_near || is_near(label));
    let quote = |label: String| Value::from(label.chars().take(MAX_LABEL).collect::<String>()).to_string();
    let mut listed: Vec<_> = labels.by_ref().take(MAX_LISTED).map(quote).collect();
    listed.extend(labels.next().map(|_| "…".into()));
    if listed.is_empty() { "none yet".into() } else { listed.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offers(rows: &[(&str, &str, bool)]) -> Vec<Offer> {
        rows.iter().map(|&(value, label, is_usable)| Offer(value.into(), label.into(), is_usable)).collect()
    }

    #[test]
    fn a_word_means_one_option_or_none() {
        let options = offers(&[
            ("1", "2", true),
            ("2", "New York", true),
            ("3", "new york", true),
            ("4", "Oslo", false),
            ("5", "Oslo", true),
            ("Rome", "", true),
            ("gone", "Bonn", false),
            ("8", "gone", true),
        ]);
        let cases = [
            ("2", Err(r#"has several options that "2" could mean; write value=1 for "2", or value=2 for "New York""#)),
            ("value=2", Ok(1)),
            ("label=2", Ok(0)),
            ("3", Ok(2)),
            (" new  york", Ok(2)),
            ("OSLO", Ok(4)),
            ("Oslo", Ok(4)),
            ("rome", Ok(5)),
            ("gone", Ok(7)),
            ("Bonn", Err(r#"has the option "Bonn", but it is disabled"#)),
            ("York", Err(r#"has no option "York"; it has "New York", "new york""#)),
        ];
        for (word, expected) in cases {
            assert_eq!(find(&options, word).map(|(index, _)| index), expected.map_err(str::to_owned), "{word}");
        }
    }

    #[test]
    fn a_refusal_lists_only_so_much() {
        let numbered = |count| (0..count).map(|at| Offer(String::new(), format!("{at}"), true)).collect::<Vec<_>>();
        let cases = [
            (numbered(0), "it has none yet".to_owned()),
            (numbered(12), r#""10", "11""#.into()),
            (numbered(50_000), r#""10", "11", …"#.into()),
            (offers(&[("", &"é".repeat(99), true)]), format!("has \"{}\"", "é".repeat(60))),
        ];
        for (options, end) in cases {
            let refusal = find(&options, "x").unwrap_err();
            assert!(refusal.ends_with(&end), "{refusal}");
        }
    }

    #[test]
    fn several_words_need_a_list_that_takes_several() {
        let list = |multiple| OptionList { id: 1, multiple, options: offers(&[("a", "A", true), ("b", "B", true)]) };
        let indices = |multiple| {
            let chosen = choice(&list(multiple), &["B".into(), "a".into()])?;
            Ok::<Vec<_>, String>(chosen.picks.iter().map(|(index, _)| *index).collect())
        };
        assert_eq!(indices(true), Ok(vec![1, 0]));
        assert_eq!(indices(false), Err("takes one option only; quote a label that has spaces".into()));
    }
}
