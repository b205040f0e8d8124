//! Whether a field holds the text that was put into it, allowing for what a mask may do.

use std::sync::LazyLock;

use domshell_probe::{Contents, Likeness, OpenText, Typed};
use domshell_tree::view::single_spaced;
use regex::Regex;

use super::field::Kind;
use super::meaning;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Held,
    Reformatted,
    /// Out of the field and into the page, as a tag.
    Moved,
    Unchanged,
    Differs,
    /// The focus left, and the guard stopped the keys.
    Strayed,
}

type Pattern = LazyLock<Option<Regex>>;

/// A sign, whole units that may be grouped, and decimals, with room for a currency on either side.
static AMOUNT: Pattern = LazyLock::new(|| {
    Regex::new(r"^([^0-9+(]{0,4})([0-9][0-9\s]*(?:[.,'][0-9]{3})*)(?:[.,][0-9]{1,2})?[^0-9]{0,4}$").ok()
});
/// A dialling code, and decimals that are zero.
static PADDING: Pattern = LazyLock::new(|| Regex::new(r"^\+[0-9]{1,3}(?-u:\b)|[.,]0+(?-u:\b)[^0-9]*$").ok());

pub fn judge(typed: &Typed, text: &str, kind: Kind, replace: bool) -> Verdict {
    if typed.has_strayed && kind != Kind::Picked {
        return Verdict::Strayed;
    }
    match &typed.contents {
        Contents::Open(open) => judge_open(open, text, kind, replace),
        Contents::Secret(likeness) => judge_secret(*likeness, text, kind, replace),
    }
}

/// The characters that no mask may drop, in lower case: all but spaces, brackets, slashes and inner dashes.
pub fn essentials(text: &str) -> String {
    let line = |line: &str| {
        let is_separator = |at, char: char| char.is_whitespace() || "()/".contains(char) || (char == '-' && at > 0);
        line.char_indices().filter(|&(at, char)| !is_separator(at, char)).map(|(_, char)| char).collect::<String>()
    };
    text.to_lowercase().split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Whether a field that holds `held` in place of `typed` would send the same value.
pub fn means_the_same(held: &str, typed: &str) -> bool {
    meaning::is_same(held, typed).unwrap_or_else(|| is_reformatted(held, typed, true))
}

fn judge_open(open: &OpenText, text: &str, kind: Kind, replace: bool) -> Verdict {
    let tidy = |raw: &str| if open.is_editor { without_layout(raw) } else { raw.to_owned() };
    let (held, wanted, is_unchanged) = (tidy(&open.now), tidy(text), open.now == open.before);
    let is_joined = open.before.contains(char::is_alphanumeric)
        && open.before != "0"
        && [open.before.clone() + text, wanted.clone() + &open.before].contains(&held);
    let is_dressed = |held: &str| match replace || open.before.is_empty() && meaning::is_same(held, &wanted).is_some() {
        true => !is_joined && means_the_same(held, &wanted),
        false => is_reformatted(held, &wanted, false),
    };
    if held == wanted || (!replace && held.contains(&wanted) && (!is_unchanged || wanted.is_empty())) {
        Verdict::Held
    } else if kind == Kind::Picked {
        Verdict::Differs
    } else if is_unchanged && letters(&held) != letters(&wanted) && !(replace && means_the_same(&held, &wanted)) {
        Verdict::Unchanged
    } else if is_dressed(open.unselected.as_deref().unwrap_or(&held)) {
        Verdict::Reformatted
    } else {
        Verdict::Differs
    }
}

/// The same steps from facts alone.
fn judge_secret(held: Likeness, text: &str, kind: Kind, replace: bool) -> Verdict {
    let is_altered = || (replace && held.adds_letters) || (held.moves_point && amount(text).is_some());
    if held.is_equal || (!replace && held.has_text && (!held.is_unchanged || text.is_empty())) {
        Verdict::Held
    } else if kind == Kind::Picked {
        Verdict::Differs
    } else if held.is_unchanged && !held.has_same_letters {
        Verdict::Unchanged
    } else if held.has_essentials && held.has_letters && (held.is_padded || !is_altered()) {
        Verdict::Reformatted
    } else {
        Verdict::Differs
    }
}

/// An editor turns lines into paragraphs, and pads them with characters of no width.
fn without_layout(text: &str) -> String {
    let text = text.replace(['\u{200b}', '\u{feff}'], "");
    text.split('\n').map(single_spaced).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|char| char.is_alphanumeric()).collect()
}

/// A mask may change case, move separators and add a dialling code or decimals. It may not drop anything else.
fn is_reformatted(held: &str, wanted: &str, replace: bool) -> bool {
    let (lower, own, asked) = (held.to_lowercase(), letters(held), letters(wanted));
    let mut rest = lower.chars();
    let keeps_all = essentials(wanted).chars().all(|needed| rest.any(|char| char == needed));
    let is_padded = || PADDING.as_ref().is_some_and(|padding| letters(&padding.replace_all(held, "")) == asked);
    keeps_all && own.contains(&asked) && !is_other_amount(held, wanted) && (!replace || own == asked || is_padded())
}

/// A mask that fills from the cents upwards keeps every digit of 100, and makes it 1.00.
fn is_other_amount(held: &str, wanted: &str) -> bool {
    let both = amount(held).zip(amount(wanted));
    both.is_some_and(|(own, asked)| own.is_negative != asked.is_negative || !own.units.contains(&asked.units))
}

struct Amount {
    is_negative: bool,
    /// The digits before the decimals.
    units: String,
}

fn amount(text: &str) -> Option<Amount> {
    let parts = AMOUNT.as_ref()?.captures(text)?;
    // After a letter, a dash is part of a code such as AB-12.
    let mut signs = parts.get(1)?.as_str().chars().take_while(|char| !char.is_alphabetic());
    Some(Amount { is_negative: signs.any(|char| matches!(char, '-' | '−')), units: letters(parts.get(2)?.as_str()) })
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    fn open(before: &str, now: &str) -> OpenText {
        OpenText { before: before.into(), now: now.into(), ..OpenText::default() }
    }

    #[test]
    fn a_mask_may_only_dress_the_text_that_replaces() {
        let cases = [
            ("Ada", "old", "Ada", Held),
            ("", "old", "", Held),
            ("Ada", "Ada", "Ada", Held),
            ("Ada", "old", "old", Unchanged),
            ("Ada", "", "", Unchanged),
            ("Ada", "old", "oldAda", Differs),
            ("Adelaide", "", "Adel", Differs),
            ("ab12", "", "AB-12", Reformatted),
            ("ab12", "AB-12", "AB-12", Reformatted),
            ("555-123-4567", "", "(555) 123 4567", Reformatted),
            ("5551234567", "", "+1 555 123 4567", Reformatted),
            ("12/31", "", "1231", Reformatted),
            ("a@b.c", "", "ab.c", Differs),
            ("a\nb", "", "a b", Differs),
            ("1234", "", "$1,234.00", Reformatted),
            ("1234,5", "", "1.234,5 €", Reformatted),
            ("100", "", "1.00", Differs),
            ("100", "", "100.50", Differs),
            ("1.5", "", "15", Differs),
            ("-5", "", "5", Differs),
            ("5", "", "−5", Differs),
            ("-5", "", "-$5.00", Reformatted),
            ("1/12/2031", "", "11/22/031", Differs),
            ("1/12/2031", "01/12/2031", "01/12/2031", Reformatted),
            ("5", "kg", "5kg", Differs),
        ];
        for (text, before, now, expected) in cases {
            assert_eq!(judge_open(&open(before, now), text, Kind::Plain, true), expected, "{text:?} as {now:?}");
        }
    }

    #[test]
    fn added_text_must_be_new() {
        let cases = [
            ("b", "a", "ab", Held),
            ("", "a", "a", Held),
            ("a", "ab", "ab", Unchanged),
            ("34", "12", "12 3 4", Reformatted),
            ("bc", "a", "ab", Differs),
        ];
        for (text, before, now, expected) in cases {
            assert_eq!(judge_open(&open(before, now), text, Kind::Plain, false), expected, "{text:?} as {now:?}");
        }
    }

    #[test]
    fn editors_completions_and_pickers_have_their_own_ways() {
        let editor = OpenText { is_editor: true, ..open("", "\u{feff}one\u{a0} two \n\n three\n") };
        let completed = OpenText { unselected: Some("Par".into()), ..open("", "Paris") };
        let cases = [
            (editor, "one two\nthree", Kind::Rich, false, Held),
            (completed, "par", Kind::Plain, false, Reformatted),
            (open("", "a"), "a", Kind::Plain, true, Strayed),
            (open("", "7"), "7", Kind::Picked, true, Held),
            (open("", ""), "7", Kind::Picked, false, Differs),
        ];
        for (open, text, kind, has_strayed, expected) in cases {
            let typed = Typed { has_strayed, contents: Contents::Open(open) };
            assert_eq!(judge(&typed, text, kind, true), expected, "{typed:?}");
        }
    }

    #[test]
    fn a_secret_is_judged_by_facts() {
        let none = Likeness::default();
        let masked = Likeness { has_same_letters: true, has_essentials: true, has_letters: true, ..none };
        let longer = Likeness { has_same_letters: false, adds_letters: true, ..masked };
        let cases = [
            (Likeness { is_equal: true, ..none }, true, Held),
            (Likeness { has_text: true, ..longer }, false, Held),
            (Likeness { has_text: true, ..longer }, true, Differs),
            (Likeness { has_text: true, is_unchanged: true, ..longer }, false, Unchanged),
            (masked, true, Reformatted),
            (longer, false, Reformatted),
            (Likeness { is_padded: true, moves_point: true, ..longer }, true, Reformatted),
            (Likeness { is_unchanged: true, ..masked }, true, Reformatted),
            (Likeness { has_essentials: false, ..masked }, true, Differs),
            (Likeness { moves_point: true, ..masked }, true, Differs),
            (none, true, Differs),
        ];
        for (likeness, replace, expected) in cases {
            assert_eq!(judge_secret(likeness, "4242", Kind::Plain, replace), expected, "{likeness:?}");
        }
    }
}
