//! What a block's own words say of it. The phrases are English; other pages are judged without them.

use super::clue::Clue::{self, *};
use super::clue::Clues;

/// A longer block may well be about cookies or newsletters.
const MAX_NOTICE_BYTES: usize = 400;
const MAX_LABEL_BYTES: usize = 60;

/// Anywhere in a notice.
const NOTICES: &[(Clue, &str)] = &[
    (SaysSmallPrint, "©|copyright|rights reserved|privacy policy|terms of|cookies|affiliate|commission"),
    (SaysSmallPrint, "you agree|recaptcha|enable javascript|your browser"),
    (
        SaysSignUp,
        "subscribe|newsletter|sign up|signing up|sign in|log in|login|your inbox|your email|follow us|follow me",
    ),
];

/// At the start of a label.
const OPENINGS: &[(Clue, &str)] = &[
    (SaysAction, "read more|learn more|view |see |show |add to|shop |buy |quick |share|reply|click|back to|skip to"),
    (SaysAction, "load|compare|go to|get |download|save|print|report|like|next|previous|sort|filter|select|edit"),
    (SaysCredit, "by |written by|posted|published|updated|last |photo|image|credit|source|tags|filed|joined"),
    (SaysCredit, "messages|posts|advertisement|related|read also|also read|reviewed by|sponsored|table of contents"),
];

/// Anywhere in a heading.
const HEADINGS: &[(Clue, &str)] = &[
    (UnderRelated, "related|also like|might like|may like|recommended for|similar|popular|trending|recent|latest"),
    (UnderRelated, "more from|more stories|more articles|more in|read next|up next|read more|keep reading"),
    (UnderRelated, "also bought|also viewed|explore more|other articles"),
    (UnderComments, "comment|leave a|responses to|replies|thoughts on"),
    (UnderReviews, "reviews|ratings"),
    (UnderAppeal, "subscribe|newsletter|sign up|follow|share this|about the author|get in touch|contact|ready to"),
    (UnderAppeal, "categories|tags|archives"),
    (UnderContents, "contents|on this page|in this article|filter"),
    (UnderDescription, "description|features|specifications|details|overview|conclusion"),
    (UnderQuestions, "faq|frequently asked|questions"),
];

/// `text` is in lower case.
pub fn clues_in(text: &str) -> Clues {
    let (is_notice, is_label) = (text.len() <= MAX_NOTICE_BYTES, text.len() <= MAX_LABEL_BYTES);
    let is_figure = is_label && text.contains(|letter: char| letter.is_ascii_digit());
    let is_year = |number: &str| number.len() == 4 && number.starts_with("20");
    let shapes = Clues::that_hold([
        (EndsSentence, text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', ':', '。', '！', '？'])),
        (CutShort, text.trim_end_matches(']').ends_with('…') || text.ends_with("...")),
        (Price, is_figure && text.contains(['$', '€', '£', '¥', '₹'])),
        (Date, is_figure && (text.ends_with(" ago") || text.split(|it: char| !it.is_ascii_digit()).any(is_year))),
    ]);
    shapes
        | matching(if is_notice { NOTICES } else { &[] }, |phrase| text.contains(phrase))
        | matching(if is_label { OPENINGS } else { &[] }, |phrase| text.starts_with(phrase))
}

/// What a heading says of its section.
pub fn clues_under(heading: &str) -> Clues {
    matching(if heading.len() <= MAX_LABEL_BYTES { HEADINGS } else { &[] }, |phrase| heading.contains(phrase))
}

fn matching(table: &[(Clue, &str)], holds: impl Fn(&str) -> bool) -> Clues {
    Clues::that_hold(table.iter().map(|(clue, phrases)| (*clue, phrases.split('|').any(&holds))))
}
