//! Decides which of an item's runs of text belong together.

use std::rc::Rc;

use super::{Hint, Part, Setting, amounts};
use crate::Extent;
use crate::records::values::{Value, is_currency, letters};
use crate::view::single_spaced;

/// A line with this many letters outside its links and spans is a sentence, and stays whole.
const SENTENCE: usize = 24;
const SEPARATORS: [char; 6] = [' ', '|', '·', '•', ',', '—'];

/// What parts a piece from the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    Line,
}

/// A run of text.
pub(super) struct Piece {
    pub text: String,
    pub gap: Gap,
    /// The element that it is in. Emphasis is no element of its own.
    pub holder: Extent,
    /// How many links and spans it is in, within its block.
    pub depth: usize,
    pub is_raised: bool,
    pub link: Option<Rc<str>>,
    pub setting: Setting,
}

impl Piece {
    pub fn is_priced(&self) -> bool {
        self.setting.hint.is_some_and(Hint::is_price)
    }

    /// Whether the other one is in its element, as a highlighted word is in a title.
    fn holds(&self, other: &Self) -> bool {
        self.holder.contains(&other.holder.start)
    }
}

/// The parts, and for each the first piece in it.
pub(super) fn joined(pieces: &[Piece]) -> (Vec<Part>, Vec<usize>) {
    let (mut joined, mut index) = (Vec::<(usize, String, &Piece)>::new(), 0);
    let is_one_line = |piece: &Piece, next: &Piece| {
        next.gap != Gap::Line
            && !is_linked_title(piece, next)
            && (piece.is_priced() == next.is_priced() || letters(&piece.text).max(letters(&next.text)) < SENTENCE)
    };
    for line in pieces.chunk_by(is_one_line) {
        let outermost = line.iter().min_by_key(|piece| piece.depth);
        let own = line.iter().filter(|piece| outermost.is_some_and(|outermost| piece.holder == outermost.holder));
        // Spans that stand side by side are fields, however long one of them is.
        let is_around = outermost.is_some_and(|outermost| line.iter().all(|it| outermost.holds(it)));
        let is_sentence = is_around && own.map(|piece| letters(&piece.text)).sum::<usize>() >= SENTENCE;
        let mut before = None::<&Piece>;
        for piece in line {
            let last = joined
                .last_mut()
                .filter(|_| is_sentence || piece.link == before.map_or(piece.link.clone(), |it| it.link.clone()));
            let glue = last.as_ref().and_then(|(_, text, first)| {
                let goes_on = before.is_some_and(|before| is_sentence || continues(text, before, piece));
                let is_percentage = pieces.get(index + 1).is_some_and(|next| next.text.starts_with('%'));
                amounts::glue(text, first, piece)
                    .filter(|_| !is_percentage)
                    .or(goes_on.then(|| space_between(text, before, piece)))
            });
            match last.zip(glue) {
                Some(((_, text, _), glue)) => text.extend([glue, &piece.text]),
                None => joined.push((index, piece.text.clone(), outermost.filter(|_| is_sentence).unwrap_or(piece))),
            }
            (before, index) = (Some(piece), index + 1);
        }
    }
    let (mut parts, mut starts) = (Vec::new(), Vec::new());
    for (start, text, piece) in joined {
        let text = single_spaced(&text);
        let text = text.trim_matches(SEPARATORS).trim_end_matches([' ', '–']).trim_start_matches("– ");
        if text.contains(|it: char| it.is_alphanumeric() || it >= '\u{2600}') {
            let (value, link) = (Value::of(text), piece.link.clone());
            parts.push(Part { text: text.into(), value, link, setting: piece.setting, ..Part::default() });
            starts.push(start);
        }
    }
    (parts, starts)
}

/// A link at the start of a line, with a dash between it and what is said of it.
fn is_linked_title(piece: &Piece, next: &Piece) -> bool {
    piece.gap == Gap::Line
        && piece.link.is_some()
        && next.link.is_none()
        && ["– ", "— ", "- "].iter().any(|dash| next.text.starts_with(dash))
}

/// Two elements that touch are still two words if the second starts anew.
fn space_between(text: &str, before: Option<&Piece>, piece: &Piece) -> &'static str {
    let starts_anew = text.ends_with(')') && piece.text.starts_with(char::is_alphanumeric)
        || text.ends_with(char::is_lowercase) && piece.text.starts_with(char::is_uppercase)
        || text.ends_with(|it: char| it.is_ascii_digit()) && Value::of(&piece.text) == Value::Date;
    if piece.gap != Gap::None || starts_anew && before.is_some_and(|before| before.holder != piece.holder) {
        " "
    } else {
        ""
    }
}

/// Whether a piece goes on with the words before it in its line.
fn continues(text: &str, before: &Piece, piece: &Piece) -> bool {
    let is_price = |text: &str| Value::of(text) == Value::Price;
    if piece.setting.is_struck != before.setting.is_struck {
        return false;
    }
    if is_price(&piece.text) && (piece.holder != before.holder || is_price(text)) {
        let is_range = text.ends_with(['-', '–']) || piece.text.starts_with("- ") || piece.text.starts_with("– ");
        return is_price(text) && is_range || matches!(text, "-" | "−" | "+");
    }
    let is_mark = |text: &str| text.len() < 8 && !text.contains(char::is_alphanumeric) && !is_currency(text);
    let named = |piece: &Piece| piece.setting.hint.filter(|hint| matches!(hint, Hint::Named(_)));
    let is_time = piece.text.len() < 12 && piece.text.contains(':') && Value::of(&piece.text) == Value::Date;
    let is_code = piece.text.len() == 3 && piece.text.is_ascii() && is_currency(&piece.text);
    let ends_price = is_price(text) && (is_code && !text.contains(&piece.text) || matches!(&*piece.text, "-" | "–"));
    let in_one_heading = piece.setting.in_heading && before.setting.in_heading && named(piece) == named(before);
    let is_nested = piece.holds(before) || before.holds(piece);
    let in_one_link = piece.link.is_some() && is_nested && piece.setting.hint == before.setting.hint;
    let is_next_letter = piece.setting.path == before.setting.path && letters(&piece.text) == 1;
    let touches = piece.gap == Gap::None && (is_mark(&piece.text) || is_mark(text) || is_next_letter);
    let is_unit = piece.holds(before) && Value::of(text) == Value::Number && piece.text.starts_with(char::is_lowercase);
    piece.holder == before.holder
        || ends_price
        || is_time && Value::of(text) == Value::Date
        || in_one_heading
        || in_one_link
        || touches
        || is_unit
}
